//! A*, a step at a time.
//!
//! Most of the positions that the textbook stores are never expanded. So where it can, this search
//! queues the move instead, and makes and stores the position only when its turn comes. That needs
//! the estimate first, which an incremental heuristic gives at once, and any other from a passing copy.
//! Where duplicates are common those estimates would be wasted, and it keeps to the textbook's order:
//! play, look up, estimate, queue.
//!
//! A large search looks positions up in batches. A small one [dives](dive) instead.

mod dive;

use std::collections::VecDeque;

use super::Heuristic;
use super::common::{Objective, PuzzleBudget, Route, Status, Unsolved};
use super::heuristic::is_incremental;
use super::store::{Priority, Queue, START, StoredNode, Visited, hash};
use crate::runtime::heap::HeapSampler;
use crate::{Game, Moves};

/// Entries that tie are taken together, so that their waits for memory overlap. A small search has
/// no such waits, and takes one at a time.
const POSITIONS_PER_ENTRY: u32 = 4096;
/// The positions that wait to be looked up. Large positions get a smaller batch.
const BATCH: usize = 32;
/// Duplicates are common if more than one look-up in this many finds one.
const LOOK_UPS_PER_DUPLICATE: u64 = 5;
/// Among more moves than this, the one that leads back costs less than looking for it.
const FEW_MOVES: usize = 4;

/// The factors of the cost so far and of the estimate, in whole numbers so that ties are exact.
#[derive(Clone, Copy, PartialEq, Eq)]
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

struct Label<M> {
    cost: u64,
    depth: u32,
    parent: u32,
    /// `None` at the start.
    mv: Option<M>,
}

impl<M> Label<M> {
    /// Under a depth limit a costlier path may be the only one that is short enough, so a position
    /// keeps every label that no other beats in both.
    #[inline]
    fn dominates(&self, other: &Self, budget: &PuzzleBudget) -> bool {
        self.cost <= other.cost && (budget.max_depth.is_none() || self.depth <= other.depth)
    }
}

/// A position to expand, or a position with a move to play in it.
type Entry<G> = (u32, Option<<G as Game>::Move>);

struct BestFirstChild<G: Game> {
    state: G,
    hash: Option<u32>,
    label: Label<G::Move>,
    estimate: Option<u32>,
}

/// Positions that wait to be looked up.
struct ChildBatch<G: Game>(VecDeque<BestFirstChild<G>>);

impl<G: Game + Eq> ChildBatch<G> {
    /// The first, with its hash. A position that has just been written is slow to read, so all are
    /// hashed together, and as late as can be.
    #[inline]
    fn pop<T>(&mut self, visited: &Visited<G, T>) -> Option<(u32, BestFirstChild<G>)> {
        if self.0.front()?.hash.is_none() {
            for child in &mut self.0 {
                child.hash = Some(visited.prefetch(&child.state));
            }
        }
        self.0.pop_front().and_then(|child| Some((child.hash?, child)))
    }
}

/// The position whose moves are being gone through.
#[derive(Clone, Copy, Default)]
struct Expansion {
    id: u32,
    estimate: u32,
    moves_tried: usize,
    /// Whether to watch for a child that is the position's own parent.
    looks_back: bool,
}

pub(super) struct BestFirst<G: Game> {
    weights: Weighting,
    /// Only solutions that cost less are wanted.
    ceiling: u64,
    is_incremental: bool,
    visited: Visited<G, Label<G::Move>>,
    open: Queue<Entry<G>>,
    /// The highest total that has been the lowest in the queue.
    total: u64,
    /// What the current step may still take from the queue: how many entries, and up to what total.
    /// `None` between steps.
    quota: Option<(u32, u64)>,
    expansion: Expansion,
    moves: Moves<G::Move>,
    /// Whether the current step [dives](dive), and the expansions that it has set aside.
    is_diving: bool,
    suspended: Vec<(Expansion, Moves<G::Move>)>,
    /// Positions whose turn has come, and children that are yet to be queued.
    due: ChildBatch<G>,
    children: ChildBatch<G>,
    batch_size: usize,
    look_ups: u64,
    duplicates: u64,
    move_sampler: HeapSampler,
    /// The lowest estimate of an open position, and its id.
    closest: (u32, u32),
    was_cut_short: bool,
}

impl<G: Game> BestFirst<G> {
    pub fn new() -> Self {
        Self {
            weights: Weighting::EQUAL,
            ceiling: u64::MAX,
            is_incremental: false,
            visited: Visited::new(),
            open: Queue::new(),
            total: 0,
            quota: None,
            expansion: Expansion::default(),
            moves: Moves::new(),
            is_diving: false,
            suspended: Vec::new(),
            due: ChildBatch(VecDeque::new()),
            children: ChildBatch(VecDeque::new()),
            batch_size: BATCH,
            look_ups: 0,
            duplicates: 0,
            move_sampler: HeapSampler::default(),
            closest: (0, START),
            was_cut_short: false,
        }
    }

    /// Whether a limit has interrupted a step.
    pub fn is_midway(&self) -> bool {
        self.quota.is_some()
    }

    /// No solution under the ceiling costs less: some entry of the cheapest is always in the queue.
    pub fn lower_bound(&self) -> u64 {
        self.total.div_ceil(self.weights.estimate)
    }

    /// The way to the position with the lowest estimate.
    pub fn closest(&self) -> Route<G::Move> {
        self.route(self.closest.1)
    }

    fn route(&self, mut id: u32) -> Route<G::Move> {
        let mut route = Route::new();
        route.moves.reserve(self.visited[id].label.depth as usize);
        while let Label { parent, mv: Some(mv), .. } = &self.visited[id].label {
            route.push(&self.visited[*parent].state, mv.clone());
            id = *parent;
        }
        route.moves.reverse();
        route
    }
}

impl<G: Game + Eq> BestFirst<G> {
    /// Begins a search from an open position, for a solution that costs less than `ceiling`.
    pub fn restart(
        &mut self,
        start: &G,
        heuristic: &mut impl Heuristic<G>,
        (weights, ceiling): (Weighting, u64),
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        let estimate = heuristic.estimate(start);
        (self.weights, self.ceiling, self.was_cut_short) = (weights, ceiling, false);
        self.total = weights.priority(0, estimate).total;
        (self.quota, self.look_ups, self.duplicates) = (Some((0, self.total)), 0, 0);
        (self.closest, self.move_sampler) = ((estimate, START), HeapSampler::default());
        self.batch_size = budget.memory.batch(start, BATCH);
        self.due.0.clear();
        self.children.0.clear();
        self.open.clear();
        self.moves.clear();
        self.suspended.clear();
        let label = Label { cost: 0, depth: 0, parent: START, mv: None };
        self.visited.restart(start, label, &mut budget.memory)?;
        self.enter(START, estimate, heuristic, budget)?;
        self.is_incremental = is_incremental(heuristic, start, &self.moves, estimate);
        self.is_diving = self.may_dive();
        Ok(())
    }

    /// Takes the most promising entries, and either expands them or returns the way to one.
    #[inline]
    pub fn step<O: Objective>(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<Route<G::Move>>, Unsolved> {
        if self.quota.is_none() {
            let lowest = self.open.lowest().ok_or(Unsolved::exhausted(self.was_cut_short))?;
            self.total = self.total.max(lowest.total);
            self.is_diving = self.may_dive();
            let more = if self.is_diving { 0 } else { self.visited.len() / POSITIONS_PER_ENTRY };
            self.quota = Some((1 + more, lowest.total));
        }
        loop {
            if self.is_incremental {
                self.queue_moves::<O>(heuristic, budget)?;
            } else if !self.is_diving {
                self.play_moves::<O>(heuristic, budget)?;
            } else if let Some(solved) = self.dive::<O>(heuristic, budget)? {
                return Ok(Some(self.route(solved)));
            }
            budget.poll()?;
            let found = match self.take(budget) {
                Some((priority, (parent, Some(mv)))) => {
                    self.play_entry::<O>(parent, mv, priority.estimate, budget)?
                }
                Some((priority, (id, None))) => {
                    let cost = self.visited[id].label.cost;
                    let is_current = priority == self.weights.priority(cost, priority.estimate);
                    is_current.then_some((id, priority.estimate))
                }
                None if self.due.0.is_empty() => break,
                None => self.store_due(budget)?,
            };
            if let Some((id, estimate)) = found
                && self.enter(id, estimate, heuristic, budget)?
            {
                return Ok(Some(self.route(id)));
            }
        }
        self.queue_children(heuristic, budget)?;
        self.quota = None;
        Ok(None)
    }

    /// The next entry of this step. Once there is none, there is none until the next step.
    #[inline]
    fn take(&mut self, budget: &mut PuzzleBudget) -> Option<(Priority, Entry<G>)> {
        let (left, total) = self.quota.as_mut()?;
        let has_room = *left > 0 && self.due.0.len() + self.children.0.len() < self.batch_size;
        let entry = if has_room { self.open.pop(*total, &mut budget.memory) } else { None };
        *left = if entry.is_some() { *left - 1 } else { 0 };
        entry
    }

    /// With an incremental heuristic: queues the rest of the moves of the position being expanded.
    #[inline]
    fn queue_moves<O: Objective>(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        let Expansion { id, estimate, moves_tried, .. } = self.expansion;
        let Some(moves @ [_, ..]) = self.moves.get(moves_tried..) else { return Ok(()) };
        let StoredNode { state, label } = &self.visited[id];
        for mv in moves {
            budget.spend()?;
            self.expansion.moves_tried += 1;
            let cost = label.cost + O::price(state, mv);
            let estimate = heuristic.after(state, mv, estimate);
            if cost + u64::from(estimate) < self.ceiling {
                let priority = self.weights.priority(cost, estimate);
                self.open.push(priority, (id, Some(mv.clone())), &mut budget.memory)?;
            }
        }
        Ok(())
    }

    /// With any other: plays the rest of those moves, and keeps the children that are worth it.
    #[inline]
    fn play_moves<O: Objective>(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        loop {
            // A batch is outside the memory cap, so a position with many moves must not swell it.
            if self.children.0.len() >= self.batch_size {
                self.queue_children(heuristic, budget)?;
            }
            let Some(child) = self.next_child::<O>(heuristic, budget)? else { return Ok(()) };
            self.children.0.push_back(child);
        }
    }

    /// Plays on to a child that must be looked up now, and returns it with any estimate. The moves
    /// to those that can wait are queued.
    // Unoptimised, inlining would add up the stack that the copies of a large position take.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_child<O: Objective>(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<BestFirstChild<G>>, Unsolved> {
        let Some(moves @ [_, ..]) = self.moves.get(self.expansion.moves_tried..) else {
            return Ok(None);
        };
        let parent = self.expansion.id;
        let StoredNode { state: from, label } = &self.visited[parent];
        let looks_up_first = self.duplicates * LOOK_UPS_PER_DUPLICATE > self.look_ups;
        for mv in moves {
            let state = budget.generate(from, mv)?;
            self.expansion.moves_tried += 1;
            if self.expansion.looks_back && state == self.visited[label.parent].state {
                self.expansion.looks_back = false;
                continue;
            }
            let cost = label.cost + O::price(from, mv);
            let estimate = (!looks_up_first).then(|| heuristic.estimate(&state));
            if let Some(estimate) = estimate
                && let priority = self.weights.priority(cost, estimate)
                && priority.total > self.total
            {
                if cost + u64::from(estimate) < self.ceiling {
                    self.open.push(priority, (parent, Some(mv.clone())), &mut budget.memory)?;
                }
                continue;
            }
            let label = Label { cost, depth: label.depth + 1, parent, mv: Some(mv.clone()) };
            return Ok(Some(BestFirstChild { state, hash: None, label, estimate }));
        }
        Ok(None)
    }

    /// Stores and queues the children that are new or improved.
    #[inline]
    fn queue_children(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        while !self.children.0.is_empty() {
            budget.poll()?;
            if let Some((hash, BestFirstChild { state, label, estimate, .. })) =
                self.children.pop(&self.visited)
                && let Some(id) = self.store(hash, state, label, budget)?
            {
                let StoredNode { state, label } = &self.visited[id];
                let estimate = estimate.unwrap_or_else(|| heuristic.estimate(state));
                if label.cost + u64::from(estimate) < self.ceiling {
                    let priority = self.weights.priority(label.cost, estimate);
                    self.open.push(priority, (id, None), &mut budget.memory)?;
                }
            }
        }
        Ok(())
    }

    /// Plays a move whose turn has come. Returns the id and the estimate of a position to expand now.
    #[inline]
    fn play_entry<O: Objective>(
        &mut self,
        parent: u32,
        mv: G::Move,
        estimate: u32,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<(u32, u32)>, Unsolved> {
        let StoredNode { state: from, label } = &self.visited[parent];
        let mut state = from.clone();
        state.play(&mv);
        let (cost, depth) = (label.cost + O::price(from, &mv), label.depth + 1);
        let label = Label { cost, depth, parent, mv: Some(mv) };
        if self.is_diving {
            return Ok(self.store(hash(&state), state, label, budget)?.map(|id| (id, estimate)));
        }
        self.due.0.push_back(BestFirstChild { state, hash: None, label, estimate: Some(estimate) });
        Ok(None)
    }

    /// Looks up the first position that is due. Returns its id and its estimate, if it is to be expanded.
    #[inline]
    fn store_due(&mut self, budget: &mut PuzzleBudget) -> Result<Option<(u32, u32)>, Unsolved> {
        let Some((hash, child)) = self.due.pop(&self.visited) else { return Ok(None) };
        Ok(self.store(hash, child.state, child.label, budget)?.zip(child.estimate))
    }

    /// Looks a position up, and returns its id if it is new or improved.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store(
        &mut self,
        hash: u32,
        state: G,
        label: Label<G::Move>,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<u32>, Unsolved> {
        let is_comparable =
            |old: &Label<_>| old.dominates(&label, budget) || label.dominates(old, budget);
        self.look_ups += 1;
        match self.visited.find_hashed(hash, &state, is_comparable) {
            Ok(id) if self.visited[id].label.dominates(&label, budget) => {
                self.duplicates += 1;
                Ok(None)
            }
            // Even if it was expanded: an inconsistent heuristic finds cheap paths late.
            Ok(id) => {
                self.visited[id].label = label;
                Ok(Some(id))
            }
            Err(vacancy) => {
                budget.memory.take(self.move_sampler.value(&label.mv))?;
                self.visited.insert(vacancy, state, label, &mut budget.memory).map(Some)
            }
        }
    }

    /// Says whether a position is solved. If it is open, its moves are the next to be gone through.
    #[inline]
    fn enter(
        &mut self,
        id: u32,
        estimate: u32,
        heuristic: &mut impl Heuristic<G>,
        budget: &PuzzleBudget,
    ) -> Result<bool, Unsolved> {
        let StoredNode { state, label } = &self.visited[id];
        let status = Status::of(state)?;
        if status != Status::Open {
            return Ok(status == Status::Solved);
        }
        if estimate < self.closest.0 {
            self.closest = (estimate, id);
        }
        self.moves.clear();
        match &label.mv {
            _ if budget.is_too_deep(label.depth) => self.was_cut_short = true,
            Some(last) if heuristic.onward_moves(state, last, &mut self.moves) => {}
            _ => state.moves(&mut self.moves),
        }
        let looks_back = self.moves.len() <= FEW_MOVES;
        self.expansion = Expansion { id, estimate, moves_tried: 0, looks_back };
        Ok(false)
    }
}
