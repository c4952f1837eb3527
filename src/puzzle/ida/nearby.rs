//! Finding duplicates among the positions that the search holds anyway.
//!
//! Two short ways to one position mostly end in one batch, or in two that are on the stack together.
//! So an index of the stack finds them, with no copy of a position and no wait for memory.

use std::hash::Hash;

use crate::core::key;

const SLOT_BITS: u32 = 12;
const SLOTS: usize = 1 << SLOT_BITS;

/// By hash, the latest frame with it. The frame may since have been reused, so it is only a guess.
pub(super) struct NearbyIndex(Box<[Slot; SLOTS]>);

#[derive(Clone, Copy)]
struct Slot {
    /// More bits of the hash.
    check: u16,
    /// On a stack that is too high for it, the guess is wrong.
    frame: u16,
}

impl NearbyIndex {
    pub const BYTES: usize = SLOTS * size_of::<Slot>();

    pub fn new() -> Self {
        Self(Box::new([Slot { check: 0, frame: 0 }; SLOTS]))
    }

    /// Notes that `frame` holds `state`, unless an earlier frame that may hold it too `covers` it.
    #[inline(always)]
    pub fn is_new(
        &mut self,
        state: &impl Hash,
        frame: usize,
        covers: impl FnOnce(usize) -> bool,
    ) -> bool {
        let hash = key::rough_hash(state) >> (u64::BITS - SLOT_BITS - u16::BITS);
        let (slot, check) = (&mut self.0[(hash >> u16::BITS) as usize], hash as u16);
        if slot.check == check && covers(slot.frame.into()) {
            return false;
        }
        *slot = Slot { check, frame: frame as u16 };
        true
    }
}
