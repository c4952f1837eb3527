//! The flags.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};

use crate::common::{self, Shared};

/// Learns 2048 by self-play. With no arguments, a small network trains for three seconds.
#[derive(Parser)]
pub struct Args {
    /// Train for this long in all, such as 10m
    #[arg(long, value_parser = common::values::time)]
    pub time: Option<Duration>,
    /// Train for this many games in all
    #[arg(long, value_parser = common::values::count)]
    pub games: Option<u64>,
    /// Save the weights here as it goes; if the file exists, resume from it
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// How often to save
    #[arg(long, value_parser = common::values::time, default_value = "1m")]
    pub save_every: Duration,
    /// The tuples [default: four-sixes with --out, and otherwise small]
    #[arg(long)]
    pub network: Option<Size>,
    /// Plain TD(0), instead of TD(0.5) with temporal coherence and replays
    #[arg(long)]
    pub plain: bool,
    /// The step size; resuming with a smaller one settles the weights [default: 1, or 0.1 with --plain]
    #[arg(long)]
    pub step: Option<f32>,
    /// Start every position at this value, such as 320000; it slows the early learning
    #[arg(long, default_value_t = 0.0, value_name = "POINTS")]
    pub optimistic: f32,
    /// Threads to play on [default: one for each core]
    #[arg(long)]
    pub threads: Option<usize>,
    /// Games to play with the result
    #[arg(long, default_value_t = 100)]
    pub test_games: u64,
    /// Search this many moves ahead in those games
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub depth: u32,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(ValueEnum, Clone, Copy)]
pub enum Size {
    Small,
    FourSixes,
    EightSixes,
}
