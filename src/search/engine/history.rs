//! How well each move has done at causing cut-offs: alone, as a reply to each other move, and as a
//! follow-up to the move before that. And which moves have lately won on the spot.

use std::fmt;
use std::hash::Hash;

use crate::search::common::{MoveHash, NodeInfo};

const SLOTS: usize = 1 << MoveHash::BITS;
const LIMIT: i32 = 1 << 13;
const DEEPEST: usize = 63;
const THRIFT_PER_HALVING: f32 = 768.0;
/// How far each earlier use of a move in the line shifts its tag.
const REPEAT_SHIFT: u16 = 0x2b7;
/// A move that has won on the spot is tried for a win this many more times.
const TRIES_PER_WIN: u8 = 8;
const MOST_TRIES: u8 = 64;

#[derive(Clone)]
pub(super) struct MoveHistory(Box<HistoryTables>);

#[derive(Clone)]
struct HistoryTables {
    counts: [[i16; SLOTS]; 3],
    countermoves: [MoveHash; SLOTS],
    /// By its hash, what a move is known as. That changes each time that the open line plays it,
    /// for it may then mean something else, as a column does in Connect Four.
    tags: [u16; SLOTS],
    /// How many more times each move is worth trying for a win on the spot.
    win_tries: [u8; SLOTS],
    /// Whether each side has had such a win.
    has_won: [bool; 2],
    /// At each depth, the usual logarithm of the nodes that a cut-off takes.
    usual_costs: [i32; DEEPEST + 1],
}

/// What one node adds to a move's tag to find its three counts.
#[derive(Clone, Copy)]
struct HistoryIndex([usize; 3]);

impl HistoryIndex {
    #[inline(always)]
    fn countermove_slot(self) -> usize {
        self.0[1] % SLOTS
    }

    #[inline(always)]
    fn slots(self, tag: usize) -> [usize; 3] {
        self.0.map(|offset| (offset ^ tag) % SLOTS)
    }
}

impl MoveHistory {
    pub(super) fn new() -> Self {
        Self(Box::new(HistoryTables {
            counts: [[0; SLOTS]; 3],
            countermoves: [MoveHash::SKIP; SLOTS],
            tags: std::array::from_fn(|hash| hash as u16),
            win_tries: [0; SLOTS],
            has_won: [false; 2],
            usual_costs: [0; DEEPEST + 1],
        }))
    }

    /// Adds a move to the open line, until [`leave`](Self::leave).
    #[inline(always)]
    pub(super) fn enter(&mut self, hash: MoveHash) {
        let tag = &mut self.0.tags[usize::from(hash.0) % SLOTS];
        *tag = tag.wrapping_add(REPEAT_SHIFT);
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, hash: MoveHash) {
        let tag = &mut self.0.tags[usize::from(hash.0) % SLOTS];
        *tag = tag.wrapping_sub(REPEAT_SHIFT);
    }

    #[inline(always)]
    fn tag(&self, hash: MoveHash) -> usize {
        self.0.tags[usize::from(hash.0) % SLOTS].into()
    }

    #[inline(always)]
    fn index(&self, node: NodeInfo) -> HistoryIndex {
        let side = node.side() as usize * 0x353;
        let after = |hash: MoveHash| side + self.tag(hash) * 0x1e5;
        HistoryIndex([side, after(node.last_move()), after(node.move_before_last())])
    }

    /// Gives each move at `node` a history score within ±2¹⁵.
    #[inline(always)]
    pub(super) fn scores<M: Hash>(&self, node: NodeInfo) -> impl Fn(&M) -> i32 {
        let (counts, index_of) = (&self.0.counts, self.index(node));
        move |mv: &M| {
            let [alone, reply, follow_up] = index_of.slots(self.tag(MoveHash::of(mv)));
            2 * i32::from(counts[0][alone])
                + i32::from(counts[1][reply])
                + i32::from(counts[2][follow_up])
        }
    }

    /// The index of the move that [last refuted](Self::note_countermove) the move that led here.
    #[inline(always)]
    pub(super) fn countermove<M: Hash>(&self, moves: &[M], node: NodeInfo) -> Option<usize> {
        self.0.countermoves[self.index(node).countermove_slot()].find(moves)
    }

    #[inline(always)]
    pub(super) fn note_countermove(&mut self, mv: &impl Hash, node: NodeInfo) {
        self.0.countermoves[self.index(node).countermove_slot()] = MoveHash::of(mv);
    }

    /// Notes that `mv` won on the spot.
    #[inline]
    pub(super) fn note_win(&mut self, mv: &impl Hash, node: NodeInfo) {
        let tries = self.win_tries(mv, node);
        *tries = MOST_TRIES.min(*tries + TRIES_PER_WIN);
        self.0.has_won[node.side() as usize] = true;
    }

    #[inline(always)]
    pub(super) fn knows_wins(&self, node: NodeInfo) -> bool {
        self.0.has_won[node.side() as usize]
    }

    /// Whether `mv` has lately won often enough to be tried for a win. That uses up a try.
    #[inline(always)]
    pub(super) fn take_win_try(&mut self, mv: &impl Hash, node: NodeInfo) -> bool {
        let tries = self.win_tries(mv, node);
        tries.checked_sub(1).map(|left| *tries = left).is_some()
    }

    #[inline(always)]
    fn win_tries(&mut self, mv: &impl Hash, node: NodeInfo) -> &mut u8 {
        let [alone, ..] = self.index(node).slots(self.tag(MoveHash::of(mv)));
        &mut self.0.win_tries[alone]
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
        let (bonus, index_of) = (400 + 16 * remaining * remaining, self.index(node));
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
        let slots = index_of.slots(self.tag(hash));
        for (counts, slot) in self.0.counts.iter_mut().zip(slots) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::common::{Depth, Side};

    #[test]
    fn a_move_that_the_line_has_played_has_a_history_of_its_own() {
        let (mut history, node) = (MoveHistory::new(), NodeInfo::at(Depth::root(3)));
        history.learn(&[1, 2], 1, [0].into_iter(), 0, node);
        let scores = |history: &MoveHistory| [1, 2].map(|mv| history.scores(node)(&mv).signum());
        history.enter(MoveHash::of(&2));
        assert_eq!(scores(&history), [-1, 0]);
        history.leave(MoveHash::of(&2));
        assert_eq!(scores(&history), [-1, 1]);
    }

    #[test]
    fn a_move_that_stops_winning_is_soon_left_alone() {
        let (mut history, node) = (MoveHistory::new(), NodeInfo::at(Depth::root(1)));
        let tries = |history: &mut MoveHistory, mv: i32, node| {
            (0..).take_while(|_| history.take_win_try(&mv, node)).count() as u8
        };
        history.note_win(&1, node);
        assert_eq!(tries(&mut history, 2, node), 0);
        assert_eq!(tries(&mut history, 1, node.with_side(Side::Others)), 0);
        assert_eq!(tries(&mut history, 1, node), TRIES_PER_WIN);
        (0..100).for_each(|_| history.note_win(&1, node));
        assert_eq!(tries(&mut history, 1, node), MOST_TRIES);
    }
}
