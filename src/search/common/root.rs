//! The root of every depth-first search. It gives [`IterativeDeepening`] its moves by number, and
//! turns the numbers back into reports.

use std::marker::PhantomData;
use std::mem;

use super::{
    Abort, Depth, Helpers, IterativeDeepening, KnownWin, NumberedMoves, ProgressCallback, Request,
    RootSearcher, Ties, Value, run_helped,
};
use crate::core::error::Fault;
use crate::core::key;
use crate::{Error, Game, Limits, Report, Score, StopReason};

/// The search of one position, which a later call can go on with.
#[derive(Clone, Debug)]
pub(crate) struct RootSearch<M> {
    /// The position's key and hash.
    identity: (u64, u64),
    deepening: IterativeDeepening,
    moves: RootLines<M>,
}

#[derive(Clone, Debug)]
struct RootLines<M> {
    moves: Vec<M>,
    /// The line after each of the best moves, in the last finished iteration.
    finished: Vec<Vec<M>>,
    /// The same, in the open iteration.
    current: Vec<Vec<M>>,
    /// The context's lines, kept for a move that a limit cut short.
    open: Vec<Vec<M>>,
    known_win: Option<KnownWin<M>>,
}

/// A search in progress, as a helper gets it.
#[derive(Clone)]
pub(crate) struct RootTask<G: Game> {
    pub(crate) game: Box<G>,
    root: RootSearch<G::Move>,
}

impl<G: Game> RootTask<G> {
    /// Searches for the sake of the table.
    pub(crate) fn help<'a>(mut self, searcher: &mut impl RootSearcher<'a, G>, limits: &Limits) {
        let RootSearch { deepening, moves, .. } = &mut self.root;
        let root = &mut NumberedRoot {
            searcher,
            borrow: PhantomData,
            game: &mut *self.game,
            moves,
            progress: None,
        };
        // A fault that matters is one that the caller's thread meets too.
        let _ = deepening.deepen(root, limits);
    }
}

impl<M: Clone + PartialEq + std::fmt::Debug> RootSearch<M> {
    /// Goes on from `interrupted` if that was the same question, and otherwise starts afresh.
    pub(crate) fn of<G: Game<Move = M>>(
        game: &G,
        request: &Request<'_, M>,
        ties: &mut Ties,
        interrupted: Option<Self>,
    ) -> Result<Self, Error> {
        // `Hash` too, since a poor `key` must not bring back another position's moves.
        let identity = (game.key(), key::hash(game));
        if let Some(root) = interrupted
            && root.identity == identity
            && root.deepening.fits(request.count, request.limits)
        {
            return Ok(root);
        }
        let mut moves = game.legal_moves().to_vec();
        if moves.is_empty() {
            return Err(Fault::NoMoves.after::<M>(&[]));
        }
        let deepening =
            IterativeDeepening::new(moves.len(), request.count, ties.shuffle(&mut moves));
        let [finished, current] = [(); 2].map(|()| vec![Vec::new(); moves.len()]);
        let moves = RootLines { moves, finished, current, open: Vec::new(), known_win: None };
        Ok(Self { identity, deepening, moves })
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.deepening.is_interrupted()
    }

    /// Searches until the result is proven or a limit is reached, and gives itself back.
    pub(crate) fn search<'a, G: Game<Move = M>, S: RootSearcher<'a, G>>(
        self,
        helpers: Option<Helpers<S, RootTask<G>>>,
        searcher: &mut S,
        game: &G,
        mut request: Request<'_, M>,
    ) -> Result<(Self, Vec<Report<M>>), Error> {
        let mut task = RootTask::begin(self, searcher, game, &mut request);
        let ending = run_helped(helpers, searcher, &mut task, |searcher, task| {
            task.deepen(searcher, request.reborrow())
        });
        let reports = task.end(searcher, game, ending)?;
        Ok((task.root, reports))
    }
}

impl<G: Game> RootTask<G> {
    /// Takes up what earlier calls left.
    fn begin<'a>(
        mut root: RootSearch<G::Move>,
        searcher: &mut impl RootSearcher<'a, G>,
        game: &G,
        request: &mut Request<'_, G::Move>,
    ) -> Self {
        let (RootSearch { deepening, moves, .. }, limits) = (&mut root, request.limits);
        let may_fall_short =
            limits.can_interrupt() || limits.max_depth().is_some() && !searcher.is_exact_at_depth();
        if searcher.results_are_forced() && request.count == 1 && may_fall_short {
            let wins = mem::take(&mut searcher.context().past.wins);
            moves.known_win = wins.recall(game, &mut |child| (searcher.key_of(child), None));
            searcher.context().past.wins = wins;
        }
        searcher.context().lines = mem::take(&mut moves.open);
        if let Some(show) = request.progress.as_mut().filter(|_| deepening.has_result()) {
            show(&moves.reports(deepening, searcher, StopReason::Depth, 1)[0]);
        }
        Self { game: Box::new(game.clone()), root }
    }

    fn deepen<'a, S: RootSearcher<'a, G>>(
        &mut self,
        searcher: &mut S,
        Request { limits, progress, .. }: Request<'_, G::Move>,
    ) -> Result<StopReason, Abort> {
        let RootSearch { deepening, moves, .. } = &mut self.root;
        deepening.plan(S::SCHEDULE, limits, progress.is_some(), searcher.results_are_forced());
        deepening.deepen(
            &mut NumberedRoot {
                searcher,
                borrow: PhantomData,
                game: &mut *self.game,
                moves,
                progress,
            },
            limits,
        )
    }

    /// Reports, and leaves what the next call needs.
    fn end<'a>(
        &mut self,
        searcher: &mut impl RootSearcher<'a, G>,
        game: &G,
        ending: Result<StopReason, Abort>,
    ) -> Result<Vec<Report<G::Move>>, Error> {
        let RootSearch { deepening, moves, .. } = &mut self.root;
        let stop_reason = ending.map_err(|abort| searcher.context().error(abort))?;
        let reports = moves.reports(deepening, searcher, stop_reason, deepening.count);
        let context = searcher.context();
        (moves.open, moves.known_win) = (mem::take(&mut context.lines), None);
        context.past.wins.conclude(game, &reports[0]);
        Ok(reports)
    }
}

impl<M: Clone> RootLines<M> {
    fn reports<'a, G: Game<Move = M>>(
        &self,
        deepening: &IterativeDeepening,
        searcher: &mut impl RootSearcher<'a, G>,
        stop_reason: StopReason,
        count: usize,
    ) -> Vec<Report<M>> {
        let is_fixed = stop_reason == StopReason::Depth && searcher.is_exact_at_depth();
        let (found, lines) = match deepening.challenger() {
            Some(better) if !searcher.is_exact_at_depth() => (vec![better], &self.current),
            _ => (deepening.reports(count), &self.finished),
        };
        let (context, mut reports) = (searcher.context(), Vec::new());
        for numbered in &found {
            let number = *numbered.best_move();
            let mut line = vec![self.moves[number].clone()];
            line.extend_from_slice(&lines[number]);
            let mut report = context.with_statistics(numbered.with_line(line), stop_reason);
            if deepening.is_unbounded && deepening.has_result() {
                report = report.with_depth(context.deepest.max(1));
            }
            reports.push(match &self.known_win {
                Some(win) if !is_fixed => win.improve(report),
                _ => report,
            });
        }
        reports
    }
}

/// Everything that it takes to score a move of the root.
struct NumberedRoot<'a, 'r, 'p, G: Game, S> {
    searcher: &'r mut S,
    borrow: PhantomData<&'a ()>,
    game: &'r mut G,
    moves: &'r mut RootLines<G::Move>,
    progress: Option<ProgressCallback<'p, G::Move>>,
}

impl<'a, G: Game, S: RootSearcher<'a, G>> NumberedMoves for NumberedRoot<'a, '_, '_, G, S> {
    fn spend(&mut self) -> Result<(), Abort> {
        self.searcher.context().spend()
    }

    fn stop_reason(&mut self) -> Option<StopReason> {
        self.searcher.context().budget.stop_reason()
    }

    fn set_verifying(&mut self, is_verifying: bool) {
        self.searcher.set_verifying(is_verifying);
    }

    fn remembers(&self) -> bool {
        self.searcher.remembers()
    }

    fn score(&mut self, number: usize, depth: Depth, alpha: Score) -> Result<Value, Abort> {
        let value = self.searcher.score_move(self.game, &self.moves.moves[number], depth, alpha)?;
        if value.score > alpha {
            self.moves.current[number] = self.searcher.context().continuation();
        }
        Ok(value)
    }

    fn keep_lines(&mut self) {
        mem::swap(&mut self.moves.finished, &mut self.moves.current);
    }

    fn solve_exhaustively(&mut self, count: usize) -> Option<Vec<(usize, Score)>> {
        let mut solved = Vec::new();
        for report in &self.searcher.solve_exhaustively(self.game, count)? {
            let number = self.moves.moves.iter().position(|mv| mv == report.best_move())?;
            self.moves.current[number] = report.line()[1..].to_vec();
            solved.push((number, report.score()?));
        }
        self.keep_lines();
        Some(solved)
    }

    fn show(&mut self, deepening: &IterativeDeepening, stop_reason: StopReason) {
        if let Some(show) = &mut self.progress {
            show(&self.moves.reports(deepening, self.searcher, stop_reason, 1)[0]);
        }
    }
}
