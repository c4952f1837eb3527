//! Limits, and dealers that fail.

use std::time::Duration;

use plywise::eval::Blind;
use plywise::hidden::{Hidden, Sampling};
use plywise::prelude::*;
use plywise::{Error, StopReason};

use crate::duel::{Action, Dealer, Duel, duel};

fn sampling() -> Sampling<Minimax<Blind>> {
    Sampling::new(Minimax::new(Blind), 1)
}

fn dealt_by(dealer: Dealer) -> Duel {
    let mut game = duel(9, 0);
    game.dealer = dealer;
    game
}

#[test]
fn every_node_limit_holds_and_small_ones_buy_fewer_worlds() {
    for nodes in 0..300 {
        let report = sampling().search(&duel(9, 0), &Limits::nodes(nodes)).unwrap();
        assert_eq!((report.nodes(), report.stop_reason()), (nodes, StopReason::Nodes));
        assert!(report.score().is_some() || nodes < 20, "{nodes}");
    }
}

#[test]
fn the_clock_ends_a_search_of_countless_worlds() {
    for time in [Duration::ZERO, Duration::from_millis(2)] {
        let report = sampling().worlds(usize::MAX).search(&duel(9, 0), &Limits::time(time));
        assert_eq!(report.unwrap().stop_reason(), StopReason::Time);
    }
}

#[test]
fn failed_deals_count_against_the_limits() {
    let game = dealt_by(Dealer::NeverFits);
    let report = sampling().search(&game, &Limits::nodes(500)).unwrap();
    assert_eq!((report.nodes(), report.score()), (500, None));

    let mut hand = game.view(0);
    let result = sampling().search_view::<Duel>(&mut hand, &Limits::nodes(500));
    assert!(matches!(result, Err(Error::LimitReached)) && hand.tries == 500);
}

#[test]
fn a_broken_dealer_is_named() {
    for (dealer, words) in [
        (Dealer::NeverFits, "a million tries"),
        (Dealer::SkipsATurn, "who is to move"),
        (Dealer::ForgetsAMove, "the legal moves"),
    ] {
        let error = sampling().search(&dealt_by(dealer), &Limits::none()).unwrap_err().to_string();
        assert!(error.contains("`Hidden::deal`") && error.contains(words), "{error}");
    }
}

#[test]
fn nothing_to_choose_and_options_that_make_no_sense() {
    let mut over = duel(9, 0);
    over.play(&Action::Fold);
    assert!(matches!(sampling().search(&over, &Limits::none()), Err(Error::GameOver)));
    assert!(matches!(sampling().search(&duel(9, 0), &Limits::depth(0)), Err(Error::ZeroDepth)));
    for mut search in
        [sampling().worlds(0), sampling().win_value(f32::NAN), sampling().win_value(0.0)]
    {
        assert!(matches!(search.search(&duel(9, 0), &Limits::none()), Err(Error::Invalid { .. })));
    }
}

/// A game that never ends, whose secret is a number below 1,000.
#[derive(Clone, Hash)]
struct Fog(usize);

impl Game for Fog {
    type Move = bool;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        Turn::Player(0)
    }
    fn moves(&self, moves: &mut Moves<bool>) {
        moves.extend([false, true]);
    }
    fn play(&mut self, _: &bool) {}
}

impl Hidden for Fog {
    type View = ();
    fn view(&self, _: Player) {}
    fn deal((): &mut (), rng: &mut Rng) -> Option<Self> {
        Some(Self(rng.below(1000)))
    }
}

#[test]
fn a_search_that_only_a_stop_ends_still_sees_every_world() {
    let (stop, mut calls) = (Stop::new(), 0);
    let limits = Limits::none().with_stop(&stop);
    let secret = |fog: &Fog, _| {
        calls += 1;
        if calls == 30_000 {
            stop.stop();
        }
        fog.0 as f32
    };
    let mut search = Sampling::new(Mcts::new(1).leaves(secret), 1);
    let report = search.search(&Fog(0), &limits).unwrap();
    assert_eq!(report.stop_reason(), StopReason::Stopped);
    assert!((report.score().unwrap().value() - 500.0).abs() < 90.0, "{report:?}");

    // One that is exact before any stop ends by itself.
    let report = sampling().search(&duel(9, 0), &Limits::none().with_stop(&Stop::new())).unwrap();
    assert_eq!(report.stop_reason(), StopReason::Depth);
}

#[test]
fn progress_shows_each_world_and_changes_nothing() {
    let (game, mut shown) = (duel(6, 0), Vec::new());
    let mut show = |report: &Report<_>| shown.push(report.clone());
    let last =
        sampling().worlds(5).search_with_progress(&game, &Limits::none(), &mut show).unwrap();
    let alone = |worlds| sampling().worlds(worlds).search(&game, &Limits::none()).unwrap();
    assert_eq!(shown, [1, 2, 3, 4, 5].map(alone));
    assert_eq!(last, alone(5));
}

#[test]
fn progress_shows_each_later_round_and_the_answer_is_the_last_one_shown() {
    let (stop, mut shown) = (Stop::new(), Vec::new());
    let mut show = |report: &Report<bool>| {
        shown.push(report.clone());
        if report.nodes() > 8000 {
            stop.stop();
        }
    };
    // If nothing is shown, the evaluator ends the search.
    let mut calls = 0;
    let counted = |fog: &Fog, _| {
        calls += 1;
        if calls == 100_000 {
            stop.stop();
        }
        fog.0 as f32
    };
    let mut search = Sampling::new(Minimax::new(counted), 1).worlds(2);
    let limits = Limits::none().with_stop(&stop);
    let last = search.search_with_progress(&Fog(0), &limits, &mut show).unwrap();
    // Two worlds of 1,000 nodes, and a round of two with 4,000. Deals and a new round count 1.
    let nodes: Vec<_> = shown.iter().map(Report::nodes).collect();
    assert_eq!(
        (&nodes[..3], &shown[3..]),
        (&[1001, 2002, 10_005][..], std::slice::from_ref(&last))
    );
    assert_eq!((last.score(), last.depth()), (shown[2].score(), shown[2].depth()));
}

/// Notes its limits, and spends all of its nodes.
struct Spender(Vec<Limits>);

impl Search<Fog> for Spender {
    fn search(&mut self, fog: &Fog, limits: &Limits) -> Result<Report<bool>, Error> {
        Ok(self.analyze(fog, limits, 1)?.remove(0))
    }
}

impl Analyze<Fog> for Spender {
    fn analyze(&mut self, _: &Fog, limits: &Limits, _: usize) -> Result<Vec<Report<bool>>, Error> {
        self.0.push(limits.clone());
        let report =
            |mv| Report::new(mv).with_score(Score::DRAW).with_nodes(limits.max_nodes().unwrap());
        Ok(vec![report(false), report(true)])
    }
}

#[test]
fn worlds_share_the_time_and_the_nodes_equally() {
    let mut spender = Spender(Vec::new());
    let limits = Limits::nodes(4004).with_time(Duration::from_secs(40_000));
    Sampling::new(&mut spender, 1).worlds(4).search(&Fog(0), &limits).unwrap();
    assert_eq!(spender.0.iter().map(|it| it.max_nodes().unwrap()).collect::<Vec<_>>(), [1000; 4]);
    assert!((9000..=10_000).contains(&spender.0[0].max_time().unwrap().as_secs()));
}
