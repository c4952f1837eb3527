use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::build::{Build, BuildPlan, WorkTogether};
use super::code::Contents;
use super::distances::LAST_PASS;
use super::expectations::Convergence;
use super::file::TableFile;
use super::pass::CHUNK;
use super::state::Cursor;
use super::{Tablebase, file};
use crate::core::error::require;
use crate::core::scale::Scale;
use crate::runtime::threads::HandOver;
use crate::tables::checkpoint::{Checkpoint, other_setup};
use crate::tables::progress::ShowProgress;
use crate::tables::{BuildProgress, Numbering};
use crate::{Error, Evaluator, Game, Limits};

/// The options of a [`Tablebase`], from [`Tablebase::builder`].
#[must_use]
pub struct TablebaseBuilder<'a, G, N, E> {
    numbering: N,
    evaluator: E,
    most_bytes: usize,
    expectation_width: u32,
    threads: Option<HandOver<WorkTogether<G, N, E>>>,
    progress: ShowProgress<'a>,
    checkpoint: Option<(PathBuf, Duration)>,
}

impl<'a, G: Game, N: Numbering<G>, E: Evaluator<G>> TablebaseBuilder<'a, G, N, E> {
    pub(super) fn new(numbering: N, evaluator: E) -> Self {
        Self {
            numbering,
            evaluator,
            most_bytes: 1 << 30,
            expectation_width: 2,
            threads: None,
            progress: Box::new(|_| {}),
            checkpoint: None,
        }
    }

    /// Caps the build's memory at about `bytes`; the default is 1 GiB.
    ///
    /// Wins and losses need a byte for each number, or three once a distance passes 125 moves. What
    /// is left over, up to four bytes for each move in a stage, makes their build much quicker.
    /// Expected values need their [own bytes](Self::value_bytes), and four more if a stage takes
    /// more than one pass.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.most_bytes = bytes;
        self
    }

    /// Keeps an expected value in 1, 2 or 4 bytes; the default is 2. That divides the range into 252,
    /// 65,532 or about four billion steps. Each move between a position and the end of the game can
    /// add half a step of error, though most of that cancels.
    pub fn value_bytes(mut self, bytes: u32) -> Self {
        self.expectation_width = bytes;
        self
    }

    /// Builds on this many threads; 0 means one for each core. Wins and losses come out the same on
    /// any number. Expected values may differ by their rounding if moves stay within a stage.
    ///
    /// Threads gain little on a stage in which each position rests on those just before it.
    pub fn threads(mut self, threads: usize) -> Self
    where
        N: Sync,
        E: Clone + Send,
    {
        self.threads = HandOver::new(threads, |chunks, threads, pass, evaluator, goes_on| {
            chunks.work_together(threads, pass, evaluator, goes_on)
        });
        self
    }

    /// Calls `progress` on the caller's thread about ten times a second, and at the end.
    pub fn progress(mut self, progress: impl FnMut(&BuildProgress) + 'a) -> Self {
        self.progress = Box::new(progress);
        self
    }

    /// Saves to `path` after each `period`, when a limit is reached, and at the end.
    ///
    /// If the file exists, the build resumes from it, and if it is finished, only reads it. So the
    /// same call builds a table once and loads it ever after. While one run builds it, another is
    /// refused with [`FileErrorKind::InUse`](crate::FileErrorKind::InUse).
    pub fn checkpoint(mut self, path: impl Into<PathBuf>, period: Duration) -> Self {
        self.checkpoint = Some((path.into(), period));
        self
    }

    /// Solves every numbered position.
    ///
    /// Each number, in each pass, counts as a node, and the limits are looked at after every 1,024.
    /// A depth limit has no effect: the table is exact or it is not built.
    ///
    /// # Errors
    ///
    /// [`Error::LimitReached`] if the time or the nodes run out, or a stop is triggered.
    /// [`Error::OutOfMemory`] beyond [`memory`](Self::memory). [`Error::BadNumbering`].
    /// [`Error::Invalid`] for three teams, or for expected values with no range. Those of any search,
    /// if the game breaks its contract. And for a checkpoint, those of [`Tablebase::load`]: a file
    /// that cannot be resumed is never overwritten.
    pub fn build(mut self, limits: &Limits) -> Result<Tablebase<G, N>, Error> {
        let (budget, plan, description) =
            (limits.start(), self.plan()?, self.numbering.description());
        // With no lock, so that several programs can load it at once, and from a read-only folder.
        if let Some((path, _)) = self.checkpoint.as_ref().filter(|(path, _)| path.exists())
            && let file = reopen(path, &description, &plan)?
            && file.is_finished()
        {
            let state = file.read()?;
            (self.progress)(&BuildProgress { done: plan.count, total: plan.count, pass: 0 });
            return Ok(Tablebase::of(self.numbering, state));
        }
        let mut checkpoint = self.checkpoint.take().map(Checkpoint::take).transpose()?;
        let state = match checkpoint.as_ref().and_then(Checkpoint::to_resume) {
            Some(path) => reopen(path, &description, &plan)?.read()?,
            None => plan.empty_table(Contents::Distances)?,
        };
        let mut build = Build {
            plan: &plan,
            numbering: &self.numbering,
            evaluator: &mut self.evaluator,
            threads: self.threads,
            budget,
            state,
            waiting: None,
            convergence: Convergence::START,
        };
        let mut shown = BuildProgress { done: 0, total: plan.count, pass: 0 };
        loop {
            build.slice()?;
            let Cursor { reached, pass, .. } = build.state.cursor;
            shown.done = shown.done.max(reached);
            shown.pass = if pass == LAST_PASS { shown.pass } else { pass };
            (self.progress)(&shown);
            let is_ending = build.state.is_finished() || !build.budget.is_live();
            if let Some(checkpoint) = &mut checkpoint {
                checkpoint
                    .save_if_due(is_ending, |path| file::write(path, &description, &build.state))?;
            }
            if build.state.is_finished() {
                let state = build.state;
                return Ok(Tablebase::of(self.numbering, state));
            } else if is_ending {
                return Err(Error::LimitReached);
            }
        }
    }

    fn plan(&self) -> Result<BuildPlan, Error> {
        let Self { most_bytes, expectation_width, .. } = *self;
        require(matches!(expectation_width, 1 | 2 | 4), "`value_bytes`", "1, 2 or 4")?;
        let (count, mut stage_ends) = (self.numbering.count(), self.numbering.stages());
        stage_ends.push(count);
        require(stage_ends.is_sorted(), "`Numbering::stages`", "in rising order, up to `count`")?;
        let scale = Scale::of(&self.evaluator)?;
        Ok(BuildPlan { count, stage_ends, scale, most_bytes, expectation_width })
    }
}

/// The file of an earlier run, if it fits the `plan`.
fn reopen<'a>(path: &'a Path, description: &str, plan: &BuildPlan) -> Result<TableFile<'a>, Error> {
    let file = TableFile::open(path, description, plan.count)?;
    let TableFile { contents, width, cursor: Cursor { stage_start, next, reached, .. }, .. } = file;
    if let Contents::Expectations { low, high } = contents {
        let is_wanted = width == plan.expectation_width || width == 4 && !file.is_finished();
        if plan.expectations().ok() != Some(contents) || !is_wanted {
            let found = format!("values from {low} to {high} in {width} bytes");
            return Err(other_setup(path, &found, "this evaluator's range and `value_bytes`"));
        }
    }
    if !file.is_finished() {
        let end = plan.stage_at(stage_start).end;
        let is_a_start = stage_start == 0 || plan.stage_ends.contains(&stage_start);
        if !is_a_start || reached > end || next < end && (next - stage_start) % CHUNK != 0 {
            return Err(other_setup(path, "other stages", "those of this numbering"));
        }
    }
    plan.spare_bytes(width)?;
    Ok(file)
}

impl<G: Game, N: Numbering<G>, E> fmt::Debug for TablebaseBuilder<'_, G, N, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TablebaseBuilder")
            .field("numbering", &self.numbering.description())
            .field("memory", &self.most_bytes)
            .finish_non_exhaustive()
    }
}
