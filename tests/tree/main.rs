//! Literal trees, traces, walks, and tables of solved positions.

#[path = "../common/child.rs"]
mod child;
#[path = "../common/mod.rs"]
mod common;

mod books;
mod consulting;
mod counts;
mod drawings;
mod endings;
#[allow(dead_code)]
#[path = "../search/graph.rs"]
mod graph;
mod literal;
mod precomputed;
mod table_files;
mod tablebases;
mod traces;
mod walks;
mod windows;

use plywise::tree::{Literal, Trace, Tracer};
use plywise::{Limits, eval};

fn tree(text: &str) -> Literal {
    text.parse().unwrap()
}

fn alpha_beta(game: &Literal) -> Trace<Literal> {
    Tracer::alpha_beta(eval::Points).expand_pruned(true).trace(game, &Limits::none()).unwrap()
}
