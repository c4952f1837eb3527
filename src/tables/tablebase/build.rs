//! The order of the work: stage by stage and pass by pass, in slices short enough to show
//! progress, watch the limits and save.

use std::marker::PhantomData;
use std::ops::Range;
use std::time::Duration;

use super::code::{Contents, FIRST_VALUE, Shares, UNSOLVED};
use super::distances::{DistancePass, LARGEST_STAGE, LAST_PASS, WaitingLists};
use super::entries::Entries;
use super::expectations::{Convergence, ExpectationPass};
use super::pass::{ChunkQueue, GoesOn, Pass, Setback, StageEntries};
use super::state::{Cursor, PassFindings, TableState};
use crate::core::clock::Instant;
use crate::core::error::require;
use crate::core::scale::Scale;
use crate::runtime::threads::HandOver;
use crate::tables::Numbering;
use crate::{Budget, Error, Evaluator, Game};

const SLICE: Duration = Duration::from_millis(100);

pub(super) enum AnyPass<'a, G, N> {
    Distances(DistancePass<'a, G, N>),
    Expectations(ExpectationPass<'a, G, N>),
}

impl<G: Game, N: Numbering<G>, E: Evaluator<G>> Pass<E> for AnyPass<'_, G, N> {
    fn solve(&self, evaluator: &mut E, chunk: Range<u64>) -> Result<PassFindings, Setback> {
        match self {
            Self::Distances(pass) => pass.solve(evaluator, chunk),
            Self::Expectations(pass) => pass.solve(evaluator, chunk),
        }
    }
}

pub(super) type WorkTogether<G, N, E> =
    fn(&ChunkQueue, usize, &AnyPass<'_, G, N>, &mut E, GoesOn<'_>) -> Result<PassFindings, Setback>;

/// What stays the same throughout a build.
pub(super) struct BuildPlan {
    pub(super) count: u64,
    /// Where each stage ends.
    pub(super) stage_ends: Vec<u64>,
    pub(super) scale: Scale,
    pub(super) most_bytes: usize,
    /// The bytes of an expected value in the finished table.
    pub(super) expectation_width: u32,
}

impl BuildPlan {
    pub(super) fn empty_table(&self, contents: Contents) -> Result<TableState, Error> {
        let width = if contents == Contents::Distances { 1 } else { self.expectation_width };
        self.spare_bytes(width)?;
        let entries = Entries::new(self.count, width, |_| UNSOLVED)?;
        Ok(TableState { contents, entries, cursor: Cursor::at_stage(0) })
    }

    pub(super) fn expectations(&self) -> Result<Contents, Error> {
        match self.scale.range() {
            Some((low, high)) if f32::MIN < low && low < high && high < f32::MAX => {
                Ok(Contents::Expectations { low, high })
            }
            _ => Err(Error::Invalid {
                name: "`Evaluator::range`",
                expected: "two finite numbers that hold every value, for a table of a game with \
                           chance or points",
            }),
        }
    }

    /// What the cap leaves beside this many bytes for each number.
    pub(super) fn spare_bytes(&self, each: u32) -> Result<u64, Error> {
        let spare = (self.most_bytes as u64).checked_sub(self.count.saturating_mul(each.into()));
        spare.ok_or(Error::OutOfMemory { bytes: self.most_bytes })
    }

    pub(super) fn stage_at(&self, start: u64) -> Range<u64> {
        start..self.stage_ends[self.stage_ends.partition_point(|&end| end <= start)]
    }
}

pub(super) struct Build<'a, G, N, E> {
    pub(super) plan: &'a BuildPlan,
    pub(super) numbering: &'a N,
    pub(super) evaluator: &'a mut E,
    pub(super) threads: Option<HandOver<WorkTogether<G, N, E>>>,
    pub(super) budget: Budget,
    pub(super) state: TableState,
    pub(super) waiting: Option<WaitingLists>,
    pub(super) convergence: Convergence,
}

impl<G: Game, N: Numbering<G>, E: Evaluator<G>> Build<'_, G, N, E> {
    /// Works until the slice is over, a limit is reached or the table is finished.
    pub(super) fn slice(&mut self) -> Result<(), Error> {
        let began = Instant::now();
        while !self.state.is_finished() && self.budget.is_live() && began.elapsed() < SLICE {
            let stage = self.plan.stage_at(self.state.cursor.stage_start);
            match self.go_on_with_pass(&stage, began) {
                Ok(()) if self.state.cursor.next == stage.end => self.end_pass(&stage)?,
                Ok(()) => {}
                Err(Setback::NeedsExpectations) => self.start_over_with_expectations()?,
                Err(Setback::Failed(error)) => return Err(*error),
            }
        }
        Ok(())
    }

    fn go_on_with_pass(&mut self, numbers: &Range<u64>, began: Instant) -> Result<(), Setback> {
        let Self { plan, numbering, budget, .. } = self;
        let TableState { contents, entries, cursor } = &mut self.state;
        let stage = StageEntries {
            numbering: *numbering,
            entries,
            numbers: numbers.clone(),
            scale: plan.scale,
        };
        let pass = match *contents {
            Contents::Expectations { low, high } => AnyPass::Expectations(ExpectationPass {
                stage,
                range: (low, high),
                game: PhantomData,
            }),
            Contents::Distances => {
                let is_small = numbers.end - numbers.start <= LARGEST_STAGE;
                require(is_small, "a stage of wins and losses", "at most 2³¹ numbers")?;
                let spare = plan.spare_bytes(entries.width())?;
                let waiting = self.waiting.get_or_insert_with(|| WaitingLists::new(numbers, spare));
                let number = cursor.pass;
                AnyPass::Distances(DistancePass { stage, waiting, number, game: PhantomData })
            }
        };
        // A position that rests on one which another thread has in hand stays open, and so do all that
        // rest on it. One pass in order settles them, where more on threads would leave the same gaps.
        let threads = self.threads.filter(|_| cursor.pass != 1);
        let chunks = ChunkQueue::new(cursor.next..numbers.end);
        let mut goes_on = |next: u64| {
            budget.charge(next - std::mem::replace(&mut cursor.next, next));
            budget.is_live() && began.elapsed() < SLICE
        };
        let findings = match threads {
            Some(HandOver { threads, function }) => {
                function(&chunks, threads, &pass, self.evaluator, &mut goes_on)?
            }
            None => chunks.work(&pass, self.evaluator, &mut goes_on)?,
        };
        goes_on(chunks.next());
        cursor.findings = cursor.findings.and(findings);
        cursor.reached = cursor.reached.max(cursor.next);
        Ok(())
    }

    /// Decides what follows a pass: another, or the next stage.
    fn end_pass(&mut self, stage: &Range<u64>) -> Result<(), Error> {
        let next_pass = match self.state.contents {
            Contents::Distances => self.after_distance_pass()?,
            Contents::Expectations { .. } => self.after_expectation_pass(stage)?,
        };
        if let Some(pass) = next_pass {
            self.state.cursor.begin_pass(pass);
            return Ok(());
        }
        (self.waiting, self.convergence) = (None, Convergence::START);
        if stage.end == self.plan.count && self.state.contents != Contents::Distances {
            self.set_width(self.plan.expectation_width)?;
        }
        self.state.cursor = Cursor::at_stage(stage.end);
        Ok(())
    }

    fn after_distance_pass(&mut self) -> Result<Option<u32>, Error> {
        let Cursor { pass, findings, .. } = self.state.cursor;
        Ok(if findings.overflows {
            self.set_width((2 * self.state.entries.width()).min(4))?;
            Some(pass)
        } else if !findings.is_open {
            None
        } else if findings.change > 0 {
            Some(pass.saturating_add(1))
        } else {
            // Nothing can happen before the nearest offer is taken up.
            Some(if findings.nearest_offer == u32::MAX {
                LAST_PASS
            } else {
                findings.nearest_offer
            })
        })
    }

    fn after_expectation_pass(&mut self, stage: &Range<u64>) -> Result<Option<u32>, Error> {
        let Cursor { pass, findings, .. } = self.state.cursor;
        let is_settled = match pass {
            0 => !findings.is_open,
            _ => self.convergence.is_reached(findings.change, stage.end - stage.start)?,
        };
        if !is_settled {
            // Round and round a circle, the errors of coarser steps would add up.
            self.set_width(4)?;
        }
        Ok((!is_settled).then_some(pass.saturating_add(1)))
    }

    fn set_width(&mut self, width: u32) -> Result<(), Error> {
        let TableState { contents, entries, .. } = &mut self.state;
        if entries.width() == width {
            return Ok(());
        }
        self.waiting = None;
        self.plan.spare_bytes(entries.width() + width)?;
        let (old, new) = (Shares::in_width(entries.width()), Shares::in_width(width));
        *entries = Entries::new(entries.count(), width, |number| {
            let code = entries.get(number).unwrap_or(UNSOLVED);
            let is_share = *contents != Contents::Distances && code >= FIRST_VALUE;
            if is_share { new.code(old.share(code)) } else { code }
        })?;
        Ok(())
    }

    fn start_over_with_expectations(&mut self) -> Result<(), Error> {
        // The old entries go first, so that both never count towards the cap.
        (self.waiting, self.state.entries) = (None, Entries::One(Vec::new()));
        self.state = self.plan.empty_table(self.plan.expectations()?)?;
        Ok(())
    }
}
