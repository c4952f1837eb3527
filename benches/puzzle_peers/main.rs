//! The puzzle searches beside the `pathfinding` crate, a hand-written IDA*, and themselves.
//!
//! `cargo bench --bench puzzle_peers` prints the quick rows. Names after `--` choose others.

mod boards;
mod by_hand;
mod memory;
mod patterns;
mod peers;
#[path = "../peers/race.rs"]
#[allow(dead_code)]
mod race;
mod scale;
mod with_pathfinding;

use std::process::ExitCode;

use plywise::prelude::*;
use race::{Lap, Race};

type Row = (&'static str, fn());

const QUICK: &[Row] = &[
    ("ida-star", peers::ida_star),
    ("a-star", peers::a_star),
    ("bfs", peers::bfs),
    ("threads", peers::threads),
    ("heuristics", patterns::heuristics),
];

const LONG: &[Row] = &[
    ("korf", patterns::korf),
    ("korf-manhattan", patterns::korf_beside_manhattan),
    ("hanoi", patterns::hanoi),
    ("long-paths", scale::long_paths),
    ("caps", scale::caps),
];

fn main() -> ExitCode {
    let names: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    let known = || QUICK.iter().chain(LONG);
    let find = |name: &String| known().find(|row| row.0 == name).copied();
    let Some(mut rows) = names.iter().map(find).collect::<Option<Vec<Row>>>() else {
        let names: Vec<_> = known().map(|row| row.0).collect();
        eprintln!("the rows are: {}", names.join(", "));
        return ExitCode::FAILURE;
    };
    if rows.is_empty() {
        rows = QUICK.to_vec();
    }
    Race::print_headings();
    for (name, run) in rows {
        memory::enter_row(name);
        run();
    }
    ExitCode::SUCCESS
}

/// A start, and the cost of its best solution.
type Task<G> = (G, u64);

/// Times solving every task and dropping `search`, checks the costs, and counts the nodes.
fn solve_all<G: Game>(mut search: impl PuzzleSearch<G>, tasks: &[Task<G>]) -> Lap {
    Lap::of(move || {
        let nodes = |(start, cost): &Task<G>| {
            let solution = search.solve(start, &Limits::none()).expect("the task is solvable");
            assert_eq!(solution.cost(), *cost);
            solution.nodes()
        };
        tasks.iter().map(nodes).sum()
    })
}
