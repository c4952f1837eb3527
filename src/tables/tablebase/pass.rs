//! One pass over a stage, which threads take in chunks, and what both kinds of pass need.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::code::VACANT;
use super::entries::Entries;
use super::state::PassFindings;
use crate::core::error::Fault;
use crate::core::scale::Scale;
use crate::runtime::threads::{self, Job};
use crate::tables::Numbering;
use crate::tables::sides::has_third_team;
use crate::{Error, Game, Stop, Turn};

/// The numbers that a thread takes at once.
pub(super) const CHUNK: u64 = 1024;

/// Why a pass cannot go on. It is small, since every look at a position may return one.
pub(super) enum Setback {
    /// Chance or points have turned up, so distances will not do.
    NeedsExpectations,
    Failed(Box<Error>),
}

impl From<Error> for Setback {
    #[cold]
    fn from(error: Error) -> Self {
        Self::Failed(Box::new(error))
    }
}

#[cold]
pub(super) fn bad_numbering(cause: String) -> Setback {
    Error::BadNumbering { cause }.into()
}

#[cold]
pub(super) fn fault_at(fault: Fault, number: u64) -> Setback {
    fault.at(format!("at or after the position with number {number}")).into()
}

/// What a pass reads and writes.
pub(super) struct StageEntries<'a, N> {
    pub(super) numbering: &'a N,
    pub(super) entries: &'a Entries,
    pub(super) numbers: Range<u64>,
    pub(super) scale: Scale,
}

impl<N> StageEntries<'_, N> {
    /// The position that the entry of `number` stands for. If there is none, the entry says so.
    #[inline(always)]
    pub(super) fn position<G: Game>(&self, number: u64) -> Result<Option<(G, Turn)>, Setback>
    where
        N: Numbering<G>,
    {
        if let Some(game) = self.numbering.position(number)
            && let turn @ (Turn::Player(_) | Turn::Chance) = game.turn()
        {
            let Some(own) = self.numbering.number(&game) else {
                return Err(bad_numbering(format!(
                    "`number` gives none to the position that `position` gives for {number}"
                )));
            };
            if has_third_team(&game) {
                let expected = "one or two teams in a `Tablebase`; `Precomputed` takes more";
                return Err(Error::Invalid { name: "the players", expected }.into());
            } else if own == number {
                return Ok(Some((game, turn)));
            }
        }
        self.entries.set(number, VACANT);
        Ok(None)
    }

    /// The code of the number `child`, to which play leads from `parent`.
    #[inline(always)]
    pub(super) fn code_after(&self, parent: u64, child: u64) -> Result<u32, Setback> {
        match self.entries.get(child) {
            Some(code) if code != VACANT && child < self.numbers.end => Ok(code),
            _ => Err(self.misnumbered(parent, child)),
        }
    }

    #[cold]
    fn misnumbered(&self, parent: u64, child: u64) -> Setback {
        let why = if child >= self.entries.count() {
            "which is not below `count`"
        } else if child >= self.numbers.end {
            "which is in a later stage"
        } else {
            "for which `position` gives no unfinished position with that number"
        };
        bad_numbering(format!("play leads from number {parent} to number {child}, {why}"))
    }
}

#[cold]
pub(super) fn unnumbered(parent: u64, mv: &impl std::fmt::Debug) -> Setback {
    bad_numbering(format!(
        "play from number {parent} leaves the table by {mv:?}; number the position after that, or \
         give the builder an evaluator that knows its `exact_value`"
    ))
}

/// The work on one chunk, with a thread's own evaluator.
pub(super) trait Pass<E> {
    fn solve(&self, evaluator: &mut E, chunk: Range<u64>) -> Result<PassFindings, Setback>;
}

/// The chunks that are left of a pass. One that has been taken is always finished, so the pass can
/// be resumed from `next`.
pub(super) struct ChunkQueue {
    next: AtomicU64,
    end: u64,
    halt: Stop,
}

/// Told after each chunk of the caller's thread how far the pass has come, it says whether to go on.
pub(super) type GoesOn<'a> = &'a mut dyn FnMut(u64) -> bool;

impl ChunkQueue {
    pub(super) fn new(numbers: Range<u64>) -> Self {
        Self { next: numbers.start.into(), end: numbers.end, halt: Stop::new() }
    }

    /// The first number that no thread has taken.
    pub(super) fn next(&self) -> u64 {
        self.next.load(Relaxed).min(self.end)
    }

    pub(super) fn work<E>(
        &self,
        pass: &(impl Pass<E> + ?Sized),
        evaluator: &mut E,
        goes_on: GoesOn<'_>,
    ) -> Result<PassFindings, Setback> {
        let mut findings = PassFindings::NONE;
        while !self.halt.is_stopped() {
            let start = self.next.fetch_add(CHUNK, Relaxed);
            if start >= self.end {
                break;
            }
            let found = pass.solve(evaluator, start..self.end.min(start + CHUNK));
            findings = findings.and(found.inspect_err(|_| self.halt.stop())?);
            if !goes_on(self.next()) {
                self.halt.stop();
            }
        }
        Ok(findings)
    }

    /// [`work`](Self::work), on up to this many threads.
    pub(super) fn work_together<E: Clone + Send>(
        &self,
        threads: usize,
        pass: &(impl Pass<E> + Sync),
        evaluator: &mut E,
        goes_on: GoesOn<'_>,
    ) -> Result<PassFindings, Setback> {
        let helpers = ((self.end - self.next()) / (2 * CHUNK)).min(threads as u64 - 1);
        let job = |_| -> Job<'_, _> {
            let mut evaluator = evaluator.clone();
            Box::new(move || self.work(pass, &mut evaluator, &mut |_| true))
        };
        let jobs = (0..helpers).map(job).collect();
        let (own, others) =
            threads::alongside(&self.halt, jobs, |_| self.work(pass, evaluator, goes_on));
        others.into_iter().try_fold(own?, |all, other| Ok(all.and(other?)))
    }
}
