//! The searches on games that give them no hint, beside rivals on the same rules code.
//!
//! `cargo bench --bench proving_ground` checks the games' rules. Names after `--` choose other
//! sections.

mod clock;
mod engine;
mod games;
mod mcts;
#[path = "../peers/race.rs"]
#[allow(dead_code)]
mod race;
mod rivals;
mod rules;
mod solver;

use std::process::ExitCode;

/// The first runs when none is named.
const SECTIONS: &[(&str, fn())] = &[
    // One to a line.
    ("rules", rules::check),
    ("engine", engine::time_to_depth),
    ("engine-setups", engine::setups),
    ("engine-matches", engine::timed_matches),
    ("mcts", mcts::quick_matches),
    ("mcts-slow", mcts::slow_matches),
    ("mcts-hex", mcts::filled_hex),
    ("mcts-engine", mcts::beside_engine),
    ("solver", solver::beside_the_prover),
    ("clock", clock::with_increment),
    ("clock-moves", clock::with_moves_to_go),
];

fn main() -> ExitCode {
    let mut names: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if names.is_empty() {
        names.push(SECTIONS[0].0.to_owned());
    }
    let find = |name: &String| SECTIONS.iter().find(|section| section.0 == name);
    let Some(sections) = names.iter().map(find).collect::<Option<Vec<_>>>() else {
        let names: Vec<_> = SECTIONS.iter().map(|section| section.0).collect();
        eprintln!("the sections are: {}", names.join(", "));
        return ExitCode::FAILURE;
    };
    sections.iter().for_each(|(_, run)| run());
    ExitCode::SUCCESS
}
