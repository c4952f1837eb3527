//! The exact result of a game, by a series of yes-or-no searches to its end.

mod bracket;
mod probe;

use self::bracket::Bracket;
use self::probe::{Run, UNFIT};
use super::Engine;
use super::context::{Context, Halt, Step, Walk};
use super::crew::{Crew, Lead, Post};
use super::history::History;
use super::level::{Level, MAX_HEIGHT};
use super::request::{Request, request_methods};
use super::root::with_statistics;
use super::spot::{Spot, Tag};
use super::table::Table;
use super::ties::Ties;
use crate::eval::Blind;
use crate::{Analyze, Error, Evaluator, Game, Report, Score, Search, StopReason, Turn};

/// The most nodes spent on having a sensible move in case the limits run out.
const FALLBACK_NODES: u64 = 2000;

/// Finds the exact result of a position and its distance, or its exact margin in points.
///
/// It asks "is the value above this?" of the whole game until the answers meet, which is much
/// cheaper than deepening step by step. It needs no estimates, and gains most from the evaluator's
/// hints: [`useful_moves`](Evaluator::useful_moves), [`bounds`](Evaluator::bounds),
/// [`priority`](Evaluator::priority) and [`symmetric_key`](Evaluator::symmetric_key).
///
/// If the limits run out first, the report is that of a short [`Engine`] search, and not proven.
/// The next search finds the work done so far in the table. Under a depth limit, and for a game with
/// chance, draws by repetition or lines of over 1,000 moves, it does what [`Engine`] does.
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
    history: History,
    crew: Option<Crew<E, Task<G>>>,
}

/// A position under the root, and what is known of its value.
#[derive(Clone)]
struct Task<G> {
    root: Box<G>,
    game: Box<G>,
    spot: Spot,
    bracket: Bracket,
}

impl<G: Game, E: Evaluator<G>> Solver<G, E> {
    /// A solver that takes its hints, and the value of a game that ends in points, from `evaluator`.
    pub fn new(evaluator: E) -> Self {
        Self { engine: Engine::new(evaluator), history: History::new(), crew: None }
            .memory(256 << 20)
    }

    /// Caps the table at `bytes`; the default is 256 MiB, and 0 means no table. The table grows as
    /// it fills, so a small search pays only for what it uses.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.engine = self.engine.memory(bytes);
        self
    }

    /// Chooses uniformly among moves of equal value.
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
        self.crew = Crew::new(threads);
        self
    }

    fn run(
        &mut self,
        game: &G,
        mut request: Request<'_, G::Move>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        if request.limits.max_depth().is_some() || game.repetition_draws() {
            return self.engine.run(game, request);
        }
        let mut budget = request.limits.start();
        let mut fallback = Vec::new();
        if request.limits.can_interrupt() {
            let nodes = (request.limits.max_nodes().unwrap_or(u64::MAX) / 2).min(FALLBACK_NODES);
            let limits = budget.remaining().with_nodes(nodes);
            fallback = self.engine.run(game, Request { limits: &limits, ..request.reborrow() })?;
            budget.charge(fallback[0].nodes());
            if fallback[0].stop_reason() == StopReason::Proven {
                return Ok(fallback);
            }
        }

        let (evaluator, table, ties) = self.engine.parts();
        let mut context = Context::new(evaluator, game, request.limits)?;
        context.budget = budget;
        table.prepare(context.player, u64::MAX);
        let mut run = Run::new(context, table, &mut self.history);
        let solved = run.solve(game, request.count, ties, self.crew.as_ref());
        let context = &mut run.context;
        let (reports, stop_reason) = match solved {
            Ok(reports) => (reports, StopReason::Proven),
            Err(Halt::Limit) => {
                (fallback, context.budget.stop_reason().unwrap_or(StopReason::Nodes))
            }
            Err(UNFIT) => {
                let (limits, spent) = (context.budget.remaining(), context.budget.nodes());
                let reports =
                    self.engine.run(game, Request { limits: &limits, ..request.reborrow() })?;
                let nodes = spent + reports[0].nodes();
                return Ok(reports.into_iter().map(|report| report.with_nodes(nodes)).collect());
            }
            Err(halt) => return Err(context.error(halt)),
        };
        let reports: Vec<_> = reports
            .into_iter()
            .map(|report| with_statistics(report, context, stop_reason))
            .collect();
        if let Some(progress) = request.progress.filter(|_| stop_reason == StopReason::Proven) {
            progress(&reports[0]);
        }
        Ok(reports)
    }
}

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    /// A report on each of the `count` best moves.
    fn solve(
        &mut self,
        root: &G,
        count: usize,
        ties: &mut Ties,
        crew: Option<&Crew<E, Task<G>>>,
    ) -> Step<Vec<Report<G::Move>>> {
        let top = Spot::at(Level::root(MAX_HEIGHT as u32 + 1));
        let mut moves = root.legal_moves();
        let is_shuffled = ties.shuffle(&mut moves);
        let mut scored = Vec::new();
        if count == 1 || moves.is_empty() {
            let score = self.exact(root, root, top, crew)?;
            let mut game = Box::new(root.clone());
            let mv = if is_shuffled {
                self.first_worth(&mut game, &moves, top, score)?
            } else {
                self.move_worth(&mut game, top, score)?
            };
            scored.push((score, mv));
        } else {
            for mv in &moves {
                let spot = top.after_move(Tag::of(mv));
                let mut game = Box::new(root.clone());
                let score =
                    self.after(&mut game, mv, |run, child| run.exact(root, child, spot, crew))?;
                scored.push((score, mv.clone()));
            }
            scored.sort_by_key(|&(score, _)| -score);
            scored.truncate(count);
        }
        let mut reports = Vec::new();
        for (score, mv) in scored {
            let line = self.line_after(root, top, &mv, score)?;
            let report = Report::new(mv).with_score(score).with_proven(true);
            reports.push(report.with_depth(line.len() as u32 + 1).with_continuation(line));
        }
        Ok(reports)
    }

    /// The value of `game` for the root's side.
    fn exact(
        &mut self,
        root: &G,
        game: &G,
        spot: Spot,
        crew: Option<&Crew<E, Task<G>>>,
    ) -> Step<Score> {
        let bracket = Bracket::new(match game.turn() {
            Turn::Player(_) => self.bounds(game, spot),
            Turn::Chance => return Err(UNFIT),
            Turn::Over(outcome) => return self.context.outcome(game, outcome, spot.level),
        });
        let (root, game) = (Box::new(root.clone()), Box::new(game.clone()));
        Crew::run(crew, self, &mut Task { root, game, spot, bracket }, Self::close_in)
    }

    fn close_in(&mut self, task: &mut Task<G>) -> Step<Score> {
        self.ranks.clear();
        while let Some(alpha) = task.bracket.question(self.has_seen_points) {
            let score = self.probe(&mut task.game, task.spot, alpha)?;
            task.bracket.narrow(alpha, score);
        }
        Ok(task.bracket.lowest)
    }

    /// A move that keeps `score`, the exact value of `game` for the root's side. The moves are tried
    /// in the order of the search that proved it, so the table mostly has the answers.
    fn move_worth(&mut self, game: &mut G, spot: Spot, score: Score) -> Step<G::Move> {
        let moves = self.useful_moves(game, spot)?;
        let mut picker = self.rank(game, &moves, spot);
        let ranked: Vec<G::Move> = std::iter::from_fn(|| picker.next(&mut self.ranks))
            .map(|at| moves[at].clone())
            .collect();
        picker.finish(&mut self.ranks);
        self.context.recycle(moves);
        self.first_worth(game, &ranked, spot, score)
    }

    /// The first of `moves` that keeps `score`. The last needs no proof.
    fn first_worth(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        spot: Spot,
        score: Score,
    ) -> Step<G::Move> {
        let (last, others) = moves.split_last().ok_or(crate::error::Fault::NoMoves)?;
        let alpha = spot.side().view(score).previous();
        for mv in others {
            let child = spot.after_move(Tag::of(mv));
            if self.after(game, mv, |run, game| run.probe(game, child, alpha))? > alpha {
                return Ok(mv.clone());
            }
        }
        Ok(last.clone())
    }

    /// Best play after `first`, as far as the limits allow.
    fn line_after(
        &mut self,
        root: &G,
        top: Spot,
        first: &G::Move,
        score: Score,
    ) -> Step<Vec<G::Move>> {
        let (mut game, mut spot) = (Box::new(root.clone()), top.after_move(Tag::of(first)));
        game.play(first);
        let mut line = Vec::new();
        while let Turn::Player(mover) = game.turn() {
            let side = self.context.side(&game, mover);
            let mv = match self.move_worth(&mut game, spot.with_side(side), score) {
                Err(Halt::Limit | UNFIT) => break,
                found => found?,
            };
            game.play(&mv);
            spot = spot.after_move(Tag::of(&mv));
            line.push(mv);
        }
        Ok(line)
    }
}

impl<'a, G: Game, E: Evaluator<G>> Lead<'a, G, E, Task<G>> for Run<'a, G, E> {
    fn table(&mut self) -> &mut Table {
        self.table
    }

    fn help(&self, mut post: Post) -> impl FnOnce((E, Task<G>)) -> u64 + Send + use<'a, G, E> {
        let (mut history, has_seen_points) = (self.history.clone(), self.has_seen_points);
        move |(mut evaluator, mut task)| {
            let Ok(context) = Context::new(&mut evaluator, &*task.root, &post.limits) else {
                return 0;
            };
            let mut run = Run::new(context, &mut post.table, &mut history);
            run.has_seen_points = has_seen_points;
            // A fault that matters is one that the caller's thread meets too.
            let _ = run.close_in(&mut task);
            run.context.budget.nodes()
        }
    }
}

/// A solver that knows only the rules.
impl<G: Game> Default for Solver<G> {
    fn default() -> Self {
        Self::new(Blind)
    }
}

impl<G: Game, E: Evaluator<G>> Search<G> for Solver<G, E> {
    request_methods!(Search);

    fn observe(&mut self, before: &G, mv: &G::Move) {
        self.engine.observe(before, mv);
    }

    fn reset(&mut self, seed: u64) {
        self.engine.reset(seed);
        self.history = History::new();
    }
}

impl<G: Game, E: Evaluator<G>> Analyze<G> for Solver<G, E> {
    request_methods!(Analyze);
}
