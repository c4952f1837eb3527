//! Stand-ins for a neural network.

// Each test uses a part of it.
#![allow(dead_code)]

use plywise::Error;
use plywise::prelude::*;
use plywise::search::{PolicyValue, Positions, Predictions};

/// Likes every move alike, and takes its values from an evaluator.
#[derive(Clone)]
pub struct Uniform<E>(pub E);

impl<G: Game, E: Evaluator<G>> PolicyValue<G> for Uniform<E> {
    fn predict(&mut self, batch: &Positions<G>, out: &mut Predictions) -> Result<(), Error> {
        for (game, moves) in batch.iter() {
            let values = (0..game.players()).map(|player| self.0.evaluate(game, player));
            out.push(moves.iter().map(|_| 1.0), values);
        }
        Ok(())
    }
}

/// Gives each position a policy and values of its own at random, as an untrained network does, and
/// notes the keys of each batch.
#[derive(Clone, Default)]
pub struct Untrained {
    pub batches: Vec<Vec<u64>>,
}

impl Untrained {
    pub fn keys(&self) -> Vec<u64> {
        self.batches.concat()
    }

    pub fn has_seen_any_twice(&self) -> bool {
        let mut keys = self.keys();
        keys.sort_unstable();
        keys.windows(2).any(|pair| pair[0] == pair[1])
    }
}

impl<G: Game> PolicyValue<G> for Untrained {
    fn predict(&mut self, batch: &Positions<G>, out: &mut Predictions) -> Result<(), Error> {
        assert!(!batch.is_empty() && out.iter().len() == 0);
        self.batches.push(batch.iter().map(|(game, _)| game.key()).collect());
        for (game, moves) in batch.iter() {
            assert!(matches!(game.turn(), Turn::Player(_)) && *moves == *game.legal_moves());
            let mut rng = Rng::new(game.key());
            let lead = rng.fraction() as f32 / 2.0 - 0.25;
            let values = (0..game.players()).map(|player| if player == 0 { lead } else { -lead });
            out.push_logits(moves.iter().map(|_| 2.0 * rng.fraction() as f32), values);
        }
        Ok(())
    }
}
