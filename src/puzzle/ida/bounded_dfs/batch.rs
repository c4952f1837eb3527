//! The hot loops of the search: play a batch, list its moves, and prune those over the bound.
//! Each is short enough to stay in registers, and has no branch that is hard to predict.

use std::hash::Hash;
use std::hint::select_unpredictable;
use std::mem;

use super::{BoundedDfs, Branch, DfsEvent, Frame, Level, reserve};
use crate::puzzle::Heuristic;
use crate::puzzle::common::{MemoryBudget, Objective, PuzzleBudget, Status, Unsolved};
use crate::runtime::heap::HeapSampler;
use crate::{Game, Moves};

/// Up to this many moves are copied without a branch.
const FEW_MOVES: usize = 4;
/// A new list of up to this many moves needs no allocation.
const SHORT_LIST: usize = 16;
/// Under a time limit or a stop, each loop polls once for this many calls to the game or to the
/// heuristic. A node is so quick here that a poll for each would mostly read the clock.
const CALLS_PER_POLL: usize = 2;
/// The estimates that are then made in a row, after all their polls.
const WATCHED_BLOCK: usize = 8;
/// The branches that are pruned together, a bit for each.
const BLOCK: usize = u64::BITS as usize;

impl<G: Game + Eq> BoundedDfs<G> {
    /// Plays up to `width` branches of the last level into frames, and stops after any that must
    /// be reported. Returns the end of the frames to expand.
    #[inline(never)]
    pub(super) fn play<O: Objective>(
        &mut self,
        width: u32,
        budget: &mut PuzzleBudget,
    ) -> Result<(u32, Option<DfsEvent>), Unsolved> {
        let level = self.levels.len() - 1;
        let Level { next, end, first_frame } = self.levels[level];
        let count = width.min(end - next);
        if (first_frame + count) as usize > self.frames.len() {
            let model = self.frames[first_frame as usize - 1].state.clone();
            self.add_frames((first_frame + count) as usize, &model)?;
        }
        let depth = self.base_depth + level as u32 + 1;
        let (is_at_horizon, poll_mask) = (depth >= self.horizon, poll_mask(budget));
        let (earlier, batch) = self.frames.split_at_mut(first_frame as usize);
        let branches = &self.branches[next as usize..(next + count) as usize];
        for (played, (branch, frame)) in branches.iter().zip(batch).enumerate() {
            if played & poll_mask == 0 {
                budget.poll()?;
            }
            let Branch { mv, parent, estimate } = branch.clone();
            let from = &earlier[parent as usize];
            let price = O::price(&from.state, &mv);
            let (mut state, cost) = (from.state.clone(), from.cost + price);
            state.play(&mv);
            let status = Status::of(&state)?;
            *frame = Frame { state, mv: Some(mv), parent, estimate, cost };

            let is_repeat = price == 0 && {
                let depth = budget.max_depth.map(|_| depth);
                !self.free_moves.is_new(&from.state, &frame.state, cost, depth, &mut self.memory)?
            };
            if is_repeat || status == Status::DeadEnd {
                frame.mv = None;
            } else if status == Status::Solved || is_at_horizon {
                self.tip = first_frame + played as u32;
                self.levels[level].next += played as u32 + 1;
                let report = match status {
                    Status::Solved => DfsEvent::Solved(cost),
                    _ => DfsEvent::Horizon(estimate),
                };
                return Ok((self.tip, Some(report)));
            } else if O::COUNTS_MOVES && cost >= self.bound {
                self.next_bound = self.next_bound.min(cost + 1);
                frame.mv = None;
            }
        }
        self.levels[level].next += count;
        Ok((first_frame + count, None))
    }

    /// Stacks the moves of the frames from `first` to `end` at `top`, and returns the new top.
    ///
    /// A short list is a new local each time, which the compiler can keep in registers. Only lists
    /// that need an allocation are reused.
    #[inline(never)]
    pub(super) fn list<const REUSES_LIST: bool>(
        &mut self,
        (first, end): (u32, u32),
        top: u32,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<u32, Unsolved> {
        let (frames, mut top) = (&self.frames[..end as usize], top as usize);
        let poll_mask = poll_mask(budget);
        for (parent, frame) in (first..).zip(&frames[first as usize..]) {
            if parent as usize & poll_mask == 0 {
                budget.poll()?;
            }
            let mut short_list = Moves::new();
            let moves = if REUSES_LIST { &mut self.long_list } else { &mut short_list };
            moves.clear();
            match &frame.mv {
                Some(previous) if heuristic.onward_moves(&frame.state, previous, moves) => {}
                // It has only gone back to where the path was two moves earlier.
                Some(_)
                    if frames[frames[frame.parent as usize].parent as usize].state
                        == frame.state =>
                {
                    continue;
                }
                None if parent > 0 => continue,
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
        Ok(top as u32)
    }

    /// Estimates the branches of `level`, and pushes it with those that stay within the bound.
    #[inline(never)]
    pub(super) fn prune<O: Objective>(
        &mut self,
        level: Level,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        let branches = &mut self.branches[level.next as usize..level.end as usize];
        budget.count(branches.len() as u64)?;
        let is_watched = budget.is_watched();
        let step = if is_watched { WATCHED_BLOCK } else { BLOCK };
        let (mut kept, mut least_excess) = (0, u64::MAX);
        for first in (0..branches.len()).step_by(BLOCK) {
            // Which moves are within the bound is unpredictable, so it is gathered in the bits
            // of a word, without a branch.
            let (end, mut fitting) = (branches.len().min(first + BLOCK), 0);
            for (index, some) in branches[first..end].chunks_mut(step).enumerate() {
                if is_watched {
                    budget.poll_for(some.len().div_ceil(CALLS_PER_POLL) as u64)?;
                }
                let (bits, excess) = estimate::<G, O>(some, &self.frames, self.bound, heuristic);
                fitting |= bits << (index * step);
                least_excess = least_excess.min(excess);
            }
            while fitting != 0 {
                branches[kept] = branches[first + fitting.trailing_zeros() as usize].clone();
                (kept, fitting) = (kept + 1, fitting & (fitting - 1));
            }
        }
        if least_excess >> 63 == 0 {
            self.next_bound = self.next_bound.min(self.bound + 1 + least_excess);
        }
        if self.levels.len() == self.deepest {
            self.memory.take(size_of::<Level>())?;
            reserve(&mut self.levels, 1)?;
            self.deepest += 1;
        }
        self.levels.push(Level { end: level.next + kept as u32, ..level });
        Ok(())
    }
}

/// A loop polls where its index has none of these bits set, which takes a single test.
#[inline]
fn poll_mask(budget: &PuzzleBudget) -> usize {
    if budget.is_watched() { CALLS_PER_POLL - 1 } else { usize::MAX }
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
#[inline(never)]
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
