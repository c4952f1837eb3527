//! The heap memory that a position owns, for whatever keeps positions under a memory cap.

mod estimate;
mod record;

use std::hash::Hash;
use std::mem;

use crate::Game;

/// After the first few values, one in this many is estimated. A prime keeps out of step with games.
const SAMPLE_PERIOD: u32 = 61;
const FIRST_SAMPLES: u32 = 16;

/// Estimates the heap memory of a series of similar values. That is slow, so it looks at a sample.
#[derive(Default)]
pub(crate) struct HeapSampler {
    calls: u32,
    recent: usize,
}

impl HeapSampler {
    /// What the game states, or else about what a clone of it owns.
    #[inline]
    pub(crate) fn position<G: Game>(&mut self, game: &G) -> usize {
        game.heap_bytes().map_or_else(|| self.value(game), block)
    }

    /// About what a clone of `value` owns.
    #[inline]
    pub(crate) fn value<T: Hash>(&mut self, value: &T) -> usize {
        if !mem::needs_drop::<T>() {
            return 0;
        }
        if self.calls < FIRST_SAMPLES || self.calls.is_multiple_of(SAMPLE_PERIOD) {
            self.recent = estimate::of(value);
        }
        self.calls = self.calls.wrapping_add(1);
        self.recent
    }
}

/// What one position takes, inline and on the heap.
pub(crate) fn footprint<G: Game>(game: &G) -> usize {
    size_of::<G>() + HeapSampler::default().position(game)
}

/// Whether positions should be [trimmed](trim) from now on. Until then their spare room is a small
/// part of the cap, and not worth the time.
#[inline]
pub(crate) fn is_worth_trimming(used: usize, cap: usize) -> bool {
    used > cap / 16
}

/// Frees the spare room of collections that have grown, which no estimate can see. A clone has none.
#[inline(never)]
pub(crate) fn trim<G: Game>(game: &mut G) {
    if game.heap_bytes().is_none() {
        *game = game.clone();
    }
}

/// What a typical allocator takes to give `bytes`: a header, and a multiple of 16 that is at least
/// 32. No answer is so large that a sum of a few could overflow.
#[inline]
fn block(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { (bytes.min(usize::MAX / 8) + 8).next_multiple_of(16).max(32) }
}
