//! Quiescence, extensions and pruning at chance nodes, on the smallest games that show them.

use plywise::prelude::*;

use crate::estimate;
use crate::graph::{Graph, Labels, chance, choice, over, points};

fn hinted(noisy: bool, forcing: bool) -> impl Evaluator<Graph> {
    eval::from_fn(|game: &Graph, player| game.points(player))
        .with_noisy_moves(move |game, moves| {
            moves.extend(game.legal_moves().into_iter().take(noisy.into()))
        })
        .with_forcing(move |game| forcing && game.at == 1)
}

fn at_depth_one(game: &Graph, evaluator: impl Evaluator<Graph>) -> Score {
    Engine::new(evaluator).search(game, &Limits::depth(1)).unwrap().score().unwrap()
}

#[test]
fn quiescence_sees_the_recapture() {
    let game = Graph::new(vec![choice(0, &[1]), choice(1, &[2]).worth(1.0), points(-8.0)]);
    assert_eq!(at_depth_one(&game, hinted(false, false)), estimate(1.0));
    assert_eq!(at_depth_one(&game, hinted(true, false)), estimate(-8.0));
}

#[test]
fn a_player_stands_pat_unless_the_position_is_forcing() {
    let game = Graph::new(vec![choice(0, &[1]), choice(1, &[2]).worth(1.0), over(Outcome::Win(0))]);
    assert_eq!(at_depth_one(&game, hinted(true, false)), estimate(1.0));
    assert_eq!(at_depth_one(&game, hinted(true, true)), Score::win(2));
}

#[test]
fn endless_noise_and_endless_forcing_come_to_an_end() {
    let game = Graph::new(vec![choice(0, &[1]), choice(0, &[1]).worth(1.0)]);
    assert_eq!(at_depth_one(&game, hinted(true, false)), estimate(1.0));
    assert_eq!(at_depth_one(&game, hinted(false, true)), estimate(1.0));
}

#[test]
fn a_range_prunes_a_roll_that_cannot_catch_up() {
    // A sure 0.9 against a roll whose likeliest outcome is −1. Its other outcome has no move, so
    // looking at it is an error.
    let game = Graph::new(vec![
        choice(0, &[1, 2]),
        points(0.9),
        chance(&[(3, 3.0), (4, 1.0)]),
        points(-1.0),
        choice(0, &[]),
    ]);
    let report = Engine::new(Labels::within(-1.0..=1.0)).search(&game, &Limits::depth(2)).unwrap();
    assert_eq!((report.score(), report.cutoffs()), (Some(estimate(0.9)), 1));
    assert!(Engine::new(Labels::default()).search(&game, &Limits::depth(2)).is_err());
}

#[test]
fn expectimax_estimates_an_unlikely_line_until_told_not_to() {
    let rare = chance(&[(5, 1.0)]).worth(0.0);
    let nodes = vec![
        choice(0, &[1]),
        chance(&[(2, 65535.0), (3, 1.0)]),
        points(0.0),
        choice(0, &[4]),
        rare,
        points(65536.0),
    ];
    let game = Graph::new(nodes);
    let skipping = Expectimax::new(Labels::default()).search(&game, &Limits::none()).unwrap();
    assert_eq!((skipping.score(), skipping.is_proven()), (Some(estimate(0.0)), false));
    let exact = Expectimax::new(Labels::default())
        .min_probability(0.0)
        .search(&game, &Limits::none())
        .unwrap();
    assert_eq!((exact.score(), exact.is_proven()), (Some(estimate(1.0)), true));
}

#[test]
fn a_line_skipped_from_one_root_is_searched_from_the_next() {
    let nodes = vec![
        choice(0, &[1]),
        chance(&[(2, 99.0), (3, 1.0)]),
        points(0.0),
        choice(0, &[4]),
        chance(&[(5, 1.0), (2, 3.0)]),
        choice(0, &[6]),
        chance(&[(7, 1.0)]),
        points(8.0),
    ];
    let game = Graph::new(nodes);
    let mut search = Expectimax::new(Labels::default()).min_probability(0.005);
    assert_eq!(search.search(&game, &Limits::depth(9)).unwrap().score(), Some(estimate(0.0)));
    assert_eq!(search.search(&game.at(3), &Limits::depth(8)).unwrap().score(), Some(estimate(2.0)));
}

#[test]
fn a_reduced_move_that_surprises_is_searched_again_in_full() {
    // The last of four moves looks worst, then best one move short of the depth, and then bad again.
    let game = Graph::new(vec![
        choice(0, &[1]),
        choice(0, &[2, 2, 2, 3]),
        choice(0, &[2]).worth(1.0),
        choice(0, &[4]).worth(-9.0),
        choice(0, &[5]).worth(5.0),
        choice(0, &[5]).worth(-5.0),
    ]);
    let mut engine = Engine::new(Labels::default()).late_move_reductions(true);
    assert_eq!(engine.search(&game, &Limits::depth(4)).unwrap().score(), Some(estimate(1.0)));
}

#[test]
fn the_line_goes_on_through_the_noisy_move_that_is_best() {
    let (mut reply, mut quiet) = (choice(1, &[2, 3, 4]).worth(1.0), choice(0, &[4]).worth(-3.0));
    (reply.noisy, quiet.noisy) = (vec![0, 1, 2], vec![0]);
    let game = Graph::new(vec![choice(0, &[1]), reply, points(0.0), quiet, points(-2.0)]);
    let report = Engine::new(Labels::default()).search(&game, &Limits::depth(1)).unwrap();
    assert_eq!((report.score(), report.line()), (Some(estimate(-2.0)), &[0, 1, 0][..]));
}

#[test]
fn a_line_reaches_16_moves_past_twice_the_depth() {
    let game = Graph::new((0..40).map(|at| choice(0, &[at + 1]).worth(at as f32)).collect());
    let report = Engine::new(hinted(true, false)).search(&game, &Limits::depth(3)).unwrap();
    assert_eq!(report.score(), Some(estimate(22.0)));
}

#[test]
fn a_range_prunes_a_roll_that_the_opponent_will_avoid() {
    // As above, for the minimising side and in a range that is not even.
    let game = Graph::new(vec![
        choice(0, &[1]),
        choice(1, &[2, 3]),
        points(-1.0),
        chance(&[(4, 3.0), (5, 1.0)]),
        points(0.0),
        choice(0, &[]),
    ]);
    let search =
        |lowest| Engine::new(Labels::within(lowest..=9.0)).search(&game, &Limits::depth(3));
    assert_eq!(search(-3.0).unwrap().score(), Some(estimate(-1.0)));
    assert!(search(-5.0).is_err());
}
