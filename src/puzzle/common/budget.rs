use super::{MemoryBudget, Unsolved};
use crate::{Budget, Game, Limits};

/// The limits of one call: its [`Budget`], its depth and its memory.
pub(crate) struct PuzzleBudget {
    budget: Budget,
    pub max_depth: Option<u32>,
    pub memory: MemoryBudget,
}

impl PuzzleBudget {
    pub fn new(limits: &Limits, cap: usize) -> Self {
        let memory = MemoryBudget::new(cap);
        Self { budget: limits.start(), max_depth: limits.max_depth(), memory }
    }

    /// The limits of one of `threads`, whose nodes are to be [counted](Self::count) afterwards.
    pub fn fork(&self, threads: usize) -> Self {
        Self::new(&self.budget.remaining().with_nodes(self.nodes_left() / threads as u64), 0)
    }

    /// Counts one generated position.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Unsolved> {
        self.budget.try_spend().then_some(()).ok_or(Unsolved::Limit)
    }

    /// Counts generated positions, without a look at the clock.
    #[inline]
    pub fn count(&mut self, nodes: u64) -> Result<(), Unsolved> {
        self.budget.try_charge(nodes).then_some(()).ok_or(Unsolved::Limit)
    }

    /// Counts a position, and makes it.
    #[inline]
    pub fn generate<G: Game>(&mut self, parent: &G, mv: &G::Move) -> Result<G, Unsolved> {
        self.spend()?;
        let mut child = parent.clone();
        child.play(mv);
        Ok(child)
    }

    /// Watches the clock and the stops during work that makes no position.
    #[inline]
    pub fn poll(&mut self) -> Result<(), Unsolved> {
        self.poll_for(1)
    }

    /// The same as that many polls.
    #[inline]
    pub fn poll_for(&mut self, steps: u64) -> Result<(), Unsolved> {
        self.budget.poll(steps).then_some(()).ok_or(Unsolved::Limit)
    }

    /// Whether a [`poll`](Self::poll) can fail.
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.budget.is_watched()
    }

    #[inline]
    pub fn nodes(&self) -> u64 {
        self.budget.nodes()
    }

    pub fn nodes_left(&self) -> u64 {
        self.budget.nodes_left()
    }

    /// Whether the depth limit forbids a move after `depth` others.
    #[inline]
    pub fn is_too_deep(&self, depth: u32) -> bool {
        self.max_depth.is_some_and(|max_depth| depth >= max_depth)
    }
}
