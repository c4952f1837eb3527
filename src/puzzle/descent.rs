//! One iteration of IDA*: a depth-first walk under a bound, without recursion.

use super::Heuristic;
use super::memory::{self, Meter};
use super::run::{Halt, Objective, Route, Run, Status};
use super::visited::Visited;
use crate::{Game, Moves};

/// How a stretch of the walk ended.
pub(super) enum Progress {
    Paused,
    /// The path ends in a solved position, at this cost.
    Solved(u64),
    Finished,
}

/// A position on the current path.
struct Frame<G: Game> {
    state: G,
    /// The move that led here; `None` at the start.
    mv: Option<G::Move>,
    cost: u64,
}

/// A move within the bound that is still to be played.
#[derive(Clone)]
struct Branch<M> {
    mv: M,
    /// The depth of the position that it is played in.
    depth: u32,
    estimate: u32,
    cost: u64,
}

pub(super) struct Descent<G: Game> {
    /// The highest cost plus estimate that is explored. It may be lowered during a pause.
    pub bound: u64,
    /// The lowest total that was over the bound, or `u64::MAX`.
    pub next_bound: u64,
    /// Whether the depth limit hid anything.
    pub was_cut_short: bool,
    /// Frames beyond `depth` are kept, so that their states' memory is reused.
    path: Vec<Frame<G>>,
    depth: u32,
    /// A stack of `pending` branches, and room for more.
    branches: Vec<Branch<G::Move>>,
    pending: usize,
    moves: Moves<G::Move>,
    /// No bound ends a cycle of free moves, so their ends are remembered, by cost and depth.
    free_ends: Visited<G, (u64, u32)>,
    free_end_bytes: usize,
}

impl<G: Game> Descent<G> {
    pub fn new() -> Self {
        Self {
            bound: 0,
            next_bound: u64::MAX,
            was_cut_short: false,
            path: Vec::new(),
            depth: 0,
            branches: Vec::new(),
            pending: 0,
            moves: Moves::new(),
            free_ends: Visited::new(),
            free_end_bytes: 0,
        }
    }
}

impl<G: Game + Eq> Descent<G> {
    /// Begins a new call, and charges for the memory that earlier ones left.
    pub fn restart(&mut self, start: &G, meter: &mut Meter) -> Result<(), Halt> {
        let frame_bytes = size_of::<Frame<G>>() + memory::heap_bytes(start);
        let kept = self.path.len().saturating_mul(frame_bytes) + size_of_val(&self.branches[..]);
        if kept > meter.left() / 2 {
            (self.path, self.branches) = (Vec::new(), Vec::new());
        } else {
            meter.take(kept)?;
        }
        match self.path.first_mut() {
            Some(first) => first.state.clone_from(start),
            None => self.lengthen_path(start.clone(), meter)?,
        }
        self.free_ends.clear();
        self.free_end_bytes = 0;
        Ok(())
    }

    /// Begins an iteration from the start, whose estimate is `estimate`.
    pub fn begin(
        &mut self,
        bound: u64,
        estimate: u32,
        objective: Objective,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        (self.bound, self.next_bound, self.was_cut_short) = (bound, u64::MAX, false);
        (self.depth, self.pending) = (0, 0);
        if self.free_ends.len() > 0 {
            self.free_ends.clear();
            run.meter.give_back(std::mem::take(&mut self.free_end_bytes));
        }
        self.expand(0, None, estimate, objective, heuristic, run)
    }

    /// Walks on, through at most `positions` more.
    #[inline(always)]
    pub fn advance(
        &mut self,
        positions: u32,
        objective: Objective,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<Progress, Halt> {
        for _ in 0..positions {
            let Some(top) = self.pending.checked_sub(1) else { return Ok(Progress::Finished) };
            self.pending = top;
            let Branch { mv, depth, estimate, cost } = self.branches[top].clone();
            let (above, here) = (depth as usize, depth as usize + 1);
            run.poll()?;
            if here >= self.path.len() {
                self.lengthen_path(self.path[above].state.clone(), &mut run.meter)?;
            }
            let [earlier @ .., parent, child] = &mut self.path[..=here] else { unreachable!() };
            child.state.clone_from(&parent.state);
            child.state.play(&mv);
            (child.mv, child.cost) = (Some(mv.clone()), cost);
            let has_hint = heuristic.reverses(&mv, &mv).is_some();
            if !has_hint && earlier.last().is_some_and(|before| before.state == child.state) {
                continue;
            }
            let is_free = cost == parent.cost;
            match Status::of(&child.state)? {
                Status::Open if is_free && !self.is_new_free_end(here, run)? => {}
                Status::Open => {
                    self.expand(depth + 1, Some(&mv), estimate, objective, heuristic, run)?;
                }
                Status::Solved => {
                    self.depth = depth + 1;
                    return Ok(Progress::Solved(cost));
                }
                Status::DeadEnd => {}
            }
        }
        Ok(Progress::Paused)
    }

    /// Stacks the moves that stay within the bound, the first on top.
    #[inline(always)]
    fn expand(
        &mut self,
        depth: u32,
        previous: Option<&G::Move>,
        estimate: u32,
        objective: Objective,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<(), Halt> {
        let Frame { state, cost, .. } = &self.path[depth as usize];
        if run.is_too_deep(depth) {
            self.was_cut_short = true;
            return Ok(());
        }
        if objective == Objective::Moves && *cost >= self.bound {
            self.next_bound = self.next_bound.min(cost + 1);
            return Ok(());
        }
        self.moves.clear();
        state.moves(&mut self.moves);
        if self.pending + self.moves.len() > self.branches.len() {
            make_room(&mut self.branches, &self.moves, &mut run.meter)?;
        }
        let (bound, mut next_bound, mut pending) = (self.bound, self.next_bound, self.pending);
        for mv in self.moves.iter().rev() {
            if previous.and_then(|previous| heuristic.reverses(previous, mv)) == Some(true) {
                continue;
            }
            run.spend()?;
            let cost = cost + objective.price(state, mv);
            let estimate = heuristic.after(state, mv, estimate);
            let total = cost + u64::from(estimate);
            // Whether a move fits is unpredictable, so it is written either way, without a branch.
            self.branches[pending] = Branch { mv: mv.clone(), depth, estimate, cost };
            pending += usize::from(total <= bound);
            next_bound = next_bound.min(if total <= bound { u64::MAX } else { total });
        }
        (self.next_bound, self.pending) = (next_bound, pending);
        Ok(())
    }

    #[cold]
    fn lengthen_path(&mut self, state: G, meter: &mut Meter) -> Result<(), Halt> {
        meter.take(size_of::<Frame<G>>() + memory::heap_bytes(&state))?;
        u32::try_from(self.path.len()).map_err(|_| Halt::Memory)?;
        self.path.try_reserve(1).map_err(|_| Halt::Memory)?;
        self.path.push(Frame { state, mv: None, cost: 0 });
        Ok(())
    }

    /// Records both ends of the free move into `path[depth]`, and says whether that is the best
    /// way there so far.
    #[inline(never)]
    fn is_new_free_end(&mut self, depth: usize, run: &mut Run) -> Result<bool, Halt> {
        let left = run.meter.left();
        let mut is_new = false;
        for depth in [depth - 1, depth] {
            let Frame { state, cost, .. } = &self.path[depth];
            let way = (*cost, if run.max_depth.is_some() { depth as u32 } else { 0 });
            let covers = |a: &(u64, u32), b: &(u64, u32)| a.0 <= b.0 && a.1 <= b.1;
            is_new = true;
            match self.free_ends.find_where(state, |old| covers(old, &way) || covers(&way, old)) {
                Ok(id) if covers(&self.free_ends[id].note, &way) => is_new = false,
                Ok(id) => self.free_ends[id].note = way,
                Err(vacancy) => {
                    self.free_ends.insert(vacancy, state.clone(), way, &mut run.meter)?;
                }
            }
        }
        self.free_end_bytes += left - run.meter.left();
        Ok(is_new)
    }

    /// The current path, after [`Progress::Solved`].
    pub fn route(&self, run: &mut Run) -> Result<Route<G::Move>, Halt> {
        let mut route = Route::new();
        for pair in self.path[..=self.depth as usize].windows(2) {
            run.poll()?;
            route.push(&pair[0].state, pair[1].mv.clone().expect("only the start has no move"));
        }
        Ok(route)
    }
}

#[cold]
fn make_room<M: Clone>(
    branches: &mut Vec<Branch<M>>,
    moves: &[M],
    meter: &mut Meter,
) -> Result<(), Halt> {
    meter.take(moves.len() * size_of::<Branch<M>>())?;
    branches.try_reserve(moves.len()).map_err(|_| Halt::Memory)?;
    branches.extend(moves.iter().map(|mv| Branch {
        mv: mv.clone(),
        depth: 0,
        estimate: 0,
        cost: 0,
    }));
    Ok(())
}
