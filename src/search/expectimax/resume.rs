//! Going on where a limit ended the search, however deep inside a move that was.
//!
//! On the way out, each open node leaves how far it had come. The next call walks down the same line
//! and finishes those nodes here, so the hot path checks for nothing.

use super::node::Run;
use crate::search::context::{Doubt, Node, PartialMean, Step, Walk, expectation_from};
use crate::search::level::Level;
use crate::search::past::Cycles;
use crate::search::root::RootWalk;
use crate::{Evaluator, Game, Score};

#[derive(Clone, Copy, Debug)]
pub(super) enum OpenNode {
    /// The node that comes next goes into the table, and has this doubt so far.
    Remembered(Doubt),
    Choice {
        moves_done: usize,
        best: Score,
    },
    Chance(PartialMean),
}

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    #[cold]
    #[inline(never)]
    pub(super) fn suspend(&mut self, node: OpenNode) {
        self.open.push(node);
    }

    /// The value of a player's move at `level`. It goes on with the open node if there is one.
    #[inline(never)]
    pub(super) fn resume_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        level: Level,
        probability: f32,
    ) -> Step<Score> {
        if self.open.is_empty() {
            self.context.clear_line(level.after_move());
            return self.value_after_move(game, mv, level.after_move(), probability);
        }
        self.after(game, mv, |run, game| {
            run.finish_open_node(game, level.after_move(), probability)
        })
    }

    #[inline(never)]
    fn resume_roll(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        level: Level,
        probability: f32,
    ) -> Step<Score> {
        if self.open.is_empty() {
            return self.value_after_chance(game, mv, level, probability);
        }
        self.after(game, mv, |run, game| {
            run.finish_open_node(game, level.after_chance(), probability)
        })
    }

    fn finish_open_node(&mut self, game: &mut G, level: Level, probability: f32) -> Step<Score> {
        self.context.is_repeated(game, level, Cycles::Counted);
        match self.open.pop().expect("the caller checked, and a remembered node has a successor") {
            OpenNode::Remembered(doubt) => {
                let outer = (std::mem::replace(&mut self.context.doubt, doubt), 0.0);
                self.likeliest_skipped = self.min_probability;
                let key = self.key_of(game);
                let result = self.finish_open_node(game, level, probability);
                self.remember(game, self.table.key(key), result, (level, probability), outer)
            }
            OpenNode::Choice { moves_done, best } => {
                self.finish_choice(game, level, probability, moves_done, best)
            }
            OpenNode::Chance(done) => {
                expectation_from(done, self, game, level, |run, game, mv, share| {
                    run.resume_roll(game, mv, level, probability * share)
                })
            }
        }
    }

    fn finish_choice(
        &mut self,
        game: &mut G,
        level: Level,
        probability: f32,
        moves_done: usize,
        mut best: Score,
    ) -> Step<Score> {
        let is_max = matches!(self.context.class(game, level)?, Node::Max);
        let moves = self.context.moves(game, level)?;
        for (moves_done, mv) in moves.iter().enumerate().skip(moves_done) {
            let score = self.resume_move(game, mv, level, probability);
            let score =
                score.inspect_err(|_| self.suspend(OpenNode::Choice { moves_done, best }))?;
            if if is_max { score > best } else { score < best } {
                best = score;
                if level.is_before_chance() {
                    self.context.extend_line(level, mv);
                }
            }
        }
        self.context.recycle(moves);
        Ok(best)
    }
}
