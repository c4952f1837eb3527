//! Information-set MCTS: what it may know, what it works out, and its limits.

use std::time::Duration;

use plywise::hidden::{Hidden, InformationSetMcts, InformationSets, Sampling};
use plywise::prelude::*;
use plywise::{Error, StopReason};

use crate::cards::Move::{self, Call, Fold, Raise};
use crate::kuhn::{Flaw, JACK, KING, KUHN, Kuhn, QUEEN, flawed};

fn search(seed: u64) -> InformationSetMcts<Kuhn> {
    InformationSetMcts::new(seed).expected_points(true)
}

#[test]
fn it_cannot_peek() {
    let analysis = |other, nodes| {
        search(1).analyze(&KUHN.after(&[other, QUEEN, Call]), &Limits::nodes(nodes), 2).unwrap()
    };
    for nodes in [0, 10, 3000] {
        assert_eq!(analysis(JACK, nodes), analysis(KING, nodes));
    }
    // A search that is handed the position does peek, so the test can tell.
    let peek = |other| {
        let game = KUHN.after(&[other, QUEEN, Raise]);
        *Engine::new(eval::Points).search(&game, &Limits::none()).unwrap().best_move()
    };
    assert_eq!((peek(JACK), peek(KING)), (Call, Fold));
}

#[test]
fn its_scores_are_the_points_to_expect() {
    let game = KUHN.after(&[KING, QUEEN, Raise]);
    let reports = search(1).exploration(10.0).analyze(&game, &Limits::nodes(4000), 2).unwrap();
    let scores = [0, 1].map(|rank| reports[rank].score().unwrap().value());
    // A call wins or loses 2 equally often, and a fold loses 1.
    assert_eq!(*reports[0].best_move(), Call);
    assert!(scores[0].abs() < 0.2 && (scores[1] + 1.0).abs() < 0.2, "{scores:?}");
    let shares: Vec<_> = reports[0].shares().collect();
    assert!(shares.len() == 2 && shares[0].0 == &Call && shares[0].1 > 0.5, "{shares:?}");
}

/// A coin is hidden. Take 6 at once; or pay 2 to look at it, or wait for nothing, and then guess it
/// for 10.
#[derive(Clone, Default, Hash)]
struct Peek {
    coin: bool,
    said: Vec<&'static str>,
}

impl Game for Peek {
    type Move = &'static str;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        let is_over = matches!(self.said[..], ["take"] | [_, _]);
        if is_over { Turn::Over(Outcome::Points) } else { Turn::Player(0) }
    }
    fn moves(&self, moves: &mut Moves<&'static str>) {
        let words = [&["take", "look", "wait"][..], &["heads", "tails"]][self.said.len()];
        moves.extend(words.iter().copied());
    }
    fn play(&mut self, word: &&'static str) {
        self.said.push(word);
    }
    fn points(&self, _: Player) -> f32 {
        let right = if self.coin { "heads" } else { "tails" };
        let prices = [("take", 6.0), ("look", -2.0), (right, 10.0)];
        prices.iter().filter(|(word, _)| self.said.contains(word)).map(|(_, price)| price).sum()
    }
}

impl InformationSets for Peek {
    fn information_set(&self, _: Player) -> impl AsRef<[u8]> {
        format!("{:?} {}", self.said, self.said.contains(&"look") && self.coin)
    }
}

impl Hidden for Peek {
    type View = ();
    fn view(&self, _: Player) {}
    fn deal(_: &mut (), rng: &mut Rng) -> Option<Self> {
        Some(Self { coin: rng.below(2) == 0, said: Vec::new() })
    }
}

#[test]
fn unlike_sampling_it_pays_to_find_something_out() {
    let (game, limits) = (Peek::default(), Limits::nodes(4000));
    for seed in 0..5 {
        let report = InformationSetMcts::new(seed).search(&game, &limits).unwrap();
        assert_eq!(*report.best_move(), "look", "{seed}");
    }
    let report = Sampling::new(Minimax::new(eval::Points), 1).search(&game, &Limits::none());
    assert_eq!(*report.unwrap().best_move(), "wait");
    // Without room for a tree, a look is of no use.
    let report = InformationSetMcts::new(1).memory(0).search(&game, &limits).unwrap();
    assert_eq!(*report.best_move(), "take");
}

#[test]
fn it_ends_at_each_limit_and_says_which() {
    let (game, stop) = (KUHN.after(&[KING, QUEEN]), Stop::new());
    stop.stop();
    for (limits, reason) in [
        (Limits::nodes(0), StopReason::Nodes),
        (Limits::time(Duration::ZERO), StopReason::Time),
        (Limits::none().with_stop(&stop), StopReason::Stopped),
    ] {
        let report = search(1).search(&game, &limits).unwrap();
        assert_eq!((report.score(), report.stop_reason(), report.nodes()), (None, reason, 0));
    }
    assert_eq!(search(1).search(&game, &Limits::nodes(101)).unwrap().nodes(), 101);
    assert!(matches!(search(1).search(&game, &Limits::depth(3)), Err(Error::NoLimit)));
    // One move deep, no chips have changed hands. Each playout is a move, and some need a deal.
    let report = search(1).playouts(10).search(&game, &Limits::depth(1)).unwrap();
    assert!(report.score() == Some(Score::DRAW) && (15..=20).contains(&report.nodes()));
}

#[test]
fn slices_add_up_and_a_reset_repeats() {
    let (game, none) = (KUHN.after(&[QUEEN, KING]), Limits::none());
    let whole = search(3).playouts(200).search(&game, &none).unwrap();
    let mut sliced = search(9).playouts(20);
    sliced.search(&game, &none).unwrap();
    sliced.reset(3);
    let last = [0; 10].map(|_| sliced.search(&game, &none).unwrap()).into_iter().last().unwrap();
    assert_eq!(last.with_nodes(whole.nodes()), whole);

    let mut shown = Vec::new();
    let report = search(3)
        .playouts(200)
        .search_with_progress(&game, &none, &mut |it| shown.push(it.clone()));
    assert_eq!((shown.len(), shown.last()), (9, Some(&report.unwrap())));
}

#[test]
fn a_view_is_enough() {
    let mut view = KUHN.after(&[JACK, KING, Raise]).view(1);
    assert_eq!(*search(1).search_view(&mut view, &Limits::nodes(100)).unwrap().best_move(), Call);
    assert!(matches!(
        search(1).search_view(&mut view, &Limits::nodes(0)),
        Err(Error::LimitReached)
    ));
}

#[test]
fn a_rollout_plays_beyond_the_tree() {
    let (game, limits) = (KUHN.after(&[JACK, KING]), Limits::nodes(300));
    let timid = |_: &Kuhn, moves: &[Move], _: &mut Rng| moves[0];
    let report = search(1).memory(0).rollout(timid).search(&game, &limits).unwrap();
    assert_eq!((*report.best_move(), report.score()), (Raise, Score::estimate(1.0)));

    let illegal =
        search(1).rollout(|_: &Kuhn, _: &[Move], _: &mut Rng| JACK).search(&game, &limits);
    assert!(matches!(illegal, Err(Error::IllegalMove { .. })));
}

#[test]
fn a_leak_a_bad_dealer_and_a_bad_option_are_errors() {
    for flaw in [Flaw::SetShowsBothCards, Flaw::DealerChangesOwnCard, Flaw::DealerAlwaysFails] {
        let game = flawed(flaw).after(&[JACK, KING]);
        let error = search(1).playouts(100).search(&game, &Limits::none()).unwrap_err();
        assert!(error.to_string().contains("`Hidden::deal`"), "{error}");
    }
    let result =
        search(1).exploration(f32::NAN).search(&KUHN.after(&[JACK, KING]), &Limits::nodes(9));
    assert!(matches!(result, Err(Error::Invalid { .. })));
}
