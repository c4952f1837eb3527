use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::core::deadline::Deadline;
use crate::core::game_clock::{GameClock, LONGEST_HORIZON};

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
    /// The time left, and the increment.
    clock: Option<(Duration, Duration)>,
    moves_to_go: Option<u32>,
    /// Set while a search runs on a clock.
    deadline: Option<Arc<Deadline>>,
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

    /// Plays on a game clock, with `left` on it for this move and all later ones. `increment` is
    /// added after each move.
    ///
    /// The search decides how long to think. It takes longer while its best move is unsettled, and
    /// answers at once if there is only one move. It never plans to use all the time.
    ///
    /// ```
    /// use std::time::Duration;
    /// use plywise::Limits;
    ///
    /// let (minute, second) = (Duration::from_secs(60), Duration::from_secs(1));
    /// let blitz = Limits::clock(3 * minute, 2 * second);
    /// let classical = Limits::clock(90 * minute, Duration::ZERO).with_moves_to_go(40);
    /// assert!(blitz.max_time() < classical.max_time());
    /// ```
    pub fn clock(left: Duration, increment: Duration) -> Self {
        Self::none().with_clock(left, increment)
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

    /// Sets the [game clock](Self::clock).
    pub fn with_clock(mut self, left: Duration, increment: Duration) -> Self {
        self.clock = Some((left, increment));
        self
    }

    /// Says that the [game clock](Self::clock) is filled again after this many of the player's moves,
    /// this one included. With 0, the default, it has to last for the whole game.
    pub fn with_moves_to_go(mut self, moves: u32) -> Self {
        self.moves_to_go = (moves > 0).then_some(moves);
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

    /// The time limit, if there is one. On a [game clock](Self::clock) it is at most an ordinary move's
    /// share, so a search of your own keeps to a clock without knowing of it.
    pub fn max_time(&self) -> Option<Duration> {
        let share = self.game_clock().map(|clock| clock.move_time(LONGEST_HORIZON).share);
        self.time.into_iter().chain(share).min()
    }

    /// The node limit, if there is one.
    pub fn max_nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// The time on the [game clock](Self::clock), if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.game_clock().map(|clock| clock.left)
    }

    /// What the [game clock](Self::clock) gains after each move. It is zero without a clock.
    pub fn increment(&self) -> Duration {
        self.game_clock().map_or(Duration::ZERO, |clock| clock.increment)
    }

    /// The moves until the [game clock](Self::clock) is filled again, if it ever is.
    pub fn moves_to_go(&self) -> Option<u32> {
        self.game_clock()?.moves_to_go
    }

    pub(crate) fn game_clock(&self) -> Option<GameClock> {
        let moves_to_go = self.moves_to_go;
        self.clock.map(|(left, increment)| GameClock { left, increment, moves_to_go })
    }

    /// Runs the clock down by a move that took `spent`, in a game that began with the limits `start`.
    pub(crate) fn charge_clock(&mut self, spent: Duration, start: &Self) {
        if let (Some(clock), Some(start)) = (self.game_clock(), start.game_clock()) {
            let GameClock { left, increment, moves_to_go } = clock.after_move(spent, start);
            (self.clock, self.moves_to_go) = (Some((left, increment)), moves_to_go);
        }
    }

    pub(crate) fn with_deadline(self, deadline: &Arc<Deadline>) -> Self {
        Self { deadline: Some(Arc::clone(deadline)), ..self }
    }

    pub(crate) fn deadline(&self) -> Option<&Deadline> {
        self.deadline.as_deref()
    }

    pub(crate) fn without_clock(self) -> Self {
        Self { clock: None, ..self }
    }

    /// The same limits, with the share of any clock as a plain time.
    pub(crate) fn for_one_move(self) -> Self {
        Self { time: self.max_time(), clock: None, ..self }
    }

    pub(crate) fn without_depth(self) -> Self {
        Self { depth: None, ..self }
    }

    pub(crate) fn stops(&self) -> &[Stop] {
        &self.stops
    }

    /// Whether anything but depth can end the search.
    pub(crate) fn can_interrupt(&self) -> bool {
        self.max_time().is_some() || self.nodes.is_some() || !self.stops.is_empty()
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
