//! One form for the three ways to ask a search: `search`, `search_with_progress` and `analyze`.

use crate::{Limits, Report};

pub(crate) type ProgressCallback<'r, M> = &'r mut dyn FnMut(&Report<M>);

/// What the caller asked for. The answer is a list of reports, best first, with at least one.
pub(crate) struct Request<'r, M> {
    pub(crate) limits: &'r Limits,
    /// How many moves need their exact score.
    pub(crate) count: usize,
    pub(crate) progress: Option<ProgressCallback<'r, M>>,
}

impl<'r, M> Request<'r, M> {
    pub(crate) fn best_move(limits: &'r Limits) -> Self {
        Self { limits, count: 1, progress: None }
    }

    pub(crate) fn with_progress(limits: &'r Limits, progress: ProgressCallback<'r, M>) -> Self {
        Self { limits, count: 1, progress: Some(progress) }
    }

    pub(crate) fn analysis(limits: &'r Limits, count: usize) -> Self {
        Self { limits, count: count.max(1), progress: None }
    }

    pub(crate) fn reborrow(&mut self) -> Request<'_, M> {
        let progress = self.progress.as_mut().map(|show| &mut **show as ProgressCallback<'_, M>);
        Request { limits: self.limits, count: self.count, progress }
    }
}

/// The report on the best move.
pub(crate) fn best<M>(mut reports: Vec<Report<M>>) -> Report<M> {
    reports.swap_remove(0)
}
