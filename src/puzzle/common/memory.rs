//! Keeping a search under its memory cap.

use super::Unsolved;
use crate::Game;
use crate::runtime::heap;

pub(crate) const DEFAULT_CAP: usize = 1 << 30;
/// Positions that wait in a batch are outside the cap, and may take one part in this many of it.
const BATCH_SHARE: usize = 32;

/// The bytes that a search may still take.
#[derive(Clone)]
pub(crate) struct MemoryBudget {
    left: usize,
    cap: usize,
}

impl MemoryBudget {
    pub fn new(cap: usize) -> Self {
        Self { left: cap, cap }
    }

    #[inline]
    pub fn take(&mut self, bytes: usize) -> Result<(), Unsolved> {
        self.left = self.left.checked_sub(bytes).ok_or(Unsolved::Memory)?;
        Ok(())
    }

    pub fn left(&self) -> usize {
        self.left
    }

    /// Whether positions should be [trimmed](heap::trim) before they are kept.
    #[inline]
    pub fn is_tight(&self) -> bool {
        heap::is_worth_trimming(self.cap - self.left, self.cap)
    }

    /// How many positions like `start` may wait in a batch: from 1 to `most`.
    pub fn batch<G: Game>(&self, start: &G, most: usize) -> usize {
        (self.cap / BATCH_SHARE / heap::footprint(start).max(1)).clamp(1, most)
    }

    pub fn give_back_all(&mut self) {
        self.left = self.cap;
    }

    #[inline]
    pub fn give_back(&mut self, bytes: usize) {
        self.left += bytes;
    }
}

/// An empty vector, or an error where the system would abort.
pub(crate) fn allocate<T>(capacity: usize) -> Result<Vec<T>, Unsolved> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(capacity).map_err(|_| Unsolved::Memory)?;
    Ok(vector)
}
