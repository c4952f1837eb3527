//! Chance nodes, pruned by Ballard's Star1: the evaluator's range bounds the children not yet seen.

use super::node::{Run, Window, is_large};
use crate::scale::Mean;
use crate::search::context::{Doubt, Step, expectation};
use crate::search::spot::{Spot, Tag};
use crate::{Evaluator, Game, Score, chance};

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    /// The value of a chance position. It and `window` take the root's view.
    #[inline(never)]
    pub(super) fn chance(&mut self, game: &mut G, spot: Spot, window: Window) -> Step<Score> {
        let key = self.table.key(game.key());
        if let Some(score) =
            self.answer(self.table.get(key, is_large(spot.level)), spot.level, window)
        {
            return Ok(score);
        }
        let outer_doubt = std::mem::replace(&mut self.context.doubt, Doubt::NONE);
        // A draw is 0 whatever the range says, so a range without 0 bounds nothing.
        let (score, window) =
            match self.context.scale.range().filter(|&(low, high)| low <= 0.0 && 0.0 <= high) {
                Some(range) => self.pruned_mean(game, spot, window, range)?,
                None => {
                    let value_after = |run: &mut Self, game: &mut G, mv: &G::Move, _| {
                        run.outcome_value(game, mv, spot, Window::FULL)
                    };
                    (expectation(self, game, spot.level, value_after)?, Window::FULL)
                }
            };
        self.remember(key, score, None, spot.level, window);
        self.context.doubt |= outer_doubt;
        Ok(score)
    }

    fn outcome_value(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        spot: Spot,
        window: Window,
    ) -> Step<Score> {
        self.value_after(game, mv, spot.after_chance(Tag::of(mv)), window)
    }

    /// The mean or a bound on it, with the window that says which.
    fn pruned_mean(
        &mut self,
        game: &mut G,
        spot: Spot,
        window: Window,
        range: (f32, f32),
    ) -> Step<(Score, Window)> {
        let scale = self.context.scale;
        let moves = self.context.moves(game, spot.level)?;
        let total = chance::total_weight(game, &moves)?;
        let mut unseen = total;
        let mut mean = Mean::new();
        let mut cut = None;
        for (index, mv) in moves.iter().enumerate() {
            let weight = game.weight(mv);
            if weight == 0.0 {
                continue;
            }
            unseen -= f64::from(weight);
            let needed = |target: Score, others: f32| {
                (f64::from(target.value()) * total - mean.sum() - f64::from(others) * unseen)
                    / f64::from(weight)
            };
            let narrowed = child_window(
                window,
                needed(window.alpha, range.1),
                needed(window.beta, range.0),
                range,
            );
            let mut score = self.outcome_value(game, mv, spot, narrowed)?;
            if score <= narrowed.alpha || score >= narrowed.beta {
                // The bound is summed exactly as the mean would be, so rounding cannot make it wrong.
                let is_low = score <= narrowed.alpha;
                let others = if is_low {
                    Score::win(spot.level.ply())
                } else {
                    Score::loss(spot.level.ply())
                };
                let mut bound = mean;
                bound.add(weight, score, scale);
                for weight in moves[index + 1..]
                    .iter()
                    .map(|mv| game.weight(mv))
                    .filter(|&weight| weight > 0.0)
                {
                    bound.add(weight, others, scale);
                }
                let bound = bound.finish(total, scale)?;
                if if is_low { bound <= window.alpha } else { bound >= window.beta } {
                    self.context.cutoffs += 1;
                    cut = Some((bound, window));
                    break;
                }
                score = self.outcome_value(game, mv, spot, Window::FULL)?;
            }
            mean.add(weight, score, scale);
        }
        self.context.recycle(moves);
        match cut {
            Some(cut) => Ok(cut),
            None => Ok((mean.finish(total, scale)?, Window::FULL)),
        }
    }
}

/// The values of one child that can still keep the mean inside `window`. At `floor` or below it
/// falls out, however good the others are, and likewise at `ceiling` or above.
fn child_window(window: Window, floor: f64, ceiling: f64, (low, high): (f32, f32)) -> Window {
    let lower_end = |outer: Score, floor: f64, low: f32, high: f32| {
        if outer.is_win() {
            outer
        } else if floor > f64::from(low) {
            Score::from_finite((floor as f32).min(high)).previous()
        } else {
            Score::MIN
        }
    };
    let alpha = lower_end(window.alpha, floor, low, high);
    let beta = -lower_end(-window.beta, -ceiling, -high, -low);
    Window { alpha, beta: beta.max(alpha.next()) }
}
