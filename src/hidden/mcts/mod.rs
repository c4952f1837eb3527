//! Information-set Monte Carlo tree search.

mod descent;
mod pool;
mod root;
mod state;
mod tree;
mod worlds;

use std::fmt;

use self::state::{Question, SetSearch};
use super::dealing::{self, NO_WORLD};
use super::{Hidden, InformationSets, PlayoutOptions, root_choice};
use crate::core::error::require;
use crate::eval::Blind;
use crate::search::Rollout;
use crate::search::common::{Request, best, is_progress_due};
use crate::{Analyze, Budget, Error, Game, Limits, Report, Rng, Search};

const DEFAULT_EXPLORATION: f32 = 0.7;
const DEFAULT_MEMORY: usize = 256 << 20;

/// Information-set Monte Carlo tree search, for large games with secrets and any number of players.
/// Each playout takes place in a world from [`Hidden::deal`], and in the tree every player chooses
/// by its own [information set](InformationSets) alone. In a set that has seldom been met, the
/// [rollout](Self::rollout) plays. If none is given, the searching player moves at random there, and
/// the others by what has worked after the same moves in other worlds.
///
/// ```
/// use plywise::hidden::{Hidden, InformationSetMcts, InformationSets};
/// use plywise::prelude::*;
///
/// fn card_to_play<G: Hidden + InformationSets>(game: &G) -> Result<G::Move, plywise::Error> {
///     let mut search = InformationSetMcts::new(1).expected_points(true);
///     Ok(search.search(game, &Limits::nodes(20_000))?.best_move().clone())
/// }
/// ```
///
/// Unlike [`Sampling`](super::Sampling), it knows that it will not know more later, and so spends a
/// move to find something out. It plays its best move and does not mix, so it can be exploited where
/// bluffing matters. It does not follow a rule of repetition.
///
/// # Limits
///
/// It needs a time limit, a node limit, a stop or a number of [`playouts`](Self::playouts), and
/// returns [`Error::NoLimit`] otherwise. A node is one move played or one try at dealing. A depth
/// limit ends every playout at that depth.
///
/// Another search of the same information set goes on with the same tree, so short calls add up,
/// as long as each has room for a playout.
///
/// # Scores
///
/// A score is the mean result of a move's playouts, from −1 for a loss to 1 for a win, or in
/// [points](Self::expected_points). It is never proven. [`Report::shares`] has each move's share of
/// the playouts. Progress is shown whenever the playouts have doubled.
#[derive(Clone)]
pub struct InformationSetMcts<G: Game, R = Blind> {
    settings: MctsSettings,
    rollout: R,
    rng: Rng,
    kept: Option<SetSearch<G>>,
}

#[derive(Clone, Copy, Debug)]
struct MctsSettings {
    exploration: f32,
    memory: usize,
    playouts: Option<u64>,
    playout: PlayoutOptions,
}

impl<G: Game> InformationSetMcts<G> {
    /// A search whose deals and other random numbers depend on `seed` alone.
    pub fn new(seed: u64) -> Self {
        let settings = MctsSettings {
            exploration: DEFAULT_EXPLORATION,
            memory: DEFAULT_MEMORY,
            playouts: None,
            playout: PlayoutOptions::default(),
        };
        Self { settings, rollout: Blind, rng: Rng::new(seed), kept: None }
    }
}

impl<G: Game, R> InformationSetMcts<G, R> {
    /// Plays beyond the tree with `rollout`, instead of at random. It is shown a whole dealt world,
    /// and should look only at what the player to move can see.
    ///
    /// A move that is not legal makes the search return [`Error::IllegalMove`]. [`Rollout::finish`] is
    /// not used with a depth limit or a [`playout_cap`](Self::playout_cap).
    #[must_use]
    pub fn rollout<N: Rollout<G>>(mut self, rollout: N) -> InformationSetMcts<G, N> {
        self.settings.playout.has_rollout = true;
        InformationSetMcts { settings: self.settings, rollout, rng: self.rng, kept: None }
    }

    /// Has each team play for the most [points](Game::points) of its own on average, instead of for
    /// a win. That suits one hand of a longer game, and money.
    #[must_use]
    pub fn expected_points(mut self, enabled: bool) -> Self {
        self.settings.playout.expected_points = enabled;
        Self { kept: None, ..self }
    }

    /// Ends each call after this many playouts, with [`StopReason::Nodes`](crate::StopReason::Nodes),
    /// unless a limit ends it first.
    #[must_use]
    pub fn playouts(mut self, playouts: u64) -> Self {
        self.settings.playouts = Some(playouts);
        self
    }

    /// Ends a playout about this many moves beyond the tree, chance included. The default is 1,000.
    /// Such a playout is a draw, or where points count, is worth the points so far.
    #[must_use]
    pub fn playout_cap(mut self, moves: u32) -> Self {
        self.settings.playout.cap = Some(moves);
        Self { kept: None, ..self }
    }

    /// Sets c in the bound `mean + c · spread · √(ln N / n)`, where the spread runs from the lowest
    /// result seen to the highest. The default is 0.7.
    ///
    /// It must be finite and not negative, or the search returns [`Error::Invalid`].
    #[must_use]
    pub fn exploration(mut self, exploration: f32) -> Self {
        self.settings.exploration = exploration;
        self
    }

    /// Caps the tree and the worlds that it keeps at this many bytes; the default is 256 MiB. A full
    /// tree stops growing, and playouts go on. The root's moves are kept whatever the cap.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.settings.memory = bytes;
        Self { kept: None, ..self }
    }
}

impl<G: Hidden + InformationSets, R: Rollout<G>> InformationSetMcts<G, R> {
    /// Like [`Search::search`], for a program that does not have the real position, as when the
    /// opponent is a person or a server.
    ///
    /// # Errors
    ///
    /// Those of [`Search::search`]; [`Error::LimitReached`] if the limits run out before any world is
    /// dealt; and [`Error::Invalid`] if a million tries in a row fail, or if a world does not fit.
    pub fn search_view(
        &mut self,
        view: &mut G::View,
        limits: &Limits,
    ) -> Result<Report<G::Move>, Error> {
        let mut budget = limits.start();
        let world = dealing::deal::<G>(view, &mut self.rng, &mut budget)?.ok_or(NO_WORLD)?;
        let question = self.question(&world, limits)?;
        self.answer(question, view, budget, Request::best_move(limits)).map(best)
    }

    fn run(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        dealing::time_manager(game, request.limits).run(request, &mut |request| {
            let budget = request.limits.start();
            let question = self.question(game, request.limits)?;
            let mut view = game.view(question.player);
            self.answer(question, &mut view, budget, request)
        })
    }

    /// With the view, this is all that the search learns of the real position.
    fn question(&self, game: &G, limits: &Limits) -> Result<Question<G::Move>, Error> {
        let (player, moves) = root_choice(game, limits)?;
        let set = game.information_set(player).as_ref().to_vec();
        Ok(Question { player, set, moves, depth: limits.max_depth() })
    }

    fn answer(
        &mut self,
        question: Question<G::Move>,
        view: &mut G::View,
        mut budget: Budget,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let (settings, Request { limits, count, mut progress }) = (self.settings, request);
        if !limits.can_interrupt() && settings.playouts.is_none() {
            return Err(Error::NoLimit);
        }
        let is_sound = (0.0..f32::INFINITY).contains(&settings.exploration);
        require(is_sound, "`InformationSetMcts::exploration`", "finite and not negative")?;
        // It is put back only if all goes well.
        let kept = self.kept.take().filter(|kept| kept.question == question);
        let mut search = kept.unwrap_or_else(|| SetSearch::new(question, &settings, &mut self.rng));
        for _ in 0..settings.playouts.unwrap_or(u64::MAX) {
            match search.play_out(view, &mut self.rollout, &settings, &mut budget) {
                Err(Error::LimitReached) => break,
                played => played?,
            }
            if let Some(show) =
                progress.as_mut().filter(|_| is_progress_due(search.root.playouts, &budget))
            {
                show(&search.reports(1, &budget)[0]);
            }
        }
        let reports = self.kept.insert(search).reports(count, &budget);
        progress.into_iter().for_each(|show| show(&reports[0]));
        Ok(reports)
    }
}

// `observe` is left out: the moves that it shows may be secret.
impl<G: Hidden + InformationSets, R: Rollout<G>> Search<G> for InformationSetMcts<G, R> {
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        self.run(game, Request::best_move(limits)).map(best)
    }

    fn search_with_progress(
        &mut self,
        game: &G,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, Error> {
        self.run(game, Request::with_progress(limits, progress)).map(best)
    }

    fn reset(&mut self, seed: u64) {
        (self.rng, self.kept) = (Rng::new(seed), None);
    }
}

impl<G: Hidden + InformationSets, R: Rollout<G>> Analyze<G> for InformationSetMcts<G, R> {
    fn analyze(
        &mut self,
        game: &G,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        self.run(game, Request::analysis(limits, count))
    }
}

impl<G: Game, R> fmt::Debug for InformationSetMcts<G, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("InformationSetMcts")
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
