use crate::Score;
use crate::search::context::Doubt;
use crate::search::level::Level;

/// How a stored score relates to the position's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    /// What a search with this window learned by returning `score`.
    #[inline]
    pub(in crate::search) fn of(score: Score, alpha: Score, beta: Score) -> Self {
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
/// From the low bit: bound 2, doubt 2, move 12, depth 10, generation 6, score 32. Zero is empty.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Entry(pub(super) u64);

const NO_MOVE: usize = (1 << 12) - 1;
pub(super) const DEEPEST: u32 = (1 << 10) - 1;
pub(super) const GENERATIONS: u32 = 1 << 6;

impl Entry {
    pub(in crate::search) const CLASSES: usize = NO_MOVE + 1;

    #[inline]
    pub(in crate::search) fn new(
        score: Score,
        bound: Bound,
        doubt: Doubt,
        best_move: Option<usize>,
        level: Level,
    ) -> Self {
        // Another path may not repeat, so such a value is no better than an estimate.
        let doubt = if doubt.has(Doubt::PATH) { Doubt::HORIZON | Doubt::SKIPPED } else { doubt };
        // A forced result is stored by its distance from this position, not from the root.
        let score = score.delayed(-(level.ply() as i32));
        Self(
            bound as u64
                | u64::from(doubt.0) << 2
                | (best_move.unwrap_or(NO_MOVE).min(NO_MOVE) as u64) << 4
                | u64::from(level.depth().min(DEEPEST)) << 16
                | u64::from(score.to_bits()) << 32,
        )
    }

    #[inline]
    pub(super) fn from_bits(bits: u64) -> Option<Self> {
        Some(Self(bits)).filter(|entry| !entry.is_empty())
    }

    #[inline]
    pub(in crate::search) fn score(self, level: Level) -> Score {
        Score::from_bits((self.0 >> 32) as u32).delayed(level.ply() as i32)
    }

    #[inline]
    pub(in crate::search) fn doubt(self) -> Doubt {
        Doubt((self.0 >> 2 & 3) as u8)
    }

    /// After a key collision it may be past the end of the list.
    #[inline]
    pub(in crate::search) fn best_move(self) -> Option<usize> {
        Some((self.0 >> 4) as usize & NO_MOVE).filter(|&index| index != NO_MOVE)
    }

    /// A search that keeps no move stores in its place a number below [`Self::CLASSES`].
    #[inline]
    pub(in crate::search) fn class(self) -> usize {
        (self.0 >> 4) as usize & NO_MOVE
    }

    /// The score, if it decides a search with this window.
    #[inline]
    pub(in crate::search) fn settles(
        self,
        level: Level,
        alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        let score = self.score(level);
        let needed = Bound::of(score, alpha, beta) as u64;
        (self.0 & needed == needed).then_some(score)
    }

    #[inline]
    pub(super) fn depth(self) -> u32 {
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
