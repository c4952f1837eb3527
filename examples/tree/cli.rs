//! The flags.

use clap::{Parser, ValueEnum};

use crate::common::Shared;

/// Draws what a search does: values, windows and pruned branches.
#[derive(Parser)]
pub struct Args {
    /// thesis, forum-1, forum-2, a tree such as "((3,5),(2,?))", a file, or - for standard input
    /// [default: all three worked trees, or the first for a picture]
    pub tree: Vec<String>,
    /// Search this board instead, such as "XOX.O..X.", or the one in a file. MAX is whoever is to move
    #[arg(long, value_name = "BOARD", conflicts_with_all = ["tree", "fill"])]
    pub tic_tac_toe: Option<String>,
    /// Search the board this many moves ahead, and estimate it there by its histogram
    #[arg(long, requires = "tic_tac_toe", value_parser = clap::value_parser!(u32).range(1..))]
    pub depth: Option<u32>,
    /// Trace minimax, which prunes nothing, instead of alpha-beta. It fills the worked trees
    #[arg(long)]
    pub minimax: bool,
    /// Give each ? a random digit
    #[arg(long)]
    pub fill: bool,
    /// How to draw it
    #[arg(long, value_enum, default_value_t = Format::Text, conflicts_with = "json")]
    pub format: Format,
    /// Draw as many whole levels as fit in this many nodes
    #[arg(long, default_value_t = 100)]
    pub node_cap: usize,
    /// Count the whole tree, level by level, instead of searching it
    #[arg(long, conflicts_with_all = ["format", "minimax", "depth"])]
    pub count: bool,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
pub enum Format {
    Text,
    Dot,
    Svg,
}
