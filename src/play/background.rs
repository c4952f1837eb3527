use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use crate::runtime::threads;
use crate::{Error, Game, Limits, Report, Search, Stop};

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
    /// `None` only once joined.
    thread: Option<JoinHandle<Finished<S, G::Move>>>,
    latest: Arc<Mutex<Option<Report<G::Move>>>>,
    stop: Stop,
}

/// The search is boxed, because each move of a large one would take a copy's room on the stack.
type Finished<S, M> = (Box<S>, Result<Report<M>, Error>);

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
        let stop = Stop::new();
        let latest = Arc::new(Mutex::new(None));
        let (mut search, game) = (Box::new(search), Box::new(game.clone()));
        let (limits, shared) = (limits.clone().with_stop(&stop), Arc::clone(&latest));
        let think = move || {
            let mut publish = |report: &Report<G::Move>| {
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(report.clone());
            };
            let result = search.search_with_progress(&game, &limits, &mut publish).inspect(publish);
            (search, result)
        };
        let builder = threads::builder(size_of::<S>() + size_of::<G>());
        let thread = builder.spawn(think).map_err(Error::NoThread)?;
        Ok(Self { thread: Some(thread), latest, stop })
    }
}

impl<G: Game, S> Background<G, S> {
    /// The best result so far, if there is one. It does not wait.
    pub fn latest(&self) -> Option<Report<G::Move>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whether the search has ended, so that [`join`](Self::join) will not wait.
    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Asks the search to end now.
    pub fn stop(&self) {
        self.stop.stop();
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
        let thread = self
            .thread
            .take()
            .expect("only `join` and `drop` take the thread, and both end the handle");
        let (search, result) = thread.join().unwrap_or_else(|why| std::panic::resume_unwind(why));
        (*search, result)
    }
}

impl<G: Game, S> Drop for Background<G, S> {
    fn drop(&mut self) {
        self.stop();
        if let Some(thread) = self.thread.take() {
            // Nobody wants the result, and a panic has already been printed.
            drop(thread.join());
        }
    }
}

impl<G: Game, S> fmt::Debug for Background<G, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Background").field("latest", &self.latest()).finish_non_exhaustive()
    }
}
