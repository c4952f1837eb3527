//! Ratios to other programs, on the same work in the same run.
//!
//! `cargo bench --bench peers` prints the quick rows. Names after `--` choose others.

mod adapter;
mod chance;
mod engine;
mod games;
mod in_a_program;
#[path = "../../examples/othello.rs"]
#[allow(dead_code, unused_imports)]
mod othello;
mod race;
mod textbook;
mod threads;

use std::process::ExitCode;

// The example's macros look for it here.
use othello::common;
use race::Race;

type Row = (&'static str, fn());

const QUICK: &[Row] = &[
    ("engine", engine::time_to_depth),
    ("alpha-beta", textbook::alpha_beta),
    ("perft", textbook::perft),
    ("small", in_a_program::small_search),
];

const LONG: &[Row] = &[
    ("setups", engine::setups),
    ("match", engine::timed_match),
    ("expectimax", chance::expectimax),
    ("threads", threads::game_searches),
    ("latency", in_a_program::latency),
    ("slices", in_a_program::slices),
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
    for (_, run) in rows {
        run();
    }
    ExitCode::SUCCESS
}
