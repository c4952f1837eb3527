//! What `Engine` does only in wide games, with dear evaluators, or in an unfinished depth.

use std::hint::black_box;

use plywise::StopReason;
use plywise::prelude::*;

use crate::after_line;
use crate::graph::{Graph, Labels, Node, choice, over};
use crate::limits::{Wilderness, noise};

const LAYER: usize = 50;
const LAYERS: usize = 7;

/// Each position leads to `width` of the next layer's. Some end the game, and some give an extra turn.
fn lattice(width: usize, seed: u64) -> Graph {
    let mut rng = Rng::new(seed);
    let node = |at: usize| {
        let layer = at / LAYER;
        if layer == LAYERS - 1 || layer > 1 && rng.below(40) == 0 {
            return over([Outcome::Win(rng.below(2)), Outcome::Draw][rng.below(2)]);
        }
        let children: Vec<_> = (0..width).map(|_| (layer + 1) * LAYER + rng.below(LAYER)).collect();
        let mover = (layer + usize::from(at > 0 && rng.below(10) == 0)) % 2;
        choice(mover, &children).worth(rng.below(1000) as f32 - 500.0)
    };
    Graph::new((0..LAYER * LAYERS).map(node).collect())
}

/// The minimax value of each of the root's moves, worked out backwards a layer at a time.
fn backward_scores(game: &Graph, depth: usize) -> Vec<Score> {
    let mut scores = vec![Score::DRAW; game.nodes.len()];
    for at in (LAYER..(depth + 1) * LAYER).rev() {
        let (Node { turn, edges, estimates, .. }, ply) = (&game.nodes[at], at / LAYER);
        let children = edges.iter().map(|edge| scores[edge.0]);
        scores[at] = match turn {
            Turn::Over(Outcome::Win(0)) => Score::win(ply as u32),
            Turn::Over(Outcome::Win(_)) => Score::loss(ply as u32),
            Turn::Over(_) => Score::DRAW,
            _ if ply == depth => crate::estimate(estimates[0]),
            Turn::Player(0) => children.max().unwrap(),
            _ => children.min().unwrap(),
        };
    }
    game.node().edges.iter().map(|edge| scores[edge.0]).collect()
}

#[test]
fn wide_games_have_their_minimax_value_whole_and_in_slices() {
    for (seed, width) in (0..12).zip([10, 14, 45].into_iter().cycle()) {
        let game = lattice(width, seed);
        for depth in 3..LAYERS {
            let (scores, whole) = (backward_scores(&game, depth), Limits::depth(depth as u32));
            for limits in [whole.clone(), whole.with_nodes(37)] {
                let mut engine = Engine::new(Labels::default());
                let mut slices = std::iter::repeat_with(|| engine.search(&game, &limits).unwrap());
                let report = slices.find(|it| it.stop_reason() != StopReason::Nodes).unwrap();
                assert_eq!(report.score(), scores.iter().copied().max(), "{seed} {depth}");
                assert_eq!(report.score(), Some(scores[*report.best_move()]));
                after_line(&game, report.line());
            }
        }
    }
}

/// The slow one is all but sure to turn the cache of estimates on.
#[test]
fn the_time_that_an_evaluator_takes_changes_no_report() {
    let with_delay = |steps: u32| {
        Engine::new(move |game: &Graph, player: Player| {
            (0..steps).for_each(|step| _ = black_box(step));
            game.points(player)
        })
    };
    let (mut slow, mut quick) = (with_delay(2000), with_delay(0));
    let game = lattice(45, 1);
    // Both players ask, so that an answer for the wrong one would show.
    for root in [game.clone(), game.child(0), game.child(1), game.child(2).child(0)] {
        let limits = Limits::depth(4);
        assert_eq!(slow.search(&root, &limits).unwrap(), quick.search(&root, &limits).unwrap());
    }
}

#[test]
fn an_unfinished_depth_gives_a_move_that_it_has_found_to_be_better() {
    let game = Wilderness::default();
    let scores_at = |depth: u32| {
        let reports = Minimax::new(noise).analyze(&game, &Limits::depth(depth), 4).unwrap();
        reports.iter().map(|it| (*it.best_move(), it.score().unwrap())).collect::<Vec<_>>()
    };
    let scores: Vec<_> = (1..=7).map(scores_at).collect();
    let (mut engine, mut champion, mut changes) = (Engine::new(noise), (0, 0), 0);
    loop {
        let report = engine.search(&game, &Limits::nodes(5)).unwrap();
        let (depth, found) =
            (report.depth() as usize, (*report.best_move(), report.score().unwrap()));
        if depth == scores.len() {
            break;
        } else if depth > champion.0 && report.line().len() == depth {
            champion = (depth, found.0);
        }
        if report.line().len() == depth {
            assert_eq!((found.0, found.1), (champion.1, scores[depth - 1][0].1));
        } else {
            let old = scores[depth].iter().find(|it| it.0 == champion.1).unwrap();
            assert!(scores[depth].contains(&found) && found.1 > old.1 && !report.is_proven());
            changes += 1;
        }
    }
    assert!(changes > 0);
}
