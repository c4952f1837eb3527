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
//! | [`Iddfs`] | the fewest moves | | one path, and a small table |
//! | [`Bidirectional`] | the fewest moves | a [`Reversible`] puzzle | the positions near either end |
//! | [`AStar`] | the lowest cost | a [`Heuristic`] | every position seen |
//! | [`IdaStar`] | the lowest cost | a [`Heuristic`] | one path, and a small table |
//! | [`Dfs`] | any solution | | every position seen |
//! | [`Beam`] | often a good solution | a [`Heuristic`] | its width for each move |
//! | [`Lookahead`] | often some solution | a [`Heuristic`] | the positions played |
//!
//! A position with no move, or with any other ending, is a dead end. Positions are told apart by
//! `Eq`, so a weak hash costs only time. [`Limits::depth`] caps the number of moves in a solution.
//!
//! To learn about every position rather than one, build a [`PuzzleMap`]. To get a heuristic from
//! the rules alone, [`Blur`] them.
//!
//! # Slices
//!
//! A search that has run out of time or nodes, or has been stopped, goes on where it was if you
//! [`resume`](PuzzleSearch::resume) it. Meanwhile [`unfinished`](PuzzleSearch::unfinished) tells
//! how far it has got.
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
mod bidirectional;
mod common;
mod dfs;
mod heuristic;
mod ida;
mod lookahead;
mod map;
mod pattern;
mod report;
mod solution;
mod store;

pub use a_star::AStar;
pub use beam::Beam;
pub use bfs::Bfs;
pub use bidirectional::{Bidirectional, Reversible};
pub use dfs::Dfs;
pub use heuristic::Heuristic;
pub use ida::{IdaStar, Iddfs};
pub use lookahead::Lookahead;
pub use map::{PuzzleMap, PuzzleMapBuilder};
pub use pattern::{Blur, BlurredDatabase, Pattern, PatternDatabase};
pub use report::PuzzleReport;
pub use solution::Solution;

use crate::{Error, Game, Limits};

/// Anything that finds a way to solve a puzzle. It works as `dyn PuzzleSearch<G>`.
pub trait PuzzleSearch<G: Game> {
    /// Finds moves that lead from `start` to a solved position. It always begins anew.
    ///
    /// # Errors
    ///
    /// [`Error::Unsolvable`] if there is proven to be no solution; [`Error::LimitReached`] or
    /// [`Error::OutOfMemory`] if the search had to give up; and [`Error::Invalid`] if the game has
    /// chance or a second player. The search stays usable.
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error>;

    /// Like [`solve`](Self::solve), and shows `progress` now and then what is
    /// [`unfinished`](Self::unfinished). A quick search may end before it shows anything.
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve).
    fn solve_with_progress(
        &mut self,
        start: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&PuzzleReport<G::Move>),
    ) -> Result<Solution<G::Move>, Error> {
        let result = self.solve(start, limits);
        self.unfinished().inspect(|report| progress(report));
        result
    }

    /// Goes on with the last call, if a limit interrupted it and `start` and the depth limit are the
    /// same. Otherwise it is [`solve`](Self::solve), so a loop needs no other call.
    ///
    /// Starts are compared by `Eq`. If something has changed that `Eq` does not see, such as a level
    /// that the positions share or what the heuristic reads, call `solve` once instead.
    ///
    /// ```
    /// # #[cfg(feature = "games")] {
    /// use plywise::games::sliding::{Manhattan, SlidingPuzzle};
    /// use plywise::prelude::*;
    /// use plywise::puzzle::IdaStar;
    ///
    /// let board: SlidingPuzzle = "867/254/3_1".parse()?;
    /// let mut search = IdaStar::new(Manhattan::default());
    /// let solution = loop {
    ///     let result = search.resume(&board, &Limits::nodes(500));
    ///     match search.unfinished() {
    ///         Some(report) if report.is_paused() => assert!(report.lower_bound() <= 31),
    ///         _ => break result?,
    ///     }
    /// };
    /// assert_eq!(solution.cost(), 31);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve).
    fn resume(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        self.solve(start, limits)
    }

    /// Like [`resume`](Self::resume), with the reports of
    /// [`solve_with_progress`](Self::solve_with_progress).
    ///
    /// # Errors
    ///
    /// Those of [`solve`](Self::solve).
    fn resume_with_progress(
        &mut self,
        start: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&PuzzleReport<G::Move>),
    ) -> Result<Solution<G::Move>, Error> {
        let result = self.resume(start, limits);
        self.unfinished().inspect(|report| progress(report));
        result
    }

    /// How far the last call got, if a limit or the memory cap kept it from a final answer.
    fn unfinished(&self) -> Option<PuzzleReport<G::Move>> {
        None
    }
}

macro_rules! forward_puzzle_search {
    ($($pointer:ty),*) => {$(
        impl<G: Game, S: PuzzleSearch<G> + ?Sized> PuzzleSearch<G> for $pointer {
            fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
                (**self).solve(start, limits)
            }
            fn solve_with_progress(
                &mut self,
                start: &G,
                limits: &Limits,
                progress: &mut dyn FnMut(&PuzzleReport<G::Move>),
            ) -> Result<Solution<G::Move>, Error> {
                (**self).solve_with_progress(start, limits, progress)
            }
            fn resume(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
                (**self).resume(start, limits)
            }
            fn resume_with_progress(
                &mut self,
                start: &G,
                limits: &Limits,
                progress: &mut dyn FnMut(&PuzzleReport<G::Move>),
            ) -> Result<Solution<G::Move>, Error> {
                (**self).resume_with_progress(start, limits, progress)
            }
            fn unfinished(&self) -> Option<PuzzleReport<G::Move>> {
                (**self).unfinished()
            }
        }
    )*};
}

forward_puzzle_search!(Box<S>, &mut S);
