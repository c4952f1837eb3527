//! The plumbing that the examples share: flags, input, output and the playable screens.

// Each example uses a part of it.
#![allow(dead_code, unused_imports)]

mod bots;
mod contender;
pub mod duel;
mod flags;
mod input;
mod keys;
mod output;
pub mod peer;
pub mod solitaire;
mod solvers;
pub mod terminal;
pub mod thinker;
pub mod values;

use std::process::ExitCode;

pub use bots::SearchKind;
pub use contender::{BotLimits, Contender};
pub use flags::{Effort, Shared, describe, name_of};
pub use input::{board_source, read_board, read_file};
pub use keys::{Key, has_piped_input};
pub(crate) use output::say;
pub use output::{
    Table, count, grouped, percent, print_line, progress_bar, report_json, score_text,
    side_by_side, spinner, timed, warn,
};
pub use solvers::{AnySolver, SolverKind, discs_astray};
pub use thinker::Bot;

pub type Result<T = (), E = Box<dyn std::error::Error + Send + Sync>> = std::result::Result<T, E>;

/// Parses the flags and runs an example. An error becomes a message and a non-zero exit.
pub fn run<A: clap::Parser>(example: impl FnOnce(A) -> Result) -> ExitCode {
    let any_case = |flag: clap::Arg| {
        let has_values = flag.get_action().takes_values();
        flag.ignore_case(has_values)
    };
    let flags = A::from_arg_matches(&A::command().mut_args(any_case).get_matches());
    match example(flags.unwrap_or_else(|error| error.exit())) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            warn(format_args!("error: {error}"));
            ExitCode::FAILURE
        }
    }
}
