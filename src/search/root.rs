//! The root of every depth-first search: iterative deepening, the best moves, ties and reports.

use super::context::{Context, Doubt, Halt, Step, Walk};
use super::crew::{Crew, Lead};
use super::iteration::{Candidate, Iteration};
use super::level::{Level, MAX_HEIGHT};
use super::past::KnownWin;
use super::request::Request;
use super::ties::Ties;
use crate::core::error::Fault;
use crate::core::key;
use crate::{Error, Evaluator, Game, Limits, Report, Score, StopReason};

/// One past the cap, so that a longer line is `TooDeep` rather than quietly estimated.
pub(super) const MAX_DEPTH: u32 = MAX_HEIGHT as u32 + 1;

/// From this depth on, at each doubling, a search may try to solve the whole game instead.
const EXHAUSTIVE_DEPTH: u32 = 32;

pub(super) enum Approach {
    /// One pass, even with no depth limit, as in the textbooks.
    Direct,
    /// One pass to a depth limit. With none it deepens, which finds a win in a game that can cycle.
    DirectIfLimited,
    /// Every other depth, which orders the moves as well as every depth and costs less.
    DoubleSteps,
}

impl Approach {
    /// The first depth, and the step to each next one.
    fn schedule<M>(self, request: &Request<'_, M>, last: u32) -> (u32, u32) {
        let is_limited = request.limits.max_depth().is_some();
        match self {
            _ if request.limits.can_interrupt() || request.progress.is_some() => (1, 1),
            Self::Direct => (last, 1),
            Self::DirectIfLimited if is_limited => (last, 1),
            Self::DoubleSteps if is_limited => (2 - last % 2, 2),
            _ => (1, 1),
        }
    }
}

/// A running search, as the root sees it.
pub(super) trait RootWalk<'a, G: Game, E: Evaluator<G> + 'a>: Walk<'a, G, E> {
    /// Whether searching the previous depth's best moves first saves work.
    const REORDERS: bool = false;

    /// Whether a win or a loss holds against any play, so that no deeper search can change it.
    const RESULTS_ARE_FORCED: bool = true;

    /// How it reaches the depth limit when nothing can interrupt it and nobody is watching.
    /// Otherwise every search deepens one move at a time, so as to have a result at hand.
    const APPROACH: Approach = Approach::Direct;

    /// The value of playing `mv` at the root. One at or below `floor` may be a mere bound.
    fn score_move(&mut self, game: &mut G, mv: &G::Move, root: Level, floor: Score) -> Step<Score>;

    /// Whether a finished depth must give the value of minimax at that depth, whatever is known.
    fn is_exact_at_depth(&self) -> bool {
        true
    }

    /// The key under which it notes a won position.
    fn key_of(&mut self, game: &G) -> u64 {
        game.key()
    }

    /// Whether `score_move` will go on inside a move that a limit cut short.
    fn is_resuming(&self) -> bool {
        false
    }

    /// Says whether the moves that follow are scored to verify the distance of a forced result.
    fn set_verifying(&mut self, _: bool) {}

    /// The `count` best moves by some other method than deepening, if it has one that works.
    fn solve_exhaustively(&mut self, _: &G, _count: usize) -> Option<Vec<Report<G::Move>>> {
        None
    }
}

/// A search in progress, as a helper gets it.
#[derive(Clone)]
pub(super) struct Task<G: Game> {
    pub(super) game: Box<G>,
    root: Root<G::Move>,
}

impl<G: Game> Task<G> {
    /// Searches for the sake of the table.
    pub(super) fn help<'a, E: Evaluator<G> + 'a>(
        mut self,
        walk: &mut impl RootWalk<'a, G, E>,
        limits: &Limits,
    ) {
        // A fault that matters is one that the caller's thread meets too.
        let _ =
            self.root.deepen(walk, &mut *self.game, Request { limits, count: 1, progress: None });
    }
}

/// How far the search of one position has come.
#[derive(Clone, Debug)]
pub(super) struct Root<M> {
    identity: (u64, u64),
    /// Each move with its rank, in search order. Of equal moves, the lowest rank wins.
    moves: Vec<(usize, M)>,
    keeps_ranks: bool,
    count: usize,
    /// How far each depth is past the one before.
    step: u32,
    /// Whether one pass goes to the end of the game, so that its depth says nothing.
    is_unbounded: bool,
    finished: Iteration<M>,
    current: Iteration<M>,
    known_win: Option<KnownWin<M>>,
    /// The context's lines and doubt, kept for a move that a limit cut short.
    suspended: (Vec<Vec<M>>, Doubt),
}

impl<M: Clone + std::fmt::Debug> Root<M> {
    pub(super) fn new<G: Game<Move = M>>(
        game: &G,
        request: &Request<'_, M>,
        ties: &mut Ties,
    ) -> Result<Self, Error> {
        let mut moves = game.legal_moves();
        if moves.is_empty() {
            return Err(Fault::NoMoves.after::<M>(&[]));
        }
        let is_shuffled = ties.shuffle(&mut moves);
        Ok(Self {
            identity: (0, 0),
            count: request.count.min(moves.len()),
            moves: moves.iter().cloned().enumerate().collect(),
            keeps_ranks: is_shuffled,
            step: 1,
            is_unbounded: false,
            finished: Iteration::new(0),
            current: Iteration::new(0),
            known_win: None,
            suspended: (Vec::new(), Doubt::NONE),
        })
    }

    /// Goes on from `interrupted` if that was the same question.
    pub(super) fn resume<G: Game<Move = M>>(
        interrupted: Option<Self>,
        game: &G,
        request: &Request<'_, M>,
        ties: &mut Ties,
    ) -> Result<Self, Error> {
        // `Hash` too, since a poor `key` must not bring back another position's moves.
        let identity = (game.key(), key::hash(game));
        let fits = |root: &Self| {
            root.identity == identity
                && root.count == request.count.min(root.moves.len())
                && root.current.depth.max(root.finished.depth) <= last_depth(request.limits)
        };
        match interrupted.filter(fits) {
            Some(root) => Ok(root),
            None => Ok(Self { identity, ..Self::new(game, request, ties)? }),
        }
    }

    /// Whether any work has been done, and a depth is still open.
    pub(super) fn is_interrupted(&self) -> bool {
        self.current.depth > 0
    }

    /// Searches until the result is proven or a limit is reached. Returns at least one report.
    pub(super) fn search<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, W: RootWalk<'a, G, E>>(
        &mut self,
        walk: &mut W,
        game: &G,
        mut request: Request<'_, M>,
    ) -> Result<Vec<Report<M>>, Error> {
        self.begin(walk, game, &mut request);
        let reports = self.search_in(walk, &mut Box::new(game.clone()), request)?;
        self.end(walk.context(), game, &reports[0]);
        Ok(reports)
    }

    /// Takes up what earlier calls left.
    fn begin<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, W: RootWalk<'a, G, E>>(
        &mut self,
        walk: &mut W,
        game: &G,
        request: &mut Request<'_, M>,
    ) {
        let limits = request.limits;
        let may_fall_short =
            limits.can_interrupt() || limits.max_depth().is_some() && !walk.is_exact_at_depth();
        if W::RESULTS_ARE_FORCED && request.count == 1 && may_fall_short {
            let wins = std::mem::take(&mut walk.context().past.wins);
            self.known_win = wins.recall(game, &mut |child| (walk.key_of(child), None));
            walk.context().past.wins = wins;
        }
        walk.context().lines = std::mem::take(&mut self.suspended.0);
        walk.context().doubt = self.suspended.1;
        if let Some(progress) = request.progress.as_mut().filter(|_| self.finished.depth > 0) {
            progress(&self.reports(walk, StopReason::Depth, 1)[0]);
        }
    }

    fn end<G: Game<Move = M>, E>(
        &mut self,
        context: &mut Context<'_, G, E>,
        game: &G,
        best: &Report<M>,
    ) {
        self.known_win = None;
        self.suspended = (std::mem::take(&mut context.lines), context.doubt);
        context.past.wins.conclude(game, best);
    }

    fn search_in<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, W: RootWalk<'a, G, E>>(
        &mut self,
        walk: &mut W,
        game: &mut G,
        request: Request<'_, M>,
    ) -> Result<Vec<Report<M>>, Error> {
        let last = last_depth(request.limits);
        let (first, step) = W::APPROACH.schedule(&request, last);
        self.step = step;
        if !self.is_interrupted() {
            self.current = Iteration::new(first);
            self.is_unbounded = first == MAX_DEPTH;
        }
        self.deepen(walk, game, request)
    }

    /// The same, with the help of a crew, if there is one.
    pub(super) fn search_with<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, W>(
        mut self,
        crew: Option<&Crew<E, Task<G>>>,
        walk: &mut W,
        game: &G,
        mut request: Request<'_, M>,
    ) -> Result<(Self, Vec<Report<M>>), Error>
    where
        W: RootWalk<'a, G, E> + Lead<'a, G, E, Task<G>>,
    {
        self.begin(walk, game, &mut request);
        let mut task = Task { game: Box::new(game.clone()), root: self };
        let reports = Crew::run(crew, walk, &mut task, |walk, Task { game, root }| {
            root.search_in(walk, game, request.reborrow())
        })?;
        task.root.end(walk.context(), game, &reports[0]);
        let nodes = walk.context().budget.nodes();
        Ok((task.root, reports.into_iter().map(|report| report.with_nodes(nodes)).collect()))
    }

    /// Goes on from the open depth.
    fn deepen<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, W: RootWalk<'a, G, E>>(
        &mut self,
        walk: &mut W,
        game: &mut G,
        mut request: Request<'_, M>,
    ) -> Result<Vec<Report<M>>, Error> {
        let last = last_depth(request.limits);
        let is_depth_free = request.limits.max_depth().is_none();
        let stop_reason = loop {
            let is_too_deep = match self.finish_depth(walk, game) {
                Ok(()) => false,
                Err(Halt::Limit) => {
                    break walk.context().budget.stop_reason().unwrap_or(StopReason::Nodes);
                }
                Err(Halt::TooDeep) if self.finished.depth > 0 => true,
                Err(halt) => return Err(walk.context().error(halt)),
            };
            self.current = Iteration::new(0);
            let depth = self.finished.depth;
            let is_last = is_too_deep || depth >= last || !self.finished.is_open();
            let is_far = is_last || depth >= EXHAUSTIVE_DEPTH && depth.is_power_of_two();
            if is_depth_free && is_far && self.finished.is_open() {
                self.take_exhaustive_result(walk, game);
            }
            let is_proven = self.finished.is_proven();
            let stop_reason = if is_proven { StopReason::Proven } else { StopReason::Depth };
            if let Some(progress) = request.progress.as_mut().filter(|_| is_proven || !is_too_deep)
            {
                progress(&self.reports(walk, stop_reason, 1)[0]);
            }
            if is_proven || is_last {
                break stop_reason;
            }
            self.current = Iteration::new((depth + self.step).min(last));
        };
        Ok(self.reports(walk, stop_reason, self.count))
    }

    /// Finishes the open depth, and verifies any forced result whose distance is in doubt.
    fn finish_depth<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, W: RootWalk<'a, G, E>>(
        &mut self,
        walk: &mut W,
        game: &mut G,
    ) -> Step<()> {
        loop {
            let iteration = self.finish_iteration(walk, game)?;
            if iteration.is_verification {
                if iteration.is_forced() && iteration.is_proven() {
                    self.finished = Iteration { depth: self.finished.depth, ..iteration };
                }
                return Ok(());
            }
            self.finished = iteration;
            if W::REORDERS {
                self.put_best_first();
            }
            match self.finished.verification() {
                Some(verification) => self.current = verification,
                None => return Ok(()),
            }
        }
    }

    fn take_exhaustive_result<'a, G: Game<Move = M>, E: Evaluator<G> + 'a>(
        &mut self,
        walk: &mut impl RootWalk<'a, G, E>,
        game: &G,
    ) {
        let Some(reports) = walk.solve_exhaustively(game, self.count) else { return };
        let candidates = reports.iter().enumerate().map(|(index, report)| Candidate {
            index,
            rank: index,
            mv: report.best_move().clone(),
            score: report.score().unwrap_or(Score::DRAW),
            is_forced: false,
            doubt: Doubt::NONE,
            continuation: report.line()[1..].to_vec(),
        });
        self.finished =
            Iteration { best: candidates.collect(), ..Iteration::new(self.finished.depth) };
    }

    fn finish_iteration<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, W: RootWalk<'a, G, E>>(
        &mut self,
        walk: &mut W,
        game: &mut G,
    ) -> Step<Iteration<M>> {
        let iteration = &mut self.current;
        let level = Level::root(iteration.depth);
        walk.set_verifying(iteration.is_verification);
        if !iteration.has_begun {
            walk.context().spend()?;
            iteration.has_begun = true;
        }
        while let Some(&(rank, ref mv)) = self.moves.get(iteration.moves_done) {
            let floor = match iteration.best.get(self.count - 1) {
                Some(rival) if rank < rival.rank => rival.score.previous(),
                Some(rival) => rival.score,
                None => Score::MIN,
            };
            if !walk.is_resuming() {
                walk.context().doubt = Doubt::NONE;
                walk.context().clear_line(level.after_move());
            }
            let score = walk.score_move(game, mv, level, floor)?;
            let doubt = walk.context().doubt;
            if score > floor {
                let continuation = walk.context().continuation();
                let index = iteration.moves_done;
                let is_forced = W::RESULTS_ARE_FORCED && score.is_forced_within(iteration.depth);
                let mv = mv.clone();
                let candidate =
                    Candidate { index, rank, mv, score, is_forced, doubt, continuation };
                iteration.admit(candidate, self.count);
            }
            iteration.doubt |= doubt;
            iteration.moves_done += 1;
        }
        Ok(std::mem::replace(iteration, Iteration::new(0)))
    }

    fn put_best_first(&mut self) {
        let mut others: Vec<Option<(usize, M)>> = self.moves.drain(..).map(Some).collect();
        self.moves.extend(self.finished.best.iter().filter_map(|best| others[best.index].take()));
        self.moves.extend(others.into_iter().flatten());
        if !self.keeps_ranks {
            // Ties then go to the earlier move, which needs no wider window.
            for (index, (rank, _)) in self.moves.iter_mut().enumerate() {
                *rank = index;
            }
        }
    }

    /// Reports on up to `count` moves, and on at least one.
    fn reports<'a, G: Game<Move = M>, E: Evaluator<G> + 'a>(
        &self,
        walk: &mut impl RootWalk<'a, G, E>,
        stop_reason: StopReason,
        count: usize,
    ) -> Vec<Report<M>> {
        let is_fixed = stop_reason == StopReason::Depth && walk.is_exact_at_depth();
        let context = walk.context();
        let best = self.finished.best.iter().take(count);
        let mut reports: Vec<_> =
            best.map(|best| self.report(best, context, stop_reason)).collect();
        if reports.is_empty() {
            let best = self.current.best.iter().min_by_key(|best| best.place());
            let mv = best.map_or(&self.moves[0].1, |best| &best.mv);
            reports.push(with_statistics(Report::new(mv.clone()), context, stop_reason));
        }
        match self.known_win.as_ref().filter(|_| !is_fixed) {
            Some(win) => reports.into_iter().map(|report| win.improve(report)).collect(),
            None => reports,
        }
    }

    fn report<G: Game<Move = M>, E>(
        &self,
        best: &Candidate<M>,
        context: &Context<'_, G, E>,
        stop_reason: StopReason,
    ) -> Report<M> {
        let depth = self.finished.depth;
        // One move's exact score says nothing of the best move, unless the caller asked for several.
        let is_proven =
            self.finished.is_proven() || self.count > 1 && best.is_exact_despite(best.doubt);
        let report = Report::new(best.mv.clone())
            .with_score(best.score)
            .with_proven(is_proven)
            .with_continuation(best.continuation.iter().cloned())
            .with_depth(if self.is_unbounded { context.deepest.max(1) } else { depth });
        with_statistics(report, context, stop_reason)
    }
}

fn last_depth(limits: &Limits) -> u32 {
    limits.max_depth().map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH))
}

pub(super) fn with_statistics<G: Game, E>(
    report: Report<G::Move>,
    context: &Context<'_, G, E>,
    stop_reason: StopReason,
) -> Report<G::Move> {
    report
        .with_nodes(context.budget.nodes())
        .with_table_hits(context.table_hits)
        .with_cutoffs(context.cutoffs)
        .with_stop_reason(stop_reason)
}
