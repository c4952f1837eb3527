//! Chance nodes, pruned by Ballard's Star1: the evaluator's range bounds the children not yet seen.

use super::resume::{OpenChance, OpenStage};
use super::searcher::PvsSearcher;
use super::transpositions::is_large;
use super::window::SearchWindow;
use crate::search::common::{
    Abort, Inexact, MoveHash, NodeInfo, PartialMean, Searcher, Side, Value,
};
use crate::{Evaluator, Game, Score};

impl<G: Game, E: Evaluator<G>> PvsSearcher<'_, G, E> {
    /// The value of a chance position. It and `window` take the root's view.
    #[inline(never)]
    pub(super) fn chance(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        window: SearchWindow,
    ) -> Result<Value, Abort> {
        let entry = self.table.get(self.table.key(game.key()), is_large(node.depth));
        if let Some(value) = self.table_cutoff(entry, node.depth, window) {
            return Ok(value);
        }
        // With chance, how often a position has come up matters, which the table does not know.
        let inexact =
            if self.context.repetition.is_some() { Inexact::HORIZON } else { Inexact::NONE };
        let done = PartialMean { inexact, ..PartialMean::EMPTY };
        let fresh = OpenChance { moves_done: 0, done, needs_exact: false };
        self.finish_chance(game, node.with_side(Side::Root), window, fresh)
    }

    pub(super) fn finish_chance(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        asked: SearchWindow,
        mut open: OpenChance,
    ) -> Result<Value, Abort> {
        let (value, window) = self
            .pruned_mean(game, node, asked, &mut open)
            .map_err(|abort| self.suspend(abort, node, asked, OpenStage::Chance(open)))?;
        Ok(self.store(game, self.table.key(game.key()), value, None, node, window))
    }

    /// The mean or a bound on it, with the window that says which.
    fn pruned_mean(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        window: SearchWindow,
        open: &mut OpenChance,
    ) -> Result<(Value, SearchWindow), Abort> {
        let scale = self.context.scale;
        // A draw is 0 whatever the range says, so a range without 0 bounds nothing.
        let range = scale.range().filter(|&(low, high)| low <= 0.0 && 0.0 <= high);
        let rolls = self.context.rolls(game, node.depth)?;
        let (moves, total) = (&rolls.moves, rolls.total_weight(game)?);
        rolls.qualify(&mut open.done);
        let seen = moves.iter().take(open.moves_done);
        let mut unseen = seen.fold(total, |unseen, mv| unseen - f64::from(rolls.weight(game, mv)));
        let mut cut = None;
        for (index, mv) in moves.iter().enumerate().skip(open.moves_done) {
            let weight = rolls.weight(game, mv);
            if weight == 0.0 {
                continue;
            }
            open.moves_done = index;
            unseen -= f64::from(weight);
            let mean = open.done.mean;
            let needed = |target: Score, others: f32| {
                (f64::from(target.value()) * total - mean.sum() - f64::from(others) * unseen)
                    / f64::from(weight)
            };
            let narrowed =
                range.filter(|_| !open.needs_exact).map_or(SearchWindow::FULL, |range| {
                    child_window(
                        window,
                        needed(window.alpha, range.1),
                        needed(window.beta, range.0),
                        range,
                    )
                });
            let child = node.after_chance(MoveHash::of(mv));
            let mut value =
                self.after(game, mv, |searcher, game| searcher.resume(game, child, narrowed))?;
            let score = value.score;
            if score <= narrowed.alpha || score >= narrowed.beta {
                open.done.inexact |= value.inexact;
                // The bound is summed exactly as the mean would be, so rounding cannot make it wrong.
                let is_low = score <= narrowed.alpha;
                let others = if is_low { -node.depth.loss() } else { node.depth.loss() };
                let mut bound = mean;
                bound.add(weight, score, scale);
                for weight in moves[index + 1..]
                    .iter()
                    .map(|mv| rolls.weight(game, mv))
                    .filter(|&weight| weight > 0.0)
                {
                    bound.add(weight, others, scale);
                }
                let bound = bound.finish(total, scale)?;
                if if is_low { bound <= window.alpha } else { bound >= window.beta } {
                    self.context.cutoffs += 1;
                    cut = Some((Value { score: bound, inexact: open.done.inexact }, window));
                    break;
                }
                open.needs_exact = true;
                value = self.after(game, mv, |searcher, game| {
                    searcher.resume(game, child, SearchWindow::FULL)
                })?;
            }
            open.needs_exact = false;
            open.done.add(weight, value, scale);
        }
        self.context.recycle(rolls.moves);
        match cut {
            Some(cut) => Ok(cut),
            None => Ok((open.done.finish(total, scale)?, SearchWindow::FULL)),
        }
    }
}

/// The values of one child that can still keep the mean inside `window`. At `floor` or below it
/// falls out, however good the others are, and likewise at `ceiling` or above.
fn child_window(
    window: SearchWindow,
    floor: f64,
    ceiling: f64,
    (low, high): (f32, f32),
) -> SearchWindow {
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
    SearchWindow { alpha, beta: beta.max(alpha.next()) }
}
