//! The engine's side of the Universal Chess Interface, on standard input and output.

mod analyst;
mod command;

use std::io::{self, BufRead, Read};
use std::time::{Duration, Instant};

use plywise::play::Background;
use plywise::prelude::*;

use self::analyst::{Analyst, ChessEngine, announce};
use self::command::{Command, Go, Position, Setting};
use crate::common::{Result, say};
use crate::rules::Chess;

/// The longest game that the rules allow takes a tenth of this.
const LONGEST_LINE: usize = 1 << 20;

pub fn serve(engine: ChessEngine) -> Result {
    let mut session = Session::new(engine);
    let mut input = std::io::stdin().lock();
    while let Some(line) = read_line(&mut input)? {
        match Command::parse(&line) {
            Ok(Some(Command::Quit)) => {
                session.stop();
                return Ok(());
            }
            Ok(Some(command)) => session.obey(command)?,
            Ok(None) => {}
            Err(cause) => say!("info string ignored: {}", cause.escape_debug()),
        }
    }
    session.finish();
    Ok(())
}

/// The protocol lets a carriage return end a line too. One that is too long reads as an empty one.
fn read_line(input: &mut impl BufRead) -> Result<Option<String>> {
    if input.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut bytes = input.bytes().take_while(|byte| !matches!(byte, Ok(b'\n' | b'\r')));
    let mut line = bytes.by_ref().take(LONGEST_LINE).collect::<io::Result<Vec<u8>>>()?;
    if line.len() == LONGEST_LINE {
        bytes.try_for_each(|byte| byte.map(drop))?;
        line.clear();
    }
    Ok(Some(String::from_utf8_lossy(&line).into_owned()))
}

struct Session {
    /// `None` while it thinks.
    analyst: Option<Analyst>,
    thinking: Option<Thinking>,
    position: Position,
    overhead: Duration,
}

struct Thinking {
    search: Background<Chess, Analyst>,
    game: Chess,
    go: Go,
    has_limit: bool,
}

impl Session {
    fn new(engine: ChessEngine) -> Self {
        Self {
            analyst: Some(Analyst::new(engine.memory(command::HASH.default << 20))),
            thinking: None,
            position: Position::default(),
            overhead: Duration::from_millis(command::OVERHEAD.default as u64),
        }
    }

    fn obey(&mut self, command: Command) -> Result {
        match command {
            Command::Uci => {
                say!("id name plywise {}", env!("CARGO_PKG_VERSION"));
                say!("id author the plywise project");
                command::SPINS.iter().for_each(|option| say!("{option}"));
                say!("option name Ponder type check default false");
                say!("uciok");
            }
            Command::IsReady => say!("readyok"),
            Command::Set(setting) => self.set(setting),
            Command::NewGame => self.idle_analyst().reset(0),
            Command::Position(position) => self.position = position,
            Command::Go(go) => {
                let position = self.position.clone();
                self.idle_analyst().follow(position.played);
                self.start(position.game, go)?;
            }
            Command::PonderHit => {
                // The engine goes on where it was stopped, now with its clock running.
                if let Some(Thinking { search, game, go, .. }) =
                    self.thinking.take_if(|it| it.go.ponder)
                {
                    search.stop();
                    self.analyst = Some(search.join().0);
                    self.start(game, Go { ponder: false, ..go })?;
                }
            }
            Command::Stop | Command::Quit => self.stop(),
        }
        Ok(())
    }

    fn set(&mut self, setting: Setting) {
        self.stop();
        self.analyst = self.analyst.take().map(|analyst| match setting {
            Setting::Hash(mebibytes) => analyst.with_engine(|it| it.memory(mebibytes << 20)),
            Setting::Threads(threads) => analyst.with_engine(|it| it.threads(threads)),
            Setting::Lines(lines) => Analyst { lines, ..analyst },
            Setting::Overhead(overhead) => {
                self.overhead = overhead;
                analyst
            }
        });
    }

    fn idle_analyst(&mut self) -> &mut Analyst {
        self.stop();
        self.analyst.as_mut().expect("every search gives it back")
    }

    fn start(&mut self, game: Chess, go: Go) -> Result {
        let mut analyst = self.analyst.take().expect("every search gives it back");
        analyst.candidates = go.candidates(&game);
        analyst.announces = !go.waits_for_stop();
        let limits = go.limits(game.0.side_to_move(), self.overhead);
        let search = Background::start(analyst, &game, &limits)?;
        let has_limit =
            (limits.max_depth(), limits.max_time(), limits.max_nodes()) != (None, None, None);
        self.thinking = Some(Thinking { search, game, go, has_limit });
        Ok(())
    }

    /// Ends any search, so that its `go` has had its one `bestmove`.
    fn stop(&mut self) {
        if let Some(Thinking { search, game, go, .. }) = self.thinking.take() {
            search.stop();
            let (analyst, answer) = search.join();
            if go.waits_for_stop() {
                announce(&game, answer.as_ref().ok());
            }
            self.analyst = Some(analyst);
        }
    }

    /// At the end of the input, a search with limits runs on for as long as anyone reads its output.
    fn finish(&mut self) {
        let mut last_sign = Instant::now();
        while self.thinking.as_ref().is_some_and(|it| it.has_limit && !it.search.is_finished()) {
            std::thread::sleep(Duration::from_millis(1));
            if last_sign.elapsed().as_secs() > 0 {
                say!("info string still searching");
                last_sign = Instant::now();
            }
        }
        self.stop();
    }
}
