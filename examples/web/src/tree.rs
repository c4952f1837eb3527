//! Minimax and alpha-beta on one tree, traced for the page to replay.

use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::prelude::*;
use plywise::tree::{Bound, Literal, Node, NodeKind, Step, Trace, Tracer, Window};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::job::Job;
use crate::{Result, unknown};

/// More would be too small to read.
const MOST_NODES: usize = 200;

/// `kind` says what `text` is: `leaves` or `board`.
#[wasm_bindgen]
pub fn tree_job(text: String, kind: &str, seed: u32) -> Result<Job> {
    match kind {
        "leaves" => Ok(Job::at_once(move || of_leaves(&text.parse()?, seed))),
        "board" => Ok(Job::at_once(move || of_board(&text.parse()?))),
        _ => Err(unknown(kind)),
    }
}

fn of_leaves(tree: &Literal, seed: u32) -> Result<Value> {
    let (mut rng, mut note) = (Rng::new(seed.into()), "");
    let tree = tree.filled(|| {
        note = "Minimax reads every leaf, so each ? was given a random digit.";
        rng.below(10) as f32
    });
    if let Turn::Over(_) = tree.turn() {
        return Err(JsError::new("one leaf leaves nothing to search; try ((3,5),(2,9))"));
    }
    let mut traces = both(&tree, eval::Points, &Limits::none())?.ok_or_else(|| {
        JsError::new(&format!("this page draws trees of up to {MOST_NODES} nodes"))
    })?;
    // A trace takes the side that moves first, but the leaves are written for MAX.
    if tree.turn() == Turn::Player(1) {
        traces = traces.map(Trace::negated);
    }
    Ok(describe(&traces, note, |_| Value::Null))
}

/// Searches as deep as can be drawn.
fn of_board(board: &TicTacToe) -> Result<Value> {
    let Turn::Player(mover) = board.turn() else {
        return Err(JsError::new("this game is over, so there is nothing to search"));
    };
    let empty_cells = board.legal_moves().len() as u32;
    for depth in (1..=empty_cells).rev() {
        let Some(traces) = both(board, Histogram::two_ply(), &Limits::depth(depth))? else {
            continue;
        };
        let mut note = format!(
            "MAX is {}. W3 means that MAX wins 3 moves from the root, and L2 that it loses in 2.",
            ["X", "O"][mover]
        );
        if depth < empty_cells {
            note += &format!(" The search stops at depth {depth}, where the histogram estimates.");
        }
        return Ok(describe(&traces, &note, |game| (0..9).map(|cell| game.mark(cell)).collect()));
    }
    unreachable!("a tree of depth 1 has at most ten nodes")
}

/// The traces of minimax and of alpha-beta, which have the same nodes, if they fit.
fn both<G: Game>(
    game: &G,
    evaluator: impl Evaluator<G> + Clone,
    limits: &Limits,
) -> Result<Option<[Trace<G>; 2]>> {
    let trace =
        |tracer: Tracer<_>| tracer.node_cap(MOST_NODES).expand_pruned(true).trace(game, limits);
    let minimax = trace(Tracer::minimax(evaluator.clone()))?;
    if minimax.nodes().iter().any(|node| node.omitted() > 0) {
        return Ok(None);
    }
    Ok(Some([minimax, trace(Tracer::alpha_beta(evaluator))?]))
}

fn describe<G: Game>(traces: &[Trace<G>; 2], note: &str, cells: fn(&G) -> Value) -> Value {
    let shape = traces[0].nodes().iter().map(|node| {
        let kind = match node.kind() {
            NodeKind::Max => "MAX",
            NodeKind::Min => "MIN",
            _ => "leaf",
        };
        json!({
            "kind": kind,
            "parent": node.parent(),
            "children": node.children().collect::<Value>(),
            "height": node.height(),
            "cells": cells(node.position()),
        })
    });
    let [minimax, alpha_beta] = traces.each_ref().map(|trace| {
        let steps = trace.steps().filter_map(|step| match step {
            Step::Enter(node) => Some(json!({ "action": "enter", "node": node })),
            Step::Leave(node) => Some(json!({ "action": "leave", "node": node })),
            Step::Prune(node) => Some(json!({ "action": "prune", "node": node })),
            _ => None,
        });
        let results: Value = trace.nodes().iter().map(result).collect();
        json!({ "results": results, "steps": steps.collect::<Value>() })
    });
    json!({
        "shape": shape.collect::<Value>(),
        "minimax": minimax,
        "alphaBeta": alpha_beta,
        "note": note,
    })
}

fn result<G: Game>(node: &Node<G>) -> Value {
    let window = |window: Window| {
        json!({
            "alpha": window.alpha().map_or("−∞".into(), short),
            "beta": window.beta().map_or("∞".into(), short),
            "isShut": window.alpha().zip(window.beta()).is_some_and(|(alpha, beta)| alpha >= beta),
        })
    };
    let bound = match node.bound() {
        Some(Bound::AtMost) => "≤",
        Some(Bound::AtLeast) => "≥",
        _ => "",
    };
    json!({
        "value": node.value().map(short),
        "bound": bound,
        "window": node.window().map(window),
        "parentWindow": node.parent_window().map(window),
        "onLine": node.is_on_line(),
    })
}

/// A score in few characters, and with every digit, so that no two read alike.
fn short(score: Score) -> String {
    let text = match (score.win_in(), score.loss_in(), score.value()) {
        (Some(moves), ..) => format!("W{moves}"),
        (_, Some(moves), _) => format!("L{moves}"),
        (.., value) if value == 0.0 || (1e-5..1e9).contains(&value.abs()) => score.to_string(),
        (.., value) => format!("{value:e}"),
    };
    text.replace('-', "−")
}
