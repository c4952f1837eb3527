//! Iterative deepening: the choice of bounds, and an iteration on one thread.

use super::bounded_dfs::{BoundedDfs, DfsEvent, HIGHEST_BOUND};
use super::iteration::{Iteration, IterationEnd, PastIteration};
use super::reachability::Reachability;
use crate::Game;
use crate::puzzle::Heuristic;
use crate::puzzle::common::{Objective, PuzzleBudget, Route, Unsolved};
use crate::puzzle::heuristic::is_incremental;

/// The reachability search gets one part in this many of the memory cap.
const REACHABILITY_MEMORY_SHARE: usize = 32;
const MOST_PAST_ITERATIONS: usize = 32;

pub(super) struct Deepening<G: Game> {
    pub dfs: BoundedDfs<G>,
    pub reachability: Reachability<G>,
    pub iteration: Iteration,
    /// How far the bound is above the lowest cost that a solution may have.
    leap: u64,
    /// The depth-first nodes of the iterations before this one.
    began_at: u64,
}

impl<G: Game> Deepening<G> {
    pub fn new() -> Self {
        Self {
            dfs: BoundedDfs::new(),
            reachability: Reachability::new(),
            iteration: Iteration::default(),
            leap: 0,
            began_at: 0,
        }
    }
}

impl<G: Game + Eq> Deepening<G> {
    /// Prepares the first iteration. The memory is shared among this many `searches`.
    pub fn restart<H: Heuristic<G>>(
        &mut self,
        start: &G,
        heuristic: &mut H,
        searches: usize,
        budget: &PuzzleBudget,
    ) -> Result<(), Unsolved> {
        let reachability_bytes = budget.memory.left() / REACHABILITY_MEMORY_SHARE;
        let bytes = (budget.memory.left() - reachability_bytes) / searches;
        let estimate = heuristic.estimate(start);
        let is_incremental = is_incremental(heuristic, start, &start.legal_moves(), estimate);
        self.iteration = Iteration {
            estimate,
            is_incremental,
            has_quick_nodes: is_incremental && !std::mem::needs_drop::<H>(),
            bytes,
            lowest: estimate.into(),
            ..Iteration::default()
        };
        self.leap = 0;
        self.plan_iteration(0);
        self.reachability.restart(reachability_bytes);
        self.dfs.restart(start, &self.iteration)
    }

    /// Calls `iterate` with rising bounds.
    ///
    /// The textbook raises the bound as little as it can. Where that adds few positions each time
    /// (a long corridor, or costs that all differ) it takes quadratic time, so then the bound
    /// leaps, and falls back if the iteration grows too much.
    pub fn resume(
        &mut self,
        budget: &mut PuzzleBudget,
        mut iterate: impl FnMut(&mut Self, &mut PuzzleBudget) -> Result<IterationEnd<G::Move>, Unsolved>,
    ) -> Result<Route<G::Move>, Unsolved> {
        if budget.is_too_deep(0) {
            return Err(Unsolved::GaveUp);
        }
        loop {
            match iterate(self, budget)? {
                IterationEnd::Solved(route) => return Ok(route),
                IterationEnd::TooLarge => self.leap /= 4,
                IterationEnd::AtLeast(cost) if cost > HIGHEST_BOUND => {
                    return Err(Unsolved::GaveUp);
                }
                IterationEnd::AtLeast(cost) => {
                    self.learn(cost, self.dfs_nodes(budget) - self.began_at)
                }
            }
            self.plan_iteration(self.dfs_nodes(budget));
        }
    }

    /// Takes note that an iteration of `size` nodes has ruled out all that is below `cost`.
    fn learn(&mut self, cost: u64, size: u64) {
        let (bound, last_size) = (self.iteration.bound, self.iteration.last_size());
        if cost <= bound {
            // That is the optimum, and one more iteration ends on its path.
            self.leap = 0;
        } else if size > 64 && size < last_size + last_size / 4 {
            self.leap = self.leap.max(cost - bound).saturating_mul(2);
        }
        self.iteration.lowest = cost;
        if self.iteration.past.len() == MOST_PAST_ITERATIONS {
            self.iteration.past.remove(0);
        }
        self.iteration.past.push(PastIteration { bound, size });
    }

    fn plan_iteration(&mut self, dfs_nodes: u64) {
        let iteration = &mut self.iteration;
        self.began_at = dfs_nodes;
        iteration.bound = iteration.lowest.saturating_add(self.leap).min(HIGHEST_BOUND);
        iteration.allowed =
            if self.leap == 0 { u64::MAX } else { dfs_nodes + 8 * iteration.last_size() };
        (iteration.is_begun, iteration.cheapest, iteration.was_cut_short) =
            (false, u64::MAX, false);
    }

    /// Goes on with the iteration, on this thread.
    pub fn iterate<O: Objective>(
        &mut self,
        start: &G,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<IterationEnd<G::Move>, Unsolved> {
        if !self.iteration.is_begun {
            self.iteration.is_begun = true;
            self.dfs.begin(&self.iteration, budget.max_depth.unwrap_or(u32::MAX));
            self.dfs.open(self.iteration.estimate);
        }
        loop {
            if let Some(route) = self.reachability.catch_up::<O>(start, heuristic, budget)? {
                return Ok(IterationEnd::Solved(route));
            }
            let event = self.dfs.advance::<O>(heuristic, budget)?;
            let dfs_nodes = self.dfs_nodes(budget);
            self.reachability.allot(dfs_nodes);
            let iteration = &mut self.iteration;
            match event {
                DfsEvent::Solved(cost) if cost <= iteration.lowest => {
                    return Ok(IterationEnd::Solved(self.dfs.route()));
                }
                DfsEvent::Solved(cost) => {
                    iteration.cheapest = iteration.cheapest.min(cost);
                    self.dfs.bound = self.dfs.bound.min(cost - 1);
                }
                DfsEvent::Horizon(_) => iteration.was_cut_short = true,
                DfsEvent::Paused => {}
                DfsEvent::Finished => return iteration.end(self.dfs.next_bound),
            }
            if dfs_nodes > iteration.allowed {
                return Ok(IterationEnd::TooLarge);
            }
        }
    }

    /// The nodes of all iterations so far, without those of the reachability search.
    pub fn dfs_nodes(&self, budget: &PuzzleBudget) -> u64 {
        budget.nodes() - self.reachability.nodes()
    }

    pub fn outlook(&self) -> (Route<G::Move>, u64) {
        (self.dfs.closest(), self.iteration.lowest)
    }
}
