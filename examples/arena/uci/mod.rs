//! A chess engine in another process, as a [`Search`]. They talk in the Universal Chess Interface.

mod launch;
mod process;
#[cfg(all(test, unix))]
mod tests;

use std::time::{Duration, Instant};

use cozy_chess::Move;
use cozy_chess::util::{display_uci_move, parse_uci_move};
use plywise::Error;
use plywise::prelude::*;

pub use self::launch::Launch;
use self::process::Process;
use crate::common::Result;
use crate::rules::Chess;

/// How long after its time is up an engine is still waited for.
const GRACE: Duration = Duration::from_secs(1);

/// An engine that fails makes `search` return an error, and so forfeits its game.
pub struct UciEngine {
    process: Result<Process>,
    patience: Duration,
    /// Where the observed moves began, their names, and where they have led.
    played: Option<(Chess, String, Chess)>,
}

impl UciEngine {
    pub fn new(launch: &Launch) -> Self {
        Self { process: start(launch), patience: launch.patience, played: None }
    }

    fn ask(&mut self, game: &Chess, limits: &Limits) -> Result<Report<Move>> {
        let process = self.process.as_mut().map_err(|error| error.to_string())?;
        process.send(match &self.played {
            Some((start, moves, end)) if end.key() == game.key() => {
                format!("position fen {} moves{moves}", start.0)
            }
            _ => format!("position fen {}", game.0),
        });
        process.send(go(limits));
        let allowed = limits.time_left().or(limits.max_time());
        let patience = allowed.map_or(self.patience, |time| time.saturating_add(GRACE));
        let mut nodes = 0;
        let answer = wait_for(process, "bestmove", patience, |words| {
            let mut numbers = words.iter().take_while(|&&word| word != "string");
            let count = numbers.find(|&&word| word == "nodes").and_then(|_| numbers.next());
            nodes = count.and_then(|count| count.parse().ok()).unwrap_or(nodes);
        })?;
        let name = answer.split_whitespace().nth(1).unwrap_or_default();
        let mv = name.is_ascii().then(|| parse_uci_move(&game.0, name).ok()).flatten();
        let mv = mv.filter(|&mv| game.0.is_legal(mv));
        Ok(Report::new(
            mv.ok_or_else(|| format!("played {name:?}, which is not legal in {}", game.0))?,
        )
        .with_nodes(nodes))
    }
}

impl Search<Chess> for UciEngine {
    fn search(&mut self, game: &Chess, limits: &Limits) -> Result<Report<Move>, Error> {
        self.ask(game, limits).map_err(|cause| {
            // A late answer must not be taken for that to the next question.
            self.process = Err(cause.to_string().into());
            Error::other(cause)
        })
    }

    fn observe(&mut self, before: &Chess, mv: &Move) {
        let played = self.played.take().filter(|(.., end)| end.key() == before.key());
        let (start, moves, mut end) =
            played.unwrap_or_else(|| (before.clone(), String::new(), before.clone()));
        end.play(mv);
        self.played = Some((start, format!("{moves} {}", display_uci_move(&before.0, *mv)), end));
    }

    fn reset(&mut self, _: u64) {
        self.played = None;
        if let Ok(process) = &mut self.process {
            process.send("ucinewgame".into());
            if let Err(cause) = synchronize(process, self.patience) {
                self.process = Err(cause);
            }
        }
    }
}

/// Starts the engine, and sets its options.
pub fn start(launch: &Launch) -> Result<Process> {
    let mut process = Process::start(&launch.program, &launch.arguments)?;
    process.send("uci".into());
    let mut offered = Vec::new();
    wait_for(&mut process, "uciok", launch.patience, |words| {
        if let ["option", "name", rest @ ..] = words {
            offered.extend(rest.split(|&word| word == "type").next().map(|name| name.join(" ")));
        }
    })?;
    for (name, value) in &launch.options {
        let known = offered.iter().find(|known| known.eq_ignore_ascii_case(name));
        let name = known.ok_or_else(|| format!("has no option {name:?}, only {offered:?}"))?;
        process.send(format!("setoption name {name} value {value}"));
    }
    synchronize(&mut process, launch.patience)?;
    Ok(process)
}

fn synchronize(process: &mut Process, patience: Duration) -> Result {
    process.send("isready".into());
    wait_for(process, "readyok", patience, |_| {}).map(drop)
}

/// The next line that begins with `word`. The words of the lines before it go to `other`.
fn wait_for(
    process: &mut Process,
    word: &str,
    patience: Duration,
    mut other: impl FnMut(&[&str]),
) -> Result<String> {
    let started = Instant::now();
    loop {
        let line = process.receive(patience.saturating_sub(started.elapsed()));
        let line = line.map_err(|silence| silence.describe(word, patience))?;
        match &line.split_whitespace().collect::<Vec<_>>()[..] {
            [first, ..] if *first == word => return Ok(line),
            words => other(words),
        }
    }
}

/// A search is not told its opponent's clock, so both sides are given its own.
fn go(limits: &Limits) -> String {
    let millis = |time: Duration| time.as_millis().max(1);
    let time = match limits.time_left() {
        Some(left) => {
            let (left, increment) = (millis(left), limits.increment().as_millis());
            Some(format!("wtime {left} btime {left} winc {increment} binc {increment}"))
        }
        None => limits.max_time().map(|time| format!("movetime {}", millis(time))),
    };
    let parts = [
        Some("go".to_owned()),
        time,
        limits.moves_to_go().map(|moves| format!("movestogo {moves}")),
        limits.max_depth().map(|depth| format!("depth {depth}")),
        limits.max_nodes().map(|nodes| format!("nodes {}", nodes.max(1))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
