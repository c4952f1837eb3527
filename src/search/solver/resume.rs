//! Going on where a limit ended a probe, however deep that was.
//!
//! On the way out, each open node leaves what it has found and the moves that it has left. The next
//! call walks down the same line and finishes those nodes here, so the hot path checks for nothing.

use super::probe::{Run, UNFIT};
use crate::search::context::{Step, Walk};
use crate::search::ordering::Picker;
use crate::search::spot::{Spot, Tag};
use crate::{Evaluator, Game, Score};

#[derive(Clone, Debug)]
pub(super) struct OpenNode<M> {
    pub(super) spot: Spot,
    pub(super) alpha: Score,
    pub(super) best: Score,
    pub(super) nodes: u64,
    /// The open one is last.
    pub(super) unfinished: Vec<M>,
}

impl<M: Clone> OpenNode<M> {
    #[cold]
    #[inline(never)]
    pub(super) fn forced(spot: Spot, alpha: Score, mv: &M) -> Self {
        Self { spot, alpha, best: Score::MIN, nodes: 0, unfinished: vec![mv.clone()] }
    }
}

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    #[cold]
    #[inline(never)]
    pub(super) fn suspend(&mut self, node: OpenNode<G::Move>) {
        self.notes.open.push(node);
    }

    /// The moves that `picker` has left, last first, and then the `open` one.
    #[cold]
    #[inline(never)]
    pub(super) fn unfinished(
        &mut self,
        moves: &[G::Move],
        open: usize,
        picker: Picker,
    ) -> Vec<G::Move> {
        let order = picker.drain(&mut self.ranks).into_iter().rev().chain([open]);
        order.map(|index| moves[index].clone()).collect()
    }

    /// [`probe`](Self::probe), which goes on with the open node if there is one.
    #[inline(never)]
    pub(super) fn resume(&mut self, game: &mut G, spot: Spot, alpha: Score) -> Step<Score> {
        match self.notes.open.pop() {
            Some(node) => Ok(spot.side().view(self.finish_open_node(game, node)?)),
            None => self.probe(game, spot, alpha),
        }
    }

    /// The bound for the root's side.
    fn finish_open_node(&mut self, game: &mut G, mut node: OpenNode<G::Move>) -> Step<Score> {
        let (spot, alpha) = (node.spot, node.alpha);
        if self.context.headroom.is_spent(spot.level) {
            return Err(UNFIT);
        }
        while let Some(mv) = node.unfinished.last().filter(|_| node.best <= alpha) {
            let (child, before) = (spot.after_move(Tag::of(mv)), self.context.budget.nodes());
            let score = self.after(game, mv, |run, game| run.resume(game, child, alpha));
            node.nodes += self.context.budget.nodes() - before;
            match score {
                Ok(score) => node.best = node.best.max(score),
                Err(halt) => {
                    self.suspend(node);
                    return Err(halt);
                }
            }
            if node.best > alpha {
                self.context.cutoffs += 1;
                self.history.learn(
                    std::slice::from_ref(mv),
                    0,
                    std::iter::empty(),
                    spot.with_depth(1),
                );
            }
            node.unfinished.pop();
        }
        let game_key = self.context.evaluator.symmetric_key(game);
        self.remember(game_key, self.table.key(game_key), node.best, (spot, alpha), node.nodes);
        Ok(spot.side().view(node.best))
    }
}
