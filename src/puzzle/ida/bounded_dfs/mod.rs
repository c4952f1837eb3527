//! One iteration of IDA*: a depth-first search under a bound, without recursion.
//!
//! The textbook search cannot begin a position before it has estimated the parent, so the processor
//! mostly waits or mispredicts branches. This one expands a batch of positions of one depth at a
//! time, and all their children make the next level. Each depth is still visited from left to
//! right, so the only extra work is the rest of the batches on the solution's path.
//!
//! A batch is played, and then its moves are listed. An incremental heuristic then prunes those
//! moves; any other estimates each position as it is played. A limit may interrupt any stage.

mod batch;
mod closest;

use std::{iter, mem};

use self::closest::Closest;
use super::arrivals::Arrivals;
use super::duplicates::Duplicates;
use super::iteration::Iteration;
use crate::puzzle::Heuristic;
use crate::puzzle::common::{MemoryBudget, Objective, PuzzleBudget, Route, Unsolved};
use crate::runtime::cpu::Cpu;
use crate::runtime::heap::{self, HeapSampler};
use crate::{Game, Moves};

/// Totals stay far below 2⁶³, so a total minus a bound up to this does not overflow an `i64`.
pub(super) const HIGHEST_BOUND: u64 = 1 << 62;
/// Between two pauses the nodes grow by a quarter, within these bounds.
const NODES_PER_PAUSE: (u64, u64) = (64, 4096);
/// Batches at every depth may take one part in this many of the memory.
const MEMORY_SHARE: u64 = 128;
/// The table of duplicates gets one part in this many of the memory.
const TABLE_SHARE: usize = 32;

/// A batch starts narrow, since its spare positions are wasted if a solution is near. The wider it
/// gets, the more duplicates are nearby.
#[derive(Clone, Copy)]
struct Widening {
    first: u64,
    widest: u64,
    /// Batches at every depth may take one part in this many of the nodes so far.
    node_share: u64,
}

const QUICK_NODES: Widening = Widening { first: 4, widest: 512, node_share: 8 };
/// A heuristic with tables needs the cache too.
const TABLE_NODES: Widening = Widening { first: 4, widest: 64, node_share: 16 };
/// Without an incremental heuristic, each spare position costs all its children.
const COSTLY_NODES: Widening = Widening { first: 1, widest: 128, node_share: 32 };

/// Why [`BoundedDfs::advance`] returned.
pub(super) enum DfsEvent {
    Paused,
    /// The path ends in a solved position, at this cost.
    Solved(u64),
    /// The path ends at the horizon, in an open position with this estimate.
    Horizon(u32),
    Finished,
}

/// A position that has been played.
#[derive(Clone)]
struct Frame<G: Game> {
    state: G,
    /// The move that led here; `None` at the start.
    mv: Option<G::Move>,
    /// The frame that the move was played in.
    parent: u32,
    estimate: u32,
    cost: u64,
}

/// A move that is yet to be played.
#[derive(Clone)]
struct Branch<M> {
    mv: M,
    /// The frame that it is played in.
    parent: u32,
    estimate: u32,
}

/// The branches out of one batch.
#[derive(Clone, Copy)]
struct Level {
    /// Those from `next` to `end` are still to be played.
    next: u32,
    end: u32,
    /// Where each batch of them is put.
    first_frame: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Choose,
    Play,
    List,
    Prune,
}

/// The batch in hand, and how far it has got.
#[derive(Clone, Copy, Default)]
struct FrameBatch {
    stage: Stage,
    /// Its frames so far, and where they end at the latest.
    first: u32,
    end: u32,
    limit: u32,
    /// Where the branches of the next level begin, and where those listed and those kept end.
    base: u32,
    top: u32,
    kept: u32,
    /// The frame to list next, or the branch to prune next.
    next: u32,
}

pub(super) struct BoundedDfs<G: Game> {
    /// The highest cost plus estimate that is explored. It may be lowered during a pause.
    pub bound: u64,
    /// The lowest total that was over the bound, or `u64::MAX`.
    pub next_bound: u64,
    /// The depth at which positions are reported instead of expanded.
    horizon: u32,
    /// The nodes that it has generated since its restart.
    nodes: u64,
    pause_at: u64,
    iteration: u32,
    is_incremental: bool,
    /// The positions to expand together, until the next pause.
    width: u32,
    widening: Widening,
    batch: FrameBatch,
    /// Three stacks. Frames and branches above the last level's are left over, for reuse.
    frames: Vec<Frame<G>>,
    branches: Vec<Branch<G::Move>>,
    levels: Vec<Level>,
    /// The most levels that there have been.
    deepest: usize,
    /// The depth of the position that the first level's moves are played in.
    base_depth: u32,
    /// The frame at the end of the path that was last reported or copied.
    tip: u32,
    /// The list to reuse, once a position has had many moves.
    long_list: Moves<G::Move>,
    has_long_lists: bool,
    /// The ends of moves that cost nothing. A cycle of them never passes the bound, so it must be
    /// recognised whatever that costs.
    free_moves: Arrivals<G>,
    duplicates: Duplicates<G>,
    closest: Closest<G::Move>,
    /// The frames that the batches' share of the memory can hold.
    spare_frames: u64,
    /// Whether the frames own so much heap memory that they are trimmed.
    is_tight: bool,
    sampler: HeapSampler,
    memory: MemoryBudget,
    cpu: Cpu,
}

impl<G: Game> BoundedDfs<G> {
    pub fn new() -> Self {
        Self {
            bound: 0,
            next_bound: u64::MAX,
            horizon: 0,
            nodes: 0,
            pause_at: 0,
            iteration: 0,
            is_incremental: false,
            width: 1,
            widening: COSTLY_NODES,
            batch: FrameBatch::default(),
            frames: Vec::new(),
            branches: Vec::new(),
            levels: Vec::new(),
            deepest: 0,
            base_depth: 0,
            tip: 0,
            long_list: Moves::new(),
            has_long_lists: false,
            free_moves: Arrivals::new(),
            duplicates: Duplicates::new(),
            closest: Closest::new(0),
            spare_frames: 0,
            is_tight: false,
            sampler: HeapSampler::default(),
            memory: MemoryBudget::new(0),
            cpu: Cpu::detect(),
        }
    }
}

impl<G: Game + Eq> BoundedDfs<G> {
    /// Begins a new search, and charges for what earlier ones left.
    pub fn restart(&mut self, start: &G, iteration: &Iteration) -> Result<(), Unsolved> {
        let table_bytes = iteration.bytes / TABLE_SHARE;
        let bytes = iteration.bytes - table_bytes;
        let frame_bytes = size_of::<Frame<G>>() + HeapSampler::default().position(start);
        let kept = self.frames.len().saturating_mul(frame_bytes);
        let kept = kept.saturating_add(size_of_val(&self.branches[..]));
        // Kept frames are reused before any is added, so they leave no less room for the path.
        self.memory = MemoryBudget::new(bytes.saturating_sub(kept));
        self.spare_frames = (bytes / frame_bytes) as u64 / MEMORY_SHARE;
        (self.nodes, self.iteration, self.deepest, self.is_tight) = (0, 0, 0, false);
        self.is_incremental = iteration.is_incremental;
        self.widening = match iteration {
            Iteration { has_quick_nodes: true, .. } => QUICK_NODES,
            Iteration { is_incremental: true, .. } => TABLE_NODES,
            _ => COSTLY_NODES,
        };
        self.has_long_lists = false;
        (self.closest, self.sampler) = (Closest::new(iteration.estimate), HeapSampler::default());
        self.free_moves.clear();
        self.duplicates.restart(table_bytes);
        self.add_frames(1, start)?;
        self.frames[0].state.clone_from(start);
        Ok(())
    }

    /// Begins an iteration, with nothing to search until a position is [opened](Self::open).
    pub fn begin(&mut self, iteration: &Iteration, horizon: u32) {
        (self.bound, self.next_bound, self.horizon) = (iteration.bound, u64::MAX, horizon);
        (self.base_depth, self.tip, self.batch) = (0, 0, FrameBatch::default());
        self.iteration += 1;
        self.levels.clear();
        self.memory.give_back(self.free_moves.clear());
        self.duplicates.begin(iteration, self.nodes);
        self.review();
    }

    /// Copies the path of `other`, which has just reported its horizon.
    pub fn follow(&mut self, other: &Self) -> Result<(), Unsolved> {
        self.save_closest(1);
        (self.base_depth, self.tip) = (other.horizon, other.horizon);
        self.add_frames(self.tip as usize + 1, &other.frames[0].state)?;
        for (index, frame) in (1..=self.tip).rev().zip(other.path_upwards(other.tip)) {
            self.frames[index as usize] = Frame { parent: index - 1, ..frame.clone() };
        }
        Ok(())
    }

    /// Makes the end of the path, whose estimate is `estimate`, the first batch.
    pub fn open(&mut self, estimate: u32) {
        self.frames[self.tip as usize].estimate = estimate;
        let (first, end) = (self.tip, self.tip + 1);
        self.batch =
            FrameBatch { stage: Stage::List, first, end, next: first, ..FrameBatch::default() };
    }

    /// Searches on until there is something to report, or it is time for a pause.
    pub fn advance<O: Objective>(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<DfsEvent, Unsolved> {
        loop {
            if self.batch.stage == Stage::Choose
                && let Some(event) = self.choose_batch(budget)?
            {
                return Ok(event);
            }
            if self.batch.stage == Stage::Play
                && let Some(event) = self.play_batch::<O>(heuristic, budget)?
            {
                return Ok(event);
            }
            if self.batch.stage == Stage::List {
                self.list_batch(heuristic, budget)?;
            }
            self.prune_batch::<O>(heuristic, budget)?;
            self.push_level()?;
        }
    }

    /// Makes room for a batch from the deepest level that has branches left.
    #[inline]
    fn choose_batch(&mut self, budget: &mut PuzzleBudget) -> Result<Option<DfsEvent>, Unsolved> {
        let Level { next, end: base, first_frame: first } = loop {
            match self.levels.last() {
                None => return Ok(Some(DfsEvent::Finished)),
                Some(level) if level.next < level.end => break *level,
                Some(_) => budget.poll()?,
            }
            self.levels.pop();
        };
        if self.nodes >= self.pause_at {
            self.review();
            return Ok(Some(DfsEvent::Paused));
        }
        self.save_closest(first);
        let limit = first + self.width.min(base - next);
        if limit as usize > self.frames.len() {
            self.add_frames_like(limit as usize, first as usize - 1)?;
        }
        let stage = Stage::Play;
        self.batch = FrameBatch {
            stage,
            first,
            end: first,
            limit,
            base,
            top: base,
            kept: base,
            next: first,
        };
        Ok(None)
    }

    /// Fills the batch, but ends it before any position that must be reported.
    #[inline]
    fn play_batch<O: Objective>(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<DfsEvent>, Unsolved> {
        let mut event = None;
        while let Some(&Level { next, end, .. }) = self.levels.last()
            && let wanted @ 1.. = (end - next).min(self.batch.limit - self.batch.end)
            && event.is_none()
        {
            let has_depth_limit = budget.max_depth.is_some();
            if self.is_incremental {
                event = self.play::<O, false>(budget.allow(wanted)?, has_depth_limit, heuristic)?;
            } else {
                let count = budget.allow_nodes(end - next)?;
                event = self.play::<O, true>(count, has_depth_limit, heuristic)?;
                let played = self.levels.last().map_or(0, |level| level.next - next);
                self.count(played, budget)?;
            }
        }
        if mem::needs_drop::<G>() && self.is_tight {
            let batch = &mut self.frames[self.batch.first as usize..self.batch.end as usize];
            batch.iter_mut().for_each(|frame| heap::trim(&mut frame.state));
        }
        self.batch.stage = Stage::List;
        Ok(event)
    }

    #[inline]
    fn list_batch(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        while self.batch.next < self.batch.end {
            let count = budget.allow(self.batch.end - self.batch.next)?;
            if self.has_long_lists {
                self.list::<true>(count, heuristic)?;
            } else {
                self.cpu.call(
                    (&mut *self, count, &mut *heuristic, ()),
                    #[inline(always)]
                    |dfs, count, heuristic, ()| dfs.list::<false>(count, heuristic),
                )?;
            }
        }
        (self.batch.stage, self.batch.next) = (Stage::Prune, self.batch.base);
        Ok(())
    }

    #[inline]
    fn prune_batch<O: Objective>(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        if !self.is_incremental {
            self.batch.kept = self.batch.top;
            return Ok(());
        }
        while self.batch.next < self.batch.top {
            let count = budget.allow_nodes(self.batch.top - self.batch.next)?;
            self.prune::<O>(count, heuristic);
            self.count(count, budget)?;
        }
        Ok(())
    }

    /// Ends the batch, and makes a level of its branches.
    #[inline]
    fn push_level(&mut self) -> Result<(), Unsolved> {
        let FrameBatch { base, kept, end, .. } = self.batch;
        self.batch.stage = Stage::Choose;
        if kept == base {
            return Ok(());
        }
        if self.levels.len() == self.deepest {
            self.memory.take(size_of::<Level>())?;
            reserve(&mut self.levels, 1)?;
            self.deepest += 1;
        }
        self.levels.push(Level { next: base, end: kept, first_frame: end });
        Ok(())
    }

    #[inline]
    fn count(&mut self, nodes: u32, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        self.nodes += u64::from(nodes);
        budget.count(nodes.into())
    }

    /// Settles how to search until the next pause. If positions have many moves, a batch of one is
    /// enough.
    fn review(&mut self) {
        self.pause_at = self.nodes + (self.nodes / 4).clamp(NODES_PER_PAUSE.0, NODES_PER_PAUSE.1);
        self.duplicates.review(self.nodes);
        let (depth, Widening { first, widest, node_share }) =
            (self.deepest.max(1) as u64, self.widening);
        let affordable = (first + self.nodes / node_share / depth).min(self.spare_frames / depth);
        self.width = if self.has_long_lists { 1 } else { affordable.clamp(1, widest) as u32 };
    }

    #[cold]
    #[inline(never)]
    fn add_frames_like(&mut self, needed: usize, model: usize) -> Result<(), Unsolved> {
        self.add_frames(needed, &self.frames[model].state.clone())
    }

    /// Adds frames like `state` until there are `needed`.
    #[cold]
    #[inline(never)]
    fn add_frames(&mut self, needed: usize, state: &G) -> Result<(), Unsolved> {
        let Some(missing @ 1..) = needed.checked_sub(self.frames.len()) else { return Ok(()) };
        let heap_bytes = self.sampler.position(state);
        self.memory.take(missing.saturating_mul(size_of::<Frame<G>>() + heap_bytes))?;
        self.is_tight = heap_bytes > 0 && self.memory.is_tight();
        reserve(&mut self.frames, missing)?;
        let frame = || Frame { state: state.clone(), mv: None, parent: 0, estimate: 0, cost: 0 };
        self.frames.resize_with(needed, frame);
        Ok(())
    }

    /// The frames from `end` up to the start, without the start.
    fn path_upwards(&self, end: u32) -> impl Iterator<Item = &Frame<G>> {
        let parent = |frame: &&Frame<G>| Some(&self.frames[frame.parent as usize]);
        let end = &self.frames[end as usize];
        iter::successors(Some(end), parent).take_while(|frame| frame.mv.is_some())
    }

    /// The current path, after [`DfsEvent::Solved`].
    pub fn route(&self) -> Route<G::Move> {
        self.route_to(self.tip)
    }

    fn route_to(&self, end: u32) -> Route<G::Move> {
        let mut route = Route::new();
        for Frame { mv, parent, .. } in self.path_upwards(end) {
            let mv = mv.clone().expect("only the start has no move");
            route.push(&self.frames[*parent as usize].state, mv);
        }
        route.moves.reverse();
        route
    }
}

/// Makes room on a stack, whose indices must fit well within 32 bits.
fn reserve<T>(stack: &mut Vec<T>, more: usize) -> Result<(), Unsolved> {
    i32::try_from(stack.len() + more).map_err(|_| Unsolved::Memory)?;
    if more <= stack.capacity() - stack.len() {
        return Ok(());
    }
    // Doubling could reserve twice the cap.
    stack.try_reserve_exact(more.max(stack.len() / 8).max(16)).map_err(|_| Unsolved::Memory)
}
