//! Broken games, evaluators and options.

use std::time::Duration;

use plywise::Error;
use plywise::eval::Blind;
use plywise::prelude::*;

use crate::games::nim;
use crate::graph::{Graph, Labels, Node, chance, choice, over};

#[test]
fn a_search_that_could_not_end_is_refused() {
    for limits in [Limits::none(), Limits::depth(3), Limits::time(Duration::MAX)] {
        assert!(matches!(Mcts::new(1).search(&nim(5), &limits), Err(Error::NoLimit)));
    }
}

#[test]
fn a_root_with_nothing_to_choose() {
    let game = Graph::new(vec![over(Outcome::Draw), chance(&[(0, 1.0)]), choice(0, &[0])]);
    let search = |at, depth| Mcts::new(1).search(&game.at(at), &Limits::nodes(9).with_depth(depth));
    assert!(matches!(search(0, 1), Err(Error::GameOver)));
    assert!(matches!(search(1, 1), Err(Error::ChanceAtRoot)));
    assert!(matches!(search(2, 0), Err(Error::ZeroDepth)));
}

/// A game in which `broken` comes after the moves 0, 0 and 0.
fn leading_to(broken: Node) -> Graph {
    Graph::new(vec![choice(0, &[1]), chance(&[(2, 1.0)]), choice(1, &[3]), broken])
}

#[test]
fn a_broken_rule_is_named_with_the_moves_that_reach_it() {
    for (broken, words) in [
        (choice(0, &[]), "no move after [0, 0, 0]"),
        (chance(&[]), "no move after [0, 0, 0]"),
        (chance(&[(0, 0.0)]), "weights after [0, 0, 0]"),
        (chance(&[(0, 2.0), (0, -1.0)]), "weights after [0, 0, 0]"),
        (choice(7, &[0]), "no such player after [0, 0, 0]"),
        (over(Outcome::Points).worth(f32::NAN), "NaN after [0, 0, 0]"),
    ] {
        // The first meets it beyond the tree, and the second inside.
        for mut search in [Mcts::new(1), Mcts::new(1).playout_cap(0)] {
            let limits = Limits::nodes(100_000);
            let error = search.search(&leading_to(broken.clone()), &limits).unwrap_err();
            assert!(error.to_string().contains(words), "{error}");
            let sound = leading_to(over(Outcome::Win(0)));
            assert_eq!(search.search(&sound, &limits).unwrap().score(), Some(Score::win(2)));
        }
    }
}

#[test]
fn a_nan_estimate_is_named_with_the_moves_that_reach_it() {
    let game = leading_to(choice(0, &[0]).worth(f32::NAN));
    let searches: [&mut dyn Search<_>; 2] =
        [&mut Mcts::new(1).leaves(Labels::default()), &mut Mcts::new(1).priors(Labels::default())];
    for search in searches {
        let error = search.search(&game, &Limits::nodes(100_000)).unwrap_err();
        assert!(error.to_string().contains("NaN after [0, 0, 0]"), "{error}");
    }
}

#[test]
fn options_that_make_no_sense() {
    let error = |mut search: Mcts<_>| search.search(&nim(5), &Limits::nodes(9)).unwrap_err();
    for exploration in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(error(Mcts::new(1).exploration(exploration)).to_string().contains("exploration"));
    }
    assert!(error(Mcts::new(1).threads(2).leaves(Blind)).to_string().contains("after `leaves`"));
}
