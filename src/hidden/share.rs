use std::time::Duration;

use crate::Limits;

/// One world's part of the time and the nodes.
#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    time: Duration,
    nodes: u64,
}

impl Share {
    /// An equal part of what is `left`, but no less than `self`; and the limits that grant it.
    pub(super) fn of(mut self, mut left: Limits, worlds: usize) -> (Self, Limits) {
        if let Some(time) = left.max_time() {
            let equal = time / u32::try_from(worlds).unwrap_or(u32::MAX);
            self.time = self.time.max(equal).min(time);
            left = left.with_time(self.time);
        }
        if let Some(nodes) = left.max_nodes() {
            self.nodes = self.nodes.max(nodes / worlds as u64).min(nodes);
            left = left.with_nodes(self.nodes);
        }
        (self, left)
    }

    pub(super) fn doubled(self) -> Self {
        Self {
            time: self.time.saturating_mul(2).max(Duration::from_micros(1)),
            nodes: self.nodes.saturating_mul(2).max(1),
        }
    }
}
