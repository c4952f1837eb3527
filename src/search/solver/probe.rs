//! The null-window search: is this position worth more than `alpha`?

use std::num::NonZeroU64;

use super::UNFIT;
use super::candidates::{CAREFUL_TRIES, Candidates, KnownKey};
use super::effort::{Level, WORTH_KEEPING};
use super::order::{Lesson, MoveOrder, Trait, WeightIndex};
use super::resume::OpenProbe;
use crate::runtime::cpu::hot;
use crate::search::common::{
    Abort, Context, MoveHash, NodeInfo, Searcher, Side, TableBound, TableEntry, TableKey,
    TranspositionTable, Value, check_moves,
};
use crate::{Evaluator, Game, Moves, Score, Turn};

/// From this many steps, a subtree is worth keeping from other threads.
const CLAIM_STEPS: u64 = 256;

pub(super) struct NullWindowSearcher<'a, G: Game, E> {
    pub(super) context: Context<'a, G, E>,
    pub(super) table: &'a mut TranspositionTable,
    pub(super) order: &'a mut MoveOrder,
    pub(super) notes: ProbeMemory<G::Move>,
    pub(super) candidates: Candidates,
    /// The positions that were looked at, apart from the nodes.
    pub(super) looks: u64,
    /// At this many nodes the probe breaks off, to start again with what it has learned.
    pub(super) restart_at: u64,
}

/// What a run has learned apart from the table, which the next slice takes over.
#[derive(Clone, Debug)]
pub(super) struct ProbeMemory<M> {
    /// Whether any line has ended in points.
    pub(super) has_seen_points: bool,
    /// The points that count as a win, under [`Goal::Soonest`](super::bracket::Goal::Soonest).
    pub(super) enough: Option<Score>,
    /// Whether the probe is one of those for a near result.
    pub(super) is_near: bool,
    /// By height, for this kind of probe and for the other.
    levels: [Vec<Level>; 2],
    /// The deepest is first. It is empty except between a limit and the walk back down.
    pub(super) open: Vec<OpenProbe<M>>,
}

impl<M> ProbeMemory<M> {
    pub(super) fn new(enough: Option<Score>) -> Self {
        let (levels, open) = ([Vec::new(), Vec::new()], Vec::new());
        Self { has_seen_points: false, enough, is_near: false, levels, open }
    }

    #[inline(always)]
    pub(super) fn level(&mut self, node: NodeInfo) -> &mut Level {
        let (levels, height) = (&mut self.levels[0], node.depth.height());
        if height >= levels.len() {
            reach(levels, height);
        }
        &mut levels[height]
    }

    pub(super) fn set_near(&mut self, is_near: bool) {
        if std::mem::replace(&mut self.is_near, is_near) != is_near {
            self.levels.swap(0, 1);
        }
    }

    /// A copy for another thread, which has no open nodes.
    pub(super) fn for_helper<N>(&self) -> ProbeMemory<N> {
        let Self { has_seen_points, enough, is_near, .. } = *self;
        ProbeMemory {
            has_seen_points,
            enough,
            is_near,
            levels: self.levels.clone(),
            open: Vec::new(),
        }
    }
}

#[cold]
#[inline(never)]
fn reach(levels: &mut Vec<Level>, height: usize) {
    levels.resize(height + 32, Level::UNSEEN);
}

impl<'a, G: Game, E: Evaluator<G>> NullWindowSearcher<'a, G, E> {
    pub(super) fn new(
        context: Context<'a, G, E>,
        table: &'a mut TranspositionTable,
        order: &'a mut MoveOrder,
        notes: ProbeMemory<G::Move>,
    ) -> Self {
        let candidates = Candidates::default();
        Self { context, table, order, notes, candidates, looks: 0, restart_at: u64::MAX }
    }

    /// A lower bound above `alpha`, or an upper bound at or below it, for the node's side.
    #[inline(always)]
    pub(super) fn probe(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        alpha: Score,
        key: KnownKey,
    ) -> Result<Score, Abort> {
        self.context.spend()?;
        match game.turn() {
            Turn::Over(outcome) => self.ending(game, outcome, node),
            Turn::Chance => Err(UNFIT),
            Turn::Player(mover) => {
                let side = self.context.side(game, mover);
                let is_same = side == node.side();
                let alpha = if is_same { alpha } else { -alpha.next() };
                let score = hot!(self.search_node(&mut *game, node.with_side(side), (alpha, key)))?;
                // A win in one leaves no note, and needs one only to be found by a move of the winner's.
                if is_same && side == Side::Root && score == Score::win(node.depth.ply() + 1) {
                    self.note_if_won(game, score, node, alpha);
                }
                Ok(if is_same { score } else { -score })
            }
        }
    }

    /// The least and the most that an unfinished position can be worth to the node's side.
    #[inline(always)]
    pub(super) fn bounds(&mut self, game: &G, node: NodeInfo) -> (Score, Score) {
        let ply = node.depth.ply();
        let bounds = self.context.evaluator.bounds(game, self.context.player);
        let Some(bounds) = bounds.filter(|_| self.notes.enough.is_none()) else {
            return node.depth.extremes(game);
        };
        let (lowest, highest) = bounds.into_inner();
        let [one, other] = [lowest, highest].map(|end| node.side().view(end.delayed(ply as i32)));
        (one.min(other), one.max(other))
    }

    /// The end of those [bounds](Self::bounds) that answers a probe of `alpha`, if either does.
    #[inline(always)]
    pub(super) fn settling_bound(
        &mut self,
        game: &G,
        node: NodeInfo,
        alpha: Score,
    ) -> Option<Score> {
        let bounds = self.context.evaluator.bounds(game, self.context.player);
        let Some(bounds) = bounds.filter(|_| self.notes.enough.is_none()) else {
            return settling(node.depth.extremes(game), alpha);
        };
        // One question serves all of a node's children, so it is converted, and not their bounds.
        let ply = node.depth.ply() as i32;
        let alpha = if node.side() == Side::Root { alpha } else { -alpha.next() };
        let bound = settling(bounds.into_inner(), alpha.delayed(-ply))?;
        Some(node.side().view(bound.delayed(ply)))
    }

    #[inline(always)]
    pub(super) fn useful_moves(
        &mut self,
        game: &G,
        node: NodeInfo,
    ) -> Result<Box<Moves<G::Move>>, Abort> {
        if self.context.stack_guard.is_spent(node.depth) {
            return Err(UNFIT);
        }
        let mut moves = self.context.empty_moves();
        self.context.evaluator.useful_moves(game, &mut moves);
        check_moves(game, &moves)?;
        Ok(moves)
    }

    #[inline(always)]
    pub(super) fn steps(&self) -> u64 {
        self.context.budget.nodes() + self.looks
    }

    /// One frame asks for all the hints, so that the compiler shares the work between them.
    #[inline(always)]
    fn search_node(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        (alpha, mut key): (Score, KnownKey),
    ) -> Result<Score, Abort> {
        // The look that found the key has tried the bounds.
        if key.is_none() {
            if let Some(bound) = self.settling_bound(game, node, alpha) {
                return Ok(bound);
            }
            key = self.early_key(game, node);
        }
        let moves = self.useful_moves(game, node)?;
        let score = self.score_among(game, &moves, node, alpha, key);
        self.context.recycle(moves);
        score
    }

    /// The key, unless the node may well end without it. Its entry arrives while moves are listed.
    #[inline(always)]
    fn early_key(&mut self, game: &G, node: NodeInfo) -> KnownKey {
        let level = self.notes.level(node);
        if level.has_finisher() {
            return None;
        }
        let key = self.context.evaluator.symmetric_key(game);
        self.table.prefetch_all(self.table.key(key), level.is_large());
        NonZeroU64::new(key)
    }

    #[inline(always)]
    fn score_among(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
        alpha: Score,
        key: KnownKey,
    ) -> Result<Score, Abort> {
        if let [forced] = moves {
            let child = node.after_move(MoveHash::of(forced));
            let score = self.probe_after(game, forced, child, alpha, None);
            let score = score.inspect_err(|_| self.suspend_forced(node, alpha, forced))?;
            self.note_if_won(game, score, node, alpha);
            return Ok(score);
        }
        if let Some(score) = self.try_finisher(game, moves, node, alpha)? {
            self.context.cutoffs += 1;
            return Ok(score);
        }
        let key = match key {
            Some(key) => key.get(),
            None => self.context.evaluator.symmetric_key(game),
        };
        self.remembered_score(game, moves, node, alpha, key)
    }

    #[inline(always)]
    fn remembered_score(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
        alpha: Score,
        game_key: u64,
    ) -> Result<Score, Abort> {
        let key = self.table.key(game_key);
        let known = self.table.get(key, self.notes.level(node).is_large());
        if let Some(score) = known.and_then(|entry| entry.settles(node.depth, alpha, alpha.next()))
        {
            self.context.table_hits += 1;
            return Ok(score);
        }
        let (before, start) = (self.steps(), self.candidates.len());
        let ranked = self.rank(game, moves, node, alpha, known);
        let (settled, may_tie) = ranked.inspect_err(|_| self.candidates.truncate(start))?;
        let (score, cutter) = if settled > alpha {
            (settled, self.candidates.get(start).map(|cutter| cutter.hash))
        } else {
            let found =
                self.best_score(game, moves, (node, alpha), key, (start, settled, may_tie))?;
            let steps = self.steps() - before;
            self.notes.level(node).record(steps);
            found
        };
        if let Some(hash) = cutter {
            self.context.cutoffs += 1;
            self.notes.level(node).refutation = hash;
        }
        self.candidates.truncate(start);
        self.remember(game_key, (score, cutter), (node, alpha), self.steps() - before, known);
        Ok(score)
    }

    /// Stores what a probe of `alpha` found in `steps`, in place of what was `known`.
    #[inline(always)]
    pub(super) fn remember(
        &mut self,
        game_key: u64,
        (score, cutter): (Score, Option<MoveHash>),
        (node, alpha): (NodeInfo, Score),
        steps: u64,
        known: Option<TableEntry>,
    ) {
        if is_won(score, node, alpha) {
            self.note_won(game_key, score, node);
        }
        // The table keeps what took the most work, where others keep the deepest.
        let mut work = (steps + 1).ilog2();
        let mut best_move = cutter.map(|hash| usize::from(hash.0));
        if let Some(known) = known {
            // What a short search finds must not push out what a long one has.
            if self.notes.is_near && known.depth() > work + 1 {
                return;
            }
            (work, best_move) = (work.max(known.depth()), best_move.or(known.best_move()));
        }
        let bound = if score > alpha { TableBound::Lower } else { TableBound::Upper };
        let depth = node.depth.with_remaining(work);
        let entry = TableEntry::new(Value::exact(score), bound, best_move, depth);
        self.table.put(self.table.key(game_key), entry, known.is_some() || steps >= WORTH_KEEPING);
    }

    #[inline(always)]
    fn note_if_won(&mut self, game: &G, score: Score, node: NodeInfo, alpha: Score) {
        if is_won(score, node, alpha) {
            let key = self.context.evaluator.symmetric_key(game);
            self.note_won(key, score, node);
        }
    }

    #[inline(always)]
    fn note_won(&mut self, game_key: u64, score: Score, node: NodeInfo) {
        if self.notes.enough.is_none() {
            self.context.past.wins.note(game_key, node.side().view(score), node.depth.ply());
        }
    }

    #[inline(always)]
    fn probe_after(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        child: NodeInfo,
        alpha: Score,
        key: KnownKey,
    ) -> Result<Score, Abort> {
        self.after(
            game,
            mv,
            #[inline(always)]
            |searcher, game| searcher.probe(game, child, alpha, key),
        )
    }

    /// Searches the candidates from `start` on, until one cuts off. Returns the best score, which is
    /// at least `best`, and the move that cut off.
    #[inline(always)]
    fn best_score(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        (node, alpha): (NodeInfo, Score),
        key: TableKey,
        (start, mut best, may_tie): (usize, Score, bool),
    ) -> Result<(Score, Option<MoveHash>), Abort> {
        let (before, mut next) = (self.steps(), start);
        while let Some(candidate) = self.candidates.pick(start, next) {
            let (index, hash, child_key) = (candidate.index(), candidate.hash, candidate.key);
            let child = node.after_move(hash);
            let spent = self.steps() - before;
            next += 1;
            let is_claimed = self.table.is_shared() && spent >= CLAIM_STEPS;
            if is_claimed && !self.table.claim(key, index) && self.candidates.defer(next - 1) {
                continue;
            }
            let score = match self.is_restarting() {
                true => Err(Abort::Limit),
                false => self.probe_after(game, &moves[index], child, alpha, child_key),
            };
            match score {
                Ok(score) => best = best.max(score),
                Err(abort) => {
                    let (key, steps) = (Some(key), self.steps() - before);
                    let open = OpenProbe { node, key, alpha, best, steps, unfinished: Vec::new() };
                    self.suspend(open, moves, (start, next));
                    return Err(abort);
                }
            }
            if is_claimed {
                self.table.release(key, index);
            }
            if best > alpha {
                let (place, steps) = (next - 1 - start, self.steps() - before);
                let work = (steps + 1).ilog2();
                if may_tie && Lesson::is_worth_learning(place, work) {
                    let ease = self.notes.level(node).ease(steps - spent);
                    let lesson = Lesson { place, work, ease };
                    self.order.learn(WeightIndex::of(node), &self.candidates[start..], lesson);
                }
                return Ok((best, Some(hash)));
            }
            if may_tie
                && next - start <= CAREFUL_TRIES
                && let refutation = self.notes.level(child).refutation
                && let Some(candidate) = self.candidates.find(next, refutation)
            {
                self.order.note(candidate, Trait::Preempts, 1.0);
            }
        }
        Ok((best, None))
    }
}

#[inline(always)]
fn settling((lowest, highest): (Score, Score), alpha: Score) -> Option<Score> {
    if lowest > alpha { Some(lowest) } else { (highest <= alpha).then_some(highest) }
}

/// Whether what a probe of `alpha` returned shows a win for the root's side.
#[inline(always)]
fn is_won(score: Score, node: NodeInfo, alpha: Score) -> bool {
    match node.side() {
        Side::Root => score > alpha && score.is_win(),
        Side::Others => score <= alpha && score.is_loss(),
    }
}

impl<'a, G: Game, E: Evaluator<G>> Searcher<'a, G> for NullWindowSearcher<'a, G, E> {
    type Evaluator = E;

    #[inline(always)]
    fn context(&mut self) -> &mut Context<'a, G, E> {
        &mut self.context
    }
}
