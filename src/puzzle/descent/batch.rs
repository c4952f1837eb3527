//! The two hot loops of the walk: one plays moves, and the other estimates those that follow.

use std::mem;

use super::{Branch, Descent, Frame, Level, Progress, reserve};
use crate::puzzle::Heuristic;
use crate::puzzle::run::{Halt, Objective, Run, Status};
use crate::{Game, Moves};

/// Up to this many moves are copied without a branch.
const FEW_MOVES: usize = 4;

impl<G: Game + Eq> Descent<G> {
    /// Plays a batch of the last level, up to any position that must be reported, and stacks all
    /// the moves that follow.
    ///
    /// Each position and its moves are new locals, which lets the compiler keep them in registers;
    /// only long lists are worth reusing.
    #[inline(never)]
    pub(super) fn play<O: Objective, const REUSES_LIST: bool>(
        &mut self,
        batch: Level,
        long_list: &mut Moves<G::Move>,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<(Level, Option<Progress>), Halt> {
        let Level { mut next, end, first_frame: mut slot } = batch;
        let needed = (slot + (end - next)) as usize;
        if needed > self.frames.len() {
            self.add_frames(needed, &self.frames[slot as usize - 1].state.clone())?;
        }
        let level = self.levels.len() - 1;
        let (depth, first_child) = (self.base_depth + level as u32 + 1, self.levels[level].end);
        let (is_at_horizon, is_watched) = (depth >= self.horizon, run.is_watched());
        let (mut top, mut report) = (first_child, None);
        while next < end {
            let Branch { mv, parent, estimate } = self.branches[next as usize].clone();
            next += 1;
            if is_watched {
                run.poll()?;
            }
            let from = &self.frames[parent as usize];
            let price = O::price(&from.state, &mv);
            let (mut state, cost) = (from.state.clone(), from.cost + price);
            state.play(&mv);

            let status = Status::of(&state)?;
            if status == Status::DeadEnd
                || price == 0 && !self.is_new_end(parent, &state, depth, run)?
            {
                continue;
            }
            let frame = Frame { state, mv: Some(mv), parent, estimate, cost };
            if status == Status::Solved || is_at_horizon {
                (self.frames[slot as usize], self.tip) = (frame, slot);
                report = Some(match status {
                    Status::Solved => Progress::Solved(cost),
                    _ => Progress::Horizon(estimate),
                });
                break;
            }
            if O::COUNTS_MOVES && cost >= self.bound {
                self.next_bound = self.next_bound.min(cost + 1);
                continue;
            }

            let mut short_list = Moves::new();
            let moves = if REUSES_LIST { &mut *long_list } else { &mut short_list };
            moves.clear();
            self.list_moves(&frame, moves, heuristic);
            self.frames[slot as usize] = frame;
            top = self.stack(moves, slot, top)?;
            slot += 1;
        }
        self.levels[level].next = next;
        Ok((Level { next: first_child, end: top, first_frame: slot }, report))
    }

    /// Lists no move if `frame` has only gone back to where the path was two moves earlier.
    #[inline(always)]
    pub(super) fn list_moves(
        &self,
        frame: &Frame<G>,
        moves: &mut Moves<G::Move>,
        heuristic: &mut impl Heuristic<G>,
    ) {
        let Frame { state, mv, parent, .. } = frame;
        if let Some(previous) = mv {
            if heuristic.onward_moves(state, previous, moves) {
                return;
            }
            // The start is its own parent.
            if self.frames[self.frames[*parent as usize].parent as usize].state == *state {
                return;
            }
        }
        state.moves(moves);
    }

    /// Puts the moves of the frame `parent` at `top`, and returns the new top.
    #[inline(always)]
    pub(super) fn stack(&mut self, moves: &[G::Move], parent: u32, top: u32) -> Result<u32, Halt> {
        let Some(last) = moves.len().checked_sub(1) else { return Ok(top) };
        let (first, room) = (top as usize, moves.len().max(FEW_MOVES));
        if first + room > self.branches.len() {
            self.add_branches(room, moves[0].clone())?;
        }
        let fill = |branches: &mut [Branch<G::Move>]| {
            for (index, branch) in branches.iter_mut().enumerate() {
                (branch.mv, branch.parent) = (moves[index.min(last)].clone(), parent);
            }
        };
        // A wrong guess at the length of a loop costs more than a few spare copies.
        if moves.len() <= FEW_MOVES && !mem::needs_drop::<G::Move>() {
            fill(&mut self.branches[first..first + FEW_MOVES]);
        } else {
            fill(&mut self.branches[first..first + moves.len()]);
        }
        Ok(top + moves.len() as u32)
    }

    /// Estimates the branches of `level`, and pushes it with those that stay within the bound.
    #[inline(never)]
    pub(super) fn judge<O: Objective>(
        &mut self,
        level: Level,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let (frames, beyond) = (&self.frames[..], self.bound + 1);
        let branches = &mut self.branches[level.next as usize..level.end as usize];
        run.count(branches.len() as u64)?;
        let (mut kept, mut least_excess) = (0, u64::MAX);
        let is_watched = run.is_watched();
        for index in 0..branches.len() {
            if is_watched {
                run.poll()?;
            }
            let (mv, parent) = (branches[index].mv.clone(), branches[index].parent);
            let Frame { state, cost, estimate, .. } = &frames[parent as usize];
            let estimate = heuristic.after(state, &mv, *estimate);
            // Totals within the bound wrap round, and so have their top bit set.
            let excess = (cost + O::price(state, &mv) + u64::from(estimate)).wrapping_sub(beyond);
            // Whether a move fits is unpredictable, so it is written either way, without a branch.
            branches[kept] = Branch { mv, parent, estimate };
            kept += (excess >> 63) as usize;
            least_excess = least_excess.min(excess);
        }
        if least_excess >> 63 == 0 {
            self.next_bound = self.next_bound.min(beyond + least_excess);
        }
        if self.levels.len() == self.deepest {
            self.meter.take(size_of::<Level>())?;
            reserve(&mut self.levels, 1)?;
            self.deepest += 1;
        }
        self.levels.push(Level { end: level.next + kept as u32, ..level });
        Ok(())
    }

    /// Whether a free move from the frame `from` to `end`, at `depth`, is the best way there yet.
    fn is_new_end(&mut self, from: u32, end: &G, depth: u32, run: &Run) -> Result<bool, Halt> {
        let Frame { state, cost, .. } = &self.frames[from as usize];
        let depth_if_limited = |depth| if run.max_depth.is_some() { depth } else { 0 };
        self.free_moves.arrive(state, *cost, depth_if_limited(depth - 1), &mut self.meter)?;
        self.free_moves.arrive(end, *cost, depth_if_limited(depth), &mut self.meter)
    }
}
