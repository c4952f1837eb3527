//! The flags.

use clap::{Parser, ValueEnum};

use crate::common::{Effort, Shared};

/// Runs every search that applies on one position, and prints what each found and what it cost.
#[derive(Parser)]
pub struct Args {
    /// The game
    #[arg(value_enum, default_value_t = GameKind::ConnectFour)]
    pub game: GameKind,
    /// The position: its text, a file, or - for standard input [default: the start, or a scramble]
    #[arg(long, allow_hyphen_values = true)]
    pub board: Option<String>,
    /// The same as --board
    #[arg(value_name = "BOARD", conflicts_with = "board")]
    pub words: Vec<String>,
    /// eight-puzzle: compare the heuristics instead, each under A* and IDA*
    #[arg(long)]
    pub heuristics: bool,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(ValueEnum, Clone, Copy)]
pub enum GameKind {
    #[value(alias = "connect_four")]
    ConnectFour,
    #[value(alias = "tic_tac_toe")]
    TicTacToe,
    #[value(name = "2048")]
    Twenty48,
    #[value(aliases = ["eight_puzzle", "sliding"])]
    EightPuzzle,
    Hanoi,
}
