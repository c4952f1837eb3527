use crate::puzzle::common::{Route, Unsolved};

/// One depth-first search of the tree, under a bound.
#[derive(Default)]
pub(super) struct Iteration {
    /// The start's estimate.
    pub estimate: u32,
    /// Whether the heuristic can estimate a move without playing it.
    pub is_incremental: bool,
    /// Whether it also owns no tables, which it would have to wait for.
    pub has_quick_nodes: bool,
    /// The memory cap of each depth-first search.
    pub bytes: usize,
    pub bound: u64,
    /// No solution costs less.
    pub lowest: u64,
    /// When the depth-first nodes of all iterations pass this, the iteration is given up.
    pub allowed: u64,
    /// The last few that were finished, oldest first.
    pub past: Vec<PastIteration>,
    pub is_begun: bool,
    /// The cost of the best solution that is not known to be optimal, or `u64::MAX`.
    pub cheapest: u64,
    pub was_cut_short: bool,
}

#[derive(Clone, Copy)]
pub(super) struct PastIteration {
    pub bound: u64,
    /// The nodes that it took.
    pub size: u64,
}

/// How an iteration ended.
pub(super) enum IterationEnd<M> {
    Solved(Route<M>),
    /// No solution costs less than this.
    AtLeast(u64),
    /// The bound was raised too far, and the iteration was given up.
    TooLarge,
}

impl Iteration {
    pub fn last_size(&self) -> u64 {
        self.past.last().map_or(0, |past| past.size)
    }

    /// Its end, once it is finished, from the lowest total that was over the bound.
    pub fn end<M>(&self, next_bound: u64) -> Result<IterationEnd<M>, Unsolved> {
        match self.cheapest.min(next_bound) {
            u64::MAX => Err(Unsolved::exhausted(self.was_cut_short)),
            total => Ok(IterationEnd::AtLeast(total)),
        }
    }
}
