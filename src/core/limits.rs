use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// How much a search may do. It ends at whichever limit comes first.
///
/// A game search that runs out still returns a legal move, from its last finished depth. A puzzle
/// search returns [`Error::LimitReached`](crate::Error::LimitReached).
///
/// ```
/// use std::time::Duration;
/// use plywise::{Limits, Stop};
///
/// let stop = Stop::new();
/// let limits = Limits::time(Duration::from_millis(50)).with_depth(12).with_stop(&stop);
/// assert_eq!(limits.max_depth(), Some(12));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    depth: Option<u32>,
    time: Option<Duration>,
    nodes: Option<u64>,
    stops: Vec<Stop>,
}

impl Limits {
    /// No limit: the search ends when its result is proven.
    pub fn none() -> Self {
        Self::default()
    }

    /// Looks this many player moves ahead. Chance moves are free.
    pub fn depth(depth: u32) -> Self {
        Self::none().with_depth(depth)
    }

    /// Searches for this long. Zero ends at once, and [`Duration::MAX`] is no limit.
    pub fn time(time: Duration) -> Self {
        Self::none().with_time(time)
    }

    /// Visits at most this many positions. Unlike a time limit, it gives repeatable results.
    pub fn nodes(nodes: u64) -> Self {
        Self::none().with_nodes(nodes)
    }

    /// Sets the depth limit.
    pub fn with_depth(mut self, depth: u32) -> Self {
        self.depth = Some(depth);
        self
    }

    /// Sets the time limit.
    pub fn with_time(mut self, time: Duration) -> Self {
        self.time = (time != Duration::MAX).then_some(time);
        self
    }

    /// Sets the node limit.
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Also ends the search when `stop` is triggered. Stops added earlier stay in force.
    pub fn with_stop(mut self, stop: &Stop) -> Self {
        self.stops.push(stop.clone());
        self
    }

    /// The depth limit, if there is one.
    pub fn max_depth(&self) -> Option<u32> {
        self.depth
    }

    /// The time limit, if there is one.
    pub fn max_time(&self) -> Option<Duration> {
        self.time
    }

    /// The node limit, if there is one.
    pub fn max_nodes(&self) -> Option<u64> {
        self.nodes
    }

    pub(crate) fn without_depth(self) -> Self {
        Self { depth: None, ..self }
    }

    pub(crate) fn stops(&self) -> &[Stop] {
        &self.stops
    }

    /// Whether anything but depth can end the search.
    pub(crate) fn can_interrupt(&self) -> bool {
        self.time.is_some() || self.nodes.is_some() || !self.stops.is_empty()
    }
}

/// Ends a search from another thread or from a callback. Clones share one switch, and it stays on.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::tic_tac_toe::TicTacToe;
/// use plywise::prelude::*;
///
/// let stop = Stop::new();
/// let limits = Limits::none().with_stop(&stop);
/// let report = Engine::default().search_with_progress(&TicTacToe::default(), &limits, &mut |_| stop.stop())?;
/// assert_eq!(report.stop_reason(), plywise::StopReason::Stopped);
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// A stop that has not been triggered.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every search whose [`Limits`] hold this stop.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
