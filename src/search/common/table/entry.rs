use crate::Score;
use crate::search::common::{Depth, Inexact, Value};

/// How a stored score relates to the position's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableBound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl TableBound {
    /// What a search with this window learned by returning `score`.
    #[inline]
    pub(crate) fn of(score: Score, alpha: Score, beta: Score) -> Self {
        if score >= beta {
            Self::Lower
        } else if score <= alpha {
            Self::Upper
        } else {
            Self::Exact
        }
    }
}

/// What is known of a position. It holds the best move's index, so it is plain data for any game.
///
/// From the low bit: bound 2, inexact 2, move 12, depth 10, generation 6, score 32. Zero is empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct TableEntry(pub(super) u64);

const NO_MOVE: usize = (1 << 12) - 1;
pub(super) const DEEPEST: u32 = (1 << 10) - 1;
pub(super) const GENERATIONS: u32 = 1 << 6;

impl TableEntry {
    pub(crate) const CLASSES: usize = NO_MOVE + 1;

    #[inline]
    pub(crate) fn new(
        Value { score, inexact }: Value,
        bound: TableBound,
        best_move: Option<usize>,
        depth: Depth,
    ) -> Self {
        // Another path may not repeat, so such a value is no better than an estimate.
        let inexact =
            if inexact.has(Inexact::PATH) { Inexact::HORIZON | Inexact::SKIPPED } else { inexact };
        // A forced result is stored by its distance from this position, not from the root.
        let score = score.delayed(-(depth.ply() as i32));
        Self(
            bound as u64
                | u64::from(inexact.0) << 2
                | (best_move.unwrap_or(NO_MOVE).min(NO_MOVE) as u64) << 4
                | u64::from(depth.remaining().min(DEEPEST)) << 16
                | u64::from(score.to_bits()) << 32,
        )
    }

    #[inline]
    pub(super) fn from_bits(bits: u64) -> Option<Self> {
        Some(Self(bits)).filter(|entry| !entry.is_empty())
    }

    #[inline]
    pub(crate) fn score(self, depth: Depth) -> Score {
        Score::from_bits((self.0 >> 32) as u32).delayed(depth.ply() as i32)
    }

    #[inline]
    pub(crate) fn inexact(self) -> Inexact {
        Inexact((self.0 >> 2 & 3) as u8)
    }

    /// After a key collision it may be past the end of the list.
    #[inline]
    pub(crate) fn best_move(self) -> Option<usize> {
        Some((self.0 >> 4) as usize & NO_MOVE).filter(|&index| index != NO_MOVE)
    }

    /// A search that keeps no move stores in its place a number below [`Self::CLASSES`].
    #[inline]
    pub(crate) fn class(self) -> usize {
        (self.0 >> 4) as usize & NO_MOVE
    }

    /// The score, if it decides a search with this window.
    #[inline]
    pub(crate) fn settles(self, depth: Depth, alpha: Score, beta: Score) -> Option<Score> {
        let score = self.score(depth);
        let needed = TableBound::of(score, alpha, beta) as u64;
        (self.0 & needed == needed).then_some(score)
    }

    #[inline]
    pub(crate) fn depth(self) -> u32 {
        (self.0 >> 16) as u32 & DEEPEST
    }

    #[inline]
    pub(super) fn generation(self) -> u32 {
        (self.0 >> 26) as u32 % GENERATIONS
    }

    #[inline]
    pub(super) fn with_generation(self, generation: u32) -> Self {
        Self(self.0 | u64::from(generation) << 26)
    }

    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }
}
