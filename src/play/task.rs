use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use crate::runtime::threads;
use crate::{Error, Limits, Stop};

/// A search `S` on its own thread, which shows reports `R` and ends with a `T`. Dropping it stops the
/// search and ends the thread.
pub(super) struct Task<S, R, T> {
    /// `None` only once joined.
    thread: Option<JoinHandle<Finished<S, T>>>,
    latest: Arc<Mutex<Option<R>>>,
    stop: Stop,
}

/// The search is boxed, because each move of a large one would take a copy's room on the stack.
type Finished<S, T> = (Box<S>, Result<T, Error>);

/// What to do with the search, the position, the limits, and a function that shows a report.
pub(super) type Work<S, G, R, T> = fn(&mut S, &G, &Limits, &mut dyn FnMut(&R)) -> Result<T, Error>;

impl<S: Send + 'static, R: Clone + Send + 'static, T: Send + 'static> Task<S, R, T> {
    pub fn start<G: Clone + Send + 'static>(
        search: Box<S>,
        game: &G,
        limits: &Limits,
        work: Work<S, G, R, T>,
    ) -> Result<Self, Error> {
        let stop = Stop::new();
        let latest = Arc::new(Mutex::new(None));
        let (mut search, game) = (search, Box::new(game.clone()));
        let (limits, shared) = (limits.clone().with_stop(&stop), Arc::clone(&latest));
        let think = move || {
            let mut publish = |report: &R| {
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(report.clone());
            };
            let result = work(&mut search, &game, &limits, &mut publish);
            (search, result)
        };
        let builder = threads::builder(size_of::<S>() + size_of::<G>());
        let thread = builder.spawn(think).map_err(Error::NoThread)?;
        Ok(Self { thread: Some(thread), latest, stop })
    }
}

impl<S, R, T> Task<S, R, T> {
    pub fn latest(&self) -> Option<R>
    where
        R: Clone,
    {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn stop(&self) {
        self.stop.stop();
    }

    pub fn join(&mut self) -> Finished<S, T> {
        let thread = self
            .thread
            .take()
            .expect("only `join` and `drop` take the thread, and both end the handle");
        thread.join().unwrap_or_else(|why| std::panic::resume_unwind(why))
    }
}

impl<S, R, T> Drop for Task<S, R, T> {
    fn drop(&mut self) {
        self.stop();
        if let Some(thread) = self.thread.take() {
            // Nobody wants the result, and a panic has already been printed.
            drop(thread.join());
        }
    }
}
