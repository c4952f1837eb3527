//! A*, one position at a time.

use super::Heuristic;
use super::queue::{Priority, Queue};
use super::run::{Halt, Objective, Route, Run, Status};
use super::visited::{Link, START, Visited};
use crate::{Game, Moves};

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

pub(super) struct BestFirst<G: Game> {
    objective: Objective,
    weights: Weights,
    visited: Visited<G, Label>,
    /// Positions to expand, each with the move that led to it.
    open: Queue<(u32, Option<G::Move>)>,
    moves: Moves<G::Move>,
    was_cut_short: bool,
}

impl<G: Game> BestFirst<G> {
    pub fn new(objective: Objective) -> Self {
        Self {
            objective,
            weights: Weights::EQUAL,
            visited: Visited::new(),
            open: Queue::new(),
            moves: Moves::new(),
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
        self.open.clear();
        self.open.push(weights.priority(0, estimate), (START, None), &mut run.meter)
    }

    /// Takes the most promising position, and either expands it or returns the way to it.
    #[inline]
    pub fn step(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<Option<Route<G::Move>>, Halt> {
        run.poll()?;
        let next = self.open.pop(&mut run.meter);
        let (priority, (id, previous)) = next.ok_or(Halt::exhausted(self.was_cut_short))?;
        let node = &self.visited[id];
        let was_improved = priority != self.weights.priority(node.note.cost, priority.estimate);
        match Status::of(&node.state)? {
            _ if was_improved => {}
            Status::Solved => return self.visited.retrace(id, run).map(Some),
            Status::DeadEnd => {}
            Status::Open if run.is_too_deep(node.note.depth) => self.was_cut_short = true,
            Status::Open => self.expand(id, previous, priority.estimate, heuristic, run)?,
        }
        Ok(None)
    }

    #[inline]
    fn expand(
        &mut self,
        parent: u32,
        previous: Option<G::Move>,
        estimate: u32,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let Label { cost, depth, .. } = self.visited[parent].note;
        self.moves.clear();
        self.visited[parent].state.moves(&mut self.moves);
        for mv in &self.moves {
            if previous.as_ref().and_then(|last| heuristic.reverses(last, mv)) == Some(true) {
                continue;
            }
            let state = &self.visited[parent].state;
            let child = run.generate(state, mv)?;
            let cost = cost + self.objective.price(state, mv);
            let label = Label { cost, depth: depth + 1, parent };
            let is_comparable =
                |old: &Label| old.dominates(&label, run) || label.dominates(old, run);
            let id = match self.visited.find_where(&child, is_comparable) {
                Ok(id) if self.visited[id].note.dominates(&label, run) => continue,
                // Even if it was expanded: an inconsistent heuristic finds cheap ways late.
                Ok(id) => {
                    self.visited[id].note = label;
                    id
                }
                Err(vacancy) => self.visited.insert(vacancy, child, label, &mut run.meter)?,
            };
            let estimate = heuristic.after(&self.visited[parent].state, mv, estimate);
            let priority = self.weights.priority(cost, estimate);
            self.open.push(priority, (id, Some(mv.clone())), &mut run.meter)?;
        }
        Ok(())
    }
}
