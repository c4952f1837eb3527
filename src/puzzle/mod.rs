//! Searches for one-player games, which are solved at `Turn::Over(Outcome::Win(0))`.

mod heuristic;
mod solution;

pub use heuristic::Heuristic;
pub use solution::Solution;

use crate::{Error, Game, Limits};

/// Anything that finds a way to solve a puzzle.
pub trait PuzzleSearch<G: Game> {
    /// Finds moves that lead from `start` to a solved position.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolvable`] if there is proven to be no solution, and [`Error::LimitReached`] if
    /// the limits ran out first.
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error>;
}
