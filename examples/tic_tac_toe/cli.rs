//! The flags.

use clap::{Parser, ValueEnum};
use plywise::games::tic_tac_toe::TicTacToe;

use crate::common::duel::{self, Opponent};
use crate::common::peer::{DEFAULT_PORT, Peer};
use crate::common::{self, Effort, Result, SearchKind, Shared};
use crate::levels::Level;

const PROTOCOL: &str = "tic-tac-toe";

/// Plays tic-tac-toe with you, or scores each move on a board.
#[derive(Parser)]
pub struct Args {
    /// Score each move on this board, such as XOX/.O./X..: its text, a file, or - for standard input
    #[arg(long, allow_hyphen_values = true)]
    board: Option<String>,
    /// The same as --board
    #[arg(value_name = "BOARD", conflicts_with_all = ["board", "host", "join"])]
    words: Vec<String>,
    /// Play the bot, from --board if there is one; the default on a terminal
    #[arg(long, group = "opponent")]
    play: bool,
    /// Let the bot move first
    #[arg(long, conflicts_with_all = ["two_players", "host", "join"])]
    second: bool,
    /// Two people at this keyboard
    #[arg(long, group = "opponent")]
    two_players: bool,
    /// Wait for another player on PORT of the loopback address, or on ADDRESS:PORT; 0.0.0.0 lets
    /// other machines in [default: 7333]
    #[arg(long, value_name = "ADDRESS", group = "opponent", conflicts_with = "board")]
    host: Option<Option<String>>,
    /// Play someone who is hosting on PORT of this machine, or on HOST:PORT [default: 7333]
    #[arg(long, value_name = "ADDRESS", group = "opponent", conflicts_with = "board")]
    join: Option<Option<String>>,
    #[command(flatten)]
    pub bot: BotFlags,
    #[command(flatten)]
    pub shared: Shared,
}

impl Args {
    pub fn start(&self) -> Result<TicTacToe> {
        self.source().as_deref().map_or(Ok(TicTacToe::default()), common::read_board)
    }

    /// The other person, here or elsewhere, if the flags name one.
    pub fn human_opponent(&self) -> Result<Option<Opponent<TicTacToe>>> {
        let address = |given: &Option<String>| given.clone().unwrap_or(DEFAULT_PORT.to_string());
        Ok(match (&self.host, &self.join) {
            (Some(given), _) => Some(Opponent::Peer(Peer::host(&address(given), PROTOCOL)?)),
            (_, Some(given)) => Some(Opponent::Peer(Peer::join(&address(given), PROTOCOL)?)),
            _ => self.two_players.then_some(Opponent::Person),
        })
    }

    pub fn plays_the_bot(&self) -> bool {
        self.play || self.second || duel::is_expected(&self.source(), self.shared)
    }

    pub fn moves_second(&self) -> bool {
        self.second || self.join.is_some()
    }

    fn source(&self) -> Option<String> {
        common::board_source(&self.board, &self.words)
    }
}

#[derive(clap::Args)]
pub struct BotFlags {
    /// One of the classic players, in place of a search and an evaluator [default: impossible]
    #[arg(long, value_enum, conflicts_with_all = ["search", "evaluator", "depth", "time", "nodes"])]
    level: Option<Level>,
    /// The search [default: engine]
    #[arg(long, value_enum)]
    search: Option<SearchKind>,
    /// How unfinished boards are valued, which matters under --depth [default: blind]
    #[arg(long, value_enum)]
    pub evaluator: Option<EvaluatorKind>,
    #[command(flatten)]
    pub effort: Effort,
}

#[derive(ValueEnum, Clone, Copy)]
pub enum EvaluatorKind {
    /// Every board is 0
    Blind,
    /// The histogram heuristic, in its form for depth 1
    #[value(name = "histogram-1", alias = "histogram")]
    OnePlyHistogram,
    /// The histogram heuristic, in its form for depth 2
    #[value(name = "histogram-2")]
    TwoPlyHistogram,
}

impl BotFlags {
    /// The classic player, unless the flags ask for a search, an evaluator or a limit.
    pub fn level(&self) -> Option<Level> {
        let is_custom = self.search.is_some() || self.evaluator.is_some() || self.effort.is_given();
        (!is_custom).then(|| self.level.unwrap_or(Level::Impossible))
    }

    pub fn kind(&self) -> SearchKind {
        self.search.unwrap_or(SearchKind::Engine)
    }
}
