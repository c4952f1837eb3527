//! What the engine takes from the transposition table, and what it puts there.

use std::ops::ControlFlow;

use super::searcher::PvsSearcher;
use super::window::{BestMove, SearchWindow};
use crate::search::common::{
    Abort, Depth, Inexact, MoveHash, NodeInfo, Searcher, TableBound, TableEntry, TableKey, Value,
};
use crate::{Evaluator, Game, Score, Turn};

/// From this depth, a move is worth keeping from other threads (ABDADA).
pub(super) const CLAIM_DEPTH: u32 = 5;

/// Whether a subtree is worth a trip to main memory.
#[inline(always)]
pub(super) fn is_large(depth: Depth) -> bool {
    depth.remaining() >= 4
}

/// The move that was best. The table holds its hash and not its index, because a game that plays
/// in place often lists the same moves in another order.
#[inline(always)]
pub(super) fn stored_move(entry: Option<TableEntry>) -> Option<MoveHash> {
    Some(MoveHash(entry?.best_move()? as u16))
}

impl<G: Game, E: Evaluator<G>> PvsSearcher<'_, G, E> {
    /// The stored value, if it can stand in for searching this node.
    #[inline(always)]
    pub(super) fn table_cutoff(
        &mut self,
        entry: Option<TableEntry>,
        depth: Depth,
        window: SearchWindow,
    ) -> Option<Value> {
        let entry = entry.filter(|&entry| {
            self.table.trusts(entry, depth) && !entry.inexact().has(self.distrusted)
        })?;
        let score = entry.settles(depth, window.alpha, window.beta)?;
        self.context.table_hits += 1;
        Some(Value { score, inexact: entry.inexact() })
    }

    /// The stored value of a frontier node, or else the key to store it under. Neither this nor
    /// [`store_frontier`](Self::store_frontier) is inlined, since narrow games never call them.
    #[inline(never)]
    pub(super) fn look_up_frontier(
        &mut self,
        game: &G,
        node: NodeInfo,
        window: SearchWindow,
    ) -> ControlFlow<Value, TableKey> {
        let key = self.table.key(game.key());
        let entry = self.table.get(key, false).filter(|_| !window.is_on_line(node.depth));
        let cutoff = self.table_cutoff(entry, node.depth, window);
        cutoff.map_or(ControlFlow::Continue(key), ControlFlow::Break)
    }

    #[inline(never)]
    pub(super) fn store_frontier(
        &mut self,
        game: &G,
        key: TableKey,
        best: BestMove,
        node: NodeInfo,
        window: SearchWindow,
    ) -> Value {
        self.store(game, key, best.value, best.hash, node, window)
    }

    /// A move that the table already knows to cause a cut-off (enhanced transposition cut-off).
    #[inline(never)]
    pub(super) fn enhanced_cutoff(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
        window: SearchWindow,
    ) -> Result<Option<BestMove>, Abort> {
        if self.context.repetition.is_some() {
            return Ok(None);
        }
        let depth = node.depth.after_move();
        for mv in moves {
            let known = self.after(game, mv, |searcher, child| {
                searcher.context.spend()?;
                Ok(match child.turn() {
                    Turn::Over(outcome) => {
                        let score = searcher.context.outcome(child, outcome, depth)?;
                        Some(Value::exact(node.side().view(score)))
                    }
                    Turn::Player(mover) if !searcher.context.evaluator.is_forcing(child) => {
                        let key = searcher.table.key(child.key());
                        let entry = searcher.table.get(key, is_large(depth));
                        if searcher.context.side(child, mover) == node.side() {
                            searcher.table_cutoff(entry, depth, window)
                        } else {
                            searcher.table_cutoff(entry, depth, -window).map(|value| -value)
                        }
                    }
                    _ => None,
                })
            })?;
            if let Some(value) = known.filter(|value| value.score >= window.beta) {
                self.context.cutoffs += 1;
                return Ok(Some(BestMove { value, hash: Some(MoveHash::of(mv)) }));
            }
        }
        Ok(None)
    }

    /// Stores a finished node. Returns its value, which a forced result may make exact.
    #[inline(always)]
    pub(super) fn store(
        &mut self,
        game: &G,
        key: TableKey,
        mut value: Value,
        best_move: Option<MoveHash>,
        node: NodeInfo,
        window: SearchWindow,
    ) -> Value {
        let (depth, score) = (node.depth, value.score);
        let bound = TableBound::of(score, window.alpha, window.beta);
        if score.is_forced() {
            self.note_if_won(game, score, node, window);
            // That it is won or lost needs no estimate, and nor does that it takes this long, if
            // every shorter line was searched.
            let is_outcome =
                bound == if score.is_win() { TableBound::Lower } else { TableBound::Upper };
            let is_thorough = !value.inexact.has(Inexact::SKIPPED | Inexact::PATH);
            let is_in_reach = score.is_forced_within(depth.ply() + depth.remaining());
            if (is_outcome || is_thorough) && is_in_reach {
                value = Value::exact(score);
            }
        }
        let best_move = best_move.map(|hash| hash.0.into());
        self.table.put(key, TableEntry::new(value, bound, best_move, depth), is_large(depth));
        value
    }

    /// `score` is what the node returned for `window`.
    #[inline(always)]
    pub(super) fn note_if_won(
        &mut self,
        game: &G,
        score: Score,
        node: NodeInfo,
        window: SearchWindow,
    ) {
        let side = node.side();
        if score.is_forced()
            && side.view(score).is_win()
            && side.view(score) > side.view(window).alpha
        {
            self.context.note_won(game, node.depth, side.view(score));
        }
    }
}
