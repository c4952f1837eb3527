//! A player's turn: the best move for the root's side, and the worst for the others.

use super::likelihood::Expected;
use super::resume::OpenFrame;
use super::searcher::ExpectimaxSearcher;
use crate::core::error::Fault;
use crate::search::common::{Abort, Depth, Inexact, NodeType, Searcher, Value};
use crate::{Evaluator, Game, Score, Turn};

impl<G: Game, E: Evaluator<G>> ExpectimaxSearcher<'_, G, E> {
    /// The value after a player's move, in a line of this `probability`.
    #[inline(always)]
    pub(super) fn value_after_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        depth: Depth,
        probability: f32,
    ) -> Result<Expected, Abort> {
        self.after(
            game,
            mv,
            #[inline(always)]
            |searcher, child| match searcher.context.visit(child, depth)? {
                NodeType::Leaf(value) => Ok(value.into()),
                kind => searcher.value_if_likely(child, kind, depth, probability),
            },
        )
    }

    /// Any player's choice. That of the root's side after a chance move has an inlined copy.
    #[inline(never)]
    pub(super) fn choice(
        &mut self,
        game: &mut G,
        is_max: bool,
        depth: Depth,
        probability: f32,
    ) -> Result<Expected, Abort> {
        self.best_value(game, is_max, depth, probability, depth.is_before_chance())
    }

    #[inline(always)]
    pub(super) fn best_value(
        &mut self,
        game: &mut G,
        is_max: bool,
        depth: Depth,
        probability: f32,
        is_on_line: bool,
    ) -> Result<Expected, Abort> {
        let moves = self.context.moves(game, depth)?;
        let mut best = Expected::from(Value::exact(if is_max { depth.loss() } else { Score::MAX }));
        let mut rest = moves.iter();
        while let Some(mv) = rest.next() {
            if is_on_line {
                self.context.clear_line(depth.after_move());
            }
            let child = self.value_after_move(game, mv, depth.after_move(), probability);
            let child = child.inspect_err(|_| {
                self.suspend(OpenFrame::Choice { moves_done: moves.len() - rest.len() - 1, best });
            })?;
            let better = best.better(child, is_max);
            if is_on_line && better.value.score != best.value.score {
                self.context.extend_line(depth, mv);
            }
            best = better;
        }
        self.context.recycle(moves);
        Ok(best)
    }

    /// The last choice of a line, where nearly all nodes are. No child leaves this loop, so the
    /// compiler drops whatever of `play` the evaluator does not read.
    #[inline(always)]
    pub(super) fn best_leaf(
        &mut self,
        game: &mut G,
        depth: Depth,
        probability: f32,
    ) -> Result<Expected, Abort> {
        if let Some(score) = self.look_ahead(game)? {
            return Ok(last_estimate(score, depth, probability));
        }
        let is_last = depth.remaining() == 1;
        let moves = self.context.moves(game, depth)?;
        let mut best = Expected::from(Value::exact(depth.loss()));
        let (mut best_estimate, mut has_estimate) = (f32::NEG_INFINITY, false);
        let (mut rest, mut abort) = (moves.iter(), None);
        for mv in &mut rest {
            let step = self.estimate_after(game, mv, is_last).and_then(|estimate| {
                match estimate {
                    Some(estimate) => {
                        best_estimate =
                            if estimate > best_estimate { estimate } else { best_estimate };
                        has_estimate = true;
                    }
                    None => best = best.better(self.odd_leaf(game, mv, depth, probability)?, true),
                }
                Ok(())
            });
            if let Err(why) = step {
                abort = Some(why);
                break;
            }
        }
        if has_estimate {
            let score = self.context.scale.score(best_estimate)?;
            best = best.better(last_estimate(score, depth, probability), true);
        }
        if let Some(abort) = abort {
            self.suspend(OpenFrame::Choice { moves_done: moves.len() - rest.len() - 1, best });
            return Err(abort);
        }
        self.context.recycle(moves);
        Ok(best)
    }

    /// The estimate after `mv`, or `None` if that position needs more than an estimate.
    #[inline(always)]
    fn estimate_after(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        is_last: bool,
    ) -> Result<Option<f32>, Abort> {
        self.after(
            game,
            mv,
            #[inline(always)]
            |Self { context, .. }, child| match child.turn() {
                Turn::Player(_) if !is_last => Ok(None),
                Turn::Over(_) => Ok(None),
                _ if child.repetition_draws() && context.repetition.is_some() => Ok(None),
                _ if context.evaluator.exact_value(child, context.player).is_some() => Ok(None),
                _ => {
                    context.spend()?;
                    let estimate = context.evaluator.evaluate(child, context.player);
                    if estimate.is_nan() {
                        Err(Fault::NanEstimate.into())
                    } else {
                        Ok(Some(estimate))
                    }
                }
            },
        )
    }

    #[cold]
    #[inline(never)]
    fn odd_leaf(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        depth: Depth,
        probability: f32,
    ) -> Result<Expected, Abort> {
        self.value_after_move(game, mv, depth.after_move(), probability)
    }

    /// The evaluator's own value for the last step of a line, if it has one.
    #[inline(always)]
    pub(super) fn look_ahead(&mut self, game: &G) -> Result<Option<Score>, Abort> {
        let value = self.context.evaluator.look_ahead(game, self.context.player);
        Ok(value.map(|value| self.context.scale.score(value)).transpose()?)
    }
}

/// A score from lines that end after the next move: at the depth limit, or else as too unlikely.
#[inline(always)]
pub(super) fn last_estimate(score: Score, depth: Depth, probability: f32) -> Expected {
    if depth.remaining() == 1 {
        Value { score, inexact: Inexact::HORIZON }.into()
    } else {
        Expected::skipping(score, probability)
    }
}
