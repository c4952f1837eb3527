//! The game on a terminal.

use std::time::{Duration, Instant};

use crossterm::style::{Color, Stylize};
use plywise::games::twenty48::{Direction, Move, Twenty48};
use plywise::prelude::*;

use crate::common::terminal::{Screen, Status};
use crate::common::thinker::{Controls, Request, Thinker};
use crate::common::{Bot, Key, Result, grouped};
use crate::view::Played;

/// The background of no tile, of 2, of 4 and so on, from the 256 colours.
const COLOURS: [u8; 15] =
    [238, 255, 230, 215, 209, 203, 196, 229, 228, 227, 220, 214, 114, 75, 141];

pub struct Session {
    start: Twenty48,
    played: Played,
    best: u32,
    /// The timer runs from the first move to the last.
    began: Option<Instant>,
    dice: Rng,
    bot: Thinker<Twenty48>,
    controls: Controls,
    /// Whether the person only watches, so that the program ends with the game.
    is_show: bool,
    message: String,
}

impl Session {
    pub fn new(start: Twenty48, bot: Bot<Twenty48>, seed: u64, is_show: bool) -> Result<Self> {
        // A good game has thousands of moves, so a show lasts some seconds.
        let (request, speed) =
            if is_show { (Request::Autoplay, 600) } else { (Request::Nothing, 4) };
        let mut session = Self {
            start,
            played: Played { game: start, seed, moves: 0, time: Duration::ZERO },
            best: 0,
            began: None,
            dice: Rng::new(seed),
            bot: Thinker::new(bot),
            controls: Controls::new(request, speed),
            is_show,
            message: String::new(),
        };
        session.restart(seed)?;
        Ok(session)
    }

    fn restart(&mut self, seed: u64) -> Result {
        self.played = Played { game: self.start, seed, moves: 0, time: Duration::ZERO };
        (self.began, self.dice) = (None, Rng::new(seed));
        self.bot.reset(!seed);
        self.add_tiles()
    }

    fn add_tiles(&mut self) -> Result {
        let game = &mut self.played.game;
        while game.turn() == Turn::Chance {
            let tile = self.dice.roll(game)?;
            self.bot.play(game, &tile);
        }
        self.best = self.best.max(game.score());
        Ok(())
    }

    fn play(&mut self, slide: Move) -> Result {
        self.played.time = self.began.get_or_insert_with(Instant::now).elapsed();
        self.played.moves += 1;
        self.bot.play(&mut self.played.game, &slide);
        self.add_tiles()
    }

    /// A move of the person's own, which also stops the bot.
    fn take_over(&mut self, slide: Move) -> Result {
        (self.controls.request, self.is_show) = (Request::Nothing, false);
        if self.played.game.legal_moves().contains(&slide) {
            return self.play(slide);
        }
        self.message = format!("Nothing can slide {slide}.");
        Ok(())
    }

    fn banner(&self) -> String {
        match (self.played.is_over(), self.played.game.max_tile() >= 2048) {
            (true, true) => "Game over, and won! Press r to play again.".green().bold(),
            (true, false) => "Game over. Press r to try again.".red().bold(),
            (false, true) => "2048 reached! Play goes on.".green(),
            (false, false) => "".stylize(),
        }
        .to_string()
    }
}

impl Screen for Session {
    fn draw(&self) -> String {
        let Played { game, moves, time, .. } = &self.played;
        let seconds = time.as_secs();
        let figures = [
            ("score", grouped(game.score().into())),
            ("best ", grouped(self.best.into())),
            ("moves", grouped(*moves)),
            ("time ", format!("{}:{:02}", seconds / 60, seconds % 60)),
            ("bot  ", self.controls.describe()),
        ];
        let mut lines = board(game);
        for (line, (name, figure)) in lines.iter_mut().skip(1).step_by(2).zip(figures) {
            *line += &format!("   {} {}", name.dim(), figure.bold());
        }
        format!(
            "{}  {}\n\n{}\n{}\n{}",
            "2048".bold(),
            self.bot.name.as_str().dim(),
            lines.join("\n"),
            self.banner(),
            self.bot.notice(&self.message),
        )
    }

    fn legend(&self) -> Vec<(&'static str, &'static str)> {
        let more = [("m", "random move"), ("r", "restart")];
        [&[("arrows", "slide")][..], &Controls::LEGEND, &more].concat()
    }

    fn press(&mut self, key: Key) -> Result {
        self.message.clear();
        match key.as_arrow() {
            Key::Left => self.take_over(Move::Slide(Direction::Left))?,
            Key::Right => self.take_over(Move::Slide(Direction::Right))?,
            Key::Up => self.take_over(Move::Slide(Direction::Up))?,
            Key::Down => self.take_over(Move::Slide(Direction::Down))?,
            Key::Char('m') if !self.played.is_over() => {
                let slide = self.dice.roll(&self.played.game)?;
                self.take_over(slide)?;
            }
            Key::Char('r') => {
                let seed = self.dice.next_u64() >> 24;
                self.restart(seed)?;
            }
            _ if self.controls.press(key) => {}
            _ => self.message = key.refusal(),
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<Status> {
        if self.played.is_over() {
            self.controls.request = Request::Nothing;
            return Ok(if self.is_show { Status::Finished } else { Status::Ready });
        }
        self.played.time = self.began.map_or(Duration::ZERO, |began| began.elapsed());
        if let Some(status) = self.controls.pause() {
            self.bot.cancel();
            return Ok(status);
        }
        let Some(report) = self.bot.poll(&self.played.game)? else { return Ok(self.bot.status()) };
        match self.controls.answer() {
            Request::Hint => self.message = format!("Hint: slide {}.", report.best_move()),
            _ => self.play(*report.best_move())?,
        }
        Ok(Status::Busy(Duration::ZERO))
    }

    fn summary(&self) -> String {
        self.played.summary()
    }

    fn json(&self) -> serde_json::Value {
        self.played.json()
    }
}

/// Three lines to a row of tiles, with a gap between rows.
fn board(game: &Twenty48) -> Vec<String> {
    let mut lines = Vec::new();
    for row in game.ranks().chunks(4) {
        for is_middle in [false, true, false] {
            let tiles: Vec<String> = row.iter().map(|&rank| tile(rank, is_middle)).collect();
            lines.push(tiles.join("  "));
        }
        lines.push(" ".repeat(38));
    }
    lines.pop();
    lines
}

fn tile(rank: u8, is_middle: bool) -> String {
    let (text, ink) = match rank {
        _ if !is_middle => (String::new(), 16),
        0 => ("·".to_owned(), 244),
        _ => ((1u32 << rank).to_string(), 16),
    };
    let paper = COLOURS[usize::from(rank).min(COLOURS.len() - 1)];
    format!("{text:^8}").with(Color::AnsiValue(ink)).on(Color::AnsiValue(paper)).bold().to_string()
}
