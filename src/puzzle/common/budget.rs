use super::{MemoryBudget, Unsolved};
use crate::{Budget, Game, Limits};

/// A loop over a batch is so quick that a poll for each call of the game would mostly read the clock.
const CALLS_PER_POLL: u32 = 2;

/// The limits of one call: its [`Budget`], its depth and its memory.
pub(crate) struct PuzzleBudget {
    budget: Budget,
    /// The nodes of the calls that this one continues.
    earlier_nodes: u64,
    pub max_depth: Option<u32>,
    pub memory: MemoryBudget,
}

impl PuzzleBudget {
    pub fn new(limits: &Limits, cap: usize) -> Self {
        let memory = MemoryBudget::new(cap);
        Self { budget: limits.start(), earlier_nodes: 0, max_depth: limits.max_depth(), memory }
    }

    /// Continues from calls that have spent `nodes`, and left `memory`.
    pub fn carry_over(&mut self, nodes: u64, memory: MemoryBudget) {
        (self.earlier_nodes, self.memory) = (nodes, memory);
    }

    pub fn remaining(&self) -> Limits {
        self.budget.remaining()
    }

    /// The limits of one of `threads`, whose nodes are to be [counted](Self::count) afterwards.
    pub fn fork(&self, threads: usize) -> Self {
        Self::new(&self.remaining().with_nodes(self.nodes_left() / threads as u64), 0)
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
        self.budget.poll(1).then_some(()).ok_or(Unsolved::Limit)
    }

    /// How many of these `calls` to the game or the heuristic may be made before the next poll.
    #[inline]
    pub fn allow(&mut self, calls: u32) -> Result<u32, Unsolved> {
        if !self.budget.is_watched() {
            return Ok(calls);
        }
        match self.budget.poll_some(calls.div_ceil(CALLS_PER_POLL).into()) {
            0 => Err(Unsolved::Limit),
            polls => Ok(calls.min(polls as u32 * CALLS_PER_POLL)),
        }
    }

    /// The same for `nodes`, which are to be [counted](Self::count) as they are made.
    #[inline]
    pub fn allow_nodes(&mut self, nodes: u32) -> Result<u32, Unsolved> {
        match self.nodes_left().min(nodes.into()) {
            0 => Err(Unsolved::Limit),
            nodes => self.allow(nodes as u32),
        }
    }

    /// Looks at every limit now.
    pub fn is_live(&mut self) -> bool {
        self.budget.is_live()
    }

    /// The nodes of this call, and of those that it continues.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.earlier_nodes + self.budget.nodes()
    }

    #[inline]
    pub fn nodes_left(&self) -> u64 {
        self.budget.nodes_left()
    }

    /// Whether the depth limit forbids a move after `depth` others.
    #[inline]
    pub fn is_too_deep(&self, depth: u32) -> bool {
        self.max_depth.is_some_and(|max_depth| depth >= max_depth)
    }
}
