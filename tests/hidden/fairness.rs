//! It plays the odds, and learns nothing from the real position.

use plywise::Error;
use plywise::eval::Blind;
use plywise::hidden::{Hidden, Sampling};
use plywise::prelude::*;

use crate::common::sized;
use crate::duel::{Action, Duel, duel};

fn inner_searches() -> [Box<dyn Analyze<Duel>>; 3] {
    [
        Box::new(Minimax::new(Blind)),
        Box::new(Engine::default()),
        Box::new(Mcts::new(1).playouts(99)),
    ]
}

#[test]
fn it_cannot_peek() {
    for limits in [Limits::none(), Limits::nodes(0), Limits::nodes(3), Limits::nodes(60)] {
        let answers = |other| {
            inner_searches().map(|inner| {
                Sampling::new(inner, 7).worlds(20).analyze(&duel(5, other), &limits, 3).unwrap()
            })
        };
        for other in [1, 2, 3, 4, 6, 7, 8, 9] {
            assert_eq!(answers(other), answers(0), "against {other}");
        }
    }
    // A search that is shown the real position does tell them apart.
    let cheat = |other| Engine::default().search(&duel(5, other), &Limits::none()).unwrap();
    assert_ne!(cheat(0).best_move(), cheat(9).best_move());
}

/// Fails the test if it is ever shown the card 99, which no dealer deals.
struct Spy;

impl Search<Duel> for Spy {
    fn search(&mut self, _: &Duel, _: &Limits) -> Result<Report<Action>, Error> {
        unreachable!("every move needs a score")
    }
    fn observe(&mut self, before: &Duel, _: &Action) {
        assert!(!before.cards.contains(&99));
    }
}

impl Analyze<Duel> for Spy {
    fn analyze(
        &mut self,
        game: &Duel,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Report<Action>>, Error> {
        assert!(!game.cards.contains(&99));
        Minimax::new(Blind).analyze(game, limits, count)
    }
}

#[test]
fn the_inner_search_never_meets_the_real_position() {
    let searches: &mut [&mut dyn Search<_>] =
        &mut [&mut Sampling::new(Spy, 1), &mut Random::new(1)];
    let outcome = play_out(&mut duel(9, 99), searches, &Limits::none(), 0, |_, _| ());
    assert_eq!(outcome.unwrap(), Outcome::Win(1));
}

#[test]
fn a_bet_is_worth_the_cards_below_less_the_cards_above() {
    for own in (0..10).step_by(sized(3, 1)) {
        for inner in inner_searches() {
            let mut search = Sampling::new(inner, 1).worlds(1000);
            let reports = search.analyze(&duel(own, 9 - own), &Limits::none(), 3).unwrap();
            let bet = reports.iter().find(|report| *report.best_move() == Action::Bet).unwrap();
            let odds = (2.0 * own as f32 - 9.0) / 9.0;
            assert!((bet.score().unwrap().value() - odds).abs() < 0.1, "{own}: {bet:?}");
            assert_eq!(*reports[0].best_move() == Action::Fold, own < 5);
            assert!(!bet.is_proven());
        }
    }
}

#[test]
fn of_equal_moves_it_wins_sooner_and_loses_later() {
    let ranking = |own, seed| {
        let reports =
            Sampling::new(Minimax::new(Blind), seed).analyze(&duel(own, 5), &Limits::none(), 3);
        reports.unwrap().iter().map(|report| *report.best_move()).collect::<Vec<_>>()
    };
    for seed in 0..10 {
        assert_eq!(ranking(9, seed), [Action::Bet, Action::SlowBet, Action::Fold]);
        assert_eq!(ranking(0, seed), [Action::Fold, Action::SlowBet, Action::Bet]);
    }
}

#[test]
fn a_win_outweighs_any_estimate_unless_it_is_given_a_value() {
    // At depth 2 a bet on the 9 is won, and a slow one is estimated.
    let search = Sampling::new(Minimax::new(|_: &Duel, _| 500.0), 1);
    let best = |mut search: Sampling<_>| {
        let report = search.search(&duel(9, 0), &Limits::depth(2)).unwrap();
        (*report.best_move(), report.score().unwrap().value(), report.depth())
    };
    assert_eq!(best(search.clone()), (Action::Bet, 1000.0, 2));
    assert_eq!(best(search.win_value(100.0)), (Action::SlowBet, 500.0, 2));
}

#[test]
fn a_view_alone_gives_the_same_answer_and_keeps_its_cache() {
    let mut search = Sampling::new(Engine::default(), 1);
    search.reset(3);
    let from_game = search.search(&duel(6, 2), &Limits::none()).unwrap();
    search.reset(3);
    let mut hand = duel(6, 9).view(0);
    assert_eq!(search.search_view::<Duel>(&mut hand, &Limits::none()).unwrap(), from_game);
    assert_eq!(hand.times_listed, 1);
}

#[test]
fn a_share_says_in_how_many_worlds_a_move_is_best() {
    // The 3 beats three of the nine other cards.
    let mut search = Sampling::new(Engine::default(), 1).worlds(500);
    let report = search.search(&duel(3, 9), &Limits::none()).unwrap();
    let shares: Vec<_> = report.shares().collect();
    assert!(matches!(shares[..], [(Action::Fold, _), (Action::Bet, _)]), "{shares:?}");
    assert!((shares[0].1 - 2.0 / 3.0).abs() < 0.06, "{shares:?}");
}
