//! Chance nodes, pruned by Ballard's Star1: the evaluator's range bounds the children not yet seen.

use super::node::{Run, Window, is_large};
use super::resume::Stage;
use crate::core::chance;
use crate::search::context::{Doubt, PartialMean, Step, Walk};
use crate::search::spot::{Side, Spot, Tag};
use crate::{Evaluator, Game, Score};

/// How far the search of a chance position has come.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenChance {
    done: PartialMean,
    doubt: Doubt,
    /// Whether the next move's bound was not enough, so that it needs its exact value.
    needs_exact: bool,
}

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    /// The value of a chance position. It and `window` take the root's view.
    #[inline(never)]
    pub(super) fn chance(&mut self, game: &mut G, spot: Spot, window: Window) -> Step<Score> {
        let known = self.table.get(self.table.key(game.key()), is_large(spot.level));
        if let Some(score) = self.answer(known, spot.level, window) {
            return Ok(score);
        }
        // With chance, how often a position has come up matters, which the table does not know.
        let doubt = if self.context.repetition.is_some() { Doubt::HORIZON } else { Doubt::NONE };
        let fresh = OpenChance { done: PartialMean::NONE, doubt, needs_exact: false };
        self.finish_chance(game, spot.with_side(Side::Root), window, fresh)
    }

    pub(super) fn finish_chance(
        &mut self,
        game: &mut G,
        spot: Spot,
        asked: Window,
        mut open: OpenChance,
    ) -> Step<Score> {
        let outer_doubt = std::mem::replace(&mut self.context.doubt, open.doubt);
        let (score, window) = self
            .pruned_mean(game, spot, asked, &mut open)
            .map_err(|halt| self.suspend(halt, spot, asked, Stage::Chance(open)))?;
        self.remember(game, self.table.key(game.key()), score, None, spot, window);
        self.context.doubt |= outer_doubt;
        Ok(score)
    }

    /// The mean or a bound on it, with the window that says which.
    fn pruned_mean(
        &mut self,
        game: &mut G,
        spot: Spot,
        window: Window,
        open: &mut OpenChance,
    ) -> Step<(Score, Window)> {
        let scale = self.context.scale;
        // A draw is 0 whatever the range says, so a range without 0 bounds nothing.
        let range = scale.range().filter(|&(low, high)| low <= 0.0 && 0.0 <= high);
        let moves = self.context.moves(game, spot.level)?;
        let total = chance::total_weight(game, &moves)?;
        let seen = moves.iter().take(open.done.moves_done);
        let mut unseen = seen.fold(total, |unseen, mv| unseen - f64::from(game.weight(mv)));
        let mut cut = None;
        for (index, mv) in moves.iter().enumerate().skip(open.done.moves_done) {
            let weight = game.weight(mv);
            if weight == 0.0 {
                continue;
            }
            (open.done.moves_done, open.doubt) = (index, self.context.doubt);
            unseen -= f64::from(weight);
            let mean = open.done.mean;
            let needed = |target: Score, others: f32| {
                (f64::from(target.value()) * total - mean.sum() - f64::from(others) * unseen)
                    / f64::from(weight)
            };
            let narrowed = range.filter(|_| !open.needs_exact).map_or(Window::FULL, |range| {
                child_window(
                    window,
                    needed(window.alpha, range.1),
                    needed(window.beta, range.0),
                    range,
                )
            });
            let child = spot.after_chance(Tag::of(mv));
            let mut score = self.after(game, mv, |run, game| run.resume(game, child, narrowed))?;
            if score <= narrowed.alpha || score >= narrowed.beta {
                // The bound is summed exactly as the mean would be, so rounding cannot make it wrong.
                let is_low = score <= narrowed.alpha;
                let others = if is_low { -spot.level.loss() } else { spot.level.loss() };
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
                open.needs_exact = true;
                score = self.after(game, mv, |run, game| run.resume(game, child, Window::FULL))?;
            }
            open.needs_exact = false;
            open.done.mean.add(weight, score, scale);
        }
        self.context.recycle(moves);
        match cut {
            Some(cut) => Ok(cut),
            None => Ok((open.done.mean.finish(total, scale)?, Window::FULL)),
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
