//! What makes a move promising: the evaluator's priority, then what has worked before, and far from
//! the leaves a look at the position that it leads to.

use super::searcher::PvsSearcher;
use crate::runtime::cpu::hot;
use crate::search::common::{Abort, MovePicker, NodeInfo, Rank, Searcher, rankable};
use crate::{Evaluator, Game, Turn};

/// From this depth, moves are ranked by the positions that they lead to as well.
const STATIC_EVAL_DEPTH: u32 = 3;
/// What the best estimate of a node is worth beside the worst, in the units of the history.
const STATIC_EVAL_WEIGHT: f32 = 16384.0;

impl<G: Game, E: Evaluator<G>> PvsSearcher<'_, G, E> {
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
    ) -> Result<MovePicker, Abort> {
        if node.depth.remaining() >= STATIC_EVAL_DEPTH && moves.len() > 1 {
            hot!(self.rank_by_static_evals(game, moves, node))
        } else {
            Ok(self.rank_by_history(game, moves, node))
        }
    }

    #[inline(always)]
    pub(super) fn rank_by_history(
        &mut self,
        game: &G,
        moves: &[G::Move],
        node: NodeInfo,
    ) -> MovePicker {
        let (history_score, evaluator) = (self.history.scores(node), &mut *self.context.evaluator);
        MovePicker::new(
            &mut self.ranks,
            moves,
            #[inline(always)]
            |index, mv| Rank::new(evaluator.priority(game, mv), history_score(mv), index),
        )
    }

    /// One estimate a move costs little beside the subtrees that it orders.
    #[inline(always)]
    fn rank_by_static_evals(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
    ) -> Result<MovePicker, Abort> {
        let (mut worst, mut best) = (f32::MAX, f32::MIN);
        self.static_evals.clear();
        for mv in rankable(moves) {
            let score = node.side().view(self.after(
                game,
                mv,
                #[inline(always)]
                |searcher, child| {
                    searcher.context.spend()?;
                    match child.turn() {
                        Turn::Over(end) => {
                            searcher.context.outcome(child, end, node.depth.after_move())
                        }
                        _ => searcher.context.estimate(child),
                    }
                },
            )?);
            if !score.is_forced() {
                (worst, best) = (worst.min(score.value()), best.max(score.value()));
            }
            self.static_evals.push(score);
        }
        let scale = STATIC_EVAL_WEIGHT / (best - worst).max(f32::MIN_POSITIVE * STATIC_EVAL_WEIGHT);
        let (history_score, evaluator) = (self.history.scores(node), &mut *self.context.evaluator);
        let static_evals = &self.static_evals;
        Ok(MovePicker::new(
            &mut self.ranks,
            moves,
            #[inline(always)]
            |index, mv| {
                // A forced result is infinite, and so lands far ahead or behind.
                let static_eval = (((static_evals[index].value() - worst) * scale) as i32)
                    .clamp(-1 << 17, 1 << 17);
                Rank::new(evaluator.priority(game, mv), static_eval + history_score(mv), index)
            },
        ))
    }
}
