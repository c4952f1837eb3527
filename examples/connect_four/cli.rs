//! The flags.

use std::path::PathBuf;

use clap::Parser;
use plywise::games::connect_four::ConnectFour;

use crate::common::{self, Effort, Result, SearchKind, Shared, duel};

/// Plays Connect Four with you, or scores each column of a position.
#[derive(Parser)]
pub struct Args {
    /// Score each column after these moves, such as 4453, or on this board: its text, a file, or -
    /// for standard input
    #[arg(long, allow_hyphen_values = true)]
    board: Option<String>,
    /// The same as --board
    #[arg(value_name = "BOARD", conflicts_with_all = ["board", "solve"])]
    words: Vec<String>,
    /// Play the bot, from --board if there is one; the default on a terminal
    #[arg(long)]
    play: bool,
    /// Let the bot move first
    #[arg(long)]
    pub second: bool,
    /// Two people at this keyboard
    #[arg(long, conflicts_with_all = ["play", "second", "difficulty"])]
    pub two_players: bool,
    /// Play a weaker bot: from 0, which plays at random, to 1
    #[arg(long, value_parser = common::values::fraction)]
    pub difficulty: Option<f64>,
    /// Solve the positions on standard input, one a line, each as its columns. Prints `columns score
    /// nodes microseconds`; a score of n is a win with the mover's n-th last disc, and -n a loss
    #[arg(long, conflicts_with_all = ["board", "play", "second", "two_players", "difficulty", "search"])]
    #[arg(group = "solving")]
    pub solve: bool,
    /// Consult this opening book
    #[arg(long, value_name = "FILE")]
    pub book: Option<PathBuf>,
    /// First make or extend that book, to cover this many moves from --board or the empty board
    #[arg(long, value_name = "N", requires = "book", group = "solving")]
    pub book_moves: Option<u32>,
    /// Threads for --solve or --book-moves; 0 is one for each core
    #[arg(long, default_value_t = 1, requires = "solving")]
    pub threads: usize,
    /// The search; it has a second for each move unless it is given a limit
    #[arg(long, value_enum, default_value_t = SearchKind::Engine)]
    pub search: SearchKind,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub shared: Shared,
}

impl Args {
    pub fn start(&self) -> Result<ConnectFour> {
        self.source().as_deref().map_or(Ok(ConnectFour::default()), common::read_board)
    }

    pub fn plays_the_bot(&self) -> bool {
        let is_asked = self.play || self.second || self.difficulty.is_some();
        is_asked || self.book_moves.is_none() && duel::is_expected(&self.source(), self.shared)
    }

    fn source(&self) -> Option<String> {
        common::board_source(&self.board, &self.words)
    }
}
