//! The flags.

use std::fmt;

use clap::Parser;

use super::common::{self, Effort, SearchKind, Shared};

/// Plays Othello between two searches, or solves an ending.
#[derive(Parser)]
pub struct Args {
    /// 64 squares (X, O or -) and the mover: as text, a file, or - for standard input
    #[arg(allow_hyphen_values = true)]
    pub position: Option<String>,
    /// Score every move by its final margin, which is quick up to about 18 empty squares. It
    /// takes any number of positions, as in an .obf file
    #[arg(long, requires = "position")]
    pub solve: bool,
    /// The search that plays X
    #[arg(long, default_value_t = SearchKind::Engine)]
    pub black: SearchKind,
    /// The search that plays O
    #[arg(long, default_value_t = SearchKind::AlphaBeta)]
    pub white: SearchKind,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub shared: Shared,
}

impl Args {
    pub fn show(&self, text: impl fmt::Display, json: serde_json::Value) {
        let line: &dyn fmt::Display = if self.shared.json { &json } else { &text };
        common::print_line(format_args!("{line}"));
    }
}
