//! A puzzle to play, with hints, or to watch being solved.

use std::fmt::Display;
use std::time::Duration;

use crossterm::style::Stylize;
use plywise::prelude::*;
use serde_json::json;

use super::Result;
use super::keys::Key;
use super::terminal::{Screen, Status};
use super::thinker::{Bot, Controls, Request, Sendable, Thinker};

/// How one puzzle is drawn, and which keys move it.
pub trait PuzzleView {
    type Puzzle: Sendable + Display;
    const TITLE: &str;
    const KEYS: (&str, &str);

    fn picture(&self, puzzle: &Self::Puzzle) -> String;
    fn press(&mut self, puzzle: &Self::Puzzle, key: Key) -> Response<MoveOf<Self>>;
    /// A move in words.
    fn describe(puzzle: &Self::Puzzle, mv: &MoveOf<Self>) -> String;
    /// Forgets a move that is half entered.
    fn clear(&mut self) {}
}

type MoveOf<V> = <<V as PuzzleView>::Puzzle as Game>::Move;

pub enum Response<M> {
    Play(M),
    Say(String),
    NotMine,
}

pub struct Solitaire<V: PuzzleView> {
    view: V,
    puzzle: V::Puzzle,
    /// The position before each move.
    history: Vec<V::Puzzle>,
    /// The rest of a solution, last move first, or nothing if none is known.
    plan: Vec<MoveOf<V>>,
    solver: Thinker<V::Puzzle>,
    controls: Controls,
    message: String,
}

impl<V: PuzzleView> Solitaire<V> {
    pub fn new(
        view: V,
        puzzle: V::Puzzle,
        solver: impl PuzzleSearch<V::Puzzle> + Send + 'static,
        limits: Limits,
        watch: bool,
    ) -> Self {
        let request = if watch { Request::Autoplay } else { Request::Nothing };
        let solver = Bot { name: String::new(), search: Box::new(Planner(solver)), limits };
        Self {
            view,
            puzzle,
            history: Vec::new(),
            plan: Vec::new(),
            solver: Thinker::new(solver),
            controls: Controls::new(request, 4),
            message: String::new(),
        }
    }

    fn is_solved(&self) -> bool {
        self.puzzle.turn() == Turn::Over(Outcome::Win(0))
    }

    fn play(&mut self, mv: &MoveOf<V>) {
        if self.plan.pop().as_ref() != Some(mv) {
            self.plan.clear();
        }
        self.history.push(self.puzzle.clone());
        self.solver.play(&mut self.puzzle, mv);
        self.view.clear();
    }

    /// Returns to the position after `moves` moves.
    fn rewind(&mut self, moves: usize) {
        self.solver.cancel();
        self.controls.request = Request::Nothing;
        self.view.clear();
        if let Some(earlier) = self.history.drain(moves..).next() {
            self.puzzle = earlier;
            self.plan.clear();
        }
    }

    fn progress(&self) -> String {
        let moves = super::count(self.history.len() as u64, "move");
        if self.is_solved() { format!("Solved in {moves}.") } else { format!("{moves} so far.") }
    }
}

impl<V: PuzzleView> Screen for Solitaire<V> {
    fn draw(&self) -> String {
        format!(
            "{}  {}\n\n{}\n\n{}\n{}",
            V::TITLE.bold(),
            format!("bot {}", self.controls.describe()).dim(),
            self.view.picture(&self.puzzle),
            if self.is_solved() {
                self.progress().green().bold()
            } else {
                self.progress().stylize()
            },
            self.solver.notice(&self.message),
        )
    }

    fn legend(&self) -> Vec<(&'static str, &'static str)> {
        [&[V::KEYS][..], &Controls::LEGEND, &[("u", "undo"), ("r", "restart")]].concat()
    }

    fn press(&mut self, key: Key) -> Result {
        self.message.clear();
        match (self.view.press(&self.puzzle, key), key) {
            (Response::NotMine, Key::Char('u')) => {
                self.rewind(self.history.len().saturating_sub(1))
            }
            (Response::NotMine, Key::Char('r')) => self.rewind(0),
            (Response::NotMine, _) if self.controls.press(key) => {}
            (Response::NotMine, _) => self.message = key.refusal(),
            _ if self.is_solved() => self.view.clear(),
            (Response::Say(message), _) => self.message = message,
            (Response::Play(mv), _) => {
                self.controls.request = Request::Nothing;
                self.play(&mv);
            }
        }
        Ok(())
    }

    fn advance(&mut self) -> Result<Status> {
        if self.is_solved() {
            self.controls.request = Request::Nothing;
        }
        if let Some(status) = self.controls.pause() {
            self.solver.cancel();
            return Ok(status);
        }
        match self.plan.last().cloned() {
            Some(mv) if self.controls.answer() != Request::Hint => self.play(&mv),
            Some(mv) => {
                let (advice, left) = (V::describe(&self.puzzle, &mv), self.plan.len());
                self.message = format!("Hint: {advice} ({left} to go).");
            }
            None => match self.solver.poll(&self.puzzle) {
                Ok(Some(report)) => self.plan = report.line().iter().rev().cloned().collect(),
                Ok(None) => return Ok(self.solver.status()),
                Err(error) => {
                    self.message = format!("No help: {error}.");
                    self.controls.request = Request::Nothing;
                }
            },
        }
        Ok(Status::Busy(Duration::ZERO))
    }

    fn summary(&self) -> String {
        format!("{}\n{}", self.puzzle, self.progress())
    }

    fn json(&self) -> serde_json::Value {
        let board = self.puzzle.to_string();
        json!({ "board": board, "length": self.history.len(), "solved": self.is_solved() })
    }
}

/// A puzzle search as a [`Search`] whose line is the whole solution, to run it in the background.
struct Planner<S>(S);

impl<G: Game, S: PuzzleSearch<G>> Search<G> for Planner<S> {
    fn search(&mut self, puzzle: &G, limits: &Limits) -> Result<Report<G::Move>, plywise::Error> {
        let solution = self.0.solve(puzzle, limits)?;
        let (first, rest) = solution.moves().split_first().ok_or(plywise::Error::GameOver)?;
        Ok(Report::new(first.clone()).with_continuation(rest.iter().cloned()))
    }
}
