//! Gradient descent on the latest games.

use std::collections::VecDeque;

use candle_core::{Device, Result, Tensor, Var};
use candle_nn::{AdamW, Optimizer, ParamsAdamW, loss, ops};
use plywise::learn::Episode;
use plywise::{Rng, Turn};

use crate::games::Encoding;
use crate::network::Network;

const BATCH: usize = 512;
/// How often a position is learned from, on average.
const REUSE: usize = 6;
/// Positions are kept for about this many rounds.
const WINDOW: usize = 12;
/// Adam needs some steps to measure the gradients, and the rate rises meanwhile.
const WARM_UP: u32 = 40;
/// How much a value target leans on later moves, and in the end the result, rather than on the search
/// of its own position. The result alone is a noisy teacher.
const LAMBDA: f32 = 0.9;
/// Positions of one game share a result, which a network would otherwise learn by heart.
const WEIGHT_DECAY: f64 = 0.05;

struct Lesson<G: Encoding> {
    position: G,
    policy: Vec<(G::Move, f32)>,
    value: f32,
}

pub struct Learner<G: Encoding> {
    /// Its weights are the optimiser's variables.
    network: Network<G>,
    optimizer: AdamW,
    lessons: VecDeque<Lesson<G>>,
    /// The lessons of the last round.
    fresh: usize,
    steps: u32,
}

impl<G: Encoding> Learner<G> {
    pub fn new(network: &Network<G>) -> Result<Self> {
        let variables: Vec<_> =
            network.weights.iter().map(Var::from_tensor).collect::<Result<_>>()?;
        let network = Network::new(variables.iter().map(|it| it.as_tensor().clone()).collect());
        let optimizer = AdamW::new(
            variables,
            ParamsAdamW { beta2: 0.98, weight_decay: WEIGHT_DECAY, ..Default::default() },
        )?;
        Ok(Self { network, optimizer, lessons: VecDeque::new(), fresh: 0, steps: 0 })
    }

    /// A copy of the network as it is now.
    pub fn snapshot(&self) -> Result<Network<G>> {
        let copies = self.network.weights.iter().map(|matrix| matrix.detach().copy());
        copies.collect::<Result<_>>().map(Network::new)
    }

    /// Takes in a round's games, and forgets the oldest.
    pub fn remember(&mut self, episodes: &[Episode<G>]) {
        let before = self.lessons.len();
        for episode in episodes {
            // For player 0.
            let mut value = episode.results()[0];
            for sample in episode.samples().iter().rev() {
                let position = sample.position().clone();
                let sign = if position.turn() == Turn::Player(0) { 1.0 } else { -1.0 };
                if let Some(score) = sample.report().score() {
                    let lambda = if sample.report().is_proven() { 0.0 } else { LAMBDA };
                    value = lambda * value + (1.0 - lambda) * sign * score.value().clamp(-1.0, 1.0);
                }
                let policy =
                    sample.report().shares().map(|(mv, share)| (mv.clone(), share)).collect();
                let value = if position.viewer() == 0 { value } else { -value };
                self.lessons.push_back(Lesson { position, policy, value });
            }
        }
        self.fresh = self.lessons.len() - before;
        self.lessons.drain(..self.lessons.len().saturating_sub(WINDOW * self.fresh));
    }

    /// Learns for one round. Returns the mean losses of the policy and of the value, if it had anything
    /// to learn from.
    pub fn learn(&mut self, rate: f64, rng: &mut Rng) -> Result<Option<[f32; 2]>> {
        let steps = (REUSE * self.fresh).div_ceil(BATCH);
        let mut means = [0.0; 2];
        for _ in 0..steps {
            self.steps += 1;
            self.optimizer
                .set_learning_rate(rate * f64::from(self.steps.min(WARM_UP)) / f64::from(WARM_UP));
            let [policy, value] = self.losses(rng)?;
            self.optimizer.backward_step(&(&policy + &value)?)?;
            means[0] += policy.to_scalar::<f32>()? / steps as f32;
            means[1] += value.to_scalar::<f32>()? / steps as f32;
        }
        Ok((steps > 0).then_some(means))
    }

    /// The policy's cross-entropy and the value's squared error, on a batch drawn at random.
    fn losses(&self, rng: &mut Rng) -> Result<[Tensor; 2]> {
        let draw = |_| (&self.lessons[rng.below(self.lessons.len())], rng.below(G::SYMMETRIES));
        let batch: Vec<_> = (0..BATCH).map(draw).collect();
        let mut policies = vec![0.0f32; BATCH * G::ACTIONS];
        for ((lesson, symmetry), row) in batch.iter().zip(policies.chunks_mut(G::ACTIONS)) {
            for (mv, share) in &lesson.policy {
                row[lesson.position.action(*symmetry, mv)] = *share;
            }
        }
        let policies = Tensor::from_vec(policies, (BATCH, G::ACTIONS), &Device::Cpu)?;
        let values = batch.iter().map(|(lesson, _)| lesson.value).collect();
        let values = Tensor::from_vec(values, (BATCH, 1), &Device::Cpu)?;

        let positions = batch.iter().map(|(lesson, symmetry)| (&lesson.position, *symmetry));
        let (logits, estimates) = self.network.forward(positions)?;
        let likelihood = (ops::log_softmax(&logits, 1)? * policies)?.sum_all()?;
        Ok([(likelihood / -(BATCH as f64))?, loss::mse(&estimates, &values)?])
    }
}
