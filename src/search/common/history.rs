//! How well each move has done at causing cut-offs: alone, as a reply to each other move, and as a
//! follow-up to the move before that.

use std::fmt;
use std::hash::Hash;

use super::{MoveHash, NodeInfo};

const SLOTS: usize = 1 << MoveHash::BITS;
const LIMIT: i32 = 1 << 13;

#[derive(Clone)]
pub(crate) struct MoveHistory(Box<HistoryTables>);

#[derive(Clone)]
struct HistoryTables {
    counts: [[i16; SLOTS]; 3],
}

/// What one node adds to a move's tag to find its three counts.
#[derive(Clone, Copy)]
struct HistoryIndex([usize; 3]);

impl HistoryIndex {
    #[inline(always)]
    fn of(node: NodeInfo) -> Self {
        let side = node.side() as usize * 0x353;
        let after = |hash: MoveHash| side + usize::from(hash.0) * 0x1e5;
        Self([side, after(node.last_move()), after(node.move_before_last())])
    }

    #[inline(always)]
    fn slots(self, hash: MoveHash) -> [usize; 3] {
        self.0.map(|offset| (offset ^ usize::from(hash.0)) % SLOTS)
    }
}

impl MoveHistory {
    pub(crate) fn new() -> Self {
        Self(Box::new(HistoryTables { counts: [[0; SLOTS]; 3] }))
    }

    /// Gives each move at `node` a history score within ±2¹⁵.
    #[inline(always)]
    pub(crate) fn scores<M: Hash>(&self, node: NodeInfo) -> impl Fn(&M) -> i32 {
        let (counts, index_of) = (&self.0.counts, HistoryIndex::of(node));
        move |mv: &M| {
            let [alone, reply, follow_up] = index_of.slots(MoveHash::of(mv));
            i32::from(counts[0][alone])
                + i32::from(counts[1][reply])
                + i32::from(counts[2][follow_up])
        }
    }

    /// Credits the move that caused a cut-off, and debits those that `failed` before it.
    #[inline(always)]
    pub(crate) fn learn<M: Hash>(
        &mut self,
        moves: &[M],
        best: usize,
        failed: impl Iterator<Item = usize>,
        node: NodeInfo,
    ) {
        let remaining = node.depth.remaining().min(12) as i32;
        let (bonus, index_of) = (400 + 16 * remaining * remaining, HistoryIndex::of(node));
        self.update(MoveHash::of(&moves[best]), index_of, bonus);
        for index in failed {
            self.update(MoveHash::of(&moves[index]), index_of, -bonus);
        }
    }

    /// Each update pulls a count towards the limit, so old lessons fade and none overflows.
    #[inline(always)]
    fn update(&mut self, hash: MoveHash, index_of: HistoryIndex, bonus: i32) {
        for (counts, slot) in self.0.counts.iter_mut().zip(index_of.slots(hash)) {
            let count = i32::from(counts[slot]);
            counts[slot] = (count + bonus - ((count * bonus.abs()) >> LIMIT.ilog2())) as i16;
        }
    }
}

impl fmt::Debug for MoveHistory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MoveHistory").finish_non_exhaustive()
    }
}
