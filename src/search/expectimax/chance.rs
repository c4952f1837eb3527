//! A turn of chance: the mean of its moves, by their weights.

use super::choice::last_estimate;
use super::likelihood::{Expected, likelier};
use super::resume::{OpenFrame, OpenMean};
use super::searcher::ExpectimaxSearcher;
use super::transpositions::LARGE_MARGIN;
use crate::search::common::{Abort, Depth, NodeType, Searcher, TableKey};
use crate::{Evaluator, Game};

impl<G: Game, E: Evaluator<G>> ExpectimaxSearcher<'_, G, E> {
    #[inline(always)]
    pub(super) fn mean(
        &mut self,
        game: &mut G,
        depth: Depth,
        probability: f32,
    ) -> Result<Expected, Abort> {
        let last_roll = if depth.remaining() == 1 {
            Some(0.0)
        } else if probability < LARGE_MARGIN * self.min_probability {
            self.likeliest_roll_if_unlikely(game, depth, probability)?
        } else {
            None
        };
        if let Some(likeliest) = last_roll
            && let Some(score) = self.look_ahead(game)?
        {
            return Ok(last_estimate(score, depth, likeliest));
        }
        self.finish_mean(
            OpenMean::EMPTY,
            game,
            depth,
            #[inline(always)]
            |searcher, game, mv, share| {
                searcher.value_after_roll(game, mv, depth, probability * share)
            },
        )
    }

    /// Adds what `value_after` gives for each move that is left. It is told that move's probability.
    #[inline(always)]
    pub(super) fn finish_mean(
        &mut self,
        OpenMean { moves_done, mut mean, mut likeliest_skipped }: OpenMean,
        game: &mut G,
        depth: Depth,
        mut value_after: impl FnMut(&mut Self, &mut G, &G::Move, f32) -> Result<Expected, Abort>,
    ) -> Result<Expected, Abort> {
        let (scale, rolls) = (self.context.scale, self.context.rolls(game, depth)?);
        let (moves, total_weight) = (&rolls.moves, rolls.total_weight(game)?);
        rolls.qualify(&mut mean);
        let per_weight = total_weight.recip();
        let mut rest = moves.get(moves_done..).unwrap_or_default().iter();
        while let Some(mv) = rest.next() {
            let weight = rolls.weight(game, mv);
            if weight > 0.0 {
                let share = (f64::from(weight) * per_weight) as f32;
                let child = value_after(self, game, mv, share).inspect_err(|_| {
                    let moves_done = moves.len() - rest.len() - 1;
                    self.suspend(OpenFrame::Chance(OpenMean {
                        moves_done,
                        mean,
                        likeliest_skipped,
                    }));
                })?;
                mean.add(weight, child.value, scale);
                likeliest_skipped = likelier(likeliest_skipped, child.likeliest_skipped);
            }
        }
        self.context.recycle(rolls.moves);
        Ok(Expected { value: mean.finish(total_weight, scale)?, likeliest_skipped })
    }

    #[inline(always)]
    pub(super) fn value_after_roll(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        depth: Depth,
        probability: f32,
    ) -> Result<Expected, Abort> {
        let depth = depth.after_chance();
        self.after(
            game,
            mv,
            #[inline(always)]
            |searcher, child| match searcher.context.visit(child, depth)? {
                NodeType::Leaf(value) => Ok(value.into()),
                NodeType::Max
                    if depth.remaining() == 1 || probability < searcher.min_probability =>
                {
                    searcher.best_leaf(child, depth, probability)
                }
                NodeType::Max => searcher.best_value(child, true, depth, probability, false),
                NodeType::Min => searcher.choice(child, false, depth, probability),
                // Dice rolled one by one transpose, and grow unlikely, with no move between.
                kind @ NodeType::Chance => {
                    searcher.value_if_likely(child, kind, depth, probability)
                }
            },
        )
    }

    /// The probability of the line after the likeliest roll, if even that is too low to search.
    #[inline(always)]
    fn likeliest_roll_if_unlikely(
        &mut self,
        game: &G,
        depth: Depth,
        probability: f32,
    ) -> Result<Option<f32>, Abort> {
        let rolls = self.context.rolls(game, depth)?;
        let (mut total, mut heaviest) = (0.0, 0.0);
        for mv in rolls.moves.iter() {
            let weight = rolls.weight(game, mv);
            total += weight;
            heaviest = likelier(heaviest, weight);
        }
        self.context.recycle(rolls.moves);
        let is_unlikely = probability * heaviest < self.min_probability * total;
        Ok(is_unlikely.then(|| probability * heaviest / total))
    }

    /// Takes first the chance moves that no other thread has. The sum keeps its usual order.
    #[inline(never)]
    pub(super) fn shared_mean(
        &mut self,
        game: &mut G,
        depth: Depth,
        probability: f32,
        key: TableKey,
    ) -> Result<Expected, Abort> {
        let rolls = self.context.rolls(game, depth)?;
        let (moves, per_weight) = (&rolls.moves, rolls.total_weight(game)?.recip());
        let mut children = Vec::with_capacity(moves.len());
        for (index, mv) in moves.iter().enumerate() {
            let weight = rolls.weight(game, mv);
            if weight > 0.0 && self.table.claim(key, index) {
                let share = (f64::from(weight) * per_weight) as f32;
                let child = self.resume_roll(game, mv, depth, probability * share);
                // The moves are taken out of order, so an interrupted search starts here again.
                let restart = |_: &Abort| self.open = vec![OpenFrame::Chance(OpenMean::EMPTY)];
                children.push(Some(child.inspect_err(restart)?));
                self.table.release(key, index);
            } else if weight > 0.0 {
                children.push(None);
            }
        }
        self.context.recycle(rolls.moves);
        let mut children = children.into_iter();
        self.finish_mean(OpenMean::EMPTY, game, depth, |searcher, game, mv, share| {
            match children.next().flatten() {
                Some(child) => Ok(child),
                None => searcher.resume_roll(game, mv, depth, probability * share),
            }
        })
    }
}
