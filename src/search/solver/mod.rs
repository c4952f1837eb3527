//! The exact result of a game, by a series of yes-or-no searches to its end.

mod bracket;
mod candidates;
mod effort;
mod look;
mod order;
mod probe;
mod promises;
mod rank;
mod resume;
mod root;
mod standings;

use self::bracket::Goal;
use self::order::MoveOrder;
use self::probe::{NullWindowSearcher, ProbeMemory};
use self::promises::{Promises, in_points};
use self::root::{ProbeTask, Solving};
use self::standings::widest;
use super::Engine;
use crate::core::key;
use crate::eval::Blind;
use crate::runtime::threads::HandOver;
use crate::search::common::{
    Abort, Context, KnownWin, MainSearch, Past, ProvenWins, Request, TimeManager, best,
    root_player, search_together,
};
use crate::{
    Analyze, Budget, Error, Evaluator, Game, Limits, Player, Report, Search, StopReason, Turn,
};

/// The way out of a game with chance or with lines past the cap, which is then left to `Engine`.
const UNFIT: Abort = Abort::TooDeep;

/// The most nodes spent on having a sensible move in case the limits run out.
const FALLBACK_NODES: u64 = 2000;

/// Finds the exact result of a position and its distance, or its exact margin in points.
///
/// It asks "is the value above this?" of the whole game until the answers meet, which is much
/// cheaper than deepening step by step. [`outcome_only`](Self::outcome_only) stops at who wins.
///
/// It needs no estimates, and learns from the rules which moves to try first. A large game gains
/// from the evaluator's hints: [`useful_moves`](Evaluator::useful_moves),
/// [`bounds`](Evaluator::bounds), [`priority`](Evaluator::priority) and
/// [`symmetric_key`](Evaluator::symmetric_key). Its [nodes](Report::nodes) are the positions that it
/// searches, and leave out those that it only looks at to order their moves.
///
/// If the limits run out first, the report is not proven, but has the [bounds](Report::bounds) proved
/// so far. Its move is the one that is sure of the most, if any is sure not to lose. Otherwise it is
/// that of a short [`Engine`] search, unless that is proven worse than another. The next search of
/// the same position goes on from there.
///
/// Under a depth limit, and for a game with chance, draws by repetition or lines of over 1,000 moves,
/// it does what [`Engine`] does.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::connect_four::{ConnectFour, Threats};
/// use plywise::prelude::*;
///
/// let game: ConnectFour = "4455".parse()?;
/// let report = Solver::new(Threats::default()).search(&game, &Limits::none())?;
/// assert_eq!(report.score(), Some(Score::win(3)));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver<G: Game, E = Blind> {
    /// It lends its evaluator and its table. Salt keeps the two kinds of entry apart.
    engine: Engine<G, E>,
    order: MoveOrder,
    /// Only its wins are used: the engine follows the positions played.
    past: Past,
    /// There if only the outcome is asked for.
    promises: Option<Promises>,
    helpers: Option<HandOver<SolverHelpers<G, E>>>,
    interrupted: Option<SolverJob<G::Move>>,
}

/// One question, and the work on it so far.
#[derive(Clone, Debug)]
struct SolverJob<M> {
    /// The position, and how many moves need a score.
    identity: (u64, u64, usize),
    /// The engine's answer, for when the limits run out, and the nodes spent on it.
    fallback: (Vec<Report<M>>, u64),
    solving: Option<(Solving<M>, ProbeMemory<M>)>,
    /// Whether the game has turned out to be one for the engine.
    is_unfit: bool,
}

type SolverHelpers<G, E> = for<'a> fn(
    usize,
    &mut NullWindowSearcher<'a, G, E>,
    &mut ProbeTask<G>,
    MainSearch<'_, NullWindowSearcher<'a, G, E>, ProbeTask<G>>,
);

impl<G: Game, E: Evaluator<G>> Solver<G, E> {
    /// A solver that takes its hints, and the value of a game that ends in points, from `evaluator`.
    pub fn new(evaluator: E) -> Self {
        let (engine, order, past) = (Engine::new(evaluator), MoveOrder::new(), Past::default());
        Self { engine, order, past, promises: None, helpers: None, interrupted: None }
            .memory(256 << 20)
    }

    /// Caps the table at `bytes`; the default is 256 MiB, and 0 means no table. The table grows as
    /// it fills, so a small search pays only for what it uses.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.engine = self.engine.memory(bytes);
        self.past.wins = ProvenWins::beside_table(bytes);
        self
    }

    /// Asks only who wins, and not how soon or by how much. That is often several times quicker.
    ///
    /// A proven report then has the true outcome, and its score is the bound that showed it:
    ///
    /// | Score | Meaning |
    /// |---|---|
    /// | a win in `n` | The move wins within `n` moves. A quicker win may exist. |
    /// | a loss in `n` | Every move loses within `n` moves. |
    /// | 0 | The game is a draw, and the move keeps it. |
    /// | other points | The move gets at least this if it is positive, and no move gets more if it is negative. |
    ///
    /// In the line, the winner's moves keep to that score, but the loser's need not be the best. If
    /// you keep the solver and play its moves, each report keeps the promise of the last. So the win
    /// arrives within `n` moves, even in a game that can go round in circles.
    ///
    /// ```
    /// # #[cfg(feature = "games")] {
    /// use plywise::games::tic_tac_toe::TicTacToe;
    /// use plywise::prelude::*;
    ///
    /// let game: TicTacToe = "XO.......".parse()?;
    /// let report = Solver::default().outcome_only(true).search(&game, &Limits::none())?;
    /// assert!(report.is_proven() && report.score() > Some(Score::DRAW));
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn outcome_only(mut self, enabled: bool) -> Self {
        self.promises = enabled.then(|| self.promises.take().unwrap_or_default());
        self.interrupted = None;
        self
    }

    /// Chooses uniformly among moves of equal value, or of equal outcome if only that is asked for.
    #[must_use]
    pub fn random_ties(mut self, seed: u64) -> Self {
        self.engine = self.engine.random_ties(seed);
        self
    }

    /// Searches on this many threads, as [`Engine::threads`] does.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self
    where
        G: Send,
        G::Move: Send,
        E: Clone + Send,
    {
        self.engine = self.engine.threads(threads);
        self.helpers = HandOver::new(threads, |threads, main, task, search| {
            search_together(threads, main, task, search)
        });
        self
    }

    /// The evaluator.
    pub fn evaluator(&self) -> &E {
        self.engine.evaluator()
    }

    /// The evaluator, to change it. The search forgets every value that may rest on it, and any
    /// interrupted search. It still knows the moves played, and the wins that it has proved.
    pub fn evaluator_mut(&mut self) -> &mut E {
        self.interrupted = None;
        self.engine.evaluator_mut()
    }

    fn run(
        &mut self,
        game: &G,
        request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let Request { limits, count, progress } = request;
        if game.repetition_draws() {
            let reports = match progress {
                Some(show) => {
                    let show = &mut |report: &Report<G::Move>| show(&bounded(report.clone()));
                    self.engine.run(game, Request { limits, count, progress: Some(show) })?
                }
                None => self.engine.run(game, Request { limits, count, progress: None })?,
            };
            return Ok(reports.into_iter().map(bounded).collect());
        }
        // A proof shows nothing until it is done, so there is no telling how settled the move is.
        let limits = &*TimeManager::new(game, limits).even_limits(limits);
        let budget = limits.start();
        let player = root_player(game, limits)?;
        let may_fall_short = limits.can_interrupt() || limits.max_depth().is_some();
        let known_win = (count == 1 && may_fall_short).then(|| self.recall(game, player)).flatten();
        // The depth that is shown never falls, though a solved line may be shorter.
        let mut depth = 0;
        let mut finish = |report: Report<G::Move>| {
            depth = report.depth().max(depth);
            // A nearer win than a proven one can be known only where the outcome was enough.
            let was_proven = report.is_proven();
            let report = bounded(report).with_depth(depth);
            let report = known_win.iter().fold(report, |report, win| win.improve(report));
            let is_proven = was_proven || report.is_proven();
            bounded(report).with_proven(is_proven)
        };
        let mut reports = match progress {
            Some(show) => {
                let show = &mut |report: &Report<G::Move>| show(&finish(report.clone()));
                self.answer(game, Request { limits, count, progress: Some(show) }, budget)?
            }
            None => self.answer(game, Request { limits, count, progress: None }, budget)?,
        };
        reports[0] = finish(reports[0].clone());
        let reports: Vec<_> = reports.into_iter().map(bounded).collect();
        self.past.wins.conclude(game, &reports[0]);
        if let Some(promises) = &mut self.promises {
            promises.make(game, player, &reports);
        }
        Ok(reports)
    }

    fn recall(&mut self, game: &G, player: Player) -> Option<KnownWin<G::Move>> {
        let (evaluator, ..) = self.engine.parts();
        self.past.wins.prepare(game, player, None, true);
        self.past.wins.recall(game, &mut |child| {
            let is_choice = matches!(child.turn(), Turn::Player(_));
            let bounds = is_choice.then(|| evaluator.bounds(child, player)).flatten();
            (evaluator.symmetric_key(child), bounds.map(|bounds| *bounds.start()))
        })
    }

    fn answer(
        &mut self,
        game: &G,
        mut request: Request<'_, G::Move>,
        mut budget: Budget,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let identity = (game.key(), key::hash(game), request.count);
        let fresh =
            SolverJob { identity, fallback: (Vec::new(), 0), solving: None, is_unfit: false };
        let mut job =
            self.interrupted.take().filter(|job| job.identity == identity).unwrap_or(fresh);
        if job.is_unfit || request.limits.max_depth().is_some() {
            self.interrupted = Some(job);
            return self.leave_to_engine(game, request, &budget);
        }
        if request.limits.can_interrupt() || request.progress.is_some() {
            self.improve_fallback(game, &mut job, request.reborrow(), &mut budget)?;
            if job.fallback.0[0].stop_reason() == StopReason::Proven {
                return Ok(job.fallback.0);
            }
        }

        let (evaluator, table, ties) = self.engine.parts();
        let mut context = Context::new(evaluator, &mut self.past, game, request.limits)?;
        context.budget = budget;
        let (mut solving, notes) = job.solving.take().unwrap_or_else(|| {
            let goal = match &mut self.promises {
                Some(promises) => promises.goal(game, context.player, request.count),
                None => Goal::Value,
            };
            (Solving::new(game, goal, ties), ProbeMemory::new(goal.enough()))
        });
        let enough = notes.enough;
        table.prepare(context.player, !enough.map_or(0, |points| u64::from(points.to_bits())));
        let mut searcher = NullWindowSearcher::new(context, table, &mut self.order, notes);
        let solved = searcher.solve(game, request.count, &mut solving, self.helpers);
        let NullWindowSearcher { mut context, notes, .. } = searcher;
        let (reports, stop_reason) = match solved {
            Ok(reports) => (reports, StopReason::Proven),
            Err(Abort::Limit) => {
                let reports = solving.reports_so_far(&job.fallback.0, request.count);
                self.interrupted = Some(SolverJob { solving: Some((solving, notes)), ..job });
                (reports, context.budget.stop_reason().unwrap_or(StopReason::Nodes))
            }
            Err(UNFIT) => {
                let budget = context.budget;
                self.interrupted = Some(SolverJob { is_unfit: true, ..job });
                return self.leave_to_engine(game, request, &budget);
            }
            Err(abort) => return Err(context.error(abort)),
        };
        let reports: Vec<_> = reports
            .into_iter()
            .map(|report| enough.into_iter().fold(report, in_points))
            .map(|report| context.with_statistics(report, stop_reason))
            .collect();
        if let Some(progress) = request.progress.filter(|_| stop_reason == StopReason::Proven) {
            progress(&reports[0]);
        }
        Ok(reports)
    }

    /// Spends up to half of the nodes on the fallback, until it has had its share.
    fn improve_fallback(
        &mut self,
        game: &G,
        job: &mut SolverJob<G::Move>,
        mut request: Request<'_, G::Move>,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let (reports, spent) = &mut job.fallback;
        if *spent >= FALLBACK_NODES
            || reports.first().is_some_and(|best| best.stop_reason() == StopReason::Depth)
        {
            request.progress.into_iter().for_each(|show| show(&reports[0]));
            return Ok(());
        }
        let half = request.limits.max_nodes().unwrap_or(u64::MAX) / 2;
        let limits = budget.remaining().with_nodes(half.min(FALLBACK_NODES - *spent));
        *reports = self.engine.run(game, Request { limits: &limits, ..request.reborrow() })?;
        *spent += reports[0].nodes();
        budget.charge(reports[0].nodes());
        Ok(())
    }

    fn leave_to_engine(
        &mut self,
        game: &G,
        mut request: Request<'_, G::Move>,
        budget: &Budget,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let reports =
            self.engine.run(game, Request { limits: &budget.remaining(), ..request.reborrow() })?;
        let nodes = budget.nodes() + reports[0].nodes();
        Ok(reports.into_iter().map(|report| report.with_nodes(nodes)).collect())
    }
}

/// `report` with bounds. Where it comes from the engine, they are what its score implies.
fn bounded<M>(report: Report<M>) -> Report<M> {
    let (lowest, highest) = match (report.bounds(), report.score()) {
        (Some(bounds), _) => bounds.into_inner(),
        (None, Some(score)) if report.is_proven() => (score, score),
        (None, _) => widest(),
    };
    let win = report.score().filter(|score| score.is_win());
    report.with_bounds(win.map_or(lowest, |win| win.max(lowest))..=highest)
}

/// A solver that knows only the rules.
impl<G: Game> Default for Solver<G> {
    fn default() -> Self {
        Self::new(Blind)
    }
}

impl<G: Game, E: Evaluator<G>> Search<G> for Solver<G, E> {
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
        self.engine.observe(before, mv);
    }

    fn reset(&mut self, seed: u64) {
        self.engine.reset(seed);
        self.order = MoveOrder::new();
        self.promises = self.promises.take().map(|_| Promises::default());
        self.past.clear();
        self.interrupted = None;
    }
}

impl<G: Game, E: Evaluator<G>> Analyze<G> for Solver<G, E> {
    fn analyze(
        &mut self,
        game: &G,
        limits: &Limits,
        count: usize,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        self.run(game, Request::analysis(limits, count))
    }
}
