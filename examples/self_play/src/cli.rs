//! The flags.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum, value_parser};

/// Learns a game by self-play, and then plays you. Run it again to resume.
#[derive(Parser)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The game
    #[arg(long, global = true, default_value = "connect-four")]
    pub game: GameName,
    /// Where the network is saved [default: the game's name, with .safetensors]
    #[arg(long, global = true)]
    pub file: Option<PathBuf>,
    /// Playouts a move, once it is trained
    #[arg(long, global = true, default_value_t = 400, value_parser = value_parser!(u64).range(1..))]
    pub playouts: u64,
    /// Decides every random number
    #[arg(long, global = true, default_value_t = 0)]
    pub seed: u64,
    /// Threads to use [default: one for each core]
    #[arg(long, global = true, value_parser = value_parser!(u32).range(1..=1024))]
    threads: Option<u32>,
    #[command(flatten)]
    pub training: Training,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Training")]
pub struct Training {
    /// Train for this long in all
    #[arg(long, global = true, default_value = "20m", value_parser = humantime::parse_duration)]
    pub time: Duration,
    /// Train for this many rounds in all instead, which gives the same network every time
    #[arg(long, global = true, conflicts_with = "time")]
    pub rounds: Option<u32>,
    /// Games of self-play in a round
    #[arg(long, global = true, default_value_t = 2000, value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub round_games: u64,
    /// Playouts a move in self-play
    #[arg(long, global = true, default_value_t = 32, value_parser = value_parser!(u64).range(2..))]
    pub round_playouts: u64,
    /// Units in each layer of a new network
    #[arg(long, global = true, default_value_t = 192, value_parser = value_parser!(u16).range(1..=4096))]
    pub width: u16,
    /// Residual blocks of a new network, each of two layers
    #[arg(long, global = true, default_value_t = 2)]
    pub blocks: u8,
}

#[derive(Subcommand)]
pub enum Command {
    /// Only train
    Train,
    /// Only play you
    Play {
        /// Let the network move first
        #[arg(long)]
        second: bool,
    },
    /// Play a match against Mcts
    Match {
        /// Games to play, in pairs with the sides swapped
        #[arg(long, default_value_t = 400)]
        games: u64,
        /// Playouts a move for Mcts
        #[arg(long, default_value_t = 20_000)]
        rival: u64,
    },
    /// Count how often it keeps a win or a draw of Connect Four, by Solver
    Positions {
        /// A file with a position on each line: the columns played, and a score whose sign is the result
        list: PathBuf,
        /// Read only this many lines
        #[arg(long)]
        first: Option<usize>,
    },
}

#[derive(ValueEnum, Clone, Copy, PartialEq)]
pub enum GameName {
    ConnectFour,
    Hex,
}

impl Args {
    pub fn threads(&self) -> u32 {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get) as u32;
        self.threads.unwrap_or_else(cores)
    }
}
