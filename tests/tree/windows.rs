//! A trace's windows, against alpha-beta as it is done by hand.

use plywise::prelude::*;
use plywise::tree::{Literal, Step, Window};
use proptest::prelude::*;

use crate::common::seeded;
use crate::{alpha_beta, tree};

/// Few values, so that ties occur.
fn subtrees() -> impl Strategy<Value = String> {
    let leaf = (-3..4).prop_map(|value: i32| value.to_string());
    leaf.prop_recursive(4, 40, 4, branches)
}

fn branches(child: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    prop::collection::vec(child, 1..4).prop_map(|children| format!("({})", children.join(",")))
}

/// Notes a node's alpha and beta after each of its children.
fn by_hand(game: &Literal, [mut alpha, mut beta]: [f32; 2], notes: &mut Vec<[f32; 2]>) -> f32 {
    let Turn::Player(mover) = game.turn() else { return game.points(0) };
    let mut best = if mover == 0 { f32::NEG_INFINITY } else { f32::INFINITY };
    for mv in game.legal_moves().iter() {
        let mut child = game.clone();
        child.play(mv);
        let value = by_hand(&child, [alpha, beta], notes);
        if mover == 0 {
            (best, alpha) = (best.max(value), alpha.max(value));
        } else {
            (best, beta) = (best.min(value), beta.min(value));
        }
        notes.push([alpha, beta]);
        if alpha >= beta {
            break;
        }
    }
    best
}

fn ends(window: Window) -> [f32; 2] {
    let alpha = window.alpha().map_or(f32::NEG_INFINITY, Score::value);
    [alpha, window.beta().map_or(f32::INFINITY, Score::value)]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_child_narrows_its_parent_as_by_hand(text in branches(subtrees()), min_starts: bool) {
        let game = tree(&format!("{}{text}", if min_starts { "min " } else { "" }));
        let mut expected = Vec::new();
        by_hand(&game, [f32::NEG_INFINITY, f32::INFINITY], &mut expected);

        let trace = if min_starts { alpha_beta(&game).negated() } else { alpha_beta(&game) };
        let traced = trace.steps().filter_map(|step| match step {
            Step::Leave(node) | Step::Prune(node) => trace.nodes()[node].parent_window().map(ends),
            _ => None,
        });
        prop_assert_eq!(traced.collect::<Vec<_>>(), expected);
    }
}
