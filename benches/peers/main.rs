//! Ratios to other programs, on the same work in the same run.
//!
//! `cargo bench --bench peers` prints the quick rows. Names after `--` choose others.

mod adapter;
mod chance;
#[path = "../../examples/cube.rs"]
#[allow(dead_code, unused_imports)]
mod cube;
mod engine;
mod equilibrium;
mod games;
mod in_a_program;
mod mcts;
mod memory;
#[path = "../../examples/othello/main.rs"]
#[allow(dead_code, unused_imports)]
mod othello;
mod puct;
mod puzzles;
mod race;
mod scale;
#[path = "../../examples/sokoban.rs"]
#[allow(dead_code, unused_imports)]
mod sokoban;
mod tablebase;
mod textbook;
mod threads;

use std::process::ExitCode;

// The examples' macros look for it here.
use othello::common;
use race::Race;

type Row = (&'static str, fn());

const QUICK: &[Row] = &[
    ("engine", engine::time_to_depth),
    ("alpha-beta", textbook::alpha_beta),
    ("perft", textbook::perft),
    ("mcts", mcts::speed),
    ("puct", puct::speed),
    ("ida-star", puzzles::peers::ida_star),
    ("a-star", puzzles::peers::a_star),
    ("bfs", puzzles::peers::bfs),
];

const LONG: &[Row] = &[
    ("setups", engine::setups),
    ("match", engine::timed_match),
    ("mcts-match", || mcts::play_match(1000, 4)),
    ("cfr", equilibrium::time_to_exploitability),
    ("puct-batches", puct::batches),
    ("expectimax", chance::expectimax),
    ("plain-tiles", puzzles::unhinted::tiles),
    ("plain-pancakes", puzzles::unhinted::pancakes),
    ("plain-sokoban", puzzles::unhinted::sokoban),
    ("after-alone", puzzles::unhinted::after_alone),
    ("ida-star-hard", puzzles::peers::ida_star_hard),
    ("cube", puzzles::unhinted::cube),
    ("microban", puzzles::scale::microban),
    ("twenty-four", puzzles::patterns::twenty_four),
    ("maps", puzzles::scale::maps),
    ("heuristics", puzzles::patterns::heuristics),
    ("korf", puzzles::patterns::korf),
    ("korf-manhattan", puzzles::patterns::korf_beside_manhattan),
    ("hanoi", puzzles::patterns::hanoi),
    ("threads", threads::game_searches),
    ("mcts-threads", mcts::threads),
    ("ida-star-threads", puzzles::peers::threads),
    ("latency", in_a_program::latency),
    ("slices", in_a_program::slices),
    ("mcts-slices", mcts::slices),
    ("small", in_a_program::small_search),
    ("tables", scale::tables),
    ("tablebase", tablebase::building),
    ("long-paths", puzzles::scale::long_paths),
    ("caps", puzzles::scale::caps),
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
