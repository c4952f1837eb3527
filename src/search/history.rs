//! How well each move has done at causing cut-offs: alone, as a reply to each other move, and as a
//! sequel to the move before that.

use std::fmt;
use std::hash::Hash;

use super::spot::{Spot, Tag};

const SLOTS: usize = 1 << Tag::BITS;
const LIMIT: i32 = 1 << 13;

#[derive(Clone)]
pub(super) struct History(Box<[[i16; SLOTS]; 3]>);

/// What one node adds to a move's tag to find its three counts.
#[derive(Clone, Copy)]
pub(super) struct Setting([usize; 3]);

impl Setting {
    #[inline(always)]
    pub(super) fn of(spot: Spot) -> Self {
        let side = spot.side() as usize * 0x353;
        let after = |tag: Tag| side + usize::from(tag.0) * 0x1e5;
        Self([side, after(spot.last_move()), after(spot.move_before_last())])
    }

    #[inline(always)]
    fn slots(self, tag: Tag) -> [usize; 3] {
        self.0.map(|offset| (offset ^ usize::from(tag.0)) % SLOTS)
    }
}

impl History {
    pub(super) fn new() -> Self {
        Self(Box::new([[0; SLOTS]; 3]))
    }

    /// Within ±2¹⁵.
    #[inline(always)]
    pub(super) fn merit(&self, mv: &impl Hash, setting: Setting) -> i32 {
        let [alone, reply, sequel] = setting.slots(Tag::of(mv));
        i32::from(self.0[0][alone]) + i32::from(self.0[1][reply]) + i32::from(self.0[2][sequel])
    }

    /// Credits the move that caused a cut-off, and debits those that `failed` before it.
    #[inline(always)]
    pub(super) fn learn<M: Hash>(
        &mut self,
        moves: &[M],
        best: usize,
        failed: impl Iterator<Item = usize>,
        spot: Spot,
    ) {
        let depth = spot.level.depth().min(12) as i32;
        let (bonus, setting) = (400 + 16 * depth * depth, Setting::of(spot));
        self.update(Tag::of(&moves[best]), setting, bonus);
        for index in failed {
            self.update(Tag::of(&moves[index]), setting, -bonus);
        }
    }

    /// Each update pulls a count towards the limit, so old lessons fade and none overflows.
    #[inline(always)]
    fn update(&mut self, tag: Tag, setting: Setting, bonus: i32) {
        for (counts, slot) in self.0.iter_mut().zip(setting.slots(tag)) {
            let count = i32::from(counts[slot]);
            counts[slot] = (count + bonus - ((count * bonus.abs()) >> LIMIT.ilog2())) as i16;
        }
    }
}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("History").finish_non_exhaustive()
    }
}
