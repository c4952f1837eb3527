//! Literal trees, traces, walks and the precomputed table.

mod counts;
mod drawings;
#[allow(dead_code)]
#[path = "../search/graph.rs"]
mod graph;
mod literal;
mod precomputed;
mod traces;
mod walks;

use plywise::tree::{Literal, Trace, Tracer};
use plywise::{Limits, eval};
use proptest::test_runner::{Config, RngSeed};

fn tree(text: &str) -> Literal {
    text.parse().unwrap()
}

fn alpha_beta(game: &Literal) -> Trace<Literal> {
    Tracer::alpha_beta(eval::Points).expand_pruned(true).trace(game, &Limits::none()).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..Config::with_cases(cases) }
}
