use std::fmt;

use super::task::Task;
use crate::{Error, Game, Limits, Report, Search};

/// A search running on its own thread. Dropping the handle stops the search and ends the thread.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::connect_four::{ConnectFour, Threats};
/// use plywise::play::Background;
/// use plywise::prelude::*;
///
/// let engine = Engine::new(Threats::default());
/// let thinking = Background::start(engine, &ConnectFour::default(), &Limits::none())?;
/// while thinking.latest().is_none_or(|report| report.depth() < 6) {
///     std::thread::yield_now(); // draw a frame
/// }
/// thinking.stop();
/// let (engine, report) = thinking.join();
/// assert!(report?.depth() >= 6);
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
#[must_use = "dropping the handle stops the search"]
pub struct Background<G: Game, S> {
    task: Task<S, Report<G::Move>, Report<G::Move>>,
}

impl<G, S> Background<G, S>
where
    G: Game<Move: Send> + Send + 'static,
    S: Search<G> + Send + 'static,
{
    /// Starts `search` on a copy of `game`.
    ///
    /// # Errors
    ///
    /// [`Error::NoThread`] if the system will not start a thread.
    pub fn start(search: S, game: &G, limits: &Limits) -> Result<Self, Error> {
        let task = Task::start(Box::new(search), game, limits, |search, game, limits, publish| {
            search.search_with_progress(game, limits, publish).inspect(publish)
        })?;
        Ok(Self { task })
    }
}

impl<G: Game, S> Background<G, S> {
    /// The best result so far, if there is one. It does not wait.
    pub fn latest(&self) -> Option<Report<G::Move>> {
        self.task.latest()
    }

    /// Whether the search has ended, so that [`join`](Self::join) will not wait.
    pub fn is_finished(&self) -> bool {
        self.task.is_finished()
    }

    /// Asks the search to end now.
    pub fn stop(&self) {
        self.task.stop();
    }

    /// Waits for the search to end, and gives it back with its result.
    ///
    /// # Errors
    ///
    /// Those of [`Search::search`].
    ///
    /// # Panics
    ///
    /// If the game, the evaluator or the search panicked, that panic goes on here.
    pub fn join(mut self) -> (S, Result<Report<G::Move>, Error>) {
        let (search, result) = self.task.join();
        (*search, result)
    }
}

impl<G: Game, S> Drop for Background<G, S> {
    fn drop(&mut self) {
        self.stop();
    }
}

impl<G: Game, S> fmt::Debug for Background<G, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Background").field("latest", &self.latest()).finish_non_exhaustive()
    }
}
