//! The hot loops of the search: play a batch, list its moves, and prune those over the bound.
//! Each is short enough to stay in registers, and has no branch that is hard to predict.

use std::hash::Hash;
use std::hint::select_unpredictable;
use std::mem;

use super::{BoundedDfs, Branch, DfsEvent, Frame, reserve};
use crate::puzzle::Heuristic;
use crate::puzzle::common::{MemoryBudget, Objective, Status, Unsolved};
use crate::puzzle::ida::arrivals::Arrival;
use crate::runtime::heap::HeapSampler;
use crate::{Game, Moves};

/// Up to this many moves are copied without a branch.
const FEW_MOVES: usize = 4;
/// A new list of up to this many moves needs no allocation.
const SHORT_LIST: usize = 16;
/// The branches that are pruned together, a bit for each.
const BLOCK: usize = u64::BITS as usize;

impl<G: Game + Eq> BoundedDfs<G> {
    /// Plays up to `count` branches of the last level into the batch, until that is full or a
    /// position must be reported. With `ESTIMATES`, they are yet to be held against the bound.
    #[inline(never)]
    pub(super) fn play<O: Objective, const ESTIMATES: bool>(
        &mut self,
        count: u32,
        has_depth_limit: bool,
        heuristic: &mut impl Heuristic<G>,
    ) -> Result<Option<DfsEvent>, Unsolved> {
        let depth = self.base_depth + self.levels.len() as u32;
        let Some(level) = self.levels.last_mut() else { return Ok(None) };
        let frames = &mut self.frames[..self.batch.limit as usize];
        let arrival = |cost, depth| Arrival {
            cost,
            depth: if has_depth_limit { depth } else { 0 },
            iteration: self.iteration,
        };
        // Nearly every position passes three quick tests, and needs no more thought.
        let gate = if depth >= self.horizon { u64::MAX } else { self.duplicates.gate };
        let mut branches = self.branches[level.next as usize..][..count as usize].iter();
        let (mut end, mut event) = (self.batch.end as usize, None);
        while let Some((earlier, [frame, ..])) = frames.split_at_mut_checked(end)
            && let Some(Branch { mv, parent, estimate }) = branches.next()
        {
            let from = &earlier[*parent as usize];
            let price = O::price(&from.state, mv);
            let (cost, mut estimate) = (from.cost + price, *estimate);
            let status = if ESTIMATES {
                frame.state.clone_from(&from.state);
                frame.state.play(mv);
                if frame.state == earlier[from.parent as usize].state {
                    continue;
                }
                estimate = heuristic.estimate(&frame.state);
                if cost + u64::from(estimate) > self.bound {
                    self.next_bound = self.next_bound.min(cost + u64::from(estimate));
                    continue;
                }
                Status::of(&frame.state)?
            } else {
                // A local copy stays in registers.
                let mut state = from.state.clone();
                state.play(mv);
                let status = Status::of(&state)?;
                frame.state = state;
                status
            };
            (frame.mv, frame.parent) = (Some(mv.clone()), *parent);
            (frame.estimate, frame.cost) = (estimate, cost);

            if O::COUNTS_MOVES
                && cost >= self.bound
                && status == Status::Open
                && depth < self.horizon
            {
                self.next_bound = self.next_bound.min(cost + 1);
                continue;
            }
            let is_nearby = self.duplicates.nearby.as_mut().is_some_and(|nearby| {
                let covers = |old: &Frame<G>| old.cost <= cost && old.state == frame.state;
                !nearby.is_new(&frame.state, end, |old| earlier.get(old).is_some_and(covers))
            });
            let total = cost + u64::from(estimate);
            if status != Status::Open || price == 0 || total < gate {
                match status {
                    Status::Open => {}
                    Status::DeadEnd => continue,
                    Status::Solved => {
                        event = Some(DfsEvent::Solved(cost));
                        break;
                    }
                }
                // A step back says nothing about how common duplicates are, so it goes first.
                if !ESTIMATES && frame.state == earlier[from.parent as usize].state {
                    continue;
                }
                if price == 0 {
                    self.free_moves.is_new(
                        &from.state,
                        arrival(cost, depth - 1),
                        &mut self.memory,
                    )?;
                    if !self.free_moves.is_new(
                        &frame.state,
                        arrival(cost, depth),
                        &mut self.memory,
                    )? {
                        continue;
                    }
                }
                if total < self.duplicates.gate
                    && !self.duplicates.is_new(&frame.state, arrival(cost, depth), is_nearby)
                {
                    continue;
                }
                if depth >= self.horizon && !is_nearby {
                    event = Some(DfsEvent::Horizon(estimate));
                    break;
                }
            }
            if is_nearby {
                continue;
            }
            if estimate < self.closest.estimate {
                (self.closest.estimate, self.closest.frame) = (estimate, end as u32);
            }
            end += 1;
        }
        level.next += count - branches.len() as u32;
        self.batch.end = end as u32;
        self.tip = self.batch.end;
        Ok(event)
    }

    /// Stacks the moves of the next `count` frames of the batch.
    ///
    /// A short list is a new local each time, which the compiler can keep in registers. Only lists
    /// that need an allocation are reused.
    #[inline(always)]
    pub(super) fn list<const REUSES_LIST: bool>(
        &mut self,
        count: u32,
        heuristic: &mut impl Heuristic<G>,
    ) -> Result<(), Unsolved> {
        let (first, mut top) = (self.batch.next, self.batch.top as usize);
        let frames = &self.frames[..(first + count) as usize];
        for (parent, frame) in (first..).zip(&frames[first as usize..]) {
            let mut short_list = Moves::new();
            let moves = if REUSES_LIST { &mut self.long_list } else { &mut short_list };
            moves.clear();
            match &frame.mv {
                Some(previous) if heuristic.onward_moves(&frame.state, previous, moves) => {}
                // It has only gone back to where the path was two moves earlier.
                Some(_)
                    if self.is_incremental
                        && frames[frames[frame.parent as usize].parent as usize].state
                            == frame.state =>
                {
                    continue;
                }
                _ => frame.state.moves(moves),
            }

            if moves.is_empty() {
                continue;
            }
            // Mispredicting the end of a loop costs more than a few spare copies.
            if moves.len() <= FEW_MOVES
                && !mem::needs_drop::<G::Move>()
                && let Some(room) = self.branches[top..].first_chunk_mut::<FEW_MOVES>()
            {
                for (index, branch) in room.iter_mut().enumerate() {
                    let index = select_unpredictable(index < moves.len(), index, 0);
                    (branch.mv, branch.parent) = (moves[index].clone(), parent);
                }
            } else {
                self.has_long_lists |= moves.len() > SHORT_LIST;
                put_branches(&mut self.branches, top, moves, parent, &mut self.memory)?;
            }
            top += moves.len();
        }
        (self.batch.next, self.batch.top) = (first + count, top as u32);
        Ok(())
    }

    /// Estimates the next `count` branches of the batch, and keeps those that stay within the bound.
    #[inline(never)]
    pub(super) fn prune<O: Objective>(&mut self, count: u32, heuristic: &mut impl Heuristic<G>) {
        let (next, mut kept) = (self.batch.next as usize, self.batch.kept as usize);
        let branches = &mut self.branches[..next + count as usize];
        let mut least_excess = u64::MAX;
        for first in (next..branches.len()).step_by(BLOCK) {
            // Which moves are within the bound is unpredictable, so it is gathered in the bits
            // of a word, without a branch.
            let end = branches.len().min(first + BLOCK);
            let (mut fitting, excess) = self.cpu.call(
                (&mut branches[first..end], &self.frames[..], self.bound, &mut *heuristic),
                #[inline(always)]
                |branches, frames, bound, heuristic| {
                    estimate::<G, O>(branches, frames, bound, heuristic)
                },
            );
            least_excess = least_excess.min(excess);
            while fitting != 0 {
                branches[kept] = branches[first + fitting.trailing_zeros() as usize].clone();
                (kept, fitting) = (kept + 1, fitting & (fitting - 1));
            }
        }
        if least_excess >> 63 == 0 {
            self.next_bound = self.next_bound.min(self.bound + 1 + least_excess);
        }
        (self.batch.next, self.batch.kept) = (self.batch.next + count, kept as u32);
    }
}

/// Writes the `moves` of the frame `parent` at `top`, on a stack that grows as needed.
#[inline(always)]
fn put_branches<M: Clone + Hash>(
    branches: &mut Vec<Branch<M>>,
    top: usize,
    moves: &[M],
    parent: u32,
    memory: &mut MemoryBudget,
) -> Result<(), Unsolved> {
    let branch = |mv: &M| Branch { mv: mv.clone(), parent, estimate: 0 };
    let missing = (top + moves.len().max(FEW_MOVES)).saturating_sub(branches.len());
    if missing > 0 {
        memory
            .take(missing * (size_of::<Branch<M>>() + HeapSampler::default().value(&moves[0])))?;
        reserve(branches, missing)?;
        branches.resize(branches.len() + missing, branch(&moves[0]));
    }
    branches[top..].iter_mut().zip(moves).for_each(|(slot, mv)| *slot = branch(mv));
    Ok(())
}

/// Fills in the estimates. Returns a bit for each branch that is within `bound`, and the least of
/// each total minus the bound minus 1: totals within it wrap round, and so have their top bit set.
#[inline(always)]
fn estimate<G: Game, O: Objective>(
    branches: &mut [Branch<G::Move>],
    frames: &[Frame<G>],
    bound: u64,
    heuristic: &mut impl Heuristic<G>,
) -> (u64, u64) {
    let (mut fitting, mut least_excess) = (0, u64::MAX);
    for branch in &mut *branches {
        let Frame { state, estimate, cost, .. } = &frames[branch.parent as usize];
        branch.estimate = heuristic.after(state, &branch.mv, *estimate);
        let total = cost + O::price(state, &branch.mv) + u64::from(branch.estimate);
        let excess = total.wrapping_sub(bound + 1);
        fitting = (fitting >> 1) + (excess & (1 << 63));
        least_excess = least_excess.min(excess);
    }
    (fitting >> (BLOCK - branches.len()), least_excess)
}
