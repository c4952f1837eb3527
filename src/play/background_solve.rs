use std::fmt;

use super::task::Task;
use crate::puzzle::{PuzzleReport, PuzzleSearch, Solution};
use crate::{Error, Game, Limits};

/// A puzzle search running on its own thread. Dropping the handle stops the search and ends the
/// thread.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::sliding::{Manhattan, SlidingPuzzle};
/// use plywise::play::BackgroundSolve;
/// use plywise::prelude::*;
/// use plywise::puzzle::IdaStar;
///
/// let board: SlidingPuzzle = "867/254/3_1".parse()?;
/// let solving = BackgroundSolve::start(IdaStar::new(Manhattan::default()), &board, &Limits::none())?;
/// while !solving.is_finished() {
///     assert!(solving.latest().is_none_or(|report| report.lower_bound() <= 31));
///     std::thread::yield_now(); // draw a frame
/// }
/// let (search, solution) = solving.join();
/// assert_eq!(solution?.cost(), 31);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "dropping the handle stops the search"]
pub struct BackgroundSolve<G: Game, S> {
    task: Task<S, PuzzleReport<G::Move>, Solution<G::Move>>,
}

impl<G, S> BackgroundSolve<G, S>
where
    G: Game<Move: Send> + Send + 'static,
    S: PuzzleSearch<G> + Send + 'static,
{
    /// Starts `search` on a copy of `start`.
    ///
    /// # Errors
    ///
    /// [`Error::NoThread`] if the system will not start a thread.
    pub fn start(search: S, start: &G, limits: &Limits) -> Result<Self, Error> {
        Ok(Self { task: Task::start(Box::new(search), start, limits, S::solve_with_progress)? })
    }

    /// Like [`start`](Self::start), but [resumes](PuzzleSearch::resume) the search.
    ///
    /// # Errors
    ///
    /// Those of [`start`](Self::start).
    pub fn resume(search: S, start: &G, limits: &Limits) -> Result<Self, Error> {
        Ok(Self { task: Task::start(Box::new(search), start, limits, S::resume_with_progress)? })
    }
}

impl<G: Game, S> BackgroundSolve<G, S> {
    /// The last progress that the search showed, if any. It does not wait. The final answer comes
    /// from [`join`](Self::join).
    pub fn latest(&self) -> Option<PuzzleReport<G::Move>> {
        self.task.latest()
    }

    /// Whether the search has ended, so that [`join`](Self::join) will not wait.
    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }

    /// Asks the search to end now. It can be resumed later.
    pub fn stop(&self) {
        self.task.stop();
    }

    /// Waits for the search to end, and gives it back with its result.
    ///
    /// # Errors
    ///
    /// Those of [`PuzzleSearch::solve`].
    ///
    /// # Panics
    ///
    /// If the puzzle, the heuristic or the search panicked, that panic goes on here.
    pub fn join(mut self) -> (S, Result<Solution<G::Move>, Error>) {
        let (search, result) = self.task.join();
        (*search, result)
    }
}

impl<G: Game, S> fmt::Debug for BackgroundSolve<G, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BackgroundSolve").field("latest", &self.latest()).finish_non_exhaustive()
    }
}
