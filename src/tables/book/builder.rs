use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::openings::{after, openings};
use super::{Book, Encode, Pages, file, is_range};
use crate::core::error::require;
use crate::core::scale::Scale;
use crate::eval::Blind;
use crate::tables::BuildProgress;
use crate::tables::checkpoint::{Checkpoint, other_setup};
use crate::tables::progress::ShowProgress;
use crate::{Error, Game, Limits, Outcome, Score, Search, Stop, Turn};

/// The options of a [`Book`], from [`Book::builder`].
#[must_use]
pub struct BookBuilder<'a, G> {
    encode: Encode<G>,
    pages: Pages,
    progress: ShowProgress<'a>,
    checkpoint: Option<(PathBuf, Duration)>,
}

impl<'a, G: Game> BookBuilder<'a, G> {
    pub(super) fn new(description: &str, encode: Encode<G>) -> Self {
        let (description, scores) = (description.to_owned(), HashMap::default());
        let pages = Pages { description, range: (-1.0, 1.0), has_estimates: false, scores };
        Self { encode, pages, progress: Box::new(|_| {}), checkpoint: None }
    }

    /// Also keeps the scores that the search has not proven, which by default are left out.
    ///
    /// Searches take these as exact too, and so may call a report proven that rests on them.
    pub fn estimates(mut self, enabled: bool) -> Self {
        self.pages.has_estimates = enabled;
        self
    }

    /// The [range](crate::Evaluator::range) of the search's evaluator; the default is −1 to 1. Give it
    /// if its middle is not 0, as for chances from 0 to 1: one team's value is then no longer the
    /// negative of the other's.
    pub fn range(mut self, range: RangeInclusive<f32>) -> Self {
        self.pages.range = range.into_inner();
        self
    }

    /// Calls `progress` after each position.
    pub fn progress(mut self, progress: impl FnMut(&BuildProgress) + 'a) -> Self {
        self.progress = Box::new(progress);
        self
    }

    /// Saves to `path` at the first position after each `period`, at a stop, and at the end.
    ///
    /// If the file exists, the build keeps its positions and searches only for the others. So it
    /// also extends a book to more moves, or to another start. While one run uses the file, another is
    /// refused with [`FileErrorKind::InUse`](crate::FileErrorKind::InUse).
    pub fn checkpoint(mut self, path: impl Into<PathBuf>, period: Duration) -> Self {
        self.checkpoint = Some((path.into(), period));
        self
    }

    /// Values every position within `moves` player moves of `start`. A search that consults the book
    /// then answers at once in all of them but the farthest.
    ///
    /// `search` gets the farthest first, each under `limits`. A position whose moves all lead into
    /// the book needs no search. For more cores, give the search its own threads. Its proven scores
    /// must be values, so do not use a solver that asks for the outcome only.
    ///
    /// # Errors
    ///
    /// [`Error::LimitReached`] if a [`Stop`] in `limits` is triggered. [`Error::Invalid`] beyond ten
    /// million positions, or 1 GiB of them. Those of any search, if the game breaks its contract, and
    /// those of `search`. And for a checkpoint, those of [`Book::load`]: a file that cannot be resumed
    /// is never overwritten.
    pub fn build(
        mut self,
        start: &G,
        moves: u32,
        search: &mut impl Search<G>,
        limits: &Limits,
    ) -> Result<Book<G>, Error> {
        require(is_range(self.pages.range), "the range", "two finite numbers, in order")?;
        let mut checkpoint = self.checkpoint.take().map(Checkpoint::take).transpose()?;
        if let Some(path) = checkpoint.as_ref().and_then(Checkpoint::to_resume) {
            self.resume(path)?;
        }
        let stops = limits.stops().iter().fold(Limits::none(), Limits::with_stop);
        let games = openings(start, moves, &*self.encode, &mut stops.start())?;
        let mut book = Book { encode: self.encode, pages: Arc::new(self.pages) };
        let mut save = |book: &Book<G>, is_ending| {
            checkpoint
                .iter_mut()
                .try_for_each(|it| it.save_if_due(is_ending, |path| book.save(path)))
        };
        for (done, game) in (1..).zip(&games) {
            let code = (book.encode)(game);
            if !book.pages.scores.contains_key(&code) {
                let score = book.find_value(game, search, limits);
                if let Ok(Some(score)) = score {
                    Arc::make_mut(&mut book.pages).scores.insert(code, score);
                }
                save(&book, score.is_err())?;
                score?;
            }
            (self.progress)(&BuildProgress { done, total: games.len() as u64, pass: 0 });
        }
        save(&book, true)?;
        Ok(book)
    }

    fn resume(&mut self, path: &Path) -> Result<(), Error> {
        let saved = file::read(path, &self.pages.description)?;
        let [found, expected] = [&saved, &self.pages].map(|pages| {
            let kind = if pages.has_estimates { "estimates" } else { "proven values" };
            format!("{kind} in the range {:?}", pages.range.0..=pages.range.1)
        });
        if found != expected {
            return Err(other_setup(path, &found, &expected));
        }
        self.pages = saved;
        Ok(())
    }
}

impl<G: Game> Book<G> {
    /// The score to keep for `game`, if there is one.
    fn find_value(
        &self,
        game: &G,
        search: &mut impl Search<G>,
        limits: &Limits,
    ) -> Result<Option<Score>, Error> {
        if game.players() == 1 && game.legal_moves().is_empty() {
            return Ok(Some(Score::loss(0)));
        } else if let Some(score) = self.best_known(game) {
            return Ok(Some(score));
        }
        let report = search.search(game, limits)?;
        if limits.stops().iter().any(Stop::is_stopped) {
            return Err(Error::LimitReached);
        }
        Ok(report.score().filter(|_| report.is_proven() || self.pages.has_estimates))
    }

    /// The best of the moves' values, if all are known.
    fn best_known(&self, game: &G) -> Option<Score> {
        let (Turn::Player(mover), Ok(scale)) = (game.turn(), Scale::of::<G>(&Blind)) else {
            return None;
        };
        let value = |mv| {
            let child = after(game, mv);
            match child.turn() {
                // Only the search's evaluator knows what points are worth.
                Turn::Over(Outcome::Points) => None,
                Turn::Over(outcome) => scale.outcome(&mut Blind, &child, outcome, mover, 1).ok(),
                _ => Some(self.value(&child, mover)?.delayed(1)),
            }
        };
        let moves = game.legal_moves();
        moves.iter().map(value).collect::<Option<Vec<_>>>()?.into_iter().max()
    }
}

impl<G> fmt::Debug for BookBuilder<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let description = &self.pages.description;
        f.debug_struct("BookBuilder").field("description", description).finish_non_exhaustive()
    }
}
