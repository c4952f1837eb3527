//! Iterative deepening: the choice of bounds, and an iteration on one thread.

use super::Heuristic;
use super::descent::{Descent, HIGHEST_BOUND, Progress};
use super::pass::Pass;
use super::run::{Halt, Objective, Route, Run};
use crate::Game;

/// The reachability pass gets one part in this many of the memory cap.
const PASS_MEMORY_SHARE: usize = 32;

pub(super) struct Deepening<G: Game> {
    pub descent: Descent<G>,
    pub pass: Pass<G>,
}

/// One walk of the tree.
pub(super) struct Iteration<'a, G> {
    pub start: &'a G,
    /// The start's estimate.
    pub estimate: u32,
    pub bound: u64,
    /// No solution costs less.
    pub lowest: u64,
    /// The nodes that the last iteration took.
    pub last_size: u64,
    /// The nodes of all walks at which this one is too large.
    pub allowed: u64,
    /// The memory cap of each walk.
    pub bytes: usize,
}

/// How an iteration ended.
pub(super) enum Verdict<M> {
    Solved(Route<M>),
    /// No solution costs less than this.
    AtLeast(u64),
    /// The bound was raised too boldly.
    TooLarge,
}

impl<M> Verdict<M> {
    /// The verdict of a finished walk, from the lowest total that it has not ruled out.
    pub fn finished(total: u64, was_cut_short: bool) -> Result<Self, Halt> {
        if total == u64::MAX {
            Err(Halt::exhausted(was_cut_short))
        } else {
            Ok(Self::AtLeast(total))
        }
    }
}

impl<G: Game> Deepening<G> {
    pub fn new() -> Self {
        Self { descent: Descent::new(), pass: Pass::new() }
    }
}

impl<G: Game + Eq> Deepening<G> {
    /// Calls `iterate` with rising bounds. The memory is shared among this many `walks`.
    ///
    /// The textbook raises the bound as little as it can. Where that adds few positions each time
    /// (a long corridor, or costs that all differ) it takes quadratic time, so then the bound
    /// leaps, and falls back if the iteration grows too much.
    pub fn search(
        &mut self,
        start: &G,
        estimate: u32,
        walks: usize,
        run: &mut Run,
        mut iterate: impl FnMut(&mut Self, &Iteration<G>, &mut Run) -> Result<Verdict<G::Move>, Halt>,
    ) -> Result<Route<G::Move>, Halt> {
        if run.is_too_deep(0) {
            return Err(Halt::Limit);
        }
        let pass_bytes = run.meter.left() / PASS_MEMORY_SHARE;
        let bytes = (run.meter.left() - pass_bytes) / walks;
        self.pass.restart(pass_bytes);
        self.descent.restart(start, bytes)?;

        let (mut lowest, mut leap, mut last_size) = (u64::from(estimate), 0u64, 0u64);
        loop {
            let before = self.walked(run);
            let allowed = if leap == 0 { u64::MAX } else { before + 8 * last_size };
            let bound = lowest.saturating_add(leap).min(HIGHEST_BOUND);
            let iteration = Iteration { start, estimate, bound, lowest, last_size, allowed, bytes };
            match iterate(self, &iteration, run)? {
                Verdict::Solved(route) => return Ok(route),
                Verdict::TooLarge => leap /= 4,
                Verdict::AtLeast(cost) if cost > HIGHEST_BOUND => return Err(Halt::Limit),
                Verdict::AtLeast(cost) => {
                    let size = self.walked(run) - before;
                    if cost <= bound {
                        // That is the optimum, and one more iteration ends on its path.
                        leap = 0;
                    } else if size > 64 && size < last_size + last_size / 4 {
                        leap = leap.max(cost - bound).saturating_mul(2);
                    }
                    (lowest, last_size) = (cost, size);
                }
            }
        }
    }

    pub fn iterate<O: Objective>(
        &mut self,
        iteration: &Iteration<G>,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<Verdict<G::Move>, Halt> {
        self.descent.begin(iteration.bound, run.max_depth.unwrap_or(u32::MAX));
        self.descent.open::<O>(iteration.estimate, heuristic, run)?;
        let (mut cheapest, mut was_cut_short) = (u64::MAX, false);
        loop {
            let progress = self.descent.advance::<O>(heuristic, run)?;
            match progress {
                Progress::Solved(cost) if cost <= iteration.lowest => {
                    return self.descent.route(run).map(Verdict::Solved);
                }
                Progress::Solved(cost) => {
                    cheapest = cheapest.min(cost);
                    self.descent.bound = self.descent.bound.min(cheapest - 1);
                }
                Progress::Horizon(_) => was_cut_short = true,
                Progress::Paused | Progress::Finished => {}
            }
            let walked = self.walked(run);
            if let Some(route) = self.pass.keep_up::<O>(walked, iteration.start, heuristic, run)? {
                return Ok(Verdict::Solved(route));
            }
            if let Progress::Finished = progress {
                return Verdict::finished(cheapest.min(self.descent.next_bound), was_cut_short);
            }
            if walked > iteration.allowed {
                return Ok(Verdict::TooLarge);
            }
        }
    }

    /// The nodes of all walks so far.
    pub fn walked(&self, run: &Run) -> u64 {
        run.nodes() - self.pass.nodes()
    }
}
