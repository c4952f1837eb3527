//! Each broken contract is an error that says what to change, under every search.

use plywise::Error;
use plywise::prelude::*;

use crate::graph::{Graph, Labels, Node, chance, choice, over, points};
use crate::{default_searches, estimate};

fn errors(nodes: Vec<Node>, labels: Labels, limits: &Limits) -> Vec<Error> {
    let game = Graph::new(nodes);
    let searches = default_searches(labels);
    searches
        .into_iter()
        .map(|(name, mut search)| search.search(&game, limits).expect_err(name))
        .collect()
}

fn assert_all(nodes: Vec<Node>, expected: fn(&Error) -> bool, words: &str) {
    for error in errors(nodes, Labels::default(), &Limits::depth(4)) {
        assert!(expected(&error) && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn unwrapping_an_error_shows_its_advice() {
    assert!(format!("{:?}", Error::ChanceAtRoot).contains("Rng::roll"));
    let refused = Error::NoThread(std::io::Error::other("too many threads"));
    assert!(format!("{refused:?}").ends_with("instead (too many threads)"));
}

#[test]
fn a_root_with_nothing_to_choose() {
    assert_all(vec![over(Outcome::Draw)], |error| matches!(error, Error::GameOver), "over");
    assert_all(
        vec![chance(&[(1, 1.0)]), points(0.0)],
        |error| matches!(error, Error::ChanceAtRoot),
        "Rng::roll",
    );
    assert_all(
        vec![choice(0, &[])],
        |error| matches!(error, Error::NoMoves { .. }),
        "in the given position",
    );
    for error in errors(vec![choice(0, &[0])], Labels::default(), &Limits::depth(0)) {
        assert!(matches!(error, Error::ZeroDepth));
    }
}

#[test]
fn random_refuses_the_same_roots() {
    let error = |nodes| Random::new(0).search(&Graph::new(nodes), &Limits::none()).unwrap_err();
    assert!(matches!(error(vec![over(Outcome::Draw)]), Error::GameOver));
    assert!(matches!(error(vec![chance(&[(0, 1.0)])]), Error::ChanceAtRoot));
    assert!(matches!(error(vec![choice(0, &[])]), Error::NoMoves { .. }));
}

#[test]
fn a_player_with_no_move_is_placed() {
    let nodes = vec![choice(0, &[1, 2]), points(-1.0), choice(1, &[3]), choice(0, &[])];
    assert_all(nodes, |error| matches!(error, Error::NoMoves { .. }), "after [1, 0]");
}

#[test]
fn a_nan_estimate_is_placed() {
    let nodes = vec![choice(0, &[1, 2]), points(1.0), points(f32::NAN)];
    assert_all(nodes, |error| matches!(error, Error::NanEstimate { .. }), "after [1]");
}

#[test]
fn bad_weights() {
    for weights in [[1.0, -0.5], [0.0, 0.0], [f32::NAN, 1.0], [1.0, f32::INFINITY]] {
        let nodes = vec![choice(0, &[1]), chance(&[(2, weights[0]), (2, weights[1])]), points(1.0)];
        assert!(matches!(
            Rng::new(0).roll(&Graph::new(nodes.clone()).at(1)),
            Err(Error::BadWeights { .. })
        ));
        assert_all(nodes, |error| matches!(error, Error::BadWeights { .. }), "after [0]");
    }
}

#[test]
fn a_mean_of_a_win_and_a_draw_needs_a_range() {
    let nodes = vec![
        choice(0, &[1]),
        chance(&[(2, 1.0), (3, 3.0)]),
        over(Outcome::Win(0)),
        over(Outcome::Draw),
    ];
    assert_all(nodes.clone(), |error| matches!(error, Error::NoRange { .. }), "with_range");
    for (name, mut search) in default_searches(Labels::within(-8.0..=8.0)) {
        let report = search.search(&Graph::new(nodes.clone()), &Limits::none()).unwrap();
        assert_eq!(report.score(), Some(estimate(2.0)), "{name}");
    }
}

#[test]
fn a_range_must_be_in_order() {
    for (low, high) in [(1.0, -1.0), (f32::NAN, 1.0)] {
        for error in errors(vec![choice(0, &[0])], Labels::within(low..=high), &Limits::depth(1)) {
            assert!(error.to_string().contains("`Evaluator::range` must be"), "{error}");
        }
    }
}

#[test]
fn senseless_options() {
    let game = Graph::new(vec![choice(0, &[1]), points(0.0)]);
    let error = |search: &mut dyn Search<Graph>| search.search(&game, &Limits::none()).unwrap_err();
    assert!(matches!(
        error(&mut Expectimax::default().min_probability(f32::NAN)),
        Error::Invalid { .. }
    ));
    assert!(matches!(
        error(&mut plywise::search::Difficulty::new(Random::new(0), 1.5, 0)),
        Error::Invalid { .. }
    ));
}

#[test]
fn max_n_names_a_player_that_does_not_exist() {
    let game = Graph::new(vec![choice(0, &[1]), choice(2, &[0])]);
    for root in [game.clone(), game.at(1)] {
        assert!(matches!(
            MaxN::default().search(&root, &Limits::depth(3)),
            Err(Error::NoSuchPlayer { .. })
        ));
    }
}

#[test]
fn a_search_works_again_after_an_error() {
    let game = Graph::new(vec![choice(0, &[1, 2]), choice(1, &[3]), choice(1, &[]), points(4.0)]);
    for (name, mut search) in default_searches(Labels::default()) {
        assert!(search.search(&game, &Limits::none()).is_err(), "{name}");
        assert_eq!(
            search.search(&game.at(1), &Limits::none()).unwrap().score(),
            Some(estimate(-4.0)),
            "{name}"
        );
    }
}

#[test]
fn checked_play_refuses_and_leaves_the_position() {
    let mut game = Graph::new(vec![choice(0, &[1, 1]), points(0.0)]);
    assert_eq!(
        game.try_play(&5).unwrap_err().to_string(),
        "5 is not a legal move here; the legal ones are [0, 1]"
    );
    assert_eq!(game.at, 0);
    game.try_play(&1).unwrap();
    assert!(matches!(game.try_play(&0), Err(Error::GameOver)));
    assert!(game.legal_moves().is_empty());
}
