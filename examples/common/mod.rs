//! The plumbing that the examples share: flags, input and output.

// Each example uses a part of it.
#![allow(dead_code, unused_imports)]

mod bots;
mod flags;
mod input;
mod output;

use std::process::ExitCode;

pub use bots::SearchKind;
pub use flags::{Effort, Shared};
pub use input::{read_board, read_file};
pub(crate) use output::say;
pub use output::{Table, print_line, progress_bar};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Parses the flags and runs an example. An error becomes a message and a non-zero exit.
pub fn run<A: clap::Parser>(example: impl FnOnce(A) -> Result) -> ExitCode {
    match example(A::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
