//! From probes to reports: the value of the root or of each move, and the moves that keep it.

use super::UNFIT;
use super::bracket::{Bracket, Goal};
use super::probe::NullWindowSearcher;
use super::standings::{Standing, analysis_so_far, best_so_far, widest};
use crate::core::error::Fault;
use crate::core::ranking::rank_by_key;
use crate::search::common::{
    Abort, Context, Depth, HelperResult, HelperSetup, Helpers, MAX_HEIGHT, MainSearcher, MoveHash,
    NodeInfo, Searcher, Ties, TranspositionTable, run_helped,
};
use crate::{Evaluator, Game, Report, Score, Turn};

/// The root or one of its children, and what is known of it.
#[derive(Clone)]
pub(super) struct ProbeTask<G: Game> {
    root: Box<G>,
    game: Box<G>,
    node: NodeInfo,
    inquiry: Inquiry<G::Move>,
}

/// How far the questions about one position have come.
#[derive(Clone, Debug)]
struct Inquiry<M> {
    bracket: Bracket,
    /// The useful moves, if the position is the root.
    standings: Vec<Standing<M>>,
    /// The places of those that have yet to answer the open question, last first.
    pending: Vec<usize>,
}

/// How far the solving of one root has come.
#[derive(Clone, Debug)]
pub(super) struct Solving<M> {
    goal: Goal,
    /// Every legal move. An analysis has finished with the first `solved`.
    standings: Vec<Standing<M>>,
    solved: usize,
    is_shuffled: bool,
    /// About the root, or in an analysis about the next move.
    inquiry: Option<Inquiry<M>>,
    /// The moves that may yet keep the root's value, last first.
    candidates: Vec<M>,
}

impl<M: Clone + Eq + std::hash::Hash> Solving<M> {
    pub(super) fn new<G: Game<Move = M>>(root: &G, goal: Goal, ties: &mut Ties) -> Self {
        let mut standings: Vec<_> = root.legal_moves().into_iter().map(Standing::unknown).collect();
        let is_shuffled = ties.shuffle(&mut standings);
        Self { goal, standings, solved: 0, is_shuffled, inquiry: None, candidates: Vec::new() }
    }

    /// The reports if the search ends here, from `guesses` and what has been proved.
    pub(super) fn reports_so_far(&mut self, guesses: &[Report<M>], count: usize) -> Vec<Report<M>> {
        let bracket = self.inquiry.as_ref().map(|inquiry| inquiry.bracket);
        let bounds = bracket.map_or(widest(), |bracket| (bracket.lowest, bracket.highest));
        if count > 1 {
            if let Some(open) = self.standings.get_mut(self.solved) {
                (open.lowest, open.highest) = bounds;
            }
            return analysis_so_far(&self.standings, guesses, count);
        }
        let Some(Inquiry { standings, pending, .. }) = &self.inquiry else {
            return guesses.to_vec();
        };
        vec![best_so_far(standings, pending.last().copied(), bounds, &guesses[0])]
    }
}

/// The bound that tells the outcome. Where the two have met, it is the value.
fn proven_score(lowest: Score, highest: Score) -> Score {
    if lowest > Score::DRAW { lowest } else { highest }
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
        let top = NodeInfo::at(Depth::root(MAX_HEIGHT as u32 + 1));
        let (mut game, goal) = (Box::new(root.clone()), solving.goal);
        let mut best = Vec::new();
        if solving.standings.is_empty() {
            return Err(Fault::NoMoves.into());
        } else if count == 1 {
            self.inquire(root, root, (top, goal), &mut solving.inquiry, helpers)?;
            best.push(self.best_standing(&mut game, top, solving)?);
        } else {
            while let Some(standing) = solving.standings.get_mut(solving.solved) {
                let node = top.after_move(MoveHash::of(&standing.mv));
                let inquire = |searcher: &mut Self, child: &mut G| {
                    searcher.inquire(root, child, (node, goal), &mut solving.inquiry, helpers)
                };
                (standing.lowest, standing.highest) =
                    self.after(&mut game, &standing.mv, inquire)?;
                (solving.solved, solving.inquiry) = (solving.solved + 1, None);
            }
            best.clone_from(&solving.standings);
            rank_by_key(&mut best, |standing| -proven_score(standing.lowest, standing.highest));
            best.truncate(count);
        }
        let mut reports = Vec::new();
        for Standing { mv, lowest, highest } in best {
            let score = proven_score(lowest, highest);
            let line = self.line_after(root, top, &mv, (lowest, highest))?;
            let report = Report::new(mv).with_score(score).with_bounds(lowest..=highest);
            let depth = line.len() as u32 + 1;
            reports.push(report.with_proven(true).with_depth(depth).with_continuation(line));
        }
        Ok(reports)
    }

    /// Bounds on the value of `game` for the root's side, as close as the goal needs. Whether or not
    /// it is cut short, `known` keeps what it found.
    fn inquire(
        &mut self,
        root: &G,
        game: &G,
        (node, goal): (NodeInfo, Goal),
        known: &mut Option<Inquiry<G::Move>>,
        helpers: Option<Helpers<Self, ProbeTask<G>>>,
    ) -> Result<(Score, Score), Abort> {
        let inquiry = match (game.turn(), known.take()) {
            (Turn::Player(_), Some(inquiry)) => inquiry,
            (Turn::Player(_), None) => self.new_inquiry(game, node, goal)?,
            (Turn::Chance, _) => return Err(UNFIT),
            (Turn::Over(outcome), _) => return self.ending(game, outcome, node).map(|it| (it, it)),
        };
        let (root, game) = (Box::new(root.clone()), Box::new(game.clone()));
        let mut task = ProbeTask { root, game, node, inquiry };
        let result = run_helped(helpers, self, &mut task, Self::close_in);
        let Bracket { lowest, highest, .. } = known.insert(task.inquiry).bracket;
        result.map(|()| (lowest, highest))
    }

    fn new_inquiry(
        &mut self,
        game: &G,
        node: NodeInfo,
        goal: Goal,
    ) -> Result<Inquiry<G::Move>, Abort> {
        // With no table, a restart would lose all the work.
        let bracket = Bracket::new(self.bounds(game, node), goal, !self.table.never_looks_deeper());
        let mut standings = Vec::new();
        if node.depth.height() == 0 {
            let moves = self.useful_moves(game, node)?;
            standings.extend(moves.iter().cloned().map(Standing::unknown));
            self.context.recycle(moves);
        }
        Ok(Inquiry { bracket, standings, pending: Vec::new() })
    }

    fn close_in(&mut self, task: &mut ProbeTask<G>) -> Result<(), Abort> {
        let ProbeTask { game, node, inquiry, .. } = task;
        while let Some(question) = inquiry.bracket.question(self.notes.has_seen_points) {
            let before = self.context.budget.nodes();
            self.notes.set_near(question.is_near);
            self.restart_at = before.saturating_add(question.nodes);
            let answer = if inquiry.standings.is_empty() {
                self.resume(game, *node, question.alpha)
            } else {
                self.probe_root(game, *node, question.alpha, inquiry)
            };
            self.restart_at = u64::MAX;
            let is_stint_over = inquiry.bracket.spend(self.context.budget.nodes() - before);
            match answer {
                Ok(score) => inquiry.bracket.narrow(score),
                Err(Abort::Limit) if is_stint_over => inquiry.bracket.put_off(),
                Err(UNFIT) if inquiry.bracket.give_way() => {}
                Err(abort) => return Err(abort),
            }
            inquiry.pending.clear();
            self.candidates.clear();
            self.abandon();
        }
        self.notes.set_near(false);
        Ok(())
    }

    /// [`probe`](Self::probe) for the root, which keeps what it proves of each move.
    fn probe_root(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        alpha: Score,
        Inquiry { standings, pending, .. }: &mut Inquiry<G::Move>,
    ) -> Result<Score, Abort> {
        if pending.is_empty() {
            let moves: Vec<_> = standings.iter().map(|standing| standing.mv.clone()).collect();
            // The moves that fail at a glance go first, so that none is taken for a way out.
            let (failed, open) = self.ranked(game, &moves, node, alpha)?;
            let has_answer = open.len() == 1;
            *pending = if has_answer { [failed, open] } else { [open, failed] }.concat();
            pending.retain(|&place| standings[place].highest > alpha);
        }
        let before = self.steps();
        while let Some(standing) = pending.last().map(|&place| &mut standings[place]) {
            let child = node.after_move(MoveHash::of(&standing.mv));
            match self
                .after(game, &standing.mv, |searcher, game| searcher.resume(game, child, alpha))
            {
                Ok(score) => standing.narrow(alpha, score),
                Err(abort) => {
                    let key = self.table.key(self.context.evaluator.symmetric_key(game));
                    self.note_open(key, node, &standing.mv, self.steps() - before);
                    return Err(abort);
                }
            }
            if standing.lowest > alpha {
                return Ok(standing.lowest);
            }
            pending.pop();
        }
        Ok(standings.iter().map(|standing| standing.highest).max().unwrap_or(alpha))
    }

    /// The places of the `moves` that a look has set aside, and of the others, each with the best last.
    fn ranked(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
        alpha: Score,
    ) -> Result<(Vec<usize>, Vec<usize>), Abort> {
        let key = self.table.key(self.context.evaluator.symmetric_key(game));
        let known = self.table.get(key, true);
        self.candidates.clear();
        self.rank(game, moves, node, alpha, known)?;
        let mut open: Vec<_> = self.candidates.best_last(0).collect();
        self.candidates.clear();
        // The move that has answered this very question needs no second opinion.
        let has_cut =
            known.and_then(|entry| entry.settles(node.depth, alpha, alpha.next())) > Some(alpha);
        if let Some(hash) = known.and_then(|entry| entry.best_move()).filter(|_| has_cut) {
            rank_by_key(&mut open, |&place| usize::from(MoveHash::of(&moves[place]).0) == hash);
        }
        let mut is_open = vec![false; moves.len()];
        open.iter().for_each(|&place| is_open[place] = true);
        Ok(((0..moves.len()).rev().filter(|&place| !is_open[place]).collect(), open))
    }

    /// The move to play once the root is solved, with the root's bounds.
    fn best_standing(
        &mut self,
        game: &mut G,
        top: NodeInfo,
        solving: &mut Solving<G::Move>,
    ) -> Result<Standing<G::Move>, Abort> {
        let Solving { inquiry: Some(inquiry), candidates, .. } = solving else {
            return Err(Fault::NoMoves.into());
        };
        let Bracket { mut lowest, highest, .. } = inquiry.bracket;
        let least = inquiry.bracket.least_to_keep();
        if candidates.is_empty() {
            let useful = inquiry.standings.iter().rev();
            *candidates = if solving.is_shuffled {
                solving.standings.iter().rev().map(|standing| standing.mv.clone()).collect()
            } else if lowest < highest && highest < Score::DRAW {
                let longest = useful.max_by_key(|standing| standing.highest);
                longest.into_iter().map(|standing| standing.mv.clone()).collect()
            } else if let Some(sure) = useful.rev().find(|standing| standing.lowest >= lowest) {
                vec![sure.mv.clone()]
            } else {
                self.candidates_for(game, top, lowest)?
            };
        }
        let least = if solving.is_shuffled { least } else { lowest };
        let (mv, proved) = self.first_worth(game, candidates, top, least)?;
        if let Some(proved) = proved.filter(|_| lowest > Score::DRAW) {
            lowest = proved;
        }
        Ok(Standing { mv, lowest, highest })
    }

    /// The useful moves for [`first_worth`](Self::first_worth).
    fn candidates_for(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        least: Score,
    ) -> Result<Vec<G::Move>, Abort> {
        let moves = self.useful_moves(game, node)?;
        let (aside, open) = self.ranked(game, &moves, node, least.previous())?;
        let candidates = aside.into_iter().chain(open).map(|place| moves[place].clone()).collect();
        self.context.recycle(moves);
        Ok(candidates)
    }

    /// Takes `candidates` from the end until one is worth at least `least` to the node's side, as one
    /// is known to be. Returns it with the bound that shows this; the only one left needs none.
    fn first_worth(
        &mut self,
        game: &mut G,
        candidates: &mut Vec<G::Move>,
        node: NodeInfo,
        least: Score,
    ) -> Result<(G::Move, Option<Score>), Abort> {
        let (alpha, mut proved) = (least.previous(), None);
        while let [_, .., mv] = &candidates[..] {
            let child = node.after_move(MoveHash::of(mv));
            let score =
                self.after(game, mv, |searcher, game| searcher.resume(game, child, alpha))?;
            if score > alpha {
                proved = Some(score);
                break;
            }
            candidates.pop();
        }
        Ok((candidates.pop().ok_or(Fault::NoMoves)?, proved))
    }

    /// Play after `first` in which each side keeps its bound, as far as the limits allow.
    fn line_after(
        &mut self,
        root: &G,
        top: NodeInfo,
        first: &G::Move,
        (lowest, highest): (Score, Score),
    ) -> Result<Vec<G::Move>, Abort> {
        // Where only the outcome is known, the side that loses has nothing to keep.
        let score = proven_score(lowest, highest);
        let is_exact = lowest == highest;
        let (mut game, mut node) = (Box::new(root.clone()), top.after_move(MoveHash::of(first)));
        game.play(first);
        let mut line = Vec::new();
        // To go on from a position in a book would take the search that the book has saved.
        while let Turn::Player(mover) = game.turn()
            && self.context.evaluator.exact_value(&game, mover).is_none()
        {
            node = node.with_side(self.context.side(&game, mover));
            let score = node.side().view(score);
            let chosen = if is_exact || score > Score::DRAW {
                self.best_move(&mut game, node, score)
            } else {
                self.likeliest_move(&game, node)
            };
            let mv = match chosen {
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

    /// The move that the search would try first, unless `game` is a dead end.
    fn likeliest_move(&mut self, game: &G, node: NodeInfo) -> Result<Option<G::Move>, Abort> {
        let moves = self.useful_moves(game, node)?;
        self.candidates.clear();
        self.add_candidates(&moves);
        self.score_candidates(game, &moves, node, 0);
        let likeliest = self.candidates.pick(0, 0).map(|it| moves[it.index()].clone());
        self.context.recycle(moves);
        Ok(likeliest)
    }

    /// A move that is worth at least `least` to the node's side, unless `game` is a dead end.
    fn best_move(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        least: Score,
    ) -> Result<Option<G::Move>, Abort> {
        let mut candidates = self.candidates_for(game, node, least)?;
        if candidates.is_empty() {
            return Ok(None);
        }
        self.first_worth(game, &mut candidates, node, least).map(|(mv, _)| Some(mv))
    }
}

impl<'a, G: Game, E: Evaluator<G>> MainSearcher<'a, G, ProbeTask<G>>
    for NullWindowSearcher<'a, G, E>
{
    fn table(&mut self) -> &mut TranspositionTable {
        self.table
    }

    fn forget_open_nodes(&mut self) {
        self.abandon();
    }

    fn help(
        &self,
        setup: HelperSetup,
    ) -> impl FnOnce((E, ProbeTask<G>)) -> HelperResult + Send + use<'a, G, E> {
        let (mut order, levels) = (self.order.clone(), self.notes.for_helper::<()>());
        move |(mut evaluator, mut task)| {
            let HelperSetup { mut table, mut past, limits } = setup;
            let context = Context::new(&mut evaluator, &mut past, &*task.root, &limits);
            let nodes = context.map_or(0, |context| {
                let notes = levels.for_helper();
                let mut searcher = NullWindowSearcher::new(context, &mut table, &mut order, notes);
                // A fault that matters is one that the caller's thread meets too.
                let _ = searcher.close_in(&mut task);
                searcher.context.budget.nodes()
            });
            (nodes, past.wins)
        }
    }
}
