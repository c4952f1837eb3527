//! How well each move has done at causing cut-offs: alone, as a reply to each other move, and as a
//! follow-up to the move before that.

use std::fmt;
use std::hash::Hash;

use crate::search::common::{MoveHash, NodeInfo};

const SLOTS: usize = 1 << MoveHash::BITS;
const LIMIT: i32 = 1 << 13;
const DEEPEST: usize = 63;
const THRIFT_PER_HALVING: f32 = 768.0;

#[derive(Clone)]
pub(super) struct MoveHistory(Box<HistoryTables>);

#[derive(Clone)]
struct HistoryTables {
    counts: [[i16; SLOTS]; 3],
    countermoves: [MoveHash; SLOTS],
    /// At each depth, the usual logarithm of the nodes that a cut-off takes.
    usual_costs: [i32; DEEPEST + 1],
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
    fn countermove_slot(self) -> usize {
        self.0[1] % SLOTS
    }

    #[inline(always)]
    fn slots(self, hash: MoveHash) -> [usize; 3] {
        self.0.map(|offset| (offset ^ usize::from(hash.0)) % SLOTS)
    }
}

impl MoveHistory {
    pub(super) fn new() -> Self {
        Self(Box::new(HistoryTables {
            counts: [[0; SLOTS]; 3],
            countermoves: [MoveHash::SKIP; SLOTS],
            usual_costs: [0; DEEPEST + 1],
        }))
    }

    /// Gives each move at `node` a history score within ±2¹⁵.
    #[inline(always)]
    pub(super) fn scores<M: Hash>(&self, node: NodeInfo) -> impl Fn(&M) -> i32 {
        let (counts, index_of) = (&self.0.counts, HistoryIndex::of(node));
        move |mv: &M| {
            let [alone, reply, follow_up] = index_of.slots(MoveHash::of(mv));
            i32::from(counts[0][alone])
                + i32::from(counts[1][reply])
                + i32::from(counts[2][follow_up])
        }
    }

    /// The index of the move that [last refuted](Self::note_countermove) the move that led here.
    #[inline(always)]
    pub(super) fn countermove<M: Hash>(&self, moves: &[M], node: NodeInfo) -> Option<usize> {
        let hash = self.0.countermoves[HistoryIndex::of(node).countermove_slot()];
        hash.find(moves)
    }

    #[inline(always)]
    pub(super) fn note_countermove(&mut self, mv: &impl Hash, node: NodeInfo) {
        self.0.countermoves[HistoryIndex::of(node).countermove_slot()] = MoveHash::of(mv);
    }

    /// What a cut-off earns for having taken fewer `nodes` than most at its depth, or loses for more.
    /// Several moves often refute, and the one that leaves the fewest replies should go first.
    #[inline]
    pub(super) fn thrift(&mut self, nodes: u64, node: NodeInfo) -> i32 {
        let cost = (rough_log2(nodes + 1) * THRIFT_PER_HALVING) as i32;
        let usual = &mut self.0.usual_costs[DEEPEST.min(node.depth.remaining() as usize)];
        *usual = if *usual == 0 { cost } else { *usual + (cost - *usual) / 16 };
        (*usual - cost).clamp(-LIMIT / 2, LIMIT / 2)
    }

    /// Credits the move that caused a cut-off, with its [`thrift`](Self::thrift), and debits those
    /// that `failed` before it. The more they were, the more the order has to learn.
    #[inline(always)]
    pub(super) fn learn<M: Hash>(
        &mut self,
        moves: &[M],
        best: usize,
        failed: impl Iterator<Item = usize>,
        thrift: i32,
        node: NodeInfo,
    ) {
        let remaining = node.depth.remaining().min(12) as i32;
        let (bonus, index_of) = (400 + 16 * remaining * remaining, HistoryIndex::of(node));
        let mut credit = bonus + thrift;
        for index in failed {
            self.update(MoveHash::of(&moves[index]), index_of, -bonus);
            credit += bonus / 4;
        }
        self.update(MoveHash::of(&moves[best]), index_of, credit.min(LIMIT / 2));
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

/// Read from the bits of a float, so that it is quick and the same on every platform.
#[inline]
pub(super) fn rough_log2(number: u64) -> f32 {
    ((number as f32).to_bits() >> 15) as f32 / 256.0 - 127.0
}

impl fmt::Debug for MoveHistory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MoveHistory").finish_non_exhaustive()
    }
}
