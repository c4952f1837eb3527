//! What makes a move promising: the evaluator's priority, then what has worked before, and far from
//! the leaves a look at the position that it leads to.

use super::choice::Best;
use super::node::{Run, Window, is_large};
use crate::runtime::cpu::hot;
use crate::search::context::{Doubt, Step, Walk};
use crate::search::ordering::{Picker, Rank, rankable};
use crate::search::spot::Spot;
use crate::{Evaluator, Game, Turn};

/// From this depth, moves are ranked by the positions that they lead to as well.
const LOOK_DEPTH: u32 = 3;
/// What the best estimate of a node is worth beside the worst, in the units of the history.
const ESTIMATE_MERIT: f32 = 16384.0;

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    #[inline(always)]
    pub(super) fn rank(&mut self, game: &mut G, moves: &[G::Move], spot: Spot) -> Step<Picker> {
        if spot.level.depth() >= LOOK_DEPTH && moves.len() > 1 {
            hot!(self.rank_by_looks(game, moves, spot))
        } else {
            Ok(self.rank_by_history(game, moves, spot))
        }
    }

    #[inline(always)]
    pub(super) fn rank_by_history(&mut self, game: &G, moves: &[G::Move], spot: Spot) -> Picker {
        let (merit, evaluator) = (self.history.merits(spot), &mut *self.context.evaluator);
        Picker::new(
            &mut self.ranks,
            moves,
            #[inline(always)]
            |index, mv| Rank::new(evaluator.priority(game, mv), merit(mv), index),
        )
    }

    /// One estimate a move costs little beside the subtrees that it orders.
    #[inline(always)]
    fn rank_by_looks(&mut self, game: &mut G, moves: &[G::Move], spot: Spot) -> Step<Picker> {
        let (mut worst, mut best) = (f32::MAX, f32::MIN);
        self.looks.clear();
        for mv in rankable(moves) {
            let score = spot.side().view(self.after(
                game,
                mv,
                #[inline(always)]
                |run, child| {
                    run.context.spend()?;
                    match child.turn() {
                        Turn::Over(end) => run.context.outcome(child, end, spot.level.after_move()),
                        _ => run.context.estimate(child, Doubt::NONE),
                    }
                },
            )?);
            if !score.is_forced() {
                (worst, best) = (worst.min(score.value()), best.max(score.value()));
            }
            self.looks.push(score);
        }
        let scale = ESTIMATE_MERIT / (best - worst).max(f32::MIN_POSITIVE * ESTIMATE_MERIT);
        let (merit, evaluator) = (self.history.merits(spot), &mut *self.context.evaluator);
        let looks = &self.looks;
        Ok(Picker::new(
            &mut self.ranks,
            moves,
            #[inline(always)]
            |index, mv| {
                // A forced result is infinite, and so lands far ahead or behind.
                let looks =
                    (((looks[index].value() - worst) * scale) as i32).clamp(-1 << 17, 1 << 17);
                Rank::new(evaluator.priority(game, mv), looks + merit(mv), index)
            },
        ))
    }

    /// A move that the table already knows to cause a cut-off (enhanced transposition cut-off).
    #[inline(never)]
    pub(super) fn known_cut(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        spot: Spot,
        window: Window,
    ) -> Step<Option<Best>> {
        if self.context.repetition.is_some() {
            return Ok(None);
        }
        let level = spot.level.after_move();
        for (index, mv) in moves.iter().enumerate() {
            self.context.doubt = Doubt::NONE;
            let known = self.after(game, mv, |run, child| {
                run.context.spend()?;
                Ok(match child.turn() {
                    Turn::Over(end) => {
                        Some(spot.side().view(run.context.outcome(child, end, level)?))
                    }
                    Turn::Player(mover) if !run.context.evaluator.is_forcing(child) => {
                        let known = run.table.get(run.table.key(child.key()), is_large(level));
                        if run.context.side(child, mover) == spot.side() {
                            run.answer(known, level, window)
                        } else {
                            run.answer(known, level, -window).map(|score| -score)
                        }
                    }
                    _ => None,
                })
            })?;
            if let Some(score) = known.filter(|&score| score >= window.beta) {
                self.context.cutoffs += 1;
                return Ok(Some(Best { score, index: Some(index), doubt: self.context.doubt }));
            }
        }
        Ok(None)
    }
}
