//! One iteration of IDA*: a depth-first search under a bound, without recursion.
//!
//! The textbook search cannot begin a position before it has estimated the parent, so the processor
//! mostly waits or mispredicts branches. This one expands a batch of positions of one depth at a
//! time, and all their children make the next level. Each depth is still visited from left to
//! right, so the only extra work is the rest of the batches on the solution's path.

mod batch;

use std::{iter, mem};

use super::free_moves::FreeMoves;
use crate::puzzle::Heuristic;
use crate::puzzle::common::{MemoryBudget, Objective, PuzzleBudget, Route, Unsolved};
use crate::runtime::heap::{self, HeapSampler};
use crate::{Game, Moves};

/// Totals stay far below 2⁶³, so a total minus a bound up to this does not overflow an `i64`.
pub(super) const HIGHEST_BOUND: u64 = 1 << 62;
/// The nodes that are generated between two pauses.
const NODES_PER_PAUSE: u64 = 4096;
/// A batch starts this narrow, since its spare positions are wasted if a solution is near.
const FIRST_BATCH: u64 = 4;
const WIDEST_BATCH: u64 = 128;
/// Batches at every depth may take one part in this many of the nodes so far.
const NODE_SHARE: u64 = 16;
/// And one part in this many of the memory.
const MEMORY_SHARE: u64 = 128;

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
    /// The move that led here; `None` at the start, and where the search goes no further.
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

pub(super) struct BoundedDfs<G: Game> {
    /// The highest cost plus estimate that is explored. It may be lowered during a pause.
    pub bound: u64,
    /// The lowest total that was over the bound, or `u64::MAX`.
    pub next_bound: u64,
    /// The depth at which positions are reported instead of expanded.
    horizon: u32,
    /// The nodes that it has generated since its restart.
    dfs_nodes: u64,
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
    free_moves: FreeMoves<G>,
    /// The frames that the batches' share of the memory can hold.
    spare_frames: u64,
    /// Whether the frames own so much heap memory that they are trimmed.
    is_tight: bool,
    sampler: HeapSampler,
    memory: MemoryBudget,
}

impl<G: Game> BoundedDfs<G> {
    pub fn new() -> Self {
        Self {
            bound: 0,
            next_bound: u64::MAX,
            horizon: 0,
            dfs_nodes: 0,
            frames: Vec::new(),
            branches: Vec::new(),
            levels: Vec::new(),
            deepest: 0,
            base_depth: 0,
            tip: 0,
            long_list: Moves::new(),
            has_long_lists: false,
            free_moves: FreeMoves::new(),
            spare_frames: 0,
            is_tight: false,
            sampler: HeapSampler::default(),
            memory: MemoryBudget::new(0),
        }
    }
}

impl<G: Game + Eq> BoundedDfs<G> {
    /// Begins a new call with a cap of `bytes`, and charges for what earlier ones left.
    pub fn restart(&mut self, start: &G, bytes: usize) -> Result<(), Unsolved> {
        let frame_bytes = size_of::<Frame<G>>() + HeapSampler::default().position(start);
        let kept = self.frames.len().saturating_mul(frame_bytes);
        let kept = kept.saturating_add(size_of_val(&self.branches[..]));
        // Kept frames are reused before any is added, so they leave no less room for the path.
        self.memory = MemoryBudget::new(bytes.saturating_sub(kept));
        self.spare_frames = (bytes / frame_bytes) as u64 / MEMORY_SHARE;
        (self.dfs_nodes, self.deepest, self.is_tight) = (0, 0, false);
        self.sampler = HeapSampler::default();
        self.free_moves.clear();
        self.add_frames(1, start)?;
        self.frames[0].state.clone_from(start);
        Ok(())
    }

    /// Begins an iteration, with nothing to search until a position is [opened](Self::open).
    pub fn begin(&mut self, bound: u64, horizon: u32) {
        (self.bound, self.next_bound, self.horizon) = (bound, u64::MAX, horizon);
        (self.base_depth, self.tip) = (0, 0);
        self.levels.clear();
        self.memory.give_back(self.free_moves.clear());
    }

    /// Copies the path of `other`, which has just reported its horizon.
    pub fn follow(&mut self, other: &Self, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        (self.base_depth, self.tip) = (other.horizon, other.horizon);
        self.add_frames(self.tip as usize + 1, &other.frames[0].state)?;
        for (index, frame) in (1..=self.tip).rev().zip(other.path_upwards()) {
            budget.poll()?;
            self.frames[index as usize] = Frame { parent: index - 1, ..frame.clone() };
        }
        Ok(())
    }

    /// Makes the first level from the moves at the end of the path, whose estimate is `estimate`.
    pub fn open<O: Objective>(
        &mut self,
        estimate: u32,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        self.frames[self.tip as usize].estimate = estimate;
        self.expand::<O>((self.tip, self.tip + 1), 0, heuristic, budget)
    }

    /// Makes a level at `top` from the moves of a range of `frames`.
    #[inline]
    fn expand<O: Objective>(
        &mut self,
        frames: (u32, u32),
        top: u32,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        let end = if self.has_long_lists {
            self.list::<true>(frames, top, heuristic, budget)?
        } else {
            self.list::<false>(frames, top, heuristic, budget)?
        };
        self.prune::<O>(Level { next: top, end, first_frame: frames.1 }, heuristic, budget)
    }

    /// Searches on until there is something to report, or it is time for a pause.
    pub fn advance<O: Objective>(
        &mut self,
        heuristic: &mut impl Heuristic<G>,
        budget: &mut PuzzleBudget,
    ) -> Result<DfsEvent, Unsolved> {
        let (before, pause_at) = (budget.nodes(), budget.nodes() + NODES_PER_PAUSE);
        let width = self.batch_width();
        let event = loop {
            let Some(&level) = self.levels.last() else { break DfsEvent::Finished };
            if level.next == level.end {
                budget.poll()?;
                self.levels.pop();
                continue;
            }
            if budget.nodes() >= pause_at {
                break DfsEvent::Paused;
            }
            let (end, report) = self.play::<O>(width, budget)?;
            if mem::needs_drop::<G>() && self.is_tight {
                let batch = &mut self.frames[level.first_frame as usize..end as usize];
                batch.iter_mut().for_each(|frame| heap::trim(&mut frame.state));
            }
            self.expand::<O>((level.first_frame, end), level.end, heuristic, budget)?;
            if let Some(event) = report {
                break event;
            }
        };
        self.dfs_nodes += budget.nodes() - before;
        Ok(event)
    }

    /// The positions to expand together. If positions have many moves, one is enough.
    fn batch_width(&self) -> u32 {
        let depth = self.deepest.max(1) as u64;
        let affordable =
            (FIRST_BATCH + self.dfs_nodes / NODE_SHARE / depth).min(self.spare_frames / depth);
        if self.has_long_lists { 1 } else { affordable.clamp(1, WIDEST_BATCH) as u32 }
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

    /// The frames from the tip up to the start, without the start.
    fn path_upwards(&self) -> impl Iterator<Item = &Frame<G>> {
        let parent = |frame: &&Frame<G>| Some(&self.frames[frame.parent as usize]);
        let tip = &self.frames[self.tip as usize];
        iter::successors(Some(tip), parent).take_while(|frame| frame.mv.is_some())
    }

    /// The current path, after [`DfsEvent::Solved`].
    pub fn route(&self, budget: &mut PuzzleBudget) -> Result<Route<G::Move>, Unsolved> {
        let mut route = Route::new();
        for Frame { mv, parent, .. } in self.path_upwards() {
            budget.poll()?;
            let mv = mv.clone().expect("only the start has no move");
            route.push(&self.frames[*parent as usize].state, mv);
        }
        route.moves.reverse();
        Ok(route)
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
