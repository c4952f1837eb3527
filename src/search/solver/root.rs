//! From probes to reports: the value of the root or of each move, and the moves that keep it.

use super::UNFIT;
use super::bracket::Bracket;
use super::probe::{NullWindowSearcher, ProbeMemory};
use crate::core::error::Fault;
use crate::search::common::{
    Abort, Context, Depth, HelperResult, HelperSetup, Helpers, MAX_HEIGHT, MainSearcher, MoveHash,
    NodeInfo, Searcher, Ties, TranspositionTable, run_helped,
};
use crate::{Evaluator, Game, Report, Score, Turn};

/// A position under the root, and what is known of its value.
#[derive(Clone)]
pub(super) struct ProbeTask<G> {
    root: Box<G>,
    game: Box<G>,
    node: NodeInfo,
    bracket: Bracket,
}

/// How far the solving of one root has come.
#[derive(Clone, Debug)]
pub(super) struct Solving<M> {
    moves: Vec<M>,
    is_shuffled: bool,
    /// The exact values so far: that of the root, or those of its first moves.
    scores: Vec<Score>,
    /// What is known of the next value.
    bracket: Option<Bracket>,
    /// The moves that may yet keep the root's value, last first.
    candidates: Vec<M>,
}

impl<M: Clone> Solving<M> {
    pub(super) fn new<G: Game<Move = M>>(root: &G, ties: &mut Ties) -> Self {
        let mut moves = root.legal_moves().to_vec();
        let is_shuffled = ties.shuffle(&mut moves);
        Self { moves, is_shuffled, scores: Vec::new(), bracket: None, candidates: Vec::new() }
    }
}

impl<G: Game, E: Evaluator<G>> NullWindowSearcher<'_, G, E> {
    /// A report on each of the `count` best moves.
    pub(super) fn solve(
        &mut self,
        root: &G,
        count: usize,
        solving: &mut Solving<G::Move>,
        helpers: Option<Helpers<Self, ProbeTask<G>>>,
    ) -> Result<Vec<Report<G::Move>>, Abort> {
        let Solving { moves, is_shuffled, scores, bracket, candidates } = solving;
        let top = NodeInfo::at(Depth::root(MAX_HEIGHT as u32 + 1));
        let mut game = Box::new(root.clone());
        let mut scored = Vec::new();
        if moves.is_empty() {
            return Err(Fault::NoMoves.into());
        } else if count == 1 {
            if scores.is_empty() {
                scores.push(self.exact(root, root, top, bracket, helpers)?);
                *candidates = if *is_shuffled { moves.clone() } else { self.ranked(root, top)? };
                candidates.reverse();
            }
            scored.push((scores[0], self.first_worth(&mut game, candidates, top, scores[0])?));
        } else {
            while let Some(mv) = moves.get(scores.len()) {
                let node = top.after_move(MoveHash::of(mv));
                let exact = |searcher: &mut Self, child: &mut G| {
                    searcher.exact(root, child, node, bracket, helpers)
                };
                scores.push(self.after(&mut game, mv, exact)?);
            }
            scored.extend(scores.iter().copied().zip(moves.iter().cloned()));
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

    /// The value of `game` for the root's side. If it is cut short, `known` keeps what it found.
    fn exact(
        &mut self,
        root: &G,
        game: &G,
        node: NodeInfo,
        known: &mut Option<Bracket>,
        helpers: Option<Helpers<Self, ProbeTask<G>>>,
    ) -> Result<Score, Abort> {
        let bracket = match game.turn() {
            Turn::Player(_) => known.unwrap_or_else(|| Bracket::new(self.bounds(game, node))),
            Turn::Chance => return Err(UNFIT),
            Turn::Over(outcome) => return self.context.outcome(game, outcome, node.depth),
        };
        let (root, game) = (Box::new(root.clone()), Box::new(game.clone()));
        let mut task = ProbeTask { root, game, node, bracket };
        let score = run_helped(helpers, self, &mut task, Self::close_in);
        *known = score.is_err().then_some(task.bracket);
        score
    }

    fn close_in(&mut self, task: &mut ProbeTask<G>) -> Result<Score, Abort> {
        while let Some(alpha) = task.bracket.question(self.notes.has_seen_points) {
            let score = self.resume(&mut task.game, task.node, alpha)?;
            task.bracket.narrow(alpha, score);
        }
        Ok(task.bracket.lowest)
    }

    /// The moves in the order of the search, so that the table mostly has their answers.
    fn ranked(&mut self, game: &G, node: NodeInfo) -> Result<Vec<G::Move>, Abort> {
        let moves = self.useful_moves(game, node)?;
        let order = self.rank(game, &moves, node).drain(&mut self.ranks);
        let ranked = order.into_iter().map(|index| moves[index].clone()).collect();
        self.context.recycle(moves);
        Ok(ranked)
    }

    /// Takes `candidates` from the end until one keeps `score`, the exact value of `game` for the
    /// root's side. The only one left needs no proof.
    fn first_worth(
        &mut self,
        game: &mut G,
        candidates: &mut Vec<G::Move>,
        node: NodeInfo,
        score: Score,
    ) -> Result<G::Move, Abort> {
        let alpha = node.side().view(score).previous();
        while let [_, .., mv] = &candidates[..] {
            let child = node.after_move(MoveHash::of(mv));
            if self.after(game, mv, |searcher, game| searcher.resume(game, child, alpha))? > alpha {
                break;
            }
            candidates.pop();
        }
        Ok(candidates.pop().ok_or(Fault::NoMoves)?)
    }

    /// Best play after `first`, as far as the limits allow.
    fn line_after(
        &mut self,
        root: &G,
        top: NodeInfo,
        first: &G::Move,
        score: Score,
    ) -> Result<Vec<G::Move>, Abort> {
        let (mut game, mut node) = (Box::new(root.clone()), top.after_move(MoveHash::of(first)));
        game.play(first);
        let mut line = Vec::new();
        while let Turn::Player(mover) = game.turn() {
            node = node.with_side(self.context.side(&game, mover));
            let mv = match self.best_move(&mut game, node, score) {
                Ok(Some(mv)) => mv,
                Ok(None) | Err(Abort::Limit | UNFIT) => break,
                Err(abort) => return Err(abort),
            };
            game.play(&mv);
            node = node.after_move(MoveHash::of(&mv));
            line.push(mv);
        }
        self.notes.open.clear();
        Ok(line)
    }

    /// A move that keeps `score`, unless `game` is a dead end.
    fn best_move(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        score: Score,
    ) -> Result<Option<G::Move>, Abort> {
        let mut candidates = self.ranked(game, node)?;
        candidates.reverse();
        (!candidates.is_empty())
            .then(|| self.first_worth(game, &mut candidates, node, score))
            .transpose()
    }
}

impl<'a, G: Game, E: Evaluator<G>> MainSearcher<'a, G, ProbeTask<G>>
    for NullWindowSearcher<'a, G, E>
{
    fn table(&mut self) -> &mut TranspositionTable {
        self.table
    }

    fn forget_open_nodes(&mut self) {
        self.notes.open.clear();
    }

    fn help(
        &self,
        setup: HelperSetup,
    ) -> impl FnOnce((E, ProbeTask<G>)) -> HelperResult + Send + use<'a, G, E> {
        let (mut history, has_seen_points) = (self.history.clone(), self.notes.has_seen_points);
        move |(mut evaluator, mut task)| {
            let HelperSetup { mut table, mut past, limits } = setup;
            let context = Context::new(&mut evaluator, &mut past, &*task.root, &limits);
            let nodes = context.map_or(0, |context| {
                let mut searcher = NullWindowSearcher::new(
                    context,
                    &mut table,
                    &mut history,
                    ProbeMemory::default(),
                );
                searcher.notes.has_seen_points = has_seen_points;
                // A fault that matters is one that the caller's thread meets too.
                let _ = searcher.close_in(&mut task);
                searcher.context.budget.nodes()
            });
            (nodes, past.wins)
        }
    }
}
