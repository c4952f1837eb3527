//! `Mcts`, `Puct` and its self-play, against known results and a plain reference search.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/networks.rs"]
mod networks;

mod bundled;
mod choices;
mod errors;
mod games;
#[allow(dead_code)]
#[path = "../search/graph.rs"]
mod graph;
mod limits;
mod proofs;
mod puct;
#[allow(dead_code)]
#[path = "../search/reference.rs"]
mod reference;
mod reuse;
mod rollouts;
mod sharing;
mod threads;

use plywise::prelude::*;

/// The value of a report that must have a score.
fn value<M>(report: &Report<M>) -> f32 {
    report.score().unwrap().value()
}

fn after<G: Game>(game: &G, mv: &G::Move) -> G {
    let mut game = game.clone();
    game.play(mv);
    game
}
