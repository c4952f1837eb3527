//! Going on where a limit ended a probe, however deep that was.
//!
//! On the way out, each open node leaves what it has found and the moves that it has left. The next
//! call walks down the same line and finishes those nodes here, so the hot path checks for nothing.

use super::UNFIT;
use super::probe::NullWindowSearcher;
use crate::search::common::{Abort, MoveHash, MovePicker, NodeInfo, Searcher};
use crate::{Evaluator, Game, Score};

#[derive(Clone, Debug)]
pub(super) struct OpenProbe<M> {
    pub(super) node: NodeInfo,
    pub(super) alpha: Score,
    pub(super) best: Score,
    pub(super) nodes: u64,
    /// The open one is last.
    pub(super) unfinished: Vec<M>,
}

impl<M: Clone> OpenProbe<M> {
    #[cold]
    #[inline(never)]
    pub(super) fn forced(node: NodeInfo, alpha: Score, mv: &M) -> Self {
        Self { node, alpha, best: Score::MIN, nodes: 0, unfinished: vec![mv.clone()] }
    }
}

impl<G: Game, E: Evaluator<G>> NullWindowSearcher<'_, G, E> {
    #[cold]
    #[inline(never)]
    pub(super) fn suspend(&mut self, open: OpenProbe<G::Move>) {
        self.notes.open.push(open);
    }

    /// The moves that `picker` has left, last first, and then the `open` one.
    #[cold]
    #[inline(never)]
    pub(super) fn unfinished(
        &mut self,
        moves: &[G::Move],
        open: usize,
        picker: MovePicker,
    ) -> Vec<G::Move> {
        let order = picker.unfinished(&mut self.ranks, None, Some(open));
        order.iter().map(|&index| moves[index].clone()).collect()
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
            None => self.probe(game, node, alpha),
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
        while let Some(mv) = open.unfinished.last().filter(|_| open.best <= alpha) {
            let (child, before) = (node.after_move(MoveHash::of(mv)), self.context.budget.nodes());
            let score = self.after(game, mv, |searcher, game| searcher.resume(game, child, alpha));
            open.nodes += self.context.budget.nodes() - before;
            match score {
                Ok(score) => open.best = open.best.max(score),
                Err(abort) => {
                    self.suspend(open);
                    return Err(abort);
                }
            }
            if open.best > alpha {
                self.context.cutoffs += 1;
                self.history.learn(
                    std::slice::from_ref(mv),
                    0,
                    std::iter::empty(),
                    node.with_remaining(1),
                );
            }
            open.unfinished.pop();
        }
        let game_key = self.context.evaluator.symmetric_key(game);
        self.remember(game_key, self.table.key(game_key), open.best, (node, alpha), open.nodes);
        Ok(node.side().view(open.best))
    }
}
