//! Bots that think while the screen goes on answering keys.

use std::time::{Duration, Instant};

use plywise::play::Background;
use plywise::prelude::*;

use super::keys::Key;
use super::terminal::{Status, is_interactive};

/// A game that can be handed to another thread.
pub trait Sendable: Game<Move: Send> + Send + 'static {}
impl<G: Game<Move: Send> + Send + 'static> Sendable for G {}

pub type AnySearch<G> = Box<dyn Search<G> + Send>;

/// A search, and how hard it works on a move.
pub struct Bot<G> {
    pub name: String,
    pub search: AnySearch<G>,
    pub limits: Limits,
}

/// Runs a bot in the background.
pub struct Thinker<G: Game> {
    pub name: String,
    limits: Limits,
    /// The search is here between thoughts, and in `thinking` during one.
    resting: Option<AnySearch<G>>,
    thinking: Option<Background<G, AnySearch<G>>>,
    began: Instant,
}

impl<G: Sendable> Thinker<G> {
    pub fn new(Bot { name, search, limits }: Bot<G>) -> Self {
        Self { name, limits, resting: Some(search), thinking: None, began: Instant::now() }
    }

    /// The report on `game` once it is ready. The first call starts the search, and `game` must
    /// stay the same until a report, [`cancel`](Self::cancel) or [`play`](Self::play).
    pub fn poll(&mut self, game: &G) -> Result<Option<Report<G::Move>>, plywise::Error> {
        if let Some(search) = self.resting.take() {
            self.thinking = Some(Background::start(search, game, &self.limits)?);
            self.began = Instant::now();
        }
        let Some(finished) = self.thinking.take_if(|thinking| thinking.is_finished()) else {
            return Ok(None);
        };
        let (search, report) = finished.join();
        self.resting = Some(search);
        report.map(Some)
    }

    /// Asks to be polled often early in a thought, so that a quick bot is not kept waiting.
    pub fn status(&self) -> Status {
        let wait = self.began.elapsed() / 16;
        Status::Busy(wait.clamp(Duration::from_micros(50), Duration::from_millis(20)))
    }

    /// `Thinking…`, with the depth so far, unless the thought is too young to be worth a flicker.
    pub fn progress(&self) -> Option<String> {
        let thinking = self.thinking.as_ref()?;
        (self.began.elapsed() > Duration::from_millis(150)).then(|| match thinking.latest() {
            Some(report) if report.depth() > 0 => format!("Thinking… depth {}", report.depth()),
            _ => "Thinking…".to_owned(),
        })
    }

    /// `message`, which answers a key, or if it is empty the [`progress`](Self::progress).
    pub fn notice(&self, message: &str) -> String {
        self.progress().filter(|_| message.is_empty()).unwrap_or_else(|| message.to_owned())
    }

    /// Ends the thought now, so that the best move so far is reported.
    pub fn hurry(&self) {
        self.thinking.iter().for_each(Background::stop);
    }

    pub fn cancel(&mut self) {
        self.hurry();
        if let Some(thinking) = self.thinking.take() {
            self.resting = Some(thinking.join().0);
        }
    }

    /// Plays a legal move, and tells the search of it.
    pub fn play(&mut self, game: &mut G, mv: &G::Move) {
        self.cancel();
        if let Some(search) = &mut self.resting {
            search.observe(game, mv);
        }
        game.play(mv);
    }

    pub fn reset(&mut self, seed: u64) {
        self.cancel();
        if let Some(search) = &mut self.resting {
            search.reset(seed);
        }
    }
}

/// What a lone player has asked of the bot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Nothing,
    Hint,
    OneMove,
    Autoplay,
}

/// Moves a second, before the last speed, which has no limit.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 20, 60, 200, 600];

/// The keys with which a lone player directs the bot.
pub struct Controls {
    pub request: Request,
    speed: usize,
    last_move: Instant,
}

impl Controls {
    pub const LEGEND: [(&str, &str); 4] =
        [("?", "hint"), ("n", "one bot move"), ("space", "play/stop"), ("+ -", "speed")];

    /// At about `moves_a_second`, or at full speed where nobody can watch.
    pub fn new(request: Request, moves_a_second: u32) -> Self {
        let speed = SPEEDS.iter().position(|&speed| speed >= moves_a_second && is_interactive());
        Self { request, speed: speed.unwrap_or(SPEEDS.len()), last_move: Instant::now() }
    }

    /// Acts on `key`, and says whether it is one of these.
    pub fn press(&mut self, key: Key) -> bool {
        match key {
            Key::Char('?' | 'h') => self.request = Request::Hint,
            Key::Char('n') => self.request = Request::OneMove,
            Key::Char(' ') if self.request == Request::Autoplay => self.request = Request::Nothing,
            Key::Char(' ') => self.request = Request::Autoplay,
            Key::Char('+' | '=') => self.speed = (self.speed + 1).min(SPEEDS.len()),
            Key::Char('-' | '_') => self.speed = self.speed.saturating_sub(1),
            _ => return false,
        }
        true
    }

    /// The status to report while there is nothing for the bot to do yet.
    pub fn pause(&self) -> Option<Status> {
        match self.request {
            Request::Nothing => Some(Status::Ready),
            Request::Hint | Request::OneMove => None,
            Request::Autoplay => {
                let interval = Duration::from_secs(1) / *SPEEDS.get(self.speed)?;
                interval.checked_sub(self.last_move.elapsed()).map(Status::Busy)
            }
        }
    }

    /// The request that the bot's answer meets. Only autoplay goes on afterwards.
    pub fn answer(&mut self) -> Request {
        self.last_move = Instant::now();
        match self.request {
            Request::Autoplay => Request::Autoplay,
            _ => std::mem::replace(&mut self.request, Request::Nothing),
        }
    }

    pub fn describe(&self) -> String {
        let state = if self.request == Request::Autoplay { "playing" } else { "stopped" };
        match SPEEDS.get(self.speed) {
            Some(speed) => format!("{state}, speed {speed}/s"),
            None => format!("{state}, full speed"),
        }
    }
}
