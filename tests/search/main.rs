//! The game searches, against a plain reference search and published values.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/networks.rs"]
mod networks;

mod api;
mod awkward;
mod awkward_builders;
mod awkward_use;
mod bundled;
mod clock;
mod corridor;
mod difficulty;
mod errors;
mod evaluators;
mod every_search;
mod exactness;
mod graph;
mod horizon;
mod in_a_program;
mod limits;
mod maze;
mod played_out;
mod proofs;
mod reference;
mod repetition;
mod sampled_chance;
mod score;
mod selective;
mod signature;
mod solver;
mod threads;
mod wide;

use plywise::prelude::*;

/// Every search that must give the minimax value, set to be exact.
fn exact_searches<'a, G: Game + 'a, E: Evaluator<G> + Clone + 'a>(
    evaluator: E,
) -> Vec<(&'static str, Box<dyn Analyze<G> + 'a>)> {
    let new = || evaluator.clone();
    vec![
        ("Minimax", Box::new(Minimax::new(new()))),
        ("AlphaBeta", Box::new(AlphaBeta::new(new()))),
        ("Engine", Box::new(Engine::new(new()).exact_depth(true))),
        ("Engine, tiny table", Box::new(Engine::new(new()).exact_depth(true).memory(200))),
        ("Engine, no table", Box::new(Engine::new(new()).memory(0))),
        ("Expectimax", Box::new(Expectimax::new(new()).exact_depth(true).min_probability(0.0))),
    ]
}

/// Every depth-first search, as users get it.
fn default_searches<'a, G: Game + 'a, E: Evaluator<G> + Clone + 'a>(
    evaluator: E,
) -> Vec<(&'static str, Box<dyn Analyze<G> + 'a>)> {
    let new = || evaluator.clone();
    vec![
        ("Minimax", Box::new(Minimax::new(new()))),
        ("AlphaBeta", Box::new(AlphaBeta::new(new()))),
        ("Engine", Box::new(Engine::new(new()))),
        ("Expectimax", Box::new(Expectimax::new(new()))),
        ("Solver", Box::new(Solver::new(new()))),
        ("MaxN", Box::new(MaxN::new(new()))),
    ]
}

/// Those, and the options that give them another way through the tree.
fn depth_first_searches<'a, G: Game + 'a, E: Evaluator<G> + Clone + 'a>(
    evaluator: E,
) -> Vec<(&'static str, Box<dyn Analyze<G> + 'a>)> {
    let new = || evaluator.clone();
    let mut searches = default_searches(new());
    searches.push(("Solver, outcome only", Box::new(Solver::new(new()).outcome_only(true))));
    searches.push(("Engine, sampling", Box::new(Engine::new(new()).sample_chance(2, 1))));
    searches.push(("Expectimax, sampling", Box::new(Expectimax::new(new()).sample_chance(2, 1))));
    searches
}

/// Plays `line` out, checking each move.
fn after_line<G: Game>(game: &G, line: &[G::Move]) -> G {
    let mut game = game.clone();
    for mv in line {
        game.try_play(mv).unwrap();
    }
    game
}

fn estimate(value: f32) -> Score {
    Score::estimate(value).unwrap()
}
