//! How well each move has done at causing cut-offs: alone, as a reply to each other move, and as a
//! sequel to the move before that.

use std::fmt;
use std::hash::Hash;

use super::spot::{Spot, Tag};

const SLOTS: usize = 1 << Tag::BITS;
const LIMIT: i32 = 1 << 13;

#[derive(Clone)]
pub(super) struct History(Box<Tables>);

#[derive(Clone)]
struct Tables {
    counts: [[i16; SLOTS]; 3],
    replies: [Tag; SLOTS],
}

/// What one node adds to a move's tag to find its three counts.
#[derive(Clone, Copy)]
struct Setting([usize; 3]);

impl Setting {
    #[inline(always)]
    fn of(spot: Spot) -> Self {
        let side = spot.side() as usize * 0x353;
        let after = |tag: Tag| side + usize::from(tag.0) * 0x1e5;
        Self([side, after(spot.last_move()), after(spot.move_before_last())])
    }

    #[inline(always)]
    fn reply_slot(self) -> usize {
        self.0[1] % SLOTS
    }

    #[inline(always)]
    fn slots(self, tag: Tag) -> [usize; 3] {
        self.0.map(|offset| (offset ^ usize::from(tag.0)) % SLOTS)
    }
}

impl History {
    pub(super) fn new() -> Self {
        Self(Box::new(Tables { counts: [[0; SLOTS]; 3], replies: [Tag::SKIP; SLOTS] }))
    }

    /// Gives each move at `spot` a merit within ±2¹⁵.
    #[inline(always)]
    pub(super) fn merits<M: Hash>(&self, spot: Spot) -> impl Fn(&M) -> i32 {
        let (counts, setting) = (&self.0.counts, Setting::of(spot));
        move |mv: &M| {
            let [alone, reply, sequel] = setting.slots(Tag::of(mv));
            i32::from(counts[0][alone]) + i32::from(counts[1][reply]) + i32::from(counts[2][sequel])
        }
    }

    /// The index of the move that was [noted](Self::note_reply) last as a reply to the spot's last move.
    #[inline(always)]
    pub(super) fn noted_reply<M: Hash>(&self, moves: &[M], spot: Spot) -> Option<usize> {
        let tag = self.0.replies[Setting::of(spot).reply_slot()];
        moves.iter().position(|mv| Tag::of(mv) == tag)
    }

    #[inline(always)]
    pub(super) fn note_reply(&mut self, mv: &impl Hash, spot: Spot) {
        self.0.replies[Setting::of(spot).reply_slot()] = Tag::of(mv);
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
        for (counts, slot) in self.0.counts.iter_mut().zip(setting.slots(tag)) {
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
