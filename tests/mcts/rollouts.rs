//! Playouts that the user supplies, and play for points.

use plywise::Error;
use plywise::prelude::*;
use plywise::search::Rollout;

use crate::games::{Digit, Digits, Nim, nim};
use crate::graph::{Graph, chance, choice, over, points};
use crate::value;

/// Leaves a multiple of four sticks, which wins.
fn perfect(game: &Nim, _: &[u32], _: &mut Rng) -> u32 {
    (game.sticks % 4).max(1)
}

/// Knows the result of perfect play, and counts one move for it.
#[derive(Clone)]
struct Oracle;

impl Rollout<Nim> for Oracle {
    fn finish(
        &mut self,
        game: &mut Nim,
        played: &mut Vec<(Player, u32)>,
        _: &mut Rng,
    ) -> Option<Outcome> {
        played.push((game.mover, 1));
        let is_lost = game.sticks.is_multiple_of(4);
        Some(if is_lost { Outcome::Loss(game.mover) } else { Outcome::Win(game.mover) })
    }
}

#[test]
fn a_good_rollout_finds_what_random_playouts_cannot() {
    for (sticks, take) in [(101, 1), (102, 2), (103, 3)] {
        let (game, limits) = (nim(sticks), Limits::none());
        let move_by_move = Mcts::new(1).rollout(perfect).playouts(300).search(&game, &limits);
        let whole = Mcts::new(1).rollout(Oracle).playouts(300).threads(2).search(&game, &limits);
        for report in [move_by_move.unwrap(), whole.unwrap()] {
            assert_eq!(*report.best_move(), take);
            assert!(value(&report) > 0.0 && !report.is_proven(), "{report:?}");
        }
    }
}

#[test]
fn a_game_played_whole_costs_the_moves_that_it_lists() {
    let mut search = Mcts::new(1).rollout(Oracle);
    assert_eq!(search.search(&nim(401), &Limits::nodes(101)).unwrap().nodes(), 101);
    assert!(search.playouts_so_far() > 10);
}

#[test]
fn a_playout_that_must_end_early_is_not_played_whole() {
    let capped = Mcts::new(1).rollout(Oracle).playout_cap(5).search(&nim(401), &Limits::nodes(99));
    let deep = Mcts::new(1).rollout(Oracle).search(&nim(401), &Limits::nodes(99).with_depth(5));
    assert_eq!([value(&capped.unwrap()), value(&deep.unwrap())], [0.0; 2]);
}

#[test]
fn an_illegal_move_of_a_rollout_is_an_error() {
    let mut search = Mcts::new(1).rollout(|_: &Nim, _: &[u32], _: &mut Rng| 7);
    let error = search.search(&nim(40), &Limits::nodes(1000)).unwrap_err();
    assert!(
        matches!(error, Error::IllegalMove { .. }) && error.to_string().contains("the rollout's 7")
    );
}

#[test]
fn playing_for_points_prefers_a_narrow_loss() {
    let game = Graph::new(vec![choice(0, &[1, 2, 1]), points(-26.0), points(-1.0)]);
    for seed in 0..10 {
        let mut search = Mcts::new(seed).expected_points(true).playouts(50);
        let report = search.search(&game, &Limits::none()).unwrap();
        assert_eq!((*report.best_move(), value(&report)), (1, -1.0));
    }
}

#[test]
fn wins_and_points_can_ask_for_different_moves() {
    // A sure point, or a gamble that mostly loses and is worth 4 on average.
    let game = Graph::new(vec![
        choice(0, &[1, 2]),
        points(1.0),
        chance(&[(3, 3.0), (4, 1.0)]),
        points(-1.0),
        points(19.0),
    ]);
    let search = |for_points| {
        let mut search = Mcts::new(1).expected_points(for_points).playouts(20_000);
        search.search(&game, &Limits::none()).unwrap()
    };
    assert_eq!([*search(false).best_move(), *search(true).best_move()], [0, 1]);
    assert!((value(&search(true)) - 4.0).abs() < 0.3);
}

#[test]
fn a_score_for_points_is_the_movers_own() {
    let lowest = |_: &Digits, moves: &[Digit], _: &mut Rng| {
        moves.iter().min_by_key(|digit| digit.0).unwrap().clone()
    };
    let mut search = Mcts::new(1).rollout(lowest).expected_points(true).memory(0).playouts(200);
    let report = search.search(&Digits::new(20), &Limits::none()).unwrap();
    assert_eq!((report.best_move().0, value(&report)), (Digits::BEST, Digits::BEST as f32));
}

#[test]
fn a_rollout_is_not_asked_for_chances_moves() {
    let game = Graph::new(vec![
        choice(0, &[1]),
        chance(&[(2, 1.0), (1, 1.0)]),
        choice(1, &[3]),
        over(Outcome::Win(0)),
    ]);
    let players_only = |game: &Graph, moves: &[usize], _: &mut Rng| {
        assert_eq!(game.turn(), Turn::Player(1));
        moves[0]
    };
    let report = Mcts::new(1).rollout(players_only).playouts(1).search(&game, &Limits::none());
    assert_eq!(value(&report.unwrap()), 1.0);
}
