//! Which moves some thread is searching, so that the others put them off (Weill's ABDADA).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::TableKey;
use crate::core::key::GOLDEN;

const SLOTS: usize = 1 << 10;

/// A lost or a stale claim costs time, never a value.
pub(super) struct Claims([AtomicU64; SLOTS]);

impl Claims {
    pub(super) fn new() -> Self {
        Self([const { AtomicU64::new(0) }; SLOTS])
    }

    /// Claims the move with this index in this position, and says whether it was free.
    #[inline]
    pub(super) fn take(&self, position: TableKey, index: usize) -> bool {
        let (slot, claim) = self.slot(position, index);
        let is_free = slot.load(Relaxed) != claim;
        if is_free {
            slot.store(claim, Relaxed);
        }
        is_free
    }

    #[inline]
    pub(super) fn release(&self, position: TableKey, index: usize) {
        let (slot, claim) = self.slot(position, index);
        if slot.load(Relaxed) == claim {
            slot.store(0, Relaxed);
        }
    }

    #[inline]
    fn slot(&self, position: TableKey, index: usize) -> (&AtomicU64, u64) {
        let claim = position.0.wrapping_add((index as u64).wrapping_mul(GOLDEN));
        (&self.0[(claim >> 32) as usize % SLOTS], claim)
    }
}
