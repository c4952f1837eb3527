use std::mem;

use crate::Game;
use crate::puzzle::Heuristic;
use crate::puzzle::best_first::{BestFirst, Weighting};
use crate::puzzle::common::{MemoryBudget, Objective, PuzzleBudget, Route, Unsolved};

/// It does not start until the depth-first searches have taken this many nodes.
const HEAD_START: u64 = 4096;
/// In a long search it gets one node for this many of theirs.
const NODE_SHARE: u64 = 1024;

/// A small A* search that runs beside iterative deepening, to prove puzzles unsolvable.
///
/// A depth-first search goes round cycles for ever, so only one that remembers positions can tell
/// that it has seen them all. If this one finds a solution first, that is optimal too.
pub(super) struct Reachability<G: Game> {
    search: BestFirst<G>,
    stage: Stage,
    memory: MemoryBudget,
    nodes: u64,
    /// The nodes that it may have taken by now.
    allotted: u64,
}

#[derive(PartialEq, Eq)]
enum Stage {
    Waiting,
    Running,
    Full,
}

impl<G: Game> Reachability<G> {
    pub fn new() -> Self {
        Self {
            search: BestFirst::new(),
            stage: Stage::Waiting,
            memory: MemoryBudget::new(0),
            nodes: 0,
            allotted: 0,
        }
    }

    pub fn restart(&mut self, bytes: usize) {
        (self.stage, self.memory) = (Stage::Waiting, MemoryBudget::new(bytes));
        (self.nodes, self.allotted) = (0, 0);
    }

    /// Gives it its share of the `dfs_nodes`: enough to exhaust a small puzzle soon, and then so few
    /// that a large search hardly notices.
    pub fn allot(&mut self, dfs_nodes: u64) {
        if dfs_nodes >= HEAD_START {
            self.allotted = (2 * dfs_nodes.isqrt()).max(dfs_nodes / NODE_SHARE);
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl<G: Game + Eq> Reachability<G> {
    /// Takes the nodes that it has been allotted.
    #[inline(never)]
    pub fn catch_up<O: Objective>(
        &mut self,
        start: &G,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<Route<G::Move>>, Unsolved> {
        if self.stage == Stage::Full || self.allotted == 0 {
            return Ok(None);
        }
        let (before, due) = (budget.nodes(), self.allotted.saturating_sub(self.nodes));
        mem::swap(&mut budget.memory, &mut self.memory);
        let mut found = Ok(None);
        if mem::replace(&mut self.stage, Stage::Running) == Stage::Waiting {
            let aim = (Weighting::EQUAL, u64::MAX);
            found = self.search.restart(start, heuristic, aim, budget).map(|()| None);
        }
        while matches!(found, Ok(None))
            && (budget.nodes() - before < due || self.search.is_midway())
        {
            found = self.search.step::<O>(heuristic, budget);
        }
        mem::swap(&mut budget.memory, &mut self.memory);
        self.nodes += budget.nodes() - before;
        if matches!(found, Err(Unsolved::Memory)) {
            self.stage = Stage::Full;
            return Ok(None);
        }
        found
    }
}
