//! Going on where a limit ended a probe, however deep that was.
//!
//! On the way out, each open node leaves what it has found and the moves that it has left. The next
//! call walks down the same line and finishes those nodes here, so the hot path checks for nothing.

use super::UNFIT;
use super::probe::NullWindowSearcher;
use crate::search::common::{
    Abort, MoveHash, NodeInfo, Searcher, TableBound, TableEntry, TableKey, Value,
};
use crate::{Evaluator, Game, Score};

#[derive(Clone, Debug)]
pub(super) struct OpenProbe<M> {
    pub(super) node: NodeInfo,
    /// A node with one move has none.
    pub(super) key: Option<TableKey>,
    pub(super) alpha: Score,
    pub(super) best: Score,
    pub(super) steps: u64,
    /// The open one is last.
    pub(super) unfinished: Vec<M>,
}

impl<G: Game, E: Evaluator<G>> NullWindowSearcher<'_, G, E> {
    #[inline(always)]
    pub(super) fn is_restarting(&self) -> bool {
        self.context.budget.nodes() >= self.restart_at
    }

    /// Leaves a node whose only move is `mv`.
    #[cold]
    #[inline(never)]
    pub(super) fn suspend_forced(&mut self, node: NodeInfo, alpha: Score, mv: &G::Move) {
        if !self.is_restarting() {
            let (best, unfinished) = (Score::MIN, vec![mv.clone()]);
            self.notes.open.push(OpenProbe { node, key: None, alpha, best, steps: 0, unfinished });
        }
    }

    /// Leaves a node whose candidates begin at `start`. The one before `next` is open.
    #[cold]
    #[inline(never)]
    pub(super) fn suspend(
        &mut self,
        mut open: OpenProbe<G::Move>,
        moves: &[G::Move],
        (start, next): (usize, usize),
    ) {
        let mv = &moves[self.candidates[next - 1].index()];
        match open.key {
            Some(key) if self.is_restarting() => self.note_open(key, open.node, mv, open.steps),
            _ => {
                let untried = self.candidates.best_last(next).map(|index| &moves[index]);
                open.unfinished.extend(untried.chain([mv]).cloned());
                self.notes.open.push(open);
            }
        }
        self.candidates.truncate(start);
    }

    /// Forgets the open nodes, so that the probe starts again.
    pub(super) fn abandon(&mut self) {
        while let Some(OpenProbe { node, key, steps, unfinished, .. }) = self.notes.open.pop() {
            if let Some((key, mv)) = key.zip(unfinished.last()) {
                self.note_open(key, node, mv, steps);
            }
        }
    }

    /// Gives the table the move that a node was on, beside a bound that says nothing.
    pub(super) fn note_open(&mut self, key: TableKey, node: NodeInfo, mv: &G::Move, steps: u64) {
        if !self.notes.is_near {
            let earlier = self.table.get(key, true).map_or(0, TableEntry::depth);
            let depth = node.depth.with_remaining((steps + 1).ilog2().max(earlier));
            let (nothing, hash) = (Value::exact(node.depth.loss()), MoveHash::of(mv).0.into());
            let entry = TableEntry::new(nothing, TableBound::Lower, Some(hash), depth);
            self.table.put(key, entry, true);
        }
    }

    /// [`probe`](Self::probe), which goes on with the open node if there is one.
    #[inline(never)]
    pub(super) fn resume(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        alpha: Score,
    ) -> Result<Score, Abort> {
        match self.notes.open.pop() {
            Some(open) => Ok(node.side().view(self.finish_open_node(game, open)?)),
            None => self.probe(game, node, alpha, None),
        }
    }

    /// The bound for the root's side.
    fn finish_open_node(
        &mut self,
        game: &mut G,
        mut open: OpenProbe<G::Move>,
    ) -> Result<Score, Abort> {
        let (node, alpha) = (open.node, open.alpha);
        if self.context.stack_guard.is_spent(node.depth) {
            return Err(UNFIT);
        }
        let mut cutter = None;
        while let Some(mv) = open.unfinished.last().filter(|_| cutter.is_none()) {
            let (hash, before) = (MoveHash::of(mv), self.steps());
            let child = node.after_move(hash);
            let score = self.after(game, mv, |searcher, game| searcher.resume(game, child, alpha));
            open.steps += self.steps() - before;
            match score {
                Ok(score) => open.best = open.best.max(score),
                Err(abort) => {
                    self.notes.open.push(open);
                    return Err(abort);
                }
            }
            cutter = (open.best > alpha).then_some(hash);
            open.unfinished.pop();
        }
        self.context.cutoffs += u64::from(cutter.is_some());
        let game_key = self.context.evaluator.symmetric_key(game);
        let known = self.table.get(self.table.key(game_key), true);
        self.remember(game_key, (open.best, cutter), (node, alpha), open.steps, known);
        Ok(node.side().view(open.best))
    }
}
