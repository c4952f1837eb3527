//! Searches for one-player games, which are solved at `Turn::Over(Outcome::Win(0))`.
//!
//! ```
//! # #[cfg(feature = "games")] {
//! use plywise::games::hanoi::Hanoi;
//! use plywise::prelude::*;
//! use plywise::puzzle::Bfs;
//!
//! let mut tower = Hanoi::new(3, 3)?;
//! let solution = Bfs::new().solve(&tower, &Limits::none())?;
//! solution.moves().iter().for_each(|mv| tower.play(mv));
//! assert_eq!((solution.cost(), tower.turn()), (7, Turn::Over(Outcome::Win(0))));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | search | finds | needs | memory |
//! |---|---|---|---|
//! | [`Bfs`] | the fewest moves | | every position seen |
//! | [`Iddfs`] | the fewest moves | | one path |
//! | [`AStar`] | the lowest cost | a [`Heuristic`] | every position seen |
//! | [`IdaStar`] | the lowest cost | a [`Heuristic`] | one path |
//! | [`Dfs`] | any solution | | every position seen |
//! | [`Beam`] | often a good solution | a [`Heuristic`] | its width for each move |
//! | [`Lookahead`] | often some solution | a [`Heuristic`] | the positions played |
//!
//! A position with no move, or with any other ending, is a dead end. Positions are told apart by
//! `Eq`, so a weak hash costs only time. [`Limits::depth`] caps the number of moves in a solution.
//!
//! # Memory
//!
//! Each search has a cap, 1 GiB unless its `memory` method sets another, and passing it is
//! [`Error::OutOfMemory`]. The heap memory that a position owns is estimated from what it hashes,
//! unless [`Game::heap_bytes`] states it.
//!
//! Freeing millions of positions takes long enough to miss a deadline, so a search keeps its
//! memory until it is dropped, and its next call reuses it.

mod a_star;
mod beam;
mod best_first;
mod bfs;
mod common;
mod dfs;
mod heuristic;
mod ida;
mod lookahead;
mod pattern;
mod solution;
mod store;

pub use a_star::AStar;
pub use beam::Beam;
pub use bfs::Bfs;
pub use dfs::Dfs;
pub use heuristic::Heuristic;
pub use ida::{IdaStar, Iddfs};
pub use lookahead::Lookahead;
pub use pattern::{Pattern, PatternDatabase};
pub use solution::Solution;

use crate::{Error, Game, Limits};

/// Anything that finds a way to solve a puzzle. It works as `dyn PuzzleSearch<G>`.
pub trait PuzzleSearch<G: Game> {
    /// Finds moves that lead from `start` to a solved position.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolvable`] if there is proven to be no solution; [`Error::LimitReached`] or
    /// [`Error::OutOfMemory`] if the search had to give up; and [`Error::Invalid`] if the game has
    /// chance or a second player. The search stays usable.
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error>;
}

macro_rules! forward_puzzle_search {
    ($($pointer:ty),*) => {$(
        impl<G: Game, S: PuzzleSearch<G> + ?Sized> PuzzleSearch<G> for $pointer {
            fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
                (**self).solve(start, limits)
            }
        }
    )*};
}

forward_puzzle_search!(Box<S>, &mut S);
