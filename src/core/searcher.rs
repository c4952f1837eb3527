use crate::{Error, Game, Limits, Report};

/// Anything that chooses a move. The implementations are in [`search`](crate::search).
///
/// It works as `dyn Search<G>`, and you can write your own:
///
/// ```
/// use plywise::{Error, Game, Limits, Report, Search};
///
/// struct FirstMove;
///
/// impl<G: Game> Search<G> for FirstMove {
///     fn search(&mut self, game: &G, _: &Limits) -> Result<Report<G::Move>, Error> {
///         game.legal_moves().first().cloned().map(Report::new).ok_or(Error::GameOver)
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Search<G: Game> {
    /// Chooses a move for the player whose turn it is. When the limits run out, even at once, it
    /// still returns a legal move.
    ///
    /// # Errors
    ///
    /// [`Error::GameOver`], [`Error::ChanceAtRoot`] or [`Error::ZeroDepth`] if there is nothing to
    /// choose, and others if the game or the evaluator breaks its contract. The search stays usable.
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error>;

    /// Tells the search of a move really played, by anyone or by chance, so that it can keep its
    /// tree or recognise repetitions.
    fn observe(&mut self, before: &G, mv: &G::Move) {}

    /// Starts a new game: forgets everything, and draws any random numbers from `seed`.
    fn reset(&mut self, seed: u64) {}

    /// Like [`search`](Self::search), and shows `progress` the result of each finished depth.
    /// A search without depths shows at least its final result.
    ///
    /// # Errors
    ///
    /// Those of [`search`](Self::search).
    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error> {
        self.search(game, limits).inspect(progress)
    }
}

/// A search that can also score the moves that it would not play.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::tic_tac_toe::TicTacToe;
/// use plywise::prelude::*;
///
/// let reports = Engine::default().analyze(&TicTacToe::default(), &Limits::none(), usize::MAX)?;
/// assert_eq!(reports.len(), 9);
/// assert!(reports.iter().all(|report| report.score() == Some(Score::DRAW)));
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
pub trait Analyze<G: Game>: Search<G> {
    /// A report for each of the `count` best moves, best first; `usize::MAX` gives every move.
    ///
    /// Each has that move's own score and line, not a bound. There is always at least one report.
    ///
    /// # Errors
    ///
    /// Those of [`Search::search`].
    fn analyze(
        &mut self,
        game: &G,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Report<G::Move>>, Error>;
}

macro_rules! forward_search {
    ($($pointer:ty),*) => {$(
        impl<G: Game, S: Search<G> + ?Sized> Search<G> for $pointer {
            fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
                (**self).search(game, limits)
            }
            fn observe(&mut self, before: &G, mv: &G::Move) {
                (**self).observe(before, mv);
            }
            fn reset(&mut self, seed: u64) {
                (**self).reset(seed);
            }
            fn search_with_progress(
                &mut self,
                game: &G,
                limits: &Limits,
                progress: &mut dyn FnMut(&Report<G::Move>),
            ) -> Result<Report<G::Move>, Error> {
                (**self).search_with_progress(game, limits, progress)
            }
        }

        impl<G: Game, S: Analyze<G> + ?Sized> Analyze<G> for $pointer {
            fn analyze(
                &mut self,
                game: &G,
                limits: &Limits,
                count: usize,
            ) -> Result<Vec<Report<G::Move>>, Error> {
                (**self).analyze(game, limits, count)
            }
        }
    )*};
}

forward_search!(Box<S>, &mut S);
