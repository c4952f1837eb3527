//! The moves of chance that a search looks at: all of them, or a sample.

use super::{Abort, ChanceSampling, Context, Depth, Inexact, PartialMean};
use crate::core::chance;
use crate::core::error::Fault;
use crate::{Evaluator, Game, Moves};

/// The moves of a chance position, in a buffer to hand back to [`Context::recycle`].
pub(crate) struct Rolls<M> {
    pub(crate) moves: Box<Moves<M>>,
    is_sample: bool,
}

impl<M> Rolls<M> {
    /// A sample was drawn by the weights, so its moves count alike.
    #[inline(always)]
    pub(crate) fn weight<G: Game<Move = M>>(&self, game: &G, mv: &M) -> f32 {
        if self.is_sample { 1.0 } else { game.weight(mv) }
    }

    #[inline(always)]
    pub(crate) fn total_weight<G: Game<Move = M>>(&self, game: &G) -> Result<f64, Fault> {
        if self.is_sample {
            Ok(self.moves.len() as f64)
        } else {
            chance::total_weight(game, &self.moves)
        }
    }

    /// Readies a mean for these moves. That of a sample is never exact, and never a forced result.
    #[inline(always)]
    pub(crate) fn qualify(&self, mean: &mut PartialMean) {
        if self.is_sample {
            mean.mean = mean.mean.unforced();
            mean.inexact |= Inexact::SKIPPED;
        }
    }
}

impl<G: Game, E: Evaluator<G>> Context<'_, G, E> {
    #[inline(always)]
    pub(crate) fn rolls(&mut self, game: &G, depth: Depth) -> Result<Rolls<G::Move>, Abort> {
        match self.sampling {
            None => Ok(Rolls { moves: self.moves(game, depth)?, is_sample: false }),
            Some(sampling) => self.sample(game, depth, sampling),
        }
    }

    #[inline(never)]
    fn sample(
        &mut self,
        game: &G,
        depth: Depth,
        sampling: ChanceSampling,
    ) -> Result<Rolls<G::Move>, Abort> {
        if self.stack_guard.is_spent(depth) {
            return Err(Abort::TooDeep);
        }
        let (position, mut sample) = (game.key(), self.empty_moves());
        sample.extend(sampling.fractions(position).map_while(|at| game.chance_move(at)));
        if sample.len() == sampling.count {
            return Ok(Rolls { moves: sample, is_sample: true });
        }
        let all = self.moves(game, depth)?;
        if all.len() <= sampling.count {
            self.recycle(sample);
            return Ok(Rolls { moves: all, is_sample: false });
        }
        sample.clear();
        let (total, mut passed) = (chance::total_weight(game, &all)?, 0.0);
        let mut fractions = sampling.fractions(position).peekable();
        for mv in all.iter() {
            passed += f64::from(game.weight(mv));
            while fractions.next_if(|fraction| fraction * total < passed).is_some() {
                sample.push(mv.clone());
            }
        }
        self.recycle(all);
        // Only weights that changed between the two passes can fall short.
        if sample.len() < sampling.count {
            return Err(Fault::BadWeights.into());
        }
        Ok(Rolls { moves: sample, is_sample: true })
    }
}
