//! Alpha-beta. The root player's side can get `alpha` elsewhere, and the others can hold it to
//! `beta` elsewhere. Play never reaches a position whose value lies outside those two.

use super::TextbookSearcher;
use super::shell::{Shell, textbook_search};
use crate::eval::Blind;
use crate::search::common::{Abort, Depth, NodeType, Value};
use crate::{Evaluator, Game, Score};

impl<G: Game, E: Evaluator<G>> TextbookSearcher<'_, G, E> {
    /// The minimax value, if that lies strictly between `alpha` and `beta`. A result at or below
    /// `alpha` is an upper bound, and one at or above `beta` is a lower bound.
    fn alpha_beta(
        &mut self,
        game: &mut G,
        depth: Depth,
        alpha: Score,
        beta: Score,
    ) -> Result<Value, Abort> {
        match self.visit(game, depth)? {
            NodeType::Leaf(value) => Ok(value),
            NodeType::Max => self.max_value(game, depth, alpha, beta),
            NodeType::Min => self.min_value(game, depth, alpha, beta),
            // A mean needs exact values, so each child gets the full window.
            NodeType::Chance => self.mean_value(game, depth, FULL, |searcher, child, depth| {
                searcher.alpha_beta(child, depth, Score::MIN, Score::MAX)
            }),
        }
    }

    fn max_value(
        &mut self,
        game: &mut G,
        depth: Depth,
        mut alpha: Score,
        beta: Score,
    ) -> Result<Value, Abort> {
        let moves = self.context.moves(game, depth)?;
        // To have no move is to lose.
        let mut best = Value::exact(depth.loss());
        for mv in moves.iter() {
            let value = self.child_within(game, mv, depth, alpha, beta, Self::alpha_beta)?;
            best = best.max(value);
            if best.score >= beta {
                self.context.cutoffs += 1;
                break;
            }
            if best.score > alpha {
                alpha = best.score;
                self.context.extend_line(depth, mv);
            }
        }
        self.context.recycle(moves);
        Ok(best)
    }

    fn min_value(
        &mut self,
        game: &mut G,
        depth: Depth,
        alpha: Score,
        mut beta: Score,
    ) -> Result<Value, Abort> {
        let moves = self.context.moves(game, depth)?;
        let mut best = Value::exact(Score::MAX);
        for mv in moves.iter() {
            let value = self.child_within(game, mv, depth, alpha, beta, Self::alpha_beta)?;
            best = best.min(value);
            if best.score <= alpha {
                self.context.cutoffs += 1;
                break;
            }
            if best.score < beta {
                beta = best.score;
                self.context.extend_line(depth, mv);
            }
        }
        self.context.recycle(moves);
        Ok(best)
    }
}

const FULL: Option<(Score, Score)> = Some((Score::MIN, Score::MAX));

/// Plain alpha-beta: the value and the move of [`Minimax`](super::Minimax), without the branches
/// that cannot change them.
///
/// It tries moves in the game's order and keeps no table, as in the textbooks. It does not prune
/// across a chance move.
///
/// ```
/// use plywise::prelude::*;
/// use plywise::tree::Literal;
///
/// let tree: Literal = "((3,12,8),(2,4,6),(14,5,2))".parse()?;
/// let report = AlphaBeta::new(eval::Points).search(&tree, &Limits::none())?;
/// assert_eq!((*report.best_move(), report.score()), (0, Score::estimate(3.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct AlphaBeta<E = Blind> {
    shell: Shell<E>,
}

textbook_search!(AlphaBeta, forced: true, |searcher, game, mv, root, alpha| {
    searcher.child_within(game, mv, root, alpha, Score::MAX, TextbookSearcher::alpha_beta)
});
