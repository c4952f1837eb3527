//! Ranks a player's moves with an evaluator. Only the order counts, so its units do not matter.

use std::cmp::Reverse;

use super::abort::PlayoutAbort;
use crate::core::scale::Scale;
use crate::{Budget, Error, Evaluator, Game, Player, Score, Turn};

/// Whether the move wins at once, its priority, and the value after it.
type PriorRank = (bool, i32, Score);

pub(super) struct Priors<'a, G: Game, P> {
    evaluator: &'a mut P,
    scale: Scale,
    child: Box<G>,
    /// Each move's rank and index.
    ranking: Vec<(Reverse<PriorRank>, usize)>,
    /// The move after which the evaluator failed.
    culprit: Option<G::Move>,
}

impl<'a, G: Game, P: Evaluator<G>> Priors<'a, G, P> {
    pub(super) fn new(evaluator: &'a mut P, game: &G) -> Result<Self, Error> {
        let (scale, child) = (Scale::of(evaluator)?, Box::new(game.clone()));
        Ok(Self { evaluator, scale, child, ranking: Vec::new(), culprit: None })
    }

    /// The moves, best first, each with a prior of 1/√rank. Equal moves share a rank.
    pub(super) fn rank<'m>(
        &'m mut self,
        game: &G,
        player: Player,
        moves: &'m [G::Move],
        budget: &mut Budget,
    ) -> Result<impl Iterator<Item = (&'m G::Move, f32)> + use<'m, 'a, G, P>, PlayoutAbort> {
        self.ranking.clear();
        for (index, mv) in moves.iter().enumerate() {
            if !budget.try_spend() {
                return Err(PlayoutAbort::Limit);
            }
            G::clone_from(&mut self.child, game);
            self.child.play(mv);
            let score = match self.child.turn() {
                Turn::Over(end) => self.scale.outcome(self.evaluator, &*self.child, end, player, 1),
                _ => self.scale.score(self.evaluator.evaluate(&self.child, player)),
            };
            let score = score.inspect_err(|_| self.culprit = Some(mv.clone()))?;
            let merit = (score.is_win(), self.evaluator.priority(game, mv), score);
            self.ranking.push((Reverse(merit), index));
        }
        self.ranking.sort_unstable();
        let ranking = &self.ranking;
        Ok(ranking.iter().map(move |(merit, index)| {
            let rank = 1 + ranking.partition_point(|(other, _)| other < merit);
            (&moves[*index], (rank as f32).sqrt().recip())
        }))
    }

    pub(super) fn take_culprit(&mut self) -> Option<G::Move> {
        self.culprit.take()
    }
}
