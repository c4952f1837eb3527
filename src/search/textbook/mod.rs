//! The searches of the textbooks. Each file opens with its recursion; the bookkeeping is here.

mod alpha_beta;
mod max_n;
mod minimax;
mod observer;
mod shell;

pub use self::alpha_beta::AlphaBeta;
pub use self::max_n::MaxN;
pub use self::minimax::Minimax;
pub(crate) use self::observer::Observer;
use crate::core::chance;
use crate::runtime::cpu::hot;
use crate::search::common::{
    Abort, Context, Depth, NodeType, PartialMean, RootSearcher, Searcher, Value,
};
use crate::{Evaluator, Game, Score, Turn};

/// The value of a move at the root, given the root's depth and its alpha.
type ScoreMove<G, E> = fn(
    &mut TextbookSearcher<'_, G, E>,
    &mut G,
    &<G as Game>::Move,
    Depth,
    Score,
) -> Result<Value, Abort>;

/// A running textbook search.
struct TextbookSearcher<'a, G: Game, E> {
    context: Context<'a, G, E>,
    observer: Option<&'a mut dyn Observer<G::Move>>,
    score_move: ScoreMove<G, E>,
    results_are_forced: bool,
}

impl<G: Game, E: Evaluator<G>> TextbookSearcher<'_, G, E> {
    /// Counts a node and says what kind it is.
    #[inline(always)]
    fn visit(&mut self, game: &G, depth: Depth) -> Result<NodeType, Abort> {
        self.context.clear_line(depth);
        self.context.visit(game, depth)
    }

    /// What `recurse` gives for the position after `mv`, which is at `depth`. `window` is the alpha
    /// and the beta that it is searched with, if the search prunes.
    #[inline(always)]
    fn child(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        depth: Depth,
        window: Option<(Score, Score)>,
        recurse: impl FnOnce(&mut Self, &mut G, Depth) -> Result<Value, Abort>,
    ) -> Result<Value, Abort> {
        if let Some(observer) = &mut self.observer {
            observer.enter(mv, window);
        }
        let value = if depth.remaining() == 0 {
            hot!(self.leaf_after(game, mv, depth))?
        } else {
            self.after(game, mv, |searcher, child| {
                let value = recurse(searcher, child, depth)?;
                let is_lower_bound = window.is_none_or(|(alpha, _)| value.score > alpha);
                if value.score.is_win() && is_lower_bound && !matches!(child.turn(), Turn::Over(_))
                {
                    searcher.context.note_won(child, depth, value.score);
                }
                Ok(value)
            })?
        };
        if let Some(observer) = &mut self.observer {
            observer.leave(value.score);
        }
        Ok(value)
    }

    /// Most children are at the depth limit, so those are valued without entering the recursion.
    #[inline(always)]
    fn leaf_after(&mut self, game: &mut G, mv: &G::Move, depth: Depth) -> Result<Value, Abort> {
        self.after(
            game,
            mv,
            #[inline(always)]
            |searcher, child| match searcher.visit(child, depth)? {
                NodeType::Leaf(value) => Ok(value),
                _ => unreachable!("every position at the depth limit is a leaf"),
            },
        )
    }

    /// What `recurse` gives, with this window, for a player's move in a position at `depth`.
    #[inline(always)]
    fn child_within(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        depth: Depth,
        alpha: Score,
        beta: Score,
        recurse: impl FnOnce(&mut Self, &mut G, Depth, Score, Score) -> Result<Value, Abort>,
    ) -> Result<Value, Abort> {
        self.child(game, mv, depth.after_move(), Some((alpha, beta)), |searcher, child, depth| {
            recurse(searcher, child, depth, alpha, beta)
        })
    }

    /// The mean of the moves of chance, by their weights.
    #[inline(never)]
    fn mean_value(
        &mut self,
        game: &mut G,
        depth: Depth,
        window: Option<(Score, Score)>,
        recurse: impl Fn(&mut Self, &mut G, Depth) -> Result<Value, Abort>,
    ) -> Result<Value, Abort> {
        let (moves, scale) = (self.context.moves(game, depth)?, self.context.scale);
        let total_weight = chance::total_weight(game, &moves)?;
        let mut mean = PartialMean::EMPTY;
        for mv in moves.iter() {
            let weight = game.weight(mv);
            if weight > 0.0 {
                let value = self.child(game, mv, depth.after_chance(), window, &recurse)?;
                mean.add(weight, value, scale);
            }
        }
        self.context.recycle(moves);
        Ok(mean.finish(total_weight, scale)?)
    }
}

impl<'a, G: Game, E: Evaluator<G>> Searcher<'a, G> for TextbookSearcher<'a, G, E> {
    type Evaluator = E;

    #[inline(always)]
    fn context(&mut self) -> &mut Context<'a, G, E> {
        &mut self.context
    }
}

impl<'a, G: Game, E: Evaluator<G>> RootSearcher<'a, G> for TextbookSearcher<'a, G, E> {
    fn score_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        root: Depth,
        alpha: Score,
    ) -> Result<Value, Abort> {
        (self.score_move)(self, game, mv, root, alpha)
    }

    fn results_are_forced(&self) -> bool {
        self.results_are_forced
    }
}
