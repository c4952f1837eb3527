//! The flags.

use std::path::PathBuf;
use std::str::FromStr;

use clap::{Parser, ValueEnum};
use plywise::Limits;

use crate::common::{Contender, Effort, Shared, values};
use crate::uci::Launch;

/// Plays bots against each other, and says which is stronger and how sure that is.
#[derive(Parser)]
pub struct Flags {
    /// A search, then any of depth, nodes, time, clock and level: engine:depth=6,level=0.5
    ///
    /// The searches are random, minimax, alpha-beta, engine, expectimax, max-n and mcts. A bot with
    /// no limit of its own takes --depth, --nodes, --time and --clock, or else a quick default.
    ///
    /// In chess, a bot may be another program: uci:stockfish,nodes=5000,option.Hash=16. It also takes
    /// arg=WORD for each of the program's arguments, name=NAME, and patience=TIME, which is how long it
    /// may be silent where it has no time limit [default: 60s].
    #[arg(value_name = "BOT")]
    pub bots: Vec<Bot>,
    #[arg(long, value_enum, default_value_t = GameKind::ConnectFour)]
    pub game: GameKind,
    /// Games between each two bots, or for each bot in 2048 [default: 100, or 100000 with --sprt]
    #[arg(long)]
    pub games: Option<u64>,
    /// Stop once the first of two bots is shown to lead by ELO1 rather than ELO0, or the reverse
    #[arg(long, value_name = "ELO0,ELO1", value_parser = values::pair::<f64>, allow_hyphen_values = true)]
    pub sprt: Option<(f64, f64)>,
    /// Take the bounds of --sprt in normalised Elo, as fastchess does
    #[arg(long, requires = "sprt", alias = "normalised")]
    pub normalized: bool,
    /// Play on a clock, in seconds: 10+0.1 has an increment, and 40/60 gives a minute for 40 moves
    #[arg(long, value_name = "[MOVES/]TIME[+INCREMENT]", value_parser = values::clock)]
    pub clock: Option<Limits>,
    /// Begin from this position or file; give it several times for an opening book
    #[arg(long, value_name = "POSITION")]
    pub start: Vec<String>,
    /// Random moves that open each round [default: 4; 1 for tic-tac-toe; 0 for 2048 or a book]
    #[arg(long)]
    pub random_moves: Option<u32>,
    /// End a game after this many moves
    #[arg(long)]
    pub move_cap: Option<u32>,
    /// The tile that wins 2048
    #[arg(long, default_value_t = 2048)]
    pub win_tile: u32,
    /// Games played at once [default: one for each core]
    #[arg(long)]
    pub threads: Option<usize>,
    /// Write each game to this file as it ends; the same command resumes the run
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play only one share of the run, such as 3/16
    #[arg(long, value_name = "INDEX/COUNT", value_parser = values::pair::<u32>, requires = "record")]
    pub shard: Option<(u32, u32)>,
    /// Play nothing: show the results in a file of records
    #[arg(long, value_name = "FILE", conflicts_with_all = PLAYING, conflicts_with = "merge")]
    pub read: Option<PathBuf>,
    /// Play nothing: merge the records of every shard, into a new file with --record
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = PLAYING)]
    pub merge: Vec<PathBuf>,
    /// Write SVG charts and CSV tables into this folder
    #[arg(long, value_name = "FOLDER")]
    pub charts: Option<PathBuf>,
    /// Show the moves and the last position of this game, in place of the table
    #[arg(long, value_name = "NUMBER")]
    pub replay: Option<u64>,
    #[command(flatten)]
    pub effort: Effort,
    #[command(flatten)]
    pub shared: Shared,
}

const PLAYING: [&str; 10] = [
    "bots",
    "games",
    "sprt",
    "shard",
    "random_moves",
    "move_cap",
    "depth",
    "nodes",
    "time",
    "clock",
];

#[derive(Clone)]
pub enum Bot {
    Search(Contender),
    Uci(Launch),
}

impl FromStr for Bot {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(':') {
            Some((kind, rest)) if kind.trim().eq_ignore_ascii_case("uci") => {
                Launch::parse(rest).map(Self::Uci)
            }
            _ => text.parse().map(Self::Search),
        }
    }
}

#[derive(ValueEnum, Clone, Copy)]
pub enum GameKind {
    ConnectFour,
    TicTacToe,
    #[value(name = "2048")]
    Twenty48,
    Chess,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_that_would_be_ignored_are_refused() {
        let parses = |line: &str| Flags::try_parse_from(line.split(' ')).is_ok();
        assert!(parses("arena --sprt -5,0 --shard 3/16 --record a engine random"));
        assert!(!parses("arena --shard 3/16") && !parses("arena --games 4 --merge a b"));
    }
}
