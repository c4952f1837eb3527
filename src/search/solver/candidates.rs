//! The moves that the open nodes have yet to try, and handing them out best first.

use std::cmp::Reverse;
use std::num::NonZeroU64;
use std::ops::{Deref, DerefMut};

use crate::search::common::MoveHash;

/// From this many tries, a node is unlikely to have a cut-off, and the order is settled.
pub(super) const CAREFUL_TRIES: usize = 6;
/// A score stays well within this, either way.
const HALF_A_PRIORITY: i64 = 1 << 31;

/// The number of [traits](super::order::Trait) that a move can have.
pub(super) const TRAITS: usize = 6;

/// A position's key, if it has been worked out already.
pub(super) type KnownKey = Option<NonZeroU64>;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The evaluator's priority in the high half, plus the learned score.
    pub(super) rank: i64,
    /// Of the position after the move.
    pub(super) key: KnownKey,
    index: u32,
    pub(super) hash: MoveHash,
    /// How much it has of each trait, in sixteenths.
    pub(super) traits: [i8; TRAITS],
    pub(super) moves_again: bool,
    is_deferred: bool,
}

impl Candidate {
    #[inline(always)]
    pub(super) fn new(index: usize, hash: MoveHash) -> Self {
        Self {
            rank: 0,
            key: None,
            index: index as u32,
            hash,
            traits: [0; TRAITS],
            moves_again: false,
            is_deferred: false,
        }
    }

    #[inline(always)]
    fn add_priority(&mut self, priority: i32) {
        // One short of the lowest, so that the score has room below it.
        self.rank += i64::from(priority.max(-i32::MAX)) << 32;
    }

    /// Its place in the node's list of moves.
    #[inline(always)]
    pub(super) fn index(&self) -> usize {
        self.index as usize
    }

    #[inline(always)]
    pub(super) fn priority(&self) -> i64 {
        (self.rank + HALF_A_PRIORITY) >> 32
    }
}

/// A stack, in which each open node's candidates lie above its parent's.
#[derive(Default)]
pub(super) struct Candidates(Vec<Candidate>);

impl Candidates {
    /// Brings the best untried candidate to `next`, for the node whose first is at `start`.
    #[inline(always)]
    pub(super) fn pick(&mut self, start: usize, next: usize) -> Option<&Candidate> {
        let untried = self.0.get_mut(next..).filter(|untried| !untried.is_empty())?;
        if next - start < CAREFUL_TRIES {
            let (mut best, mut highest) = (0, i64::MIN);
            for (place, candidate) in untried.iter().enumerate() {
                best = if candidate.rank > highest { place } else { best };
                highest = highest.max(candidate.rank);
            }
            untried.swap(0, best);
        } else if next - start == CAREFUL_TRIES {
            sort(untried);
        }
        Some(&untried[0])
    }

    /// The candidate with this hash, among those from `first` on.
    #[inline(always)]
    pub(super) fn find(&mut self, first: usize, hash: MoveHash) -> Option<&mut Candidate> {
        self.0[first..].iter_mut().find(|candidate| candidate.hash == hash)
    }

    /// Leaves `candidate` as the only one from `start` on.
    #[inline(always)]
    pub(super) fn keep_only(&mut self, start: usize, candidate: Candidate) {
        self.0.truncate(start);
        self.0.push(candidate);
    }

    /// Puts the candidate at `place` behind the others, unless it has been there.
    pub(super) fn defer(&mut self, place: usize) -> bool {
        let candidate = self.0[place];
        if !candidate.is_deferred {
            let rank = i64::MIN + HALF_A_PRIORITY;
            self.0.push(Candidate { rank, is_deferred: true, ..candidate });
        }
        !candidate.is_deferred
    }

    /// The indices of the candidates from `first` on, best last.
    pub(super) fn best_last(&mut self, first: usize) -> impl Iterator<Item = usize> {
        sort(&mut self.0[first..]);
        self.0[first..].iter().rev().map(Candidate::index)
    }
}

impl Deref for Candidates {
    type Target = Vec<Candidate>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Candidates {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// Gives each candidate the `priority` of its index. Says whether the first two tie, and whether any
/// two may.
#[inline(always)]
pub(super) fn add_priorities(
    candidates: &mut [Candidate],
    mut priority: impl FnMut(usize) -> i32,
) -> (bool, bool) {
    // A bit for each priority, modulo 64.
    let (mut seen, mut highest, mut second) = (0u64, i32::MIN, i32::MIN);
    for candidate in &mut *candidates {
        let priority = priority(candidate.index());
        (highest, second) = (highest.max(priority), second.max(highest.min(priority)));
        seen |= 1 << (priority & 63);
        candidate.add_priority(priority);
    }
    (highest == second, (seen.count_ones() as usize) < candidates.len())
}

#[inline(never)]
fn sort(candidates: &mut [Candidate]) {
    candidates.sort_unstable_by_key(|candidate| (Reverse(candidate.rank), candidate.index));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_priority_outranks_any_score_and_a_move_is_put_off_once() {
        let ranks = [(0, 5), (i32::MIN, 1 << 28), (i32::MAX, -1 << 28), (0, 9), (1, -1 << 28)];
        let mut candidates = Candidates::default();
        for (index, &(priority, score)) in ranks.iter().enumerate() {
            candidates.push(Candidate::new(index, MoveHash::SKIP));
            candidates[index].add_priority(priority);
            candidates[index].rank += score;
        }
        let mut order = Vec::new();
        while let Some(index) = candidates.pick(0, order.len()).map(Candidate::index) {
            order.push((index, index == 4 && candidates.defer(order.len())));
        }
        assert_eq!(order, [(2, false), (4, true), (3, false), (0, false), (1, false), (4, false)]);
    }
}
