//! A*, a step at a time.

use std::collections::VecDeque;

use super::Heuristic;
use super::common::{Objective, PuzzleBudget, Route, Status, Unsolved};
use super::store::{HasParent, Priority, Queue, START, StoredNode, Visited};
use crate::{Game, Moves};

/// Positions that tie are expanded together, so that their children's waits for memory overlap.
/// A small search has no such waits, and takes one at a time.
const MOST_PARENTS: u32 = 12;
const POSITIONS_PER_PARENT: u32 = 16_384;
/// With this many children, no further parent is taken. Large positions get a smaller batch.
const BATCH: usize = 24;

/// The factors of the cost so far and of the estimate, in whole numbers so that ties are exact.
#[derive(Clone, Copy)]
pub(super) struct Weighting {
    pub cost: u64,
    pub estimate: u64,
}

impl Weighting {
    pub const EQUAL: Self = Self { cost: 1, estimate: 1 };

    #[inline]
    pub fn priority(self, cost: u64, estimate: u32) -> Priority {
        let rest = self.estimate.saturating_mul(u64::from(estimate));
        Priority { total: self.cost.saturating_mul(cost).saturating_add(rest), estimate }
    }
}

#[derive(Clone, Copy)]
struct Label {
    cost: u64,
    depth: u32,
    parent: u32,
}

impl Label {
    /// Under a depth limit a costlier path may be the only one that is short enough, so a position
    /// keeps every label that no other beats in both.
    #[inline]
    fn dominates(&self, other: &Self, budget: &PuzzleBudget) -> bool {
        self.cost <= other.cost && (budget.max_depth.is_none() || self.depth <= other.depth)
    }
}

impl HasParent for Label {
    fn parent(&self) -> u32 {
        self.parent
    }
}

struct BestFirstChild<G: Game> {
    state: G,
    hash: u32,
    label: Label,
    mv: G::Move,
}

pub(super) struct BestFirst<G: Game> {
    weights: Weighting,
    visited: Visited<G, Label>,
    /// Positions to expand, each with the move that led to it.
    open: Queue<(u32, Option<G::Move>)>,
    moves: Moves<G::Move>,
    batch: VecDeque<BestFirstChild<G>>,
    batch_size: usize,
    was_cut_short: bool,
}

impl<G: Game> BestFirst<G> {
    pub fn new() -> Self {
        Self {
            weights: Weighting::EQUAL,
            visited: Visited::new(),
            open: Queue::new(),
            moves: Moves::new(),
            batch: VecDeque::new(),
            batch_size: BATCH,
            was_cut_short: false,
        }
    }
}

impl<G: Game + Eq> BestFirst<G> {
    pub fn restart(
        &mut self,
        start: &G,
        estimate: u32,
        weights: Weighting,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        (self.weights, self.was_cut_short) = (weights, false);
        self.visited.restart(
            start,
            Label { cost: 0, depth: 0, parent: START },
            &mut budget.memory,
        )?;
        self.batch.clear();
        self.batch_size = budget.memory.batch(start, BATCH);
        self.open.clear(budget)?;
        self.open.push(weights.priority(0, estimate), (START, None), &mut budget.memory)
    }

    /// Takes the most promising positions, and either expands them or returns the way to one.
    #[inline]
    pub fn step<O: Objective>(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<Route<G::Move>>, Unsolved> {
        let priority = self.open.lowest().ok_or(Unsolved::exhausted(self.was_cut_short))?;
        let most = (1 + self.visited.len() / POSITIONS_PER_PARENT).min(MOST_PARENTS);
        for _ in 0..most {
            budget.poll()?;
            let Some((id, previous)) = self.open.pop_at(priority, &mut budget.memory) else {
                break;
            };
            let node = &self.visited[id];
            let was_improved =
                priority != self.weights.priority(node.label.cost, priority.estimate);
            match Status::of(&node.state)? {
                _ if was_improved => {}
                Status::Solved => return self.visited.retrace(id, budget).map(Some),
                Status::DeadEnd => {}
                Status::Open if budget.is_too_deep(node.label.depth) => self.was_cut_short = true,
                Status::Open => {
                    self.expand::<O>(id, previous, priority.estimate, heuristic, budget)?
                }
            }
            if self.batch.len() >= self.batch_size {
                break;
            }
        }
        self.store(priority.estimate, heuristic, budget).map(|()| None)
    }

    /// Adds the children of `parent` to the batch.
    #[inline]
    fn expand<O: Objective>(
        &mut self,
        parent: u32,
        previous: Option<G::Move>,
        estimate: u32,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        let StoredNode { state: ref from, label } = self.visited[parent];
        self.moves.clear();
        if !previous.is_some_and(|last| heuristic.onward_moves(from, &last, &mut self.moves)) {
            from.moves(&mut self.moves);
        }
        let mut first = 0;
        while first < self.moves.len() {
            // The batch is outside the memory cap, so a position with many moves must not swell it.
            if first > 0 {
                self.store(estimate, heuristic, budget)?;
            }
            let from = &self.visited[parent].state;
            for mv in self.moves[first..].iter().take(self.batch_size) {
                let state = budget.generate(from, mv)?;
                let cost = label.cost + O::price(from, mv);
                let label = Label { cost, depth: label.depth + 1, parent };
                let hash = self.visited.prefetch(&state);
                self.batch.push_back(BestFirstChild { state, hash, label, mv: mv.clone() });
            }
            first += self.batch_size;
        }
        Ok(())
    }

    /// Empties the batch, whose parents share an `estimate`, and queues what is new or improved.
    #[inline]
    fn store(
        &mut self,
        estimate: u32,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        while let Some(BestFirstChild { state, hash, label, mv }) = self.batch.pop_front() {
            budget.poll()?;
            let is_comparable =
                |old: &Label| old.dominates(&label, budget) || label.dominates(old, budget);
            let id = match self.visited.find_hashed(hash, &state, is_comparable) {
                Ok(id) if self.visited[id].label.dominates(&label, budget) => continue,
                // Even if it was expanded: an inconsistent heuristic finds cheap paths late.
                Ok(id) => {
                    self.visited[id].label = label;
                    id
                }
                Err(vacancy) => self.visited.insert(vacancy, state, label, &mut budget.memory)?,
            };
            let estimate = heuristic.after(&self.visited[label.parent].state, &mv, estimate);
            let priority = self.weights.priority(label.cost, estimate);
            self.open.push(priority, (id, Some(mv)), &mut budget.memory)?;
        }
        Ok(())
    }
}
