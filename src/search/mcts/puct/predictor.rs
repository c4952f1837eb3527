//! Gathers positions into a batch, asks the network, and checks what it says.

use super::cache::{AnswerCache, AnswerId, CacheHit};
use crate::search::{PolicyValue, Positions, Predictions};
use crate::{Error, Game};

/// One serves every tree that shares its batches.
#[derive(Clone)]
pub(crate) struct Predictor<G: Game> {
    cache: AnswerCache,
    batch: Positions<G>,
    predictions: Predictions,
}

/// The position whose prediction is at fault, for its tree to put into words.
#[derive(Clone, Copy)]
pub(crate) struct Culprit(pub(super) AnswerId);

impl<G: Game> Predictor<G> {
    pub(crate) fn new() -> Self {
        let (cache, predictions) = Default::default();
        Self { cache, batch: Positions::new(), predictions }
    }

    /// The positions that wait for the network.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.batch.len()
    }

    /// Where the answer about `game` is, and whether it has come. If not, the batch asks for it.
    #[inline]
    pub(super) fn ask(&mut self, game: &G, moves: &[G::Move]) -> (AnswerId, bool) {
        match self.cache.look_up(game.key(), game.players() + moves.len()) {
            CacheHit::Known(id) => (id, true),
            CacheHit::Awaited(id) => (id, false),
            CacheHit::New(id) => {
                self.batch.push(game, moves);
                (id, false)
            }
        }
    }

    /// Each player's value, then each move's probability, and then numbers that mean nothing.
    #[inline]
    pub(super) fn answer(&self, id: AnswerId) -> &[f32] {
        self.cache.numbers(id)
    }

    /// Has `network` answer the batch. Every tree that waits must take its answers before the next
    /// call. `memory` is the whole search's.
    pub(crate) fn predict(
        &mut self,
        network: &mut dyn PolicyValue<G>,
        memory: usize,
        place_of: &dyn Fn(Culprit) -> String,
    ) -> Result<(), Error> {
        let Self { cache, batch, predictions } = self;
        predictions.clear();
        network.predict(batch, predictions)?;
        let refuse = |cache: &AnswerCache, cause| {
            Err(Error::BadPrediction { place: place_of(Culprit(cache.first_awaited())), cause })
        };
        let (asked, given) = (batch.len(), predictions.iter().len());
        let miscount = || format!("a batch of {asked} got {given}; push one for each position");
        if given > asked {
            return refuse(cache, miscount());
        }
        for ((game, moves), (policy, values)) in batch.iter().zip(predictions.iter()) {
            let total: f32 = policy.iter().sum();
            let is_sound = (policy.len(), values.len()) == (moves.len(), game.players())
                && total > 0.0
                && total.is_finite()
                && policy.iter().fold(true, |all, &weight| all & (weight >= 0.0))
                && values.iter().all(|value| value.is_finite());
            if !is_sound {
                return refuse(cache, flaw(game.players(), moves, policy, values));
            }
            cache.answer(values, policy, total);
        }
        if given < asked {
            return refuse(cache, miscount());
        }
        batch.clear();
        cache.trim(memory / 2);
        Ok(())
    }

    pub(crate) fn forget(&mut self) {
        self.cache.clear();
        self.batch.clear();
    }
}

/// What is wrong with a prediction.
#[cold]
fn flaw<M: std::fmt::Debug>(players: usize, moves: &[M], policy: &[f32], values: &[f32]) -> String {
    let is_bad = |(_, weight): &(&M, &f32)| !(0.0..f32::INFINITY).contains(*weight);
    if policy.len() != moves.len() {
        let (given, legal) = (policy.len(), moves.len());
        format!("the policy's length is {given}, not {legal}; give a number for each legal move")
    } else if values.len() != players {
        format!("the values' length is {}, not {players}; give one for each player", values.len())
    } else if let Some(player) = values.iter().position(|value| !value.is_finite()) {
        format!("the value for player {player} is {}; it must be finite", values[player])
    } else if let Some((mv, weight)) = moves.iter().zip(policy).find(is_bad) {
        let advice =
            if *weight < 0.0 { "for logits, use `push_logits`" } else { "it must be finite" };
        format!("the probability of {mv:?} is {weight}; {advice}")
    } else {
        let total: f32 = policy.iter().sum();
        format!("the probabilities sum to {total}; the sum must be positive and finite")
    }
}
