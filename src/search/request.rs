//! One form for the three ways to ask a search: `search`, `search_with_progress` and `analyze`.

use crate::{Limits, Report};

/// What the caller asked for.
pub(crate) struct Request<'r, M> {
    pub(crate) limits: &'r Limits,
    /// How many moves need their exact score.
    pub(crate) count: usize,
    pub(crate) progress: Option<Progress<'r, M>>,
}

impl<M> Request<'_, M> {
    pub(super) fn reborrow(&mut self) -> Request<'_, M> {
        let progress = self.progress.as_mut().map(|progress| &mut **progress as Progress<'_, M>);
        Request { limits: self.limits, count: self.count, progress }
    }
}

pub(crate) type Progress<'r, M> = &'r mut dyn FnMut(&Report<M>);

/// The methods of `Search` and `Analyze`, from an inherent `run(game, request)`.
macro_rules! request_methods {
    (Search) => {
        fn search(
            &mut self,
            game: &G,
            limits: &$crate::Limits,
        ) -> Result<$crate::Report<G::Move>, $crate::Error> {
            let request = $crate::search::request::Request { limits, count: 1, progress: None };
            Ok(self.run(game, request)?.swap_remove(0))
        }

        fn search_with_progress(
            &mut self,
            game: &G,
            limits: &$crate::Limits,
            progress: &mut dyn FnMut(&$crate::Report<G::Move>),
        ) -> Result<$crate::Report<G::Move>, $crate::Error> {
            let request =
                $crate::search::request::Request { limits, count: 1, progress: Some(progress) };
            Ok(self.run(game, request)?.swap_remove(0))
        }
    };
    (Analyze) => {
        fn analyze(
            &mut self,
            game: &G,
            limits: &$crate::Limits,
            count: usize,
        ) -> Result<Vec<$crate::Report<G::Move>>, $crate::Error> {
            let request =
                $crate::search::request::Request { limits, count: count.max(1), progress: None };
            self.run(game, request)
        }
    };
}
pub(crate) use request_methods;
