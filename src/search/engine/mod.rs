//! The tuned search. Start at `pvs`, which is its recursion; the other files are its phases.

mod chance;
mod estimates;
mod history;
mod mtd;
mod ordering;
mod pruning;
mod pvs;
mod quiescence;
mod resume;
mod searcher;
mod transpositions;
mod window;

use self::estimates::EstimateCache;
use self::history::MoveHistory;
use self::resume::OpenNodes;
use self::searcher::PvsSearcher;
use crate::eval::Blind;
use crate::runtime::threads::HandOver;
use crate::search::common::{
    ChanceSampling, Context, DEFAULT_BYTES, MainSearch, Past, ProvenWins, Request, RootSearch,
    RootTask, Ties, TimeManager, TranspositionTable, best, search_together,
};
use crate::{Analyze, Error, Evaluator, Game, Limits, Report, Search};

/// The search that most games should use: alpha-beta with iterative deepening, a transposition
/// table, principal-variation search and move ordering that it learns as it goes.
///
/// It gives the value of [`Minimax`](super::Minimax), except that the table may answer from a deeper
/// search (see [`exact_depth`](Self::exact_depth)), and that it uses these hooks if you supply them:
/// [`Evaluator::noisy_moves`] and [`Evaluator::is_forcing`]. Through them, a line reaches at most 16
/// moves past twice the depth. Where [repetition draws](Game::repetition_draws), it sees the draw
/// sooner: as soon as a line below the root comes back to a position.
///
/// It remembers the evaluator's answers wherever it finds that quicker than asking again. So the
/// number of calls may vary from run to run, though the report does not.
///
/// Keep one engine for a whole game, as its table lasts between moves. When a time limit, a node
/// limit or a stop interrupts it, the next search of the same position goes on from there.
/// If the unfinished depth has already found a better move, it reports that move and its score.
/// Once it has reported a win, it keeps that win on the following moves under any limit.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::tic_tac_toe::TicTacToe;
/// use plywise::prelude::*;
///
/// let report = Engine::default().search(&TicTacToe::default(), &Limits::none())?;
/// assert_eq!(report.score(), Some(Score::DRAW));
/// assert!(report.is_proven());
/// # }
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Engine<G: Game, E = Blind> {
    evaluator: E,
    bytes: usize,
    table: TranspositionTable,
    estimates: EstimateCache,
    history: MoveHistory,
    past: Past,
    ties: Ties,
    selectivity: Selectivity,
    sampling: Option<ChanceSampling>,
    helpers: Option<HandOver<EngineHelpers<G, E>>>,
    interrupted: Option<Interrupted<G::Move>>,
}

type Interrupted<M> = (RootSearch<M>, OpenNodes<M>);

/// The options that trade the exact value for depth.
#[derive(Clone, Copy, Debug, Default)]
struct Selectivity {
    late_move_reductions: bool,
    null_moves: bool,
}

type EngineHelpers<G, E> = for<'a> fn(
    usize,
    &mut PvsSearcher<'a, G, E>,
    &mut RootTask<G>,
    MainSearch<'_, PvsSearcher<'a, G, E>, RootTask<G>>,
);

impl<G: Game, E: Evaluator<G>> Engine<G, E> {
    /// An engine that values its leaves with `evaluator`.
    pub fn new(evaluator: E) -> Self {
        let mut engine = Self {
            evaluator,
            bytes: DEFAULT_BYTES,
            table: TranspositionTable::new(),
            estimates: EstimateCache::default(),
            history: MoveHistory::new(),
            past: Past::default(),
            ties: Ties::default(),
            selectivity: Selectivity::default(),
            sampling: None,
            helpers: None,
            interrupted: None,
        };
        engine.share_memory();
        engine
    }

    /// Caps the table at `bytes`; the default is 32 MiB, and 0 means no table. The table grows as
    /// it fills, so a small search pays only for what it uses. Notes of won positions take up to a
    /// sixteenth more.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.bytes = bytes;
        self.share_memory();
        self.past.wins = ProvenWins::beside_table(bytes);
        self
    }

    /// Never answers from a deeper search of the same position, so that the value at each depth is
    /// exactly that of [`Minimax`](super::Minimax). Nor does it report from an unfinished depth.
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

    /// Searches unpromising moves less deeply, unless they surprise. It changes the value, and
    /// pays in games with many moves a position.
    #[must_use]
    pub fn late_move_reductions(mut self, enabled: bool) -> Self {
        self.selectivity.late_move_reductions = enabled;
        self.forget();
        self
    }

    /// Skips a position that stays too good even if the player gives up the turn. It changes the
    /// value, and needs [`Game::skip_turn`].
    #[must_use]
    pub fn null_moves(mut self, enabled: bool) -> Self {
        self.selectivity.null_moves = enabled;
        self.forget();
        self
    }

    /// Searches `count` moves of each chance position instead of all, for chance with too many
    /// outcomes, such as drawing five cards.
    ///
    /// The moves come from [`Game::chance_move`], evenly spread through the weights, and are never
    /// listed. Where that gives `None` they are listed, and all are searched if there are no more
    /// than `count`. A position's sample depends only on its key and on `seed`, which
    /// [`reset`](Search::reset) replaces.
    ///
    /// A value that rests on a sample is never proven, and never a win or a loss: those count as the
    /// ends of [`Evaluator::range`]. A `count` that is not from 1 to 1,000,000 makes the search return
    /// [`Error::Invalid`].
    #[must_use]
    pub fn sample_chance(mut self, count: usize, seed: u64) -> Self {
        self.sampling = Some(ChanceSampling { count, seed });
        self.forget();
        self
    }

    /// Searches on this many threads; 0 means one for each core. Where none can be started, as on
    /// the web, it uses the caller's alone.
    ///
    /// They share the table, and what is exact on one thread stays exact. A node limit counts the nodes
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
        self.share_memory();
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

    /// Divides the cap between the table and each thread's cache of estimates.
    fn share_memory(&mut self) {
        let threads = self.helpers.map_or(1, |helpers| helpers.threads);
        let for_estimates = EstimateCache::share_of(self.bytes);
        self.estimates = EstimateCache::new(for_estimates / threads);
        self.table.set_bytes(self.bytes - for_estimates);
        self.table.set_threads(threads);
    }

    /// Drops the values found so far.
    fn forget(&mut self) {
        self.forget_estimates();
        self.past.wins = self.past.wins.emptied();
    }

    fn forget_estimates(&mut self) {
        self.table.clear();
        self.estimates = self.estimates.emptied();
        self.interrupted = None;
    }

    pub(super) fn parts(&mut self) -> (&mut E, &mut TranspositionTable, &mut Ties) {
        (&mut self.evaluator, &mut self.table, &mut self.ties)
    }

    pub(super) fn run(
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
        let mut context = Context::new(&mut self.evaluator, &mut self.past, game, request.limits)?;
        context.sampling = self.sampling.map(ChanceSampling::checked).transpose()?;
        let (root, open) = self.interrupted.take().unzip();
        let root = RootSearch::of(game, &request, &mut self.ties, root)?;
        self.table.prepare(context.player, context.drawn_digest());
        if !root.is_interrupted() {
            self.table.age();
        }
        let mut searcher = PvsSearcher::new(
            context,
            &mut self.table,
            &mut self.estimates,
            &mut self.history,
            self.selectivity,
        );
        searcher.open = open.filter(|_| root.is_interrupted()).unwrap_or_default();
        searcher.ties = Some(&mut self.ties);
        let (root, reports) = root.search(self.helpers, &mut searcher, game, request)?;
        self.interrupted = root.is_interrupted().then_some((root, searcher.open));
        Ok(reports)
    }
}

/// An engine that knows only the rules: a perfect player of a game small enough to search out.
impl<G: Game> Default for Engine<G> {
    fn default() -> Self {
        Self::new(Blind)
    }
}

impl<G: Game, E: Evaluator<G>> Search<G> for Engine<G, E> {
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
        self.forget();
        self.history = MoveHistory::new();
        self.past.clear();
        self.ties.reset(seed);
        self.sampling = self.sampling.map(|sampling| ChanceSampling { seed, ..sampling });
    }
}

impl<G: Game, E: Evaluator<G>> Analyze<G> for Engine<G, E> {
    fn analyze(
        &mut self,
        game: &G,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        self.run(game, Request::analysis(limits, count))
    }
}
