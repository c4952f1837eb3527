//! A series of games between a person and a bot, a second person or a peer.

use std::fmt::Display;
use std::time::{Duration, Instant};

use crossterm::style::{Color, Stylize};
use plywise::prelude::*;
use serde_json::json;

use super::keys::{Key, has_piped_input};
use super::peer::{Message, Peer};
use super::terminal::{Screen, Status, is_interactive};
use super::thinker::{Bot, Sendable, Thinker};
use super::{Result, Shared};

/// How long a finished game stays up before the next begins.
const INTERVAL: Duration = Duration::from_secs(3);
const PEER_POLL: Duration = Duration::from_millis(10);

pub const SIDES: [&str; 2] = ["X", "O"];
pub const SIDE_COLOURS: [Color; 2] = [Color::AnsiValue(203), Color::AnsiValue(220)];

/// A game for X and O, in which a move is one of a few numbered places.
pub trait DuelGame: Sendable + Display {
    const TITLE: &str;
    /// What a place is called.
    const PLACE: &str;
    /// The keys that name a place.
    const KEYS: &str;
    const PLACES: usize;
    const PLACES_IN_A_ROW: usize;

    /// The place of a move, from 0.
    fn place(mv: &Self::Move) -> usize;
    fn picture(&self, cursor: Option<usize>, last_move: Option<usize>) -> String;
}

pub enum Opponent<G: Game> {
    Person,
    Bot(Thinker<G>),
    Peer(Peer),
}

pub struct Duel<G: Game> {
    start: G,
    game: G,
    opponent: Opponent<G>,
    adviser: Thinker<G>,
    wants_hint: bool,
    /// The side of the first person. It changes with each game.
    side: Player,
    /// The first person's wins, the opponent's, and the draws.
    tally: [u32; 3],
    number: u32,
    ended: Option<Instant>,
    cursor: usize,
    last_move: Option<usize>,
    message: String,
    has_peer_left: bool,
    seeds: Rng,
}

impl<G: DuelGame> Duel<G> {
    /// The person plays `side` in the first game, and `adviser` gives the hints.
    pub fn new(
        start: G,
        side: Player,
        opponent: Opponent<G>,
        adviser: Bot<G>,
        seed: u64,
    ) -> Result<Self> {
        mover(&start)?;
        Ok(Self {
            game: start.clone(),
            start,
            opponent,
            adviser: Thinker::new(adviser),
            wants_hint: false,
            side,
            tally: [0; 3],
            number: 1,
            ended: None,
            cursor: G::PLACES / 2,
            last_move: None,
            message: String::new(),
            has_peer_left: false,
            seeds: Rng::new(seed),
        })
    }

    fn names(&self) -> [&'static str; 2] {
        match self.opponent {
            Opponent::Person => ["Player 1", "Player 2"],
            Opponent::Bot(_) => ["You", "Bot"],
            Opponent::Peer(_) => ["You", "Opponent"],
        }
    }

    fn is_keyboards_turn(&self) -> bool {
        matches!(self.game.turn(), Turn::Player(side)
            if side == self.side || matches!(self.opponent, Opponent::Person))
    }

    fn move_at(&self, place: usize) -> Option<G::Move> {
        self.game.legal_moves().into_iter().find(|mv| G::place(mv) == place)
    }

    fn play(&mut self, mv: &G::Move) {
        if let Opponent::Bot(bot) = &mut self.opponent {
            bot.play(&mut self.game.clone(), mv);
        }
        self.adviser.play(&mut self.game, mv);
        self.last_move = Some(G::place(mv));
        self.wants_hint = false;
        self.message.clear();
        if let Turn::Over(outcome) = self.game.turn() {
            self.tally[winner(outcome).map_or(2, |side| usize::from(side != self.side))] += 1;
            self.ended = Some(Instant::now());
        }
    }

    fn next_game(&mut self) {
        self.message = format!("Last game: {}.", verdict(&self.game).unwrap_or_default());
        self.game = self.start.clone();
        (self.side, self.number) = (1 - self.side, self.number + 1);
        (self.ended, self.last_move, self.cursor) = (None, None, G::PLACES / 2);
        self.adviser.reset(self.seeds.next_u64());
        if let Opponent::Bot(bot) = &mut self.opponent {
            bot.reset(self.seeds.next_u64());
        }
    }

    fn choose(&mut self, place: usize) {
        self.cursor = place;
        match self.move_at(place) {
            _ if !self.is_keyboards_turn() => self.message = "It is not your turn.".to_owned(),
            None => self.message = format!("There is no room in {} {}.", G::PLACE, place + 1),
            Some(mv) => {
                self.play(&mv);
                if let Opponent::Peer(peer) = &mut self.opponent {
                    peer.send(&(place + 1).to_string());
                }
            }
        }
    }

    fn play_for_peer(&mut self, text: &str) -> Result {
        if self.ended.is_some() {
            // The peer has begun the next game sooner.
            self.next_game();
        }
        if self.is_keyboards_turn() {
            return Err(format!("the other player sent {text:?} out of turn").into());
        }
        let place = (0..G::PLACES).find(|place| (place + 1).to_string() == text);
        let mv = place.and_then(|place| self.move_at(place));
        self.play(&mv.ok_or_else(|| format!("the other player sent the illegal move {text:?}"))?);
        Ok(())
    }

    fn score(&self) -> String {
        let ([first, second], [won, lost, drawn]) = (self.names(), self.tally);
        format!("{first} {won}   {second} {lost}   Draws {drawn}")
    }

    fn prompt(&self) -> String {
        let Turn::Player(side) = self.game.turn() else {
            let verdict = verdict(&self.game).unwrap_or_default();
            return format!("{} Next game in a moment…", format!("Game over: {verdict}.").bold());
        };
        let mark = SIDES[side].with(SIDE_COLOURS[side]).bold();
        match &self.opponent {
            Opponent::Person => {
                format!("{} to move, as {mark}.", self.names()[usize::from(side != self.side)])
            }
            _ if side == self.side => format!("Your move, as {mark}."),
            Opponent::Bot(bot) => bot.progress().unwrap_or_default(),
            Opponent::Peer(_) => format!("Waiting for {mark}…"),
        }
    }
}

impl<G: DuelGame> Screen for Duel<G> {
    fn draw(&self) -> String {
        let against = match &self.opponent {
            Opponent::Bot(bot) => format!(" against {}", bot.name),
            _ => String::new(),
        };
        let cursor = self.ended.is_none().then_some(self.cursor);
        format!(
            "{}  {}\n{}\n\n{}\n\n{}\n{}",
            G::TITLE.bold(),
            format!("game {}{against}", self.number).dim(),
            self.score(),
            self.game.picture(cursor, self.last_move),
            self.prompt(),
            self.adviser.notice(&self.message),
        )
    }

    fn legend(&self) -> Vec<(&'static str, &'static str)> {
        let mut keys = vec![(G::KEYS, "play"), ("arrows enter", "choose and play"), ("?", "hint")];
        if matches!(self.opponent, Opponent::Bot(_)) {
            keys.push(("n", "hurry the bot"));
        }
        keys.push(("r", "next game now"));
        keys
    }

    fn press(&mut self, key: Key) -> Result {
        self.message.clear();
        let (row, all) = (G::PLACES_IN_A_ROW, G::PLACES);
        let along = |step| self.cursor / row * row + (self.cursor + step) % row;
        match (key, &self.opponent) {
            (Key::Char('r' | ' ') | Key::Enter, _) if self.ended.is_some() => self.next_game(),
            _ if self.ended.is_some() => self.message = "This game is over.".to_owned(),
            (Key::Char('r'), _) => self.message = "Finish this game first.".to_owned(),
            (Key::Left, _) => self.cursor = along(row - 1),
            (Key::Right, _) => self.cursor = along(1),
            (Key::Up, _) => self.cursor = (self.cursor + all - row) % all,
            (Key::Down, _) => self.cursor = (self.cursor + row) % all,
            (Key::Enter | Key::Char(' '), _) => self.choose(self.cursor),
            (Key::Char('?' | 'h'), _) if self.is_keyboards_turn() => self.wants_hint = true,
            (Key::Char('n'), Opponent::Bot(bot)) => bot.hurry(),
            _ => match key.choice(all) {
                Some(place) => self.choose(place),
                None => self.message = key.refusal(),
            },
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<Status> {
        if let Opponent::Peer(peer) = &mut self.opponent {
            match peer.receive()? {
                Some(Message::Move(text)) => self.play_for_peer(&text)?,
                Some(Message::Left) => {
                    self.has_peer_left = true;
                    return Ok(Status::Finished);
                }
                None => {}
            }
        }
        if self.ended.is_some_and(|ended| ended.elapsed() > INTERVAL) {
            self.next_game();
        }
        if self.wants_hint {
            let Some(report) = self.adviser.poll(&self.game)? else {
                return Ok(self.adviser.status());
            };
            (self.cursor, self.wants_hint) = (G::place(report.best_move()), false);
            self.message = format!("Hint: {} {}.", G::PLACE, self.cursor + 1);
        }
        if self.ended.is_some() || self.is_keyboards_turn() {
            return Ok(Status::Ready);
        }
        let Opponent::Bot(bot) = &mut self.opponent else { return Ok(Status::Busy(PEER_POLL)) };
        let Some(report) = bot.poll(&self.game)? else { return Ok(bot.status()) };
        self.play(report.best_move());
        self.message = format!("The bot played {} {}.", G::PLACE, G::place(report.best_move()) + 1);
        Ok(Status::Ready)
    }

    fn summary(&self) -> String {
        let farewell = if self.has_peer_left { "\nThe other player left." } else { "" };
        format!("{}\n{}{farewell}", self.game, self.score())
    }

    fn json(&self) -> serde_json::Value {
        let [wins, losses, draws] = self.tally;
        json!({ "board": self.game.to_string(), "wins": wins, "losses": losses, "draws": draws })
    }
}

fn winner(outcome: Outcome) -> Option<Player> {
    match outcome {
        Outcome::Win(side) => Some(side),
        Outcome::Loss(side) => Some(1 - side),
        Outcome::Draw | Outcome::Points => None,
    }
}

/// `X wins`, `O wins` or `a draw`, once the game is over.
pub fn verdict(game: &impl Game) -> Option<String> {
    let Turn::Over(outcome) = game.turn() else { return None };
    Some(winner(outcome).map_or("a draw".to_owned(), |side| format!("{} wins", SIDES[side])))
}

/// The side to move, or the other one.
pub fn opening_side(game: &impl Game, is_second: bool) -> Player {
    usize::from((game.turn() == Turn::Player(1)) != is_second)
}

/// The side to move, or an error that says how the game ended.
pub fn mover(game: &impl Game) -> Result<Player> {
    match game.turn() {
        Turn::Player(side) => Ok(side),
        _ => Err(format!("that game is over: {}", verdict(game).unwrap_or_default()).into()),
    }
}

/// Whether to play though no flag asks for it: there are keys to read, and nothing to analyse.
pub fn is_expected(board: &Option<String>, shared: Shared) -> bool {
    board.is_none() && !shared.json && (is_interactive() || has_piped_input("add --play"))
}
