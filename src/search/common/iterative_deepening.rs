//! The root of every depth-first search: iterative deepening, the best moves, ties and reports.

use super::{
    Abort, Context, Depth, Helpers, Inexact, Iteration, KnownWin, MAX_HEIGHT, MainSearcher,
    Request, RootMove, RootSearcher, Schedule, Ties, Value,
};
use crate::core::error::Fault;
use crate::core::key;
use crate::{Error, Evaluator, Game, Limits, Report, Score, StopReason};

/// One past the cap, so that a longer line is `TooDeep` rather than quietly estimated.
const MAX_DEPTH: u32 = MAX_HEIGHT as u32 + 1;

/// From this depth on, at each doubling, a search may try to solve the whole game instead.
const EXHAUSTIVE_DEPTH: u32 = 32;

impl Schedule {
    /// The first depth, and the step to each next one.
    fn steps<M>(self, request: &Request<'_, M>, last: u32) -> (u32, u32) {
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

/// A search in progress, as a helper gets it.
#[derive(Clone)]
pub(crate) struct RootTask<G: Game> {
    pub(crate) game: Box<G>,
    root: IterativeDeepening<G::Move>,
}

impl<G: Game> RootTask<G> {
    /// Searches for the sake of the table.
    pub(crate) fn help<'a, E: Evaluator<G> + 'a>(
        mut self,
        searcher: &mut impl RootSearcher<'a, G, E>,
        limits: &Limits,
    ) {
        // A fault that matters is one that the caller's thread meets too.
        let _ = self.root.deepen(
            searcher,
            &mut *self.game,
            Request { limits, count: 1, progress: None },
        );
    }
}

/// How far the search of one position has come.
#[derive(Clone, Debug)]
pub(crate) struct IterativeDeepening<M> {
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
    /// The context's lines, kept for a move that a limit cut short.
    lines: Vec<Vec<M>>,
}

impl<M: Clone + std::fmt::Debug> IterativeDeepening<M> {
    pub(crate) fn new<G: Game<Move = M>>(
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
            lines: Vec::new(),
        })
    }

    /// Goes on from `interrupted` if that was the same question.
    pub(crate) fn resume<G: Game<Move = M>>(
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
    pub(crate) fn is_interrupted(&self) -> bool {
        self.current.depth > 0
    }

    /// Searches until the result is proven or a limit is reached. Returns at least one report.
    pub(crate) fn search<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, S: RootSearcher<'a, G, E>>(
        &mut self,
        searcher: &mut S,
        game: &G,
        mut request: Request<'_, M>,
    ) -> Result<Vec<Report<M>>, Error> {
        self.begin(searcher, game, &mut request);
        let reports = self.search_in(searcher, &mut Box::new(game.clone()), request)?;
        self.end(searcher.context(), game, &reports[0]);
        Ok(reports)
    }

    /// Takes up what earlier calls left.
    fn begin<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, S: RootSearcher<'a, G, E>>(
        &mut self,
        searcher: &mut S,
        game: &G,
        request: &mut Request<'_, M>,
    ) {
        let limits = request.limits;
        let may_fall_short =
            limits.can_interrupt() || limits.max_depth().is_some() && !searcher.is_exact_at_depth();
        if searcher.results_are_forced() && request.count == 1 && may_fall_short {
            let wins = std::mem::take(&mut searcher.context().past.wins);
            self.known_win = wins.recall(game, &mut |child| (searcher.key_of(child), None));
            searcher.context().past.wins = wins;
        }
        searcher.context().lines = std::mem::take(&mut self.lines);
        if let Some(progress) = request.progress.as_mut().filter(|_| self.finished.depth > 0) {
            progress(&self.reports(searcher, StopReason::Depth, 1)[0]);
        }
    }

    fn end<G: Game<Move = M>, E>(
        &mut self,
        context: &mut Context<'_, G, E>,
        game: &G,
        best: &Report<M>,
    ) {
        self.known_win = None;
        self.lines = std::mem::take(&mut context.lines);
        context.past.wins.conclude(game, best);
    }

    fn search_in<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, S: RootSearcher<'a, G, E>>(
        &mut self,
        searcher: &mut S,
        game: &mut G,
        request: Request<'_, M>,
    ) -> Result<Vec<Report<M>>, Error> {
        let last = last_depth(request.limits);
        let (first, step) = S::SCHEDULE.steps(&request, last);
        self.step = step;
        if !self.is_interrupted() {
            self.current = Iteration::new(first);
            self.is_unbounded = first == MAX_DEPTH;
        }
        self.deepen(searcher, game, request)
    }

    /// The same, with the help of other threads, if there are any.
    pub(crate) fn search_with<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, S>(
        mut self,
        helpers: Option<&Helpers<E, RootTask<G>>>,
        searcher: &mut S,
        game: &G,
        mut request: Request<'_, M>,
    ) -> Result<(Self, Vec<Report<M>>), Error>
    where
        S: RootSearcher<'a, G, E> + MainSearcher<'a, G, E, RootTask<G>>,
    {
        self.begin(searcher, game, &mut request);
        let mut task = RootTask { game: Box::new(game.clone()), root: self };
        let reports =
            Helpers::run(helpers, searcher, &mut task, |searcher, RootTask { game, root }| {
                root.search_in(searcher, game, request.reborrow())
            })?;
        task.root.end(searcher.context(), game, &reports[0]);
        let nodes = searcher.context().budget.nodes();
        Ok((task.root, reports.into_iter().map(|report| report.with_nodes(nodes)).collect()))
    }

    /// Goes on from the open depth.
    fn deepen<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, S: RootSearcher<'a, G, E>>(
        &mut self,
        searcher: &mut S,
        game: &mut G,
        mut request: Request<'_, M>,
    ) -> Result<Vec<Report<M>>, Error> {
        let last = last_depth(request.limits);
        let is_depth_free = request.limits.max_depth().is_none();
        let stop_reason = loop {
            let is_too_deep = match self.finish_depth(searcher, game) {
                Ok(()) => false,
                Err(Abort::Limit) => {
                    break searcher.context().budget.stop_reason().unwrap_or(StopReason::Nodes);
                }
                Err(Abort::TooDeep) if self.finished.depth > 0 => true,
                Err(abort) => return Err(searcher.context().error(abort)),
            };
            self.current = Iteration::new(0);
            let depth = self.finished.depth;
            let is_last = is_too_deep || depth >= last || !self.finished.is_open();
            let is_far = is_last || depth >= EXHAUSTIVE_DEPTH && depth.is_power_of_two();
            if is_depth_free && is_far && self.finished.is_open() {
                self.take_exhaustive_result(searcher, game);
            }
            let is_proven = self.finished.is_proven();
            let stop_reason = if is_proven { StopReason::Proven } else { StopReason::Depth };
            if let Some(progress) = request.progress.as_mut().filter(|_| is_proven || !is_too_deep)
            {
                progress(&self.reports(searcher, stop_reason, 1)[0]);
            }
            if is_proven || is_last {
                break stop_reason;
            }
            self.current = Iteration::new((depth + self.step).min(last));
        };
        Ok(self.reports(searcher, stop_reason, self.count))
    }

    /// Finishes the open depth, and verifies any forced result whose distance is in doubt.
    fn finish_depth<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, S: RootSearcher<'a, G, E>>(
        &mut self,
        searcher: &mut S,
        game: &mut G,
    ) -> Result<(), Abort> {
        loop {
            let iteration = self.finish_iteration(searcher, game)?;
            if iteration.is_verification {
                if iteration.is_forced() && iteration.is_proven() {
                    self.finished = Iteration { depth: self.finished.depth, ..iteration };
                }
                return Ok(());
            }
            self.finished = iteration;
            if S::REORDERS {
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
        searcher: &mut impl RootSearcher<'a, G, E>,
        game: &G,
    ) {
        let Some(reports) = searcher.solve_exhaustively(game, self.count) else { return };
        let candidates = reports.iter().enumerate().map(|(index, report)| RootMove {
            index,
            rank: index,
            mv: report.best_move().clone(),
            score: report.score().unwrap_or(Score::DRAW),
            is_forced: false,
            inexact: Inexact::NONE,
            continuation: report.line()[1..].to_vec(),
        });
        self.finished =
            Iteration { best: candidates.collect(), ..Iteration::new(self.finished.depth) };
    }

    fn finish_iteration<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, S: RootSearcher<'a, G, E>>(
        &mut self,
        searcher: &mut S,
        game: &mut G,
    ) -> Result<Iteration<M>, Abort> {
        let iteration = &mut self.current;
        let depth = Depth::root(iteration.depth);
        searcher.set_verifying(iteration.is_verification);
        if !iteration.has_begun {
            searcher.context().spend()?;
            iteration.has_begun = true;
        }
        while let Some(&(rank, ref mv)) = self.moves.get(iteration.moves_done) {
            let alpha = match iteration.best.get(self.count - 1) {
                Some(rival) if rank < rival.rank => rival.score.previous(),
                Some(rival) => rival.score,
                None => Score::MIN,
            };
            let Value { score, inexact } = searcher.score_move(game, mv, depth, alpha)?;
            if score > alpha {
                let continuation = searcher.context().continuation();
                let index = iteration.moves_done;
                let is_forced =
                    searcher.results_are_forced() && score.is_forced_within(iteration.depth);
                let mv = mv.clone();
                let candidate =
                    RootMove { index, rank, mv, score, is_forced, inexact, continuation };
                iteration.admit(candidate, self.count);
            }
            iteration.inexact |= inexact;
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
        searcher: &mut impl RootSearcher<'a, G, E>,
        stop_reason: StopReason,
        count: usize,
    ) -> Vec<Report<M>> {
        let is_fixed = stop_reason == StopReason::Depth && searcher.is_exact_at_depth();
        let context = searcher.context();
        let (best, is_proven) = (self.finished.best.iter().take(count), self.finished.is_proven());
        let mut reports: Vec<_> =
            best.map(|best| self.report(best, is_proven, context, stop_reason)).collect();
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
        best: &RootMove<M>,
        is_proven: bool,
        context: &Context<'_, G, E>,
        stop_reason: StopReason,
    ) -> Report<M> {
        let depth = self.finished.depth;
        // One move's exact score says nothing of the best move, unless the caller asked for several.
        let is_proven = is_proven || self.count > 1 && best.is_exact_despite(best.inexact);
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

pub(crate) fn with_statistics<G: Game, E>(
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
