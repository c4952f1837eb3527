//! Quiescence search: past the depth limit, noisy moves are played until the position is quiet.

use super::resume::MoveCursor;
use super::searcher::PvsSearcher;
use super::window::{Attempt, BestMove, SearchWindow};
use crate::search::common::{Abort, MoveHash, MovePicker, NodeInfo, Rank, Value};
use crate::{Evaluator, Game};

impl<G: Game, E: Evaluator<G>> PvsSearcher<'_, G, E> {
    /// Whether the estimate can stand, with no hook to look at.
    #[inline(always)]
    pub(super) fn is_quiet(&mut self, game: &G) -> bool {
        if self.context.evaluator.is_forcing(game) {
            return false;
        }
        self.context.evaluator.noisy_moves(game, &mut self.noisy);
        let is_quiet = self.noisy.is_empty();
        if !is_quiet {
            self.noisy.clear();
        }
        is_quiet
    }

    /// The better of standing pat on the estimate and playing a noisy move.
    #[inline(never)]
    pub(super) fn quiescence(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        asked: SearchWindow,
    ) -> Result<Value, Abort> {
        let mut window = asked;
        let mut best = node.side().view(self.horizon_value(game)?);
        if best.score >= window.beta || node.depth.ply() >= self.last_ply {
            return Ok(best);
        }
        if self.context.stack_guard.is_spent(node.depth) {
            return Err(Abort::TooDeep);
        }
        let mut moves = self.context.empty_moves();
        self.context.evaluator.noisy_moves(game, &mut moves);
        let evaluator = &mut *self.context.evaluator;
        let by_priority =
            |index, mv: &G::Move| Rank::by_priority(evaluator.priority(game, mv), index);
        let mut picker = MovePicker::new(&mut self.ranks, &moves, by_priority);
        let is_on_line = window.is_on_line(node.depth);
        while let Some(index) = picker.next(&mut self.ranks) {
            let mv = &moves[index];
            window.alpha = window.alpha.max(best.score);
            let child = node.with_remaining(1).after_move(MoveHash::of(mv));
            if is_on_line {
                self.context.clear_line(child.depth);
            }
            let value = match self.value_after(game, mv, child, window) {
                Ok(value) => value,
                Err(abort) => {
                    let best = BestMove { value: best, hash: None };
                    let open = Some((index, Attempt::FULL));
                    let cursor = MoveCursor { picker, first: None, tried: 0, open, best };
                    return Err(self.suspend_moves(abort, game, &moves, node, asked, cursor));
                }
            };
            best = best.max(value);
            if best.score >= window.beta {
                self.context.cutoffs += 1;
                break;
            }
            if is_on_line && best.score > window.alpha {
                self.context.extend_line(node.depth, mv);
            }
        }
        picker.finish(&mut self.ranks);
        self.context.recycle(moves);
        self.note_if_won(game, best.score, node, asked);
        Ok(best)
    }
}
