//! The options that end a line before the depth limit: late-move reductions and null moves.

use super::searcher::PvsSearcher;
use super::window::{Attempt, SearchWindow};
use crate::search::common::{Abort, Inexact, MoveHash, NodeInfo, Value};
use crate::{Evaluator, Game, Score};

impl<G: Game, E: Evaluator<G>> PvsSearcher<'_, G, E> {
    /// How to search a move that comes after `tried` others.
    #[inline(always)]
    pub(super) fn first_attempt(
        &mut self,
        game: &G,
        mv: &G::Move,
        node: NodeInfo,
        child: NodeInfo,
        tried: u32,
    ) -> Attempt {
        let is_reduced = self.selectivity.late_move_reductions;
        let reduction = if is_reduced { self.reduction(game, mv, node, tried) } else { 0 };
        Attempt::new(child, tried > 0, reduction)
    }

    #[inline(never)]
    fn reduction(&mut self, game: &G, mv: &G::Move, node: NodeInfo, tried: u32) -> u32 {
        let remaining = node.depth.remaining();
        if node.is_extended()
            || remaining < 3
            || tried < 3
            || self.context.evaluator.priority(game, mv) > 0
        {
            return 0;
        }
        // One less from an even depth saves little, as the layer that goes is the narrow one.
        let reduction = 1 + u32::from(tried >= 6) + u32::from(remaining >= 6 && tried >= 12);
        reduction.min(remaining - 2)
    }

    /// A lower bound, if the player would reach `beta` even without moving.
    #[inline(never)]
    pub(super) fn null_move_cutoff(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        window: SearchWindow,
    ) -> Result<Option<Value>, Abort> {
        const REDUCTION: u32 = 2;
        if node.is_extended()
            || !window.is_null()
            || window.beta.is_forced()
            || node.last_move() == MoveHash::SKIP
            || self.context.stack_guard.is_spent(node.depth)
        {
            return Ok(None);
        }
        let mut score = Score::MIN;
        if node.side().view(self.estimate(game)?) >= window.beta {
            let mut skipped = self.context.copy_to_heap(game);
            if skipped.skip_turn() {
                let remaining = node.depth.remaining().saturating_sub(1 + REDUCTION);
                let child = node.after_move(MoveHash::SKIP).with_remaining(remaining);
                score = self.resume(&mut skipped, child, window)?.score;
            }
            self.context.recycle_game(skipped);
        }
        Ok((score >= window.beta).then_some(Value {
            // A win after an illegal move proves nothing.
            score: if score.is_win() { window.beta } else { score },
            inexact: Inexact::HORIZON | Inexact::SKIPPED,
        }))
    }
}
