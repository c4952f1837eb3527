use std::time::Duration;

use crate::core::clock::{Instant, cycles};
use crate::core::deadline::Deadline;
use crate::{Error, Limits, Stop, StopReason};

/// The clock is read about this often, however long a node takes.
const CHECK_PERIOD: Duration = Duration::from_micros(50);
/// Bounds the overrun when nodes suddenly get slower.
const LONGEST_BATCH: u64 = 24;
/// The clock is not worth reading again within this many cycles, which take less than the period.
const FEW_CYCLES: u64 = 1 << 15;

/// The running form of [`Limits`]: counts nodes, and watches the clock and the stops.
///
/// Every search in this crate uses one, and yours can too. Depth is left to the search.
///
/// It looks at the clock and the stops at least every 24 nodes, and after every node while they
/// are slow. So if nodes suddenly turn slow, a time limit is overrun by at most 24 of them.
///
/// ```
/// use plywise::{Limits, StopReason};
///
/// let mut budget = Limits::nodes(1000).start();
/// while budget.spend().is_ok() { /* visit one position */ }
/// assert_eq!(budget.nodes(), 1000);
/// assert_eq!(budget.stop_reason(), Some(StopReason::Nodes));
/// ```
#[derive(Debug)]
pub struct Budget {
    /// Nodes that may be spent, or polls made, before the limits are looked at again.
    allowance: u64,
    /// Nodes spent, plus the allowance.
    granted: u64,
    max_nodes: u64,
    /// Where a search on several threads breaks off to gather them.
    pause_at: u64,
    is_paused: bool,
    limits: Limits,
    clock: Option<Clock>,
    stop_reason: Option<StopReason>,
}

#[derive(Debug)]
struct Clock {
    started: Instant,
    last_check: Duration,
    /// The processor's cycles at that check.
    last_cycles: u64,
    batch: u64,
}

impl Limits {
    /// Starts the clock, for a search of your own.
    pub fn start(&self) -> Budget {
        let is_watched = self.max_time().is_some() || !self.stops().is_empty();
        Budget {
            allowance: 0,
            granted: 0,
            max_nodes: self.max_nodes().unwrap_or(u64::MAX),
            pause_at: u64::MAX,
            is_paused: false,
            limits: self.clone().for_one_move(),
            clock: is_watched.then(Clock::start),
            stop_reason: None,
        }
    }
}

impl Budget {
    /// Counts one node. It is cheap enough to call at every one.
    ///
    /// # Errors
    ///
    /// [`Error::LimitReached`] once a limit has run out; that node is not counted.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Error> {
        if self.try_spend() { Ok(()) } else { Err(Error::LimitReached) }
    }

    /// The nodes counted so far.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.granted - self.allowance
    }

    /// The limit that made [`spend`](Self::spend) fail, if it has.
    pub fn stop_reason(&self) -> Option<StopReason> {
        self.stop_reason
    }

    /// What is left of the limits, to hand to an inner search. Count its nodes with
    /// [`charge`](Self::charge).
    pub fn remaining(&self) -> Limits {
        let mut limits = self.limits.clone();
        if let Some(nodes) = limits.max_nodes() {
            limits = limits.with_nodes(nodes.saturating_sub(self.nodes()));
        }
        if let (Some(time), Some(clock)) = (limits.max_time(), &self.clock) {
            limits = limits.with_time(time.saturating_sub(clock.started.elapsed()));
        }
        limits
    }

    /// Counts work done elsewhere. The next [`spend`](Self::spend) looks at every limit.
    pub fn charge(&mut self, nodes: u64) {
        self.granted = self.nodes().saturating_add(nodes);
        self.allowance = 0;
    }

    #[inline]
    pub(crate) fn try_spend(&mut self) -> bool {
        if self.allowance == 0 && !self.renew() {
            return false;
        }
        self.allowance -= 1;
        true
    }

    /// Counts `nodes` without a look at the clock, unless they would pass the node limit.
    #[inline]
    pub(crate) fn try_charge(&mut self, nodes: u64) -> bool {
        let Some(left) = self.nodes_left().checked_sub(nodes) else { return false };
        self.allowance = self.allowance.min(left);
        self.granted = self.max_nodes - left + self.allowance;
        true
    }

    /// Counts moves that are already played. If they pass the node limit, they use it up.
    #[inline]
    pub(crate) fn try_charge_played(&mut self, moves: usize) -> bool {
        let fits = self.try_charge(moves as u64);
        if !fits {
            self.charge(self.nodes_left());
        }
        fits
    }

    /// Watches the clock and the stops as spending `steps` nodes would, but counts none. So the
    /// node limit does not make it fail.
    #[inline]
    pub(crate) fn poll(&mut self, steps: u64) -> bool {
        if self.allowance < steps {
            return self.poll_and_renew(steps);
        }
        self.allowance -= steps;
        self.granted -= steps;
        true
    }

    /// Polls for as many of `steps` as may be taken before the next look at the clock, and returns
    /// their number. That is 0 only where [`poll`](Self::poll) would fail.
    #[inline]
    pub(crate) fn poll_some(&mut self, steps: u64) -> u64 {
        if !self.poll(1) {
            return 0;
        }
        let more = self.allowance.min(steps.saturating_sub(1));
        self.allowance -= more;
        self.granted -= more;
        1 + more
    }

    #[cold]
    fn poll_and_renew(&mut self, steps: u64) -> bool {
        let missing = steps - self.allowance;
        (self.granted, self.allowance) = (self.nodes(), 0);
        if !self.renew() {
            return self.is_only_out_of_nodes();
        }
        let taken = missing.min(self.allowance);
        self.allowance -= taken;
        self.granted -= taken;
        true
    }

    #[inline(never)]
    fn is_only_out_of_nodes(&self) -> bool {
        self.stop_reason == Some(StopReason::Nodes)
            && self.remaining().max_time() != Some(Duration::ZERO)
    }

    /// Whether there is a clock or a stop to watch.
    #[inline]
    pub(crate) fn is_watched(&self) -> bool {
        self.clock.is_some()
    }

    /// Whether the search's progress decides when it ends.
    #[inline]
    pub(crate) fn has_deadline(&self) -> bool {
        self.limits.deadline().is_some()
    }

    #[inline]
    pub(crate) fn nodes_left(&self) -> u64 {
        self.max_nodes.saturating_sub(self.nodes())
    }

    /// Makes spending fail after `nodes` more, with no stop reason, until the next call.
    pub(crate) fn pause_after(&mut self, nodes: u64) {
        self.charge(0);
        self.pause_at = self.granted.saturating_add(nodes);
        self.is_paused = false;
    }

    /// Does work that cannot go on after a pause, and puts any pause off until it is done.
    pub(crate) fn without_pause<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let pause_at = std::mem::replace(&mut self.pause_at, u64::MAX);
        let result = work(self);
        self.charge(0);
        self.pause_at = pause_at;
        result
    }

    /// Whether spending failed at the pause, and not at a limit.
    pub(crate) fn is_paused(&self) -> bool {
        self.is_paused && self.stop_reason.is_none()
    }

    /// Looks at every limit now, during work that counts no nodes.
    pub(crate) fn is_live(&mut self) -> bool {
        self.charge(0);
        self.next_allowance().is_ok()
    }

    #[cold]
    fn renew(&mut self) -> bool {
        let last = self.max_nodes.min(self.pause_at);
        if self.clock.as_ref().is_some_and(Clock::was_just_read)
            && last.saturating_sub(self.granted) >= LONGEST_BATCH
            && self.stop_reason.is_none()
            && !self.is_stopped()
        {
            self.allowance = LONGEST_BATCH;
            self.granted += LONGEST_BATCH;
            return true;
        }
        self.check_and_renew()
    }

    #[inline(never)]
    fn check_and_renew(&mut self) -> bool {
        match self.next_allowance() {
            Ok(allowance) => {
                let allowance = allowance.min(self.pause_at.saturating_sub(self.granted));
                self.is_paused = allowance == 0;
                self.allowance = allowance;
                self.granted += allowance;
            }
            Err(reason) => self.stop_reason = Some(reason),
        }
        self.allowance > 0
    }

    #[inline]
    fn is_stopped(&self) -> bool {
        self.limits.stops().iter().any(Stop::is_stopped)
    }

    fn next_allowance(&mut self) -> Result<u64, StopReason> {
        if self.is_stopped() {
            return Err(StopReason::Stopped);
        }
        let nodes_left = self.nodes_left();
        if nodes_left == 0 {
            return Err(StopReason::Nodes);
        }
        let Some(clock) = &mut self.clock else {
            return Ok(nodes_left);
        };
        let elapsed = clock.started.elapsed();
        if self.limits.max_time().is_some_and(|time| elapsed >= time)
            || self.limits.deadline().is_some_and(Deadline::has_passed)
        {
            return Err(StopReason::Time);
        }
        Ok(clock.next_batch(elapsed).min(nodes_left))
    }
}

impl Clock {
    fn start() -> Self {
        Self { started: Instant::now(), last_check: Duration::ZERO, last_cycles: 0, batch: 1 }
    }

    /// Whether nodes are quick, and hardly any time has passed since the last check.
    #[inline]
    fn was_just_read(&self) -> bool {
        self.batch == LONGEST_BATCH
            && cycles().is_some_and(|now| now.wrapping_sub(self.last_cycles) < FEW_CYCLES)
    }

    fn next_batch(&mut self, elapsed: Duration) -> u64 {
        let taken = elapsed.saturating_sub(self.last_check);
        (self.last_check, self.last_cycles) = (elapsed, cycles().unwrap_or(0));
        if taken < CHECK_PERIOD / 2 {
            self.batch = (self.batch * 2).min(LONGEST_BATCH);
        } else if taken > CHECK_PERIOD {
            let periods = (taken.as_micros() / CHECK_PERIOD.as_micros()) as u64;
            self.batch = (self.batch / periods.max(2)).max(1);
        }
        self.batch
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_grow_while_nodes_are_quick_and_shrink_at_once_when_they_are_slow() {
        let mut clock = Clock::start();
        let mut after = |taken: Duration| clock.next_batch(clock.last_check + taken);
        assert_eq!([0; 6].map(|_| after(CHECK_PERIOD / 4)), [2, 4, 8, 16, 24, 24]);
        let slower =
            [CHECK_PERIOD * 3 / 2, CHECK_PERIOD * 3 / 4, CHECK_PERIOD * 4, CHECK_PERIOD * 999];
        assert_eq!(slower.map(after), [12, 12, 3, 1]);
    }

    #[test]
    fn polls_count_no_nodes_and_go_on_at_the_node_limit_until_a_stop() {
        let stop = Stop::new();
        for limits in [Limits::nodes(100), Limits::nodes(100).with_stop(&stop)] {
            let mut budget = limits.start();
            for _ in 0..25 {
                assert!(budget.poll(3) && budget.try_spend() && budget.try_charge(3));
            }
            assert!(budget.poll(1) && !budget.try_charge(1) && !budget.try_spend());
            assert_eq!(budget.nodes(), 100);
        }
        let mut budget = Limits::nodes(0).with_stop(&stop).start();
        stop.stop();
        assert!(!budget.poll(1) && !Limits::nodes(0).with_time(Duration::ZERO).start().poll(1));
    }

    #[test]
    fn a_stop_shows_during_work_that_counts_no_nodes() {
        let stop = Stop::new();
        let mut budget = Limits::none().with_stop(&stop).start();
        assert!(budget.is_live());
        stop.stop();
        assert!(!budget.is_live());
    }
}
