//! A*, a step at a time.

use std::collections::VecDeque;

use super::Heuristic;
use super::queue::{Priority, Queue};
use super::run::{Halt, Objective, Route, Run, Status};
use super::visited::{Link, Node, START, Visited};
use crate::{Game, Moves};

/// Positions that tie are expanded together, so that their children's waits for memory overlap.
/// A small search has no such waits, and takes one at a time.
const MOST_PARENTS: u32 = 12;
const POSITIONS_PER_PARENT: u32 = 16_384;
/// With this many children, no further parent is taken. Large positions get a smaller batch.
const BATCH: usize = 24;

/// The factors of the cost so far and of the estimate, in whole numbers so that ties are exact.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub cost: u64,
    pub estimate: u64,
}

impl Weights {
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
    /// Under a depth limit a dearer way may be the only one that is short enough, so a position
    /// keeps every label that no other beats in both.
    #[inline]
    fn dominates(&self, other: &Self, run: &Run) -> bool {
        self.cost <= other.cost && (run.max_depth.is_none() || self.depth <= other.depth)
    }
}

impl Link for Label {
    fn parent(&self) -> u32 {
        self.parent
    }
}

struct Child<G: Game> {
    state: G,
    hash: u32,
    label: Label,
    mv: G::Move,
}

pub(super) struct BestFirst<G: Game> {
    weights: Weights,
    visited: Visited<G, Label>,
    /// Positions to expand, each with the move that led to it.
    open: Queue<(u32, Option<G::Move>)>,
    moves: Moves<G::Move>,
    batch: VecDeque<Child<G>>,
    batch_size: usize,
    was_cut_short: bool,
}

impl<G: Game> BestFirst<G> {
    pub fn new() -> Self {
        Self {
            weights: Weights::EQUAL,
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
        weights: Weights,
        run: &mut Run,
    ) -> Result<(), Halt> {
        (self.weights, self.was_cut_short) = (weights, false);
        self.visited.restart(start, Label { cost: 0, depth: 0, parent: START }, &mut run.meter)?;
        self.batch.clear();
        self.batch_size = run.meter.batch(start, BATCH);
        self.open.clear(run)?;
        self.open.push(weights.priority(0, estimate), (START, None), &mut run.meter)
    }

    /// Takes the most promising positions, and either expands them or returns the way to one.
    #[inline]
    pub fn step<O: Objective>(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<Option<Route<G::Move>>, Halt> {
        let priority = self.open.lowest().ok_or(Halt::exhausted(self.was_cut_short))?;
        let most = (1 + self.visited.len() / POSITIONS_PER_PARENT).min(MOST_PARENTS);
        for _ in 0..most {
            run.poll()?;
            let Some((id, previous)) = self.open.pop_at(priority, &mut run.meter) else { break };
            let node = &self.visited[id];
            let was_improved = priority != self.weights.priority(node.note.cost, priority.estimate);
            match Status::of(&node.state)? {
                _ if was_improved => {}
                Status::Solved => return self.visited.retrace(id, run).map(Some),
                Status::DeadEnd => {}
                Status::Open if run.is_too_deep(node.note.depth) => self.was_cut_short = true,
                Status::Open => {
                    self.expand::<O>(id, previous, priority.estimate, heuristic, run)?
                }
            }
            if self.batch.len() >= self.batch_size {
                break;
            }
        }
        self.store(priority.estimate, heuristic, run).map(|()| None)
    }

    /// Adds the children of `parent` to the batch.
    #[inline]
    fn expand<O: Objective>(
        &mut self,
        parent: u32,
        previous: Option<G::Move>,
        estimate: u32,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let Node { state: ref from, note } = self.visited[parent];
        self.moves.clear();
        if !previous.is_some_and(|last| heuristic.onward_moves(from, &last, &mut self.moves)) {
            from.moves(&mut self.moves);
        }
        let mut first = 0;
        while first < self.moves.len() {
            // The batch is outside the memory cap, so a position with many moves must not swell it.
            if first > 0 {
                self.store(estimate, heuristic, run)?;
            }
            let from = &self.visited[parent].state;
            for mv in self.moves[first..].iter().take(self.batch_size) {
                let state = run.generate(from, mv)?;
                let cost = note.cost + O::price(from, mv);
                let label = Label { cost, depth: note.depth + 1, parent };
                let hash = self.visited.announce(&state);
                self.batch.push_back(Child { state, hash, label, mv: mv.clone() });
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
        run: &mut Run,
    ) -> Result<(), Halt> {
        while let Some(Child { state, hash, label, mv }) = self.batch.pop_front() {
            run.poll()?;
            let is_comparable =
                |old: &Label| old.dominates(&label, run) || label.dominates(old, run);
            let id = match self.visited.find_hashed(hash, &state, is_comparable) {
                Ok(id) if self.visited[id].note.dominates(&label, run) => continue,
                // Even if it was expanded: an inconsistent heuristic finds cheap ways late.
                Ok(id) => {
                    self.visited[id].note = label;
                    id
                }
                Err(vacancy) => self.visited.insert(vacancy, state, label, &mut run.meter)?,
            };
            let estimate = heuristic.after(&self.visited[label.parent].state, &mv, estimate);
            let priority = self.weights.priority(label.cost, estimate);
            self.open.push(priority, (id, Some(mv)), &mut run.meter)?;
        }
        Ok(())
    }
}
