//! Minimax. The root player's side takes the highest value, and everyone else takes the lowest.

use super::TextbookSearcher;
use super::shell::{Shell, textbook_search};
use crate::eval::Blind;
use crate::search::common::{Abort, Depth, NodeType, Value};
use crate::{Evaluator, Game, Score};

impl<G: Game, E: Evaluator<G>> TextbookSearcher<'_, G, E> {
    fn minimax(&mut self, game: &mut G, depth: Depth) -> Result<Value, Abort> {
        match self.visit(game, depth)? {
            NodeType::Leaf(value) => Ok(value),
            NodeType::Max => self.highest_value(game, depth),
            NodeType::Min => self.lowest_value(game, depth),
            NodeType::Chance => self.mean_value(game, depth, None, Self::minimax),
        }
    }

    fn highest_value(&mut self, game: &mut G, depth: Depth) -> Result<Value, Abort> {
        let moves = self.context.moves(game, depth)?;
        // To have no move is to lose.
        let mut best = Value::exact(depth.loss());
        for mv in moves.iter() {
            let value = self.child(game, mv, depth.after_move(), None, Self::minimax)?;
            if value.score > best.score {
                self.context.extend_line(depth, mv);
            }
            best = best.max(value);
        }
        self.context.recycle(moves);
        Ok(best)
    }

    fn lowest_value(&mut self, game: &mut G, depth: Depth) -> Result<Value, Abort> {
        let moves = self.context.moves(game, depth)?;
        let mut best = Value::exact(Score::MAX);
        for mv in moves.iter() {
            let value = self.child(game, mv, depth.after_move(), None, Self::minimax)?;
            if value.score < best.score {
                self.context.extend_line(depth, mv);
            }
            best = best.min(value);
        }
        self.context.recycle(moves);
        Ok(best)
    }
}

/// Plain minimax: visits every position down to the depth limit.
///
/// It defines [the value](crate::search#the-value-of-a-position) that every faster search must
/// match. Of equal moves it plays the first. Under a time limit, a node limit or a stop it searches
/// depth 1, 2, 3… and reports the last that it finished.
///
/// ```
/// use plywise::prelude::*;
/// use plywise::tree::Literal;
///
/// let tree: Literal = "((3,12,8),(2,4,6),(14,5,2))".parse()?;
/// let report = Minimax::new(eval::Points).search(&tree, &Limits::none())?;
/// assert_eq!((*report.best_move(), report.score()), (0, Score::estimate(3.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Minimax<E = Blind> {
    shell: Shell<E>,
}

textbook_search!(Minimax, forced: true, |searcher, game, mv, root, _alpha| {
    searcher.child(game, mv, root.after_move(), None, TextbookSearcher::minimax)
});
