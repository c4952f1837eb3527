//! Expectimax. Its recursion alternates between `choice` and `chance`.

mod chance;
mod choice;
mod likelihood;
mod resume;
mod searcher;
mod transpositions;

use self::resume::OpenFrame;
use self::searcher::ExpectimaxSearcher;
use crate::eval::Blind;
use crate::runtime::threads::HandOver;
use crate::search::common::{
    ChanceSampling, Context, MainSearch, Past, ProvenWins, Request, RootSearch, RootTask, Ties,
    TimeManager, TranspositionTable, best, search_together,
};
use crate::{Analyze, Error, Evaluator, Game, Limits, Report, Search};

const DEFAULT_MIN_PROBABILITY: f32 = 1e-4;

/// The search for games ruled by chance, such as 2048: every move and every outcome, with a
/// transposition table, and without the lines that almost never happen.
///
/// It gives the value of [`Minimax`](super::Minimax), except for those lines (see
/// [`min_probability`](Self::min_probability)) and that the table may answer from a deeper search
/// (see [`exact_depth`](Self::exact_depth)). It prunes nothing else, so where opponents matter more
/// than dice, use [`Engine`](super::Engine).
///
/// When a time limit, a node limit or a stop interrupts it, the next search of the same position
/// goes on from there.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::twenty48::{Monotone, Twenty48};
/// use plywise::prelude::*;
///
/// let (mut game, mut dice) = (Twenty48::default(), Rng::new(1));
/// while game.turn() == Turn::Chance {
///     game.play(&dice.roll(&game)?);
/// }
/// let report = Expectimax::new(Monotone::default()).search(&game, &Limits::depth(3))?;
/// game.try_play(report.best_move())?;
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expectimax<G: Game, E = Blind> {
    evaluator: E,
    table: TranspositionTable,
    past: Past,
    min_probability: f32,
    sampling: Option<ChanceSampling>,
    ties: Ties,
    helpers: Option<HandOver<ExpectimaxHelpers<G, E>>>,
    interrupted: Option<(RootSearch<G::Move>, Vec<OpenFrame>)>,
}

type ExpectimaxHelpers<G, E> = for<'a> fn(
    usize,
    &mut ExpectimaxSearcher<'a, G, E>,
    &mut RootTask<G>,
    MainSearch<'_, ExpectimaxSearcher<'a, G, E>, RootTask<G>>,
);

impl<G: Game, E: Evaluator<G>> Expectimax<G, E> {
    /// A search that values its leaves with `evaluator`.
    pub fn new(evaluator: E) -> Self {
        Self {
            evaluator,
            table: TranspositionTable::new(),
            past: Past::default(),
            min_probability: DEFAULT_MIN_PROBABILITY,
            sampling: None,
            ties: Ties::default(),
            helpers: None,
            interrupted: None,
        }
    }

    /// Estimates, instead of searching, a chance position that is reached with less than this
    /// probability. The default is 0.0001, and 0 searches every line.
    #[must_use]
    pub fn min_probability(mut self, probability: f32) -> Self {
        self.min_probability = probability;
        self.forget_estimates();
        self
    }

    /// Searches `count` moves of each chance position instead of all, as
    /// [`Engine::sample_chance`](super::Engine::sample_chance) describes.
    #[must_use]
    pub fn sample_chance(mut self, count: usize, seed: u64) -> Self {
        self.sampling = Some(ChanceSampling { count, seed });
        self.forget_estimates();
        self
    }

    /// Caps the table at `bytes`; the default is 32 MiB, and 0 means no table. The table grows as
    /// it fills, so a small search pays only for what it uses.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.table.set_bytes(bytes);
        self.past.wins = ProvenWins::beside_table(bytes);
        self
    }

    /// Never answers from a deeper search of the same position, or from one on a likelier line.
    #[must_use]
    pub fn exact_depth(mut self, enabled: bool) -> Self {
        self.table.set_exact_depth(enabled);
        self
    }

    /// Chooses uniformly among moves of equal value.
    #[must_use]
    pub fn random_ties(mut self, seed: u64) -> Self {
        self.ties = Ties::random(seed);
        self
    }

    /// Searches on this many threads; 0 means one for each core. Where none can be started, as on
    /// the web, it uses the caller's alone.
    ///
    /// They share the table and divide the moves of chance. A node limit counts the nodes
    /// of all threads. The node count and the choice among tied moves then vary from run to run.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self
    where
        G: Send,
        G::Move: Send,
        E: Clone + Send,
    {
        self.helpers = HandOver::new(threads, |threads, main, task, search| {
            search_together(threads, main, task, search)
        });
        self.table.set_threads(self.helpers.map_or(1, |helpers| helpers.threads));
        self
    }

    /// The evaluator.
    pub fn evaluator(&self) -> &E {
        &self.evaluator
    }

    /// The evaluator, to change it. The search forgets every value that may rest on it, and any
    /// interrupted search. It still knows the moves played, and the wins that it has proved.
    pub fn evaluator_mut(&mut self) -> &mut E {
        self.forget_estimates();
        &mut self.evaluator
    }

    fn forget_estimates(&mut self) {
        self.table.clear();
        self.interrupted = None;
    }

    fn run(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let manager = TimeManager::new(game, request.limits);
        manager.run(request, &mut |request| self.deepen(game, request))
    }

    fn deepen(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        if !(0.0..=1.0).contains(&self.min_probability) {
            return Err(Error::Invalid { name: "`min_probability`", expected: "from 0 to 1" });
        }
        let mut context = Context::new(&mut self.evaluator, &mut self.past, game, request.limits)?;
        context.sampling = self.sampling.map(ChanceSampling::checked).transpose()?;
        let (root, open) = self.interrupted.take().unzip();
        let root = RootSearch::of(game, &request, &mut self.ties, root)?;
        self.table.prepare(context.player, context.drawn_digest());
        if !root.is_interrupted() {
            self.table.age();
        }
        let mut searcher = ExpectimaxSearcher::new(context, &mut self.table, self.min_probability);
        searcher.open = open.filter(|_| root.is_interrupted()).unwrap_or_default();
        let (root, reports) = root.search(self.helpers, &mut searcher, game, request)?;
        self.interrupted = root.is_interrupted().then_some((root, searcher.open));
        Ok(reports)
    }
}

impl<G: Game> Default for Expectimax<G> {
    fn default() -> Self {
        Self::new(Blind)
    }
}

impl<G: Game, E: Evaluator<G>> Search<G> for Expectimax<G, E> {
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

    fn observe(&mut self, before: &G, mv: &G::Move) {
        self.interrupted = None;
        self.past.observe(before, mv);
    }

    fn reset(&mut self, seed: u64) {
        self.past.clear();
        self.forget_estimates();
        self.ties.reset(seed);
        self.sampling = self.sampling.map(|sampling| ChanceSampling { seed, ..sampling });
    }
}

impl<G: Game, E: Evaluator<G>> Analyze<G> for Expectimax<G, E> {
    fn analyze(
        &mut self,
        game: &G,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        self.run(game, Request::analysis(limits, count))
    }
}
