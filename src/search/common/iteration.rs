//! One depth of iterative deepening: the best root moves so far, and whether they are proven.

use super::Inexact;
use crate::Score;

/// With finely graded values a floor may creep down. After this many passes it is dropped.
const MOST_PASSES: u32 = 16;

#[derive(Clone, Debug)]
pub(super) struct Iteration {
    pub(super) depth: u32,
    /// Whether it only verifies the distance of a win or a loss, and so skips no line.
    pub(super) is_verification: bool,
    pub(super) has_begun: bool,
    pub(super) moves_done: usize,
    /// This pass over the moves looks only for scores above it.
    pub(super) floor: Score,
    /// The passes that have found none.
    pub(super) failed_passes: u32,
    /// In order once it is full.
    pub(super) best: Vec<RootMove>,
    pub(super) inexact: Inexact,
}

#[derive(Clone, Debug)]
pub(super) struct RootMove {
    pub(super) number: usize,
    /// Of equal moves, the lowest rank wins.
    pub(super) rank: usize,
    pub(super) score: Score,
    /// Whether it is a win or a loss within the depth. Any nearer one has then been seen, unless
    /// lines were skipped.
    pub(super) is_forced: bool,
    pub(super) inexact: Inexact,
}

impl RootMove {
    /// Lower is better.
    pub(super) fn place(&self) -> (Score, usize) {
        (-self.score, self.rank)
    }

    /// Whether the score is exact, given the doubts that bear on it.
    pub(super) fn is_exact_despite(&self, inexact: Inexact) -> bool {
        let harmful =
            if self.is_forced { Inexact::SKIPPED } else { Inexact::SKIPPED | Inexact::HORIZON };
        !inexact.has(harmful) || self.is_forced && self.score == Score::win(1)
    }
}

impl Iteration {
    /// Depth 0 stands for none.
    pub(super) fn new(depth: u32) -> Self {
        Self {
            depth,
            is_verification: false,
            has_begun: false,
            moves_done: 0,
            floor: Score::MIN,
            failed_passes: 0,
            best: Vec::new(),
            inexact: Inexact::NONE,
        }
    }

    /// Starts another pass, after one in which no move could be worth more than `ceiling`.
    pub(super) fn lower_floor(&mut self, ceiling: Score) {
        self.failed_passes += 1;
        self.floor = if self.failed_passes < MOST_PASSES { ceiling.previous() } else { Score::MIN };
        (self.moves_done, self.inexact) = (0, Inexact::NONE);
    }

    /// Keeps the best `count`. Sorting only then spares an analysis of very many moves the
    /// quadratic cost of inserting each.
    pub(super) fn admit(&mut self, candidate: RootMove, count: usize) {
        if self.best.len() == count {
            self.best.pop();
            let place = self.best.partition_point(|other| other.place() < candidate.place());
            self.best.insert(place, candidate);
        } else {
            self.best.push(candidate);
            if self.best.len() == count {
                self.best.sort_unstable_by_key(RootMove::place);
            }
        }
    }

    pub(super) fn is_proven(&self) -> bool {
        self.depth > 0 && self.best.iter().all(|best| best.is_exact_despite(self.inexact))
    }

    pub(super) fn is_forced(&self) -> bool {
        self.best.iter().all(|best| best.is_forced)
    }

    /// Whether a deeper search could change the result.
    pub(super) fn is_open(&self) -> bool {
        self.inexact.has(Inexact::HORIZON) && !self.is_forced()
    }

    /// The search that would prove the distances, if nothing else is in doubt.
    pub(super) fn verification(&self) -> Option<Self> {
        if !self.is_forced() || self.is_proven() {
            return None;
        }
        let distances = self.best.iter().map(|best| best.score.max(-best.score).win_in());
        // One more, because chance does not move at the horizon.
        let depth = self.depth.min(distances.max()?? + 1);
        Some(Self { is_verification: true, ..Self::new(depth) })
    }
}
