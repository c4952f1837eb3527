//! Iterative deepening: the choice of bounds, and an iteration on one thread.

use super::bounded_dfs::{BoundedDfs, DfsEvent, HIGHEST_BOUND};
use super::reachability::Reachability;
use crate::Game;
use crate::puzzle::Heuristic;
use crate::puzzle::common::{Objective, PuzzleBudget, Route, Unsolved};

/// The reachability search gets one part in this many of the memory cap.
const REACHABILITY_MEMORY_SHARE: usize = 32;

pub(super) struct Deepening<G: Game> {
    pub dfs: BoundedDfs<G>,
    pub reachability: Reachability<G>,
}

/// One depth-first search of the tree, under a bound.
pub(super) struct IdaIteration<'a, G> {
    pub start: &'a G,
    /// The start's estimate.
    pub estimate: u32,
    pub bound: u64,
    /// No solution costs less.
    pub lowest: u64,
    /// The nodes that the last iteration took.
    pub last_size: u64,
    /// When the depth-first nodes of all iterations pass this, the iteration is given up.
    pub allowed: u64,
    /// The memory cap of each depth-first search.
    pub bytes: usize,
}

/// How an iteration ended.
pub(super) enum IterationEnd<M> {
    Solved(Route<M>),
    /// No solution costs less than this.
    AtLeast(u64),
    /// The bound was raised too far, and the iteration was given up.
    TooLarge,
}

impl<M> IterationEnd<M> {
    /// The end of a finished iteration, from the lowest total that it has not ruled out.
    pub fn finished(total: u64, was_cut_short: bool) -> Result<Self, Unsolved> {
        if total == u64::MAX {
            Err(Unsolved::exhausted(was_cut_short))
        } else {
            Ok(Self::AtLeast(total))
        }
    }
}

impl<G: Game> Deepening<G> {
    pub fn new() -> Self {
        Self { dfs: BoundedDfs::new(), reachability: Reachability::new() }
    }
}

impl<G: Game + Eq> Deepening<G> {
    /// Calls `iterate` with rising bounds. The memory is shared among this many `searches`.
    ///
    /// The textbook raises the bound as little as it can. Where that adds few positions each time
    /// (a long corridor, or costs that all differ) it takes quadratic time, so then the bound
    /// leaps, and falls back if the iteration grows too much.
    pub fn search(
        &mut self,
        start: &G,
        estimate: u32,
        searches: usize,
        budget: &mut PuzzleBudget,
        mut iterate: impl FnMut(
            &mut Self,
            &IdaIteration<G>,
            &mut PuzzleBudget,
        ) -> Result<IterationEnd<G::Move>, Unsolved>,
    ) -> Result<Route<G::Move>, Unsolved> {
        if budget.is_too_deep(0) {
            return Err(Unsolved::Limit);
        }
        let reachability_bytes = budget.memory.left() / REACHABILITY_MEMORY_SHARE;
        let bytes = (budget.memory.left() - reachability_bytes) / searches;
        self.reachability.restart(reachability_bytes);
        self.dfs.restart(start, bytes)?;

        let (mut lowest, mut leap, mut last_size) = (u64::from(estimate), 0u64, 0u64);
        loop {
            let before = self.dfs_nodes(budget);
            let allowed = if leap == 0 { u64::MAX } else { before + 8 * last_size };
            let bound = lowest.saturating_add(leap).min(HIGHEST_BOUND);
            let iteration =
                IdaIteration { start, estimate, bound, lowest, last_size, allowed, bytes };
            match iterate(self, &iteration, budget)? {
                IterationEnd::Solved(route) => return Ok(route),
                IterationEnd::TooLarge => leap /= 4,
                IterationEnd::AtLeast(cost) if cost > HIGHEST_BOUND => return Err(Unsolved::Limit),
                IterationEnd::AtLeast(cost) => {
                    let size = self.dfs_nodes(budget) - before;
                    if cost <= bound {
                        // That is the optimum, and one more iteration ends on its path.
                        leap = 0;
                    } else if size > 64 && size < last_size + last_size / 4 {
                        leap = leap.max(cost - bound).saturating_mul(2);
                    }
                    (lowest, last_size) = (cost, size);
                }
            }
        }
    }

    pub fn iterate<O: Objective>(
        &mut self,
        iteration: &IdaIteration<G>,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<IterationEnd<G::Move>, Unsolved> {
        self.dfs.begin(iteration.bound, budget.max_depth.unwrap_or(u32::MAX));
        self.dfs.open::<O>(iteration.estimate, heuristic, budget)?;
        let (mut cheapest, mut was_cut_short) = (u64::MAX, false);
        loop {
            let event = self.dfs.advance::<O>(heuristic, budget)?;
            match event {
                DfsEvent::Solved(cost) if cost <= iteration.lowest => {
                    return self.dfs.route(budget).map(IterationEnd::Solved);
                }
                DfsEvent::Solved(cost) => {
                    cheapest = cheapest.min(cost);
                    self.dfs.bound = self.dfs.bound.min(cheapest - 1);
                }
                DfsEvent::Horizon(_) => was_cut_short = true,
                DfsEvent::Paused | DfsEvent::Finished => {}
            }
            let dfs_nodes = self.dfs_nodes(budget);
            if let Some(route) =
                self.reachability.catch_up::<O>(dfs_nodes, iteration.start, heuristic, budget)?
            {
                return Ok(IterationEnd::Solved(route));
            }
            if let DfsEvent::Finished = event {
                return IterationEnd::finished(cheapest.min(self.dfs.next_bound), was_cut_short);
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
}
