//! One depth of iterative deepening: the best root moves so far, and whether they are proven.

use super::Inexact;
use crate::Score;

#[derive(Clone, Debug)]
pub(crate) struct Iteration<M> {
    pub(crate) depth: u32,
    /// Whether it only verifies the distance of a win or a loss, and so skips no line.
    pub(crate) is_verification: bool,
    pub(crate) has_begun: bool,
    pub(crate) moves_done: usize,
    /// In order once it is full.
    pub(crate) best: Vec<RootMove<M>>,
    pub(crate) inexact: Inexact,
}

#[derive(Clone, Debug)]
pub(crate) struct RootMove<M> {
    /// Its place among the root's moves when it was searched.
    pub(crate) index: usize,
    pub(crate) rank: usize,
    pub(crate) mv: M,
    pub(crate) score: Score,
    /// Whether it is a win or a loss within the depth. Any nearer one has then been seen, unless
    /// lines were skipped.
    pub(crate) is_forced: bool,
    pub(crate) inexact: Inexact,
    pub(crate) continuation: Vec<M>,
}

impl<M> RootMove<M> {
    /// Lower is better.
    pub(crate) fn place(&self) -> (Score, usize) {
        (-self.score, self.rank)
    }

    /// Whether the score is exact, given the doubts that bear on it.
    pub(crate) fn is_exact_despite(&self, inexact: Inexact) -> bool {
        let harmful =
            if self.is_forced { Inexact::SKIPPED } else { Inexact::SKIPPED | Inexact::HORIZON };
        !inexact.has(harmful) || self.is_forced && self.score == Score::win(1)
    }
}

impl<M> Iteration<M> {
    /// Depth 0 stands for none.
    pub(crate) fn new(depth: u32) -> Self {
        Self {
            depth,
            is_verification: false,
            has_begun: false,
            moves_done: 0,
            best: Vec::new(),
            inexact: Inexact::NONE,
        }
    }

    /// Keeps the best `count`. Sorting only then spares an analysis of very many moves the
    /// quadratic cost of inserting each.
    pub(crate) fn admit(&mut self, candidate: RootMove<M>, count: usize) {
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

    pub(crate) fn is_proven(&self) -> bool {
        self.depth > 0 && self.best.iter().all(|best| best.is_exact_despite(self.inexact))
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.best.iter().all(|best| best.is_forced)
    }

    /// Whether a deeper search could change the result.
    pub(crate) fn is_open(&self) -> bool {
        self.inexact.has(Inexact::HORIZON) && !self.is_forced()
    }

    /// The search that would prove the distances, if nothing else is in doubt.
    pub(crate) fn verification(&self) -> Option<Self> {
        if !self.is_forced() || self.is_proven() {
            return None;
        }
        let distances = self.best.iter().map(|best| best.score.max(-best.score).win_in());
        // One more, because chance does not move at the horizon.
        let depth = self.depth.min(distances.max()?? + 1);
        Some(Self { is_verification: true, ..Self::new(depth) })
    }
}
