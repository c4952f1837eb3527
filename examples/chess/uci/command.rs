//! The lines that a GUI sends.

use std::fmt;
use std::time::Duration;

use cozy_chess::util::parse_uci_move;
use cozy_chess::{Color, Move};
use plywise::prelude::*;

use crate::epd::read_problem;
use crate::rules::{Chess, FIFTY_MOVES};

#[derive(Debug)]
pub enum Command {
    Uci,
    IsReady,
    Set(Setting),
    NewGame,
    Position(Position),
    Go(Go),
    PonderHit,
    Stop,
    Quit,
}

impl Command {
    /// Skips words until it knows one, as the protocol asks. `None` if there is nothing to do.
    pub fn parse(line: &str) -> Result<Option<Self>, String> {
        let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
        for (at, &word) in words.iter().enumerate() {
            let rest = &words[at + 1..];
            return Ok(Some(match word {
                "uci" => Self::Uci,
                "isready" => Self::IsReady,
                "setoption" => return Ok(Setting::parse(rest)?.map(Self::Set)),
                "ucinewgame" => Self::NewGame,
                "position" => Self::Position(Position::parse(rest)?),
                "go" => Self::Go(Go::parse(rest)?),
                "ponderhit" => Self::PonderHit,
                "stop" => Self::Stop,
                "quit" => Self::Quit,
                "debug" | "register" => return Ok(None),
                _ => continue,
            }));
        }
        Ok(None)
    }
}

/// The words before `separator`, and those after it.
fn split<'w>(words: &'w [&'w str], separator: &str) -> (&'w [&'w str], &'w [&'w str]) {
    match words.iter().position(|&word| word == separator) {
        Some(at) => (&words[..at], &words[at + 1..]),
        None => (words, &[]),
    }
}

/// An option that takes a whole number.
pub struct Spin {
    name: &'static str,
    pub default: usize,
    least: usize,
    most: usize,
    setting: fn(usize) -> Setting,
}

const MOST_MEBIBYTES: usize = if usize::BITS > 32 { 1 << 20 } else { 1 << 11 };
pub const HASH: Spin =
    Spin { name: "Hash", default: 32, least: 1, most: MOST_MEBIBYTES, setting: Setting::Hash };
/// The milliseconds that a move takes to reach the GUI.
pub const OVERHEAD: Spin = Spin {
    name: "Move Overhead",
    default: 10,
    least: 0,
    most: 5000,
    setting: |millis| Setting::Overhead(Duration::from_millis(millis as u64)),
};
pub const SPINS: [Spin; 4] = [
    HASH,
    Spin { name: "Threads", default: 1, least: 1, most: 256, setting: Setting::Threads },
    Spin { name: "MultiPV", default: 1, least: 1, most: 256, setting: Setting::Lines },
    OVERHEAD,
];

impl fmt::Display for Spin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, default, least, most, .. } = self;
        write!(f, "option name {name} type spin default {default} min {least} max {most}")
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Setting {
    Hash(usize),
    Threads(usize),
    Lines(usize),
    Overhead(Duration),
}

impl Setting {
    fn parse(words: &[&str]) -> Result<Option<Self>, String> {
        let (name, value) = split(split(words, "name").1, "value");
        let (name, value) = (name.join(" "), value.join(" "));
        // It only says that the GUI may ask the engine to ponder.
        if name.eq_ignore_ascii_case("Ponder") {
            return Ok(None);
        }
        let option = SPINS.iter().find(|option| option.name.eq_ignore_ascii_case(&name));
        let Spin { name, least, most, setting, .. } =
            option.ok_or_else(|| format!("there is no option `{name}`"))?;
        let number = value.parse().ok().filter(|number| (least..=most).contains(&number));
        let number = number.ok_or_else(|| format!("{name} must be from {least} to {most}"))?;
        Ok(Some(setting(number)))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Position {
    /// Each move that led here, with the position that it was played in.
    pub played: Vec<(Chess, Move)>,
    pub game: Chess,
}

impl Position {
    fn parse(words: &[&str]) -> Result<Self, String> {
        let (start, moves) = split(words, "moves");
        let mut game = match split(start, "fen").1 {
            [] if start.contains(&"startpos") => Chess::default(),
            [] => return Err("`position` needs `startpos` or `fen`".into()),
            fen => read_problem(&fen.join(" "), 1)?.game,
        };
        let mut played = Vec::new();
        for word in moves {
            let mv =
                legal_move(&game, word).ok_or_else(|| format!("{word} is not a legal move"))?;
            played.push((game.clone(), mv));
            game.play(&mv);
            // The GUI has not called the game drawn, so a move is still due.
            game.0.set_halfmove_clock(game.0.halfmove_clock().min(FIFTY_MOVES - 1));
        }
        Ok(Self { played, game })
    }
}

fn legal_move(Chess(board): &Chess, word: &str) -> Option<Move> {
    let word = Some(word.to_ascii_lowercase()).filter(|word| word.is_ascii() && word.len() <= 5)?;
    parse_uci_move(board, &word).ok().filter(|&mv| board.is_legal(mv))
}

#[derive(Clone, Debug, Default)]
pub struct Go {
    pub ponder: bool,
    pub infinite: bool,
    /// White's and Black's.
    pub times: [Option<Duration>; 2],
    pub increments: [Duration; 2],
    pub moves_to_go: u32,
    /// The limits that are the same for both sides.
    pub fixed: Limits,
    /// The words after `searchmoves` that mean nothing else.
    pub move_names: Vec<String>,
}

impl Go {
    fn parse(words: &[&str]) -> Result<Self, String> {
        let (mut go, mut words, mut lists_moves) = (Self::default(), words.iter(), false);
        while let Some(&word) = words.next() {
            // A clock that has run out is sent as a negative time.
            let mut number = || match words.next().map(|value| value.parse::<i64>()) {
                Some(Ok(number)) => Ok(number.max(0) as u64),
                _ => Err(format!("`{word}` needs a whole number")),
            };
            let small = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
            match word {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "wtime" => go.times[0] = Some(Duration::from_millis(number()?)),
                "btime" => go.times[1] = Some(Duration::from_millis(number()?)),
                "winc" => go.increments[0] = Duration::from_millis(number()?),
                "binc" => go.increments[1] = Duration::from_millis(number()?),
                "movestogo" => go.moves_to_go = small(number()?),
                "depth" => go.fixed = go.fixed.with_depth(small(number()?).max(1)),
                "mate" => go.fixed = go.fixed.with_depth(small(2 * number()?).max(1)),
                "nodes" => go.fixed = go.fixed.with_nodes(number()?),
                "movetime" => go.fixed = go.fixed.with_time(Duration::from_millis(number()?)),
                "searchmoves" => lists_moves = true,
                _ if lists_moves => go.move_names.push(word.to_owned()),
                _ => {}
            }
        }
        Ok(go)
    }

    /// Whether the move is held back until the GUI asks for it.
    pub fn waits_for_stop(&self) -> bool {
        self.ponder || self.infinite
    }

    pub fn limits(&self, mover: Color, overhead: Duration) -> Limits {
        if self.waits_for_stop() {
            return Limits::none();
        }
        let with_clock = |limits: Limits, left: Duration| {
            limits.with_clock(left.saturating_sub(overhead), self.increments[mover as usize])
        };
        let limits = self.fixed.clone().with_moves_to_go(self.moves_to_go);
        self.times[mover as usize].into_iter().fold(limits, with_clock)
    }

    /// The moves that `searchmoves` allows. If it is empty, all are.
    pub fn candidates(&self, game: &Chess) -> Vec<Move> {
        self.move_names.iter().filter_map(|word| legal_move(game, word)).collect()
    }
}
