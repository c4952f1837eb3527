//! Iterative deepening: the choice of bounds, and the reachability pass that runs beside it.

use std::mem;

use super::Heuristic;
use super::best_first::{BestFirst, Weights};
use super::descent::{Descent, Progress};
use super::memory::Meter;
use super::run::{Halt, Objective, Route, Run};
use crate::Game;

/// The positions that the walk enters between two turns of the reachability pass.
const STRETCH: u32 = 2048;
/// The pass gets one part in this many of the memory cap.
const PASS_MEMORY_SHARE: usize = 32;

pub(super) struct Deepening<G: Game> {
    descent: Descent<G>,
    /// Depth-first walks go round cycles for ever, so only a search that remembers positions can
    /// prove a space closed. Being A*, this one's solution is optimal too, if it comes first.
    pass: BestFirst<G>,
    pass_state: PassState,
    pass_meter: Meter,
    pass_nodes: u64,
}

#[derive(PartialEq, Eq)]
enum PassState {
    Waiting,
    Running,
    Full,
}

/// How an iteration ended.
enum Verdict<M> {
    Solved(Route<M>),
    /// No solution costs less than this.
    AtLeast(u64),
    /// The bound was raised too boldly.
    TooLarge,
}

impl<G: Game> Deepening<G> {
    pub fn new(objective: Objective) -> Self {
        Self {
            descent: Descent::new(),
            pass: BestFirst::new(objective),
            pass_state: PassState::Waiting,
            pass_meter: Meter::new(0),
            pass_nodes: 0,
        }
    }
}

impl<G: Game + Eq> Deepening<G> {
    /// The textbook raises the bound as little as it can. Where that adds few positions each time
    /// (a long corridor, or costs that all differ) it takes quadratic time, so then the bound
    /// leaps, and falls back if the iteration grows too much.
    #[inline(always)]
    pub fn search(
        &mut self,
        start: &G,
        objective: Objective,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<Route<G::Move>, Halt> {
        let pass_bytes = run.meter.left() / PASS_MEMORY_SHARE;
        run.meter.take(pass_bytes)?;
        self.pass_meter = Meter::new(pass_bytes);
        (self.pass_state, self.pass_nodes) = (PassState::Waiting, 0);
        self.descent.restart(start, &mut run.meter)?;

        let estimate = heuristic.estimate(start);
        let (mut lowest, mut leap, mut last_size) = (u64::from(estimate), 0u64, 0u64);
        loop {
            let before = self.walked(run);
            let allowed = if leap == 0 { u64::MAX } else { before + 8 * last_size };
            let bound = lowest.saturating_add(leap).min(u64::MAX - 1);
            self.descent.begin(bound, estimate, objective, heuristic, run)?;
            match self.iterate(start, lowest, allowed, objective, heuristic, run)? {
                Verdict::Solved(route) => return Ok(route),
                Verdict::TooLarge => leap /= 4,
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

    /// Finishes an iteration, given that no solution costs less than `lowest`.
    #[inline(always)]
    fn iterate(
        &mut self,
        start: &G,
        lowest: u64,
        allowed_nodes: u64,
        objective: Objective,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<Verdict<G::Move>, Halt> {
        let mut cheapest = u64::MAX;
        loop {
            let progress = self.descent.advance(STRETCH, objective, heuristic, run)?;
            if let Progress::Solved(cost) = progress {
                if cost <= lowest {
                    return self.descent.route(run).map(Verdict::Solved);
                }
                cheapest = cheapest.min(cost);
                self.descent.bound = self.descent.bound.min(cheapest - 1);
            }
            if let Some(route) = self.advance_pass(start, heuristic, run)? {
                return Ok(Verdict::Solved(route));
            }
            if let Progress::Finished = progress {
                return match cheapest.min(self.descent.next_bound) {
                    u64::MAX => Err(Halt::exhausted(self.descent.was_cut_short)),
                    cost => Ok(Verdict::AtLeast(cost)),
                };
            }
            if self.walked(run) > allowed_nodes {
                return Ok(Verdict::TooLarge);
            }
        }
    }

    fn walked(&self, run: &Run) -> u64 {
        run.nodes() - self.pass_nodes
    }

    /// Gives the pass its share of the nodes: enough to close a small space soon, and then so few
    /// that a large search hardly notices.
    #[inline(never)]
    fn advance_pass(
        &mut self,
        start: &G,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<Option<Route<G::Move>>, Halt> {
        let walked = self.walked(run);
        if self.pass_state == PassState::Full || walked < u64::from(STRETCH) {
            return Ok(None);
        }
        let until = walked + (2 * walked.isqrt()).max(walked / 256);
        mem::swap(&mut run.meter, &mut self.pass_meter);
        let mut found = Ok(None);
        if mem::replace(&mut self.pass_state, PassState::Running) == PassState::Waiting {
            let estimate = heuristic.estimate(start);
            found = self.pass.restart(start, estimate, Weights::EQUAL, run).map(|()| None);
        }
        while matches!(found, Ok(None)) && run.nodes() < until {
            found = self.pass.step(heuristic, run);
        }
        mem::swap(&mut run.meter, &mut self.pass_meter);
        self.pass_nodes = run.nodes() - walked;
        if matches!(found, Err(Halt::Memory)) {
            self.pass_state = PassState::Full;
            return Ok(None);
        }
        found
    }
}
