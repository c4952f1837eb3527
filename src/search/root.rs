//! The root of every depth-first search: iterative deepening, the best moves, ties and reports.

use super::context::{Context, Doubt, Halt, Step, Walk};
use super::crew::{Crew, Lead};
use super::level::{Level, MAX_HEIGHT};
use super::request::Request;
use super::ties::Ties;
use crate::error::Fault;
use crate::{Error, Evaluator, Game, Limits, Report, Score, StopReason, key};

/// One past the cap, so that a longer line is `TooDeep` rather than quietly estimated.
pub(super) const MAX_DEPTH: u32 = MAX_HEIGHT as u32 + 1;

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
}

/// A search in progress, as a helper gets it.
#[derive(Clone)]
pub(super) struct Task<G: Game> {
    pub(super) game: Box<G>,
    root: Root<G::Move>,
}

impl<G: Game> Task<G> {
    /// Searches for the sake of the table, and returns the nodes spent.
    pub(super) fn help<'a, E: Evaluator<G> + 'a>(
        mut self,
        walk: &mut impl RootWalk<'a, G, E>,
        limits: &Limits,
    ) -> u64 {
        // A fault that matters is one that the caller's thread meets too.
        let _ =
            self.root.deepen(walk, &mut *self.game, Request { limits, count: 1, progress: None });
        walk.context().budget.nodes()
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
    finished: Iteration<M>,
    current: Iteration<M>,
}

#[derive(Clone, Debug)]
struct Iteration<M> {
    depth: u32,
    moves_done: usize,
    /// In order once it is full.
    best: Vec<Candidate<M>>,
    doubt: Doubt,
}

#[derive(Clone, Debug)]
struct Candidate<M> {
    /// Its place in `Root::moves` when it was searched.
    index: usize,
    rank: usize,
    mv: M,
    score: Score,
    /// A forced result within the depth is exact, as any nearer one would have been seen.
    is_final: bool,
    doubt: Doubt,
    continuation: Vec<M>,
}

impl<M> Candidate<M> {
    /// Lower is better.
    fn place(&self) -> (Score, usize) {
        (-self.score, self.rank)
    }
}

impl<M> Iteration<M> {
    fn new(depth: u32) -> Self {
        Self { depth, moves_done: 0, best: Vec::new(), doubt: Doubt::NONE }
    }

    /// Keeps the best `count`. Sorting only then spares an analysis of very many moves the
    /// quadratic cost of inserting each.
    fn admit(&mut self, candidate: Candidate<M>, count: usize) {
        if self.best.len() == count {
            self.best.pop();
            let place = self.best.partition_point(|other| other.place() < candidate.place());
            self.best.insert(place, candidate);
        } else {
            self.best.push(candidate);
            if self.best.len() == count {
                self.best.sort_unstable_by_key(Candidate::place);
            }
        }
    }

    fn is_proven(&self) -> bool {
        let all_forced = || self.best.iter().all(|best| best.is_final);
        self.depth > 0 && (!self.doubt.has(Doubt::HORIZON | Doubt::UNLIKELY) || all_forced())
    }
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
            finished: Iteration::new(0),
            current: Iteration::new(0),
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
                && root.current.depth <= request.limits.max_depth().unwrap_or(u32::MAX)
        };
        match interrupted.filter(fits) {
            Some(root) => Ok(root),
            None => Ok(Self { identity, ..Self::new(game, request, ties)? }),
        }
    }

    /// Whether any work has been done, and a depth is still open.
    pub(super) fn is_interrupted(&self) -> bool {
        self.current.depth > self.finished.depth
    }

    /// Searches until the result is proven or a limit is reached. Returns at least one report.
    pub(super) fn search<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, W: RootWalk<'a, G, E>>(
        &mut self,
        walk: &mut W,
        game: &G,
        request: Request<'_, M>,
    ) -> Result<Vec<Report<M>>, Error> {
        self.search_in(walk, &mut Box::new(game.clone()), request)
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
        }
        self.deepen(walk, game, request)
    }

    /// The same, with the help of a crew, if there is one.
    pub(super) fn search_with<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, W>(
        self,
        crew: Option<&Crew<E, Task<G>>>,
        walk: &mut W,
        game: &G,
        mut request: Request<'_, M>,
    ) -> Result<(Self, Vec<Report<M>>), Error>
    where
        W: RootWalk<'a, G, E> + Lead<'a, G, E, Task<G>>,
    {
        let mut task = Task { game: Box::new(game.clone()), root: self };
        let reports = Crew::run(crew, walk, &mut task, |walk, Task { game, root }| {
            root.search_in(walk, game, request.reborrow())
        })?;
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
        let stop_reason = loop {
            match self.finish_iteration(walk, game) {
                Ok(()) => {}
                Err(Halt::Limit) => {
                    break walk.context().budget.stop_reason().unwrap_or(StopReason::Nodes);
                }
                Err(Halt::TooDeep) if self.finished.depth > 0 => {
                    self.current = Iteration::new(0);
                    break StopReason::Depth;
                }
                Err(halt) => return Err(walk.context().error(halt)),
            }
            if W::REORDERS {
                self.put_best_first();
            }
            let is_proven = self.finished.is_proven();
            let stop_reason = if is_proven { StopReason::Proven } else { StopReason::Depth };
            if let Some(progress) = &mut request.progress {
                progress(&self.report(&self.finished.best[0], walk.context(), stop_reason));
            }
            if is_proven || self.finished.depth >= last || !self.finished.doubt.has(Doubt::HORIZON)
            {
                break stop_reason;
            }
            self.current = Iteration::new((self.finished.depth + self.step).min(last));
        };
        Ok(self.reports(walk.context(), stop_reason))
    }

    fn finish_iteration<'a, G: Game<Move = M>, E: Evaluator<G> + 'a, W: RootWalk<'a, G, E>>(
        &mut self,
        walk: &mut W,
        game: &mut G,
    ) -> Step<()> {
        let iteration = &mut self.current;
        let level = Level::root(iteration.depth);
        walk.context().spend()?;
        while let Some(&(rank, ref mv)) = self.moves.get(iteration.moves_done) {
            let floor = match iteration.best.get(self.count - 1) {
                Some(rival) if rank < rival.rank => rival.score.previous(),
                Some(rival) => rival.score,
                None => Score::MIN,
            };
            walk.context().doubt = Doubt::NONE;
            walk.context().clear_line(level.after_move());
            let score = walk.score_move(game, mv, level, floor)?;
            let doubt = walk.context().doubt;
            if score > floor {
                let continuation = walk.context().continuation();
                let index = iteration.moves_done;
                let is_final = W::RESULTS_ARE_FORCED && score.is_forced_within(iteration.depth);
                let mv = mv.clone();
                let candidate = Candidate { index, rank, mv, score, is_final, doubt, continuation };
                iteration.admit(candidate, self.count);
            }
            iteration.doubt |= doubt;
            iteration.moves_done += 1;
        }
        self.finished = std::mem::replace(iteration, Iteration::new(0));
        Ok(())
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

    fn reports<G: Game<Move = M>, E>(
        &self,
        context: &Context<'_, G, E>,
        stop_reason: StopReason,
    ) -> Vec<Report<M>> {
        if self.finished.best.is_empty() {
            let best = self.current.best.iter().min_by_key(|best| best.place());
            let mv = best.map_or(&self.moves[0].1, |best| &best.mv);
            return vec![with_statistics(Report::new(mv.clone()), context, stop_reason)];
        }
        self.finished.best.iter().map(|best| self.report(best, context, stop_reason)).collect()
    }

    fn report<G: Game<Move = M>, E>(
        &self,
        best: &Candidate<M>,
        context: &Context<'_, G, E>,
        stop_reason: StopReason,
    ) -> Report<M> {
        let depth = self.finished.depth;
        // One move's exact score says nothing of the best move, unless the caller asked for several.
        let is_proven = self.finished.is_proven()
            || best.is_final
            || (self.count > 1 && !best.doubt.has(Doubt::HORIZON | Doubt::UNLIKELY));
        let report = Report::new(best.mv.clone())
            .with_score(best.score)
            .with_proven(is_proven)
            .with_continuation(best.continuation.iter().cloned())
            .with_depth(if depth == MAX_DEPTH { context.deepest.max(1) } else { depth });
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
