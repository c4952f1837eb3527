//! The end of a move on a game clock, which shifts while the search runs.

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use crate::core::clock::Instant;

/// All its times are percentages of the move's share of the clock. The threads of a search share it.
#[derive(Debug)]
pub(crate) struct Deadline {
    started: Instant,
    share: Duration,
    percent: AtomicU32,
}

impl Deadline {
    pub(crate) fn new(started: Instant, share: Duration, percent: u32) -> Self {
        Self { started, share, percent: AtomicU32::new(percent) }
    }

    pub(crate) fn move_to(&self, percent: u32) {
        self.percent.store(percent, Ordering::Relaxed);
    }

    pub(crate) fn extend_to(&self, percent: u32) {
        self.percent.fetch_max(percent, Ordering::Relaxed);
    }

    pub(crate) fn has_used(&self, percent: u32) -> bool {
        self.started.elapsed() >= (self.share / 100).saturating_mul(percent)
    }

    pub(crate) fn has_passed(&self) -> bool {
        self.has_used(self.percent.load(Ordering::Relaxed))
    }
}
