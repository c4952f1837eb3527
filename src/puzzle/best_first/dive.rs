//! Expanding positions while the search is small, and its heuristic needs them played.
//!
//! Then nothing waits for memory, so there is no batch. A child that keeps its parent's total would be
//! the next out of the queue, so it is expanded at once. Its siblings wait unplayed, and on the way
//! to the solution they never are.

use std::mem;

use super::{BestFirst, BestFirstChild, Expansion, Weighting};
use crate::puzzle::Heuristic;
use crate::puzzle::common::{Objective, PuzzleBudget, Unsolved};
use crate::puzzle::store::hash;
use crate::runtime::heap::HeapSampler;
use crate::{Game, Moves};

/// A search is small until it has stored this many positions.
const SMALL_SEARCH: u32 = 1 << 14;

impl<G: Game + Eq> BestFirst<G> {
    pub(super) fn may_dive(&self) -> bool {
        !self.is_incremental && self.visited.len() < SMALL_SEARCH
    }

    /// Finishes the expansion, and those that it leads to without raising the total. Returns the
    /// id of a solved position, if it meets one.
    #[inline]
    pub(super) fn dive<O: Objective>(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<u32>, Unsolved> {
        let total = self.quota.map_or(0, |(_, total)| total);
        loop {
            while let Some(BestFirstChild { state, label, estimate, .. }) =
                self.next_child::<O>(heuristic, budget)?
            {
                let cost = label.cost;
                let Some(id) = self.store(hash(&state), state, label, budget)? else { continue };
                let estimate =
                    estimate.unwrap_or_else(|| heuristic.estimate(&self.visited[id].state));
                if cost + u64::from(estimate) >= self.ceiling {
                    continue;
                }
                let priority = self.weights.priority(cost, estimate);
                if priority.total > total || !self.may_suspend(budget) {
                    self.open.push(priority, (id, None), &mut budget.memory)?;
                    continue;
                }
                if self.expansion.moves_tried < self.moves.len() {
                    budget.memory.take(self.suspended_bytes())?;
                    self.suspended.push((self.expansion, mem::take(&mut self.moves)));
                }
                if self.enter(id, estimate, heuristic, budget)? {
                    return Ok(Some(id));
                }
            }
            let Some(waiting) = self.suspended.pop() else { return Ok(None) };
            (self.expansion, self.moves) = waiting;
            budget.memory.give_back(self.suspended_bytes());
        }
    }

    /// With weights, a sibling is often better still. And on a very long path, the expansions would
    /// take far more memory than the positions.
    #[inline]
    fn may_suspend(&self, budget: &PuzzleBudget) -> bool {
        self.weights == Weighting::EQUAL && self.may_dive() && !budget.memory.is_tight()
    }

    /// What it takes to set the expansion aside. Both lists may have as much room again to spare.
    #[inline]
    fn suspended_bytes(&self) -> usize {
        let owned = HeapSampler::default().value(&self.moves[0]);
        2 * size_of::<(Expansion, Moves<G::Move>)>()
            + self.moves.len() * (2 * size_of::<G::Move>() + owned)
    }
}
