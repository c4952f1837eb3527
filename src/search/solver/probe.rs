//! The null-window search: is this position worth more than `alpha`?

use super::UNFIT;
use super::resume::OpenProbe;
use crate::runtime::cpu::hot;
use crate::search::common::{
    Abort, Context, MAX_HEIGHT, MoveHash, MoveHistory, MovePicker, NodeInfo, Rank, Ranks, Searcher,
    Side, TableBound, TableEntry, TableKey, TranspositionTable, Value, check_moves,
};
use crate::{Evaluator, Game, Moves, Outcome, Score, Turn};

// A subtree's work is the base-2 logarithm of its nodes. With no depth to go by, the work at the same
// height so far tells what a node is worth spending on.
const MEAN_SCALE: u16 = 64;
/// The least work that goes into the large table.
const WORTH_KEEPING: u32 = 5;
const USUALLY_WORTH_A_LOOK: u16 = 4 * MEAN_SCALE;
const USUALLY_WORTH_A_LOOK_AT_EACH_CHILD: u16 = 5 * MEAN_SCALE;

/// From this many nodes, a subtree is worth keeping from other threads.
const CLAIM_NODES: u64 = 256;

pub(super) struct NullWindowSearcher<'a, G: Game, E> {
    pub(super) context: Context<'a, G, E>,
    pub(super) table: &'a mut TranspositionTable,
    pub(super) history: &'a mut MoveHistory,
    pub(super) notes: ProbeMemory<G::Move>,
    pub(super) ranks: Ranks,
    /// Scratch space for one node's children.
    keys: Vec<(TableKey, bool)>,
}

/// What a run has learned apart from the table, which the next slice takes over.
#[derive(Clone, Debug)]
pub(super) struct ProbeMemory<M> {
    /// Whether any line has ended in points.
    pub(super) has_seen_points: bool,
    /// By height, a running mean of the work, times `MEAN_SCALE`.
    usual_work: Box<[u16; MAX_HEIGHT]>,
    /// The deepest is first. It is empty except between a limit and the walk back down.
    pub(super) open: Vec<OpenProbe<M>>,
}

impl<M> Default for ProbeMemory<M> {
    fn default() -> Self {
        let usual_work = Box::new([USUALLY_WORTH_A_LOOK; MAX_HEIGHT]);
        Self { has_seen_points: false, usual_work, open: Vec::new() }
    }
}

impl<'a, G: Game, E: Evaluator<G>> NullWindowSearcher<'a, G, E> {
    pub(super) fn new(
        context: Context<'a, G, E>,
        table: &'a mut TranspositionTable,
        history: &'a mut MoveHistory,
        notes: ProbeMemory<G::Move>,
    ) -> Self {
        Self { context, table, history, notes, ranks: Ranks::default(), keys: Vec::new() }
    }

    /// A lower bound above `alpha`, or an upper bound at or below it, for the node's side.
    #[inline(always)]
    pub(super) fn probe(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        alpha: Score,
    ) -> Result<Score, Abort> {
        self.context.spend()?;
        match game.turn() {
            Turn::Over(outcome) => {
                self.notes.has_seen_points |= outcome == Outcome::Points;
                Ok(node.side().view(self.context.outcome(game, outcome, node.depth)?))
            }
            Turn::Chance => Err(UNFIT),
            Turn::Player(mover) => {
                let side = self.context.side(game, mover);
                let is_same = side == node.side();
                let alpha = if is_same { alpha } else { -alpha.next() };
                let score = hot!(self.search_node(game, node.with_side(side), alpha))?;
                Ok(if is_same { score } else { -score })
            }
        }
    }

    /// The least and the most that an unfinished position can be worth to the node's side.
    #[inline(always)]
    pub(super) fn bounds(&mut self, game: &G, node: NodeInfo) -> (Score, Score) {
        let ply = node.depth.ply();
        let Some(bounds) = self.context.evaluator.bounds(game, self.context.player) else {
            return node.depth.extremes(game);
        };
        let (lowest, highest) = bounds.into_inner();
        let [one, other] = [lowest, highest].map(|end| node.side().view(end.delayed(ply as i32)));
        (one.min(other), one.max(other))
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

    /// One frame asks for all the hints, so that the compiler shares the work between them.
    #[inline(always)]
    fn search_node(&mut self, game: &mut G, node: NodeInfo, alpha: Score) -> Result<Score, Abort> {
        match self.bounds(game, node) {
            (lowest, _) if lowest > alpha => return Ok(lowest),
            (_, highest) if highest <= alpha => return Ok(highest),
            _ => {}
        }
        let moves = self.useful_moves(game, node)?;
        let score = match &moves[..] {
            [forced] => {
                let score = self.probe_after(game, forced, node, alpha).inspect_err(|_| {
                    self.suspend(OpenProbe::forced(node, alpha, forced));
                })?;
                if is_won(score, node, alpha) {
                    let key = self.context.evaluator.symmetric_key(game);
                    self.note_won(key, score, node);
                }
                score
            }
            moves => self.remembered_score(game, moves, node, alpha)?,
        };
        self.context.recycle(moves);
        Ok(score)
    }

    #[inline(always)]
    fn remembered_score(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
        alpha: Score,
    ) -> Result<Score, Abort> {
        let game_key = self.context.evaluator.symmetric_key(game);
        let key = self.table.key(game_key);
        let usual_work = self.notes.usual_work[node.depth.height()];
        let known = self.table.get(key, usual_work >= USUALLY_WORTH_A_LOOK);
        if let Some(score) = known.and_then(|entry| entry.settles(node.depth, alpha, alpha.next()))
        {
            self.context.table_hits += 1;
            return Ok(score);
        }
        let before = self.context.budget.nodes();
        let score = self.best_score(game, moves, node, alpha, key)?;
        self.remember(game_key, key, score, (node, alpha), self.context.budget.nodes() - before);
        Ok(score)
    }

    /// Stores what a probe of `alpha` found in `nodes` nodes.
    #[inline(always)]
    pub(super) fn remember(
        &mut self,
        game_key: u64,
        key: TableKey,
        score: Score,
        (node, alpha): (NodeInfo, Score),
        nodes: u64,
    ) {
        if is_won(score, node, alpha) {
            self.note_won(game_key, score, node);
        }
        // The table keeps what took the most work, where others keep the deepest.
        let work = (nodes + 1).ilog2();
        let usual = &mut self.notes.usual_work[node.depth.height()];
        *usual = *usual - *usual / MEAN_SCALE + work as u16;
        let bound = if score > alpha { TableBound::Lower } else { TableBound::Upper };
        let entry =
            TableEntry::new(Value::exact(score), bound, None, node.depth.with_remaining(work));
        self.table.put(key, entry, work >= WORTH_KEEPING);
    }

    #[inline(always)]
    fn note_won(&mut self, game_key: u64, score: Score, node: NodeInfo) {
        self.context.past.wins.note(game_key, node.side().view(score), node.depth.ply());
    }

    #[inline(always)]
    fn probe_after(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        node: NodeInfo,
        alpha: Score,
    ) -> Result<Score, Abort> {
        let child = node.after_move(MoveHash::of(mv));
        self.after(
            game,
            mv,
            #[inline(always)]
            |searcher, game| searcher.probe(game, child, alpha),
        )
    }

    #[inline(always)]
    fn best_score(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
        alpha: Score,
        key: TableKey,
    ) -> Result<Score, Abort> {
        let looks_ahead =
            self.notes.usual_work[node.depth.height()] >= USUALLY_WORTH_A_LOOK_AT_EACH_CHILD;
        if looks_ahead {
            self.prefetch_children(game, moves, node)?;
        }
        let mut picker = self.rank(game, moves, node);
        if looks_ahead && let Some(score) = self.enhanced_cutoff(node, alpha) {
            picker.finish(&mut self.ranks);
            return Ok(score);
        }
        let before = self.context.budget.nodes();
        let mut best = node.depth.loss();
        while let Some(index) = picker.next(&mut self.ranks) {
            let is_claimed =
                self.table.is_shared() && self.context.budget.nodes() - before >= CLAIM_NODES;
            if is_claimed && !self.table.claim(key, index) && picker.defer(&mut self.ranks, index) {
                continue;
            }
            match self.probe_after(game, &moves[index], node, alpha) {
                Ok(score) => best = best.max(score),
                Err(abort) => {
                    let nodes = self.context.budget.nodes() - before;
                    let unfinished = self.unfinished(moves, index, picker);
                    self.suspend(OpenProbe { node, alpha, best, nodes, unfinished });
                    return Err(abort);
                }
            }
            if is_claimed {
                self.table.release(key, index);
            }
            if best > alpha {
                self.context.cutoffs += 1;
                self.history.learn(
                    moves,
                    index,
                    picker.earlier(&self.ranks),
                    node.with_remaining(1),
                );
                break;
            }
        }
        picker.finish(&mut self.ranks);
        Ok(best)
    }

    /// Leaves far outnumber the nodes that matter, so here the history only nudges the game's order.
    #[inline(always)]
    pub(super) fn rank(&mut self, game: &G, moves: &[G::Move], node: NodeInfo) -> MovePicker {
        let (history_score, evaluator) = (self.history.scores(node), &mut *self.context.evaluator);
        MovePicker::new(
            &mut self.ranks,
            moves,
            #[inline(always)]
            |index, mv| Rank::new(evaluator.priority(game, mv), history_score(mv) >> 6, index),
        )
    }

    /// Notes the keys of the children in which a player moves, and whether for the same side.
    #[inline(always)]
    fn prefetch_children(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
    ) -> Result<(), Abort> {
        self.keys.clear();
        for mv in moves {
            self.after(
                game,
                mv,
                #[inline(always)]
                |searcher, child| {
                    if let Turn::Player(mover) = child.turn() {
                        let key =
                            searcher.table.key(searcher.context.evaluator.symmetric_key(child));
                        searcher.table.prefetch(key);
                        searcher
                            .keys
                            .push((key, searcher.context.side(child, mover) == node.side()));
                    }
                    Ok(())
                },
            )?;
        }
        Ok(())
    }

    /// A child that the table already knows to be good enough (enhanced transposition cut-off).
    #[inline(always)]
    fn enhanced_cutoff(&mut self, node: NodeInfo, alpha: Score) -> Option<Score> {
        let depth = node.depth.after_move();
        let mut best = Score::MIN;
        for &(key, is_same_side) in &self.keys {
            let Some(entry) = self.table.get(key, true) else {
                continue;
            };
            let score = if is_same_side {
                entry.settles(depth, alpha, alpha.next())
            } else {
                entry.settles(depth, -alpha.next(), -alpha).map(|score| -score)
            };
            best = best.max(score.unwrap_or(Score::MIN));
        }
        let score = Some(best).filter(|&best| best > alpha)?;
        self.context.table_hits += 1;
        Some(score)
    }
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
