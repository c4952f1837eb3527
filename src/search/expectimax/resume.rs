//! Going on where a limit ended the search, however deep inside a move that was.
//!
//! On the way out, each open node leaves how far it had come. The next call walks down the same line
//! and finishes those nodes here, so the hot path checks for nothing.

use super::likelihood::Expected;
use super::searcher::ExpectimaxSearcher;
use crate::search::common::{
    Abort, CycleRule, Depth, NodeType, PartialMean, RootSearcher, Searcher,
};
use crate::{Evaluator, Game};

#[derive(Clone, Copy, Debug)]
pub(super) enum OpenFrame {
    /// The node that comes next goes into the table.
    ToStore,
    Choice {
        moves_done: usize,
        best: Expected,
    },
    Chance(OpenMean),
}

/// How far the search of a chance position has come.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenMean {
    pub(super) moves_done: usize,
    pub(super) mean: PartialMean,
    pub(super) likeliest_skipped: f32,
}

impl OpenMean {
    pub(super) const EMPTY: Self =
        Self { moves_done: 0, mean: PartialMean::EMPTY, likeliest_skipped: 0.0 };
}

impl<G: Game, E: Evaluator<G>> ExpectimaxSearcher<'_, G, E> {
    #[cold]
    #[inline(never)]
    pub(super) fn suspend(&mut self, node: OpenFrame) {
        self.open.push(node);
    }

    /// The value of a player's move at `depth`. It goes on with the open node if there is one.
    #[inline(never)]
    pub(super) fn resume_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        depth: Depth,
        probability: f32,
    ) -> Result<Expected, Abort> {
        if self.open.is_empty() {
            self.context.clear_line(depth.after_move());
            return self.value_after_move(game, mv, depth.after_move(), probability);
        }
        self.after(game, mv, |searcher, game| {
            searcher.finish_open_node(game, depth.after_move(), probability)
        })
    }

    #[inline(never)]
    pub(super) fn resume_roll(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        depth: Depth,
        probability: f32,
    ) -> Result<Expected, Abort> {
        if self.open.is_empty() {
            return self.value_after_roll(game, mv, depth, probability);
        }
        self.after(game, mv, |searcher, game| {
            searcher.finish_open_node(game, depth.after_chance(), probability)
        })
    }

    fn finish_open_node(
        &mut self,
        game: &mut G,
        depth: Depth,
        probability: f32,
    ) -> Result<Expected, Abort> {
        self.context.repetition_draw(game, depth, CycleRule::Counted);
        match self.open.pop().expect("the caller checked, and a node to store has a successor") {
            OpenFrame::ToStore => {
                let key = self.key_of(game);
                let result = self.finish_open_node(game, depth, probability);
                self.store(game, self.table.key(key), result, depth, probability)
            }
            OpenFrame::Choice { moves_done, best } => {
                self.finish_choice(game, depth, probability, moves_done, best)
            }
            OpenFrame::Chance(done) => {
                self.finish_mean(done, game, depth, |searcher, game, mv, share| {
                    searcher.resume_roll(game, mv, depth, probability * share)
                })
            }
        }
    }

    fn finish_choice(
        &mut self,
        game: &mut G,
        depth: Depth,
        probability: f32,
        moves_done: usize,
        mut best: Expected,
    ) -> Result<Expected, Abort> {
        let is_max = matches!(self.context.kind_of(game, depth)?, NodeType::Max);
        let moves = self.context.moves(game, depth)?;
        for (moves_done, mv) in moves.iter().enumerate().skip(moves_done) {
            let child = self.resume_move(game, mv, depth, probability);
            let child =
                child.inspect_err(|_| self.suspend(OpenFrame::Choice { moves_done, best }))?;
            let better = best.better(child, is_max);
            if depth.is_before_chance() && better.value.score != best.value.score {
                self.context.extend_line(depth, mv);
            }
            best = better;
        }
        self.context.recycle(moves);
        Ok(best)
    }
}
