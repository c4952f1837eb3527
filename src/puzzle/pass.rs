use std::mem;

use super::Heuristic;
use super::best_first::{BestFirst, Weights};
use super::memory::Meter;
use super::run::{Halt, Objective, Route, Run};
use crate::Game;

/// A walk this short is left alone.
const HEAD_START: u64 = 4096;
/// In a long search the pass gets one node for this many of the walk's.
const NODE_SHARE: u64 = 1024;

/// The reachability pass that runs beside iterative deepening.
///
/// Depth-first walks go round cycles for ever, so only a search that remembers positions can prove
/// a space closed. Being A*, this one's solution is optimal too, if it comes first.
pub(super) struct Pass<G: Game> {
    search: BestFirst<G>,
    stage: Stage,
    meter: Meter,
    nodes: u64,
}

#[derive(PartialEq, Eq)]
enum Stage {
    Waiting,
    Running,
    Full,
}

impl<G: Game> Pass<G> {
    pub fn new() -> Self {
        Self { search: BestFirst::new(), stage: Stage::Waiting, meter: Meter::new(0), nodes: 0 }
    }

    pub fn restart(&mut self, bytes: usize) {
        (self.stage, self.meter, self.nodes) = (Stage::Waiting, Meter::new(bytes), 0);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl<G: Game + Eq> Pass<G> {
    /// Takes its share of the `walked` nodes: enough to close a small space soon, and then so few
    /// that a large search hardly notices.
    #[inline(never)]
    pub fn keep_up<O: Objective>(
        &mut self,
        walked: u64,
        start: &G,
        heuristic: &mut impl Heuristic<G>,
        run: &mut Run,
    ) -> Result<Option<Route<G::Move>>, Halt> {
        if self.stage == Stage::Full || walked < HEAD_START {
            return Ok(None);
        }
        let share = (2 * walked.isqrt()).max(walked / NODE_SHARE);
        let (before, due) = (run.nodes(), share.saturating_sub(self.nodes));
        mem::swap(&mut run.meter, &mut self.meter);
        let mut found = Ok(None);
        if mem::replace(&mut self.stage, Stage::Running) == Stage::Waiting {
            let estimate = heuristic.estimate(start);
            found = self.search.restart(start, estimate, Weights::EQUAL, run).map(|()| None);
        }
        while matches!(found, Ok(None)) && run.nodes() - before < due {
            found = self.search.step::<O>(heuristic, run);
        }
        mem::swap(&mut run.meter, &mut self.meter);
        self.nodes += run.nodes() - before;
        if matches!(found, Err(Halt::Memory)) {
            self.stage = Stage::Full;
            return Ok(None);
        }
        found
    }
}
