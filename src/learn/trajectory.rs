//! The learning rule: which target each position gets, and how the weights move towards it.

use std::collections::VecDeque;

use super::store::each;
use super::{Model, Weights};

/// A position waits for its target until later ones would count for less than this.
const NEGLIGIBLE: f32 = 0.1;
const LONGEST_WAIT: usize = 256;

/// A position as one player sees it.
#[derive(Default)]
pub(super) struct Afterstate<I> {
    pub input: I,
    /// The part of `value` that is not the model's.
    pub secured: f32,
    pub value: f32,
}

/// The TD(λ) update, with or without temporal coherence.
pub(super) struct UpdateRule<'a, M> {
    pub model: &'a M,
    pub weights: Weights<'a>,
    /// For each weight, the sum of its errors and then the sum of their sizes.
    pub coherence: Option<Weights<'a>>,
    pub step: f32,
    pub lambda: f32,
    pub discount: f32,
}

impl<M: Model> UpdateRule<'_, M> {
    /// What `afterstate` is worth if the next one is worth `later`. What it has secured stays whole.
    #[inline(always)]
    fn discounted(&self, afterstate: &Afterstate<M::Input>, later: f32) -> f32 {
        later - (1.0 - self.discount) * (later - afterstate.secured)
    }

    /// Moves the estimate of `afterstate` the share `step` of the way to `target`.
    #[inline]
    fn learn(
        &self,
        afterstate: &Afterstate<M::Input>,
        target: f32,
        slopes: &mut Vec<(usize, f32)>,
    ) {
        // Its neighbours have been learned since it was valued, and they share weights with it.
        let error = target - afterstate.secured - self.model.value(&afterstate.input, self.weights);
        if let Some(indices) = self.model.summed(&afterstate.input) {
            let change = error / indices.len() as f32;
            let Self { weights, step, .. } = *self;
            return match self.coherence {
                None => each(indices, |at| weights.add(at, step * change)),
                Some(sums) => each(indices, |at| weights.add(at, step * cohere(sums, at, change))),
            };
        }
        slopes.clear();
        self.model
            .gradient(&afterstate.input, self.weights, |index, slope| slopes.push((index, slope)));
        // A flat gradient must not make for a huge step.
        let norm = slopes.iter().map(|(_, slope)| slope * slope).sum::<f32>().max(1.0);
        for &(at, slope) in slopes.iter() {
            let change = error * (slope / norm);
            let change = self.coherence.map_or(change, |sums| cohere(sums, at, change));
            self.weights.add(at, self.step * change);
        }
    }
}

/// Scales `change` by how far the weight's earlier changes agreed in sign, and adds it to them.
#[inline(always)]
fn cohere(sums: Weights<'_>, at: usize, change: f32) -> f32 {
    let (size, signed) = (sums.get(2 * at + 1), sums.get(2 * at));
    sums.set(2 * at, signed + change);
    sums.set(2 * at + 1, size + change.abs());
    // Threads can tear the pair, so the ratio needs its cap. An untouched weight's is 0/0, which
    // takes the cap too.
    let ratio = signed.abs() / size;
    change * if ratio < 1.0 { ratio } else { 1.0 }
}

/// One player's latest afterstates, oldest first, waiting for their λ-returns.
///
/// Learning each a few moves late, once, costs the same for every λ, and finds its weights still in
/// the cache. Eligibility traces would touch every waiting position at every move.
pub(super) struct Trajectory<I> {
    waiting: VecDeque<Afterstate<I>>,
    wait: usize,
    spare: Vec<Afterstate<I>>,
    slopes: Vec<(usize, f32)>,
}

impl<I: Default> Trajectory<I> {
    pub(super) fn new(lambda: f32) -> Self {
        let shares = std::iter::successors(Some(1.0), |share| Some(share * lambda));
        let wait = shares.take(LONGEST_WAIT).take_while(|&share| share >= NEGLIGIBLE).count();
        Self { waiting: VecDeque::new(), wait, spare: Vec::new(), slopes: Vec::new() }
    }

    /// Takes the next afterstate, and leaves a used buffer in its place.
    #[inline]
    pub(super) fn push<M: Model<Input = I>>(
        &mut self,
        afterstate: &mut Afterstate<I>,
        rule: &UpdateRule<'_, M>,
    ) {
        if let (Some(sums), Some(indices)) = (rule.coherence, rule.model.summed(&afterstate.input))
        {
            each(indices, |index| sums.prefetch(2 * index));
        }
        self.waiting.push_back(std::mem::replace(afterstate, self.spare.pop().unwrap_or_default()));
    }

    /// Learns the afterstate that has waited long enough, if there is one.
    #[inline]
    pub(super) fn catch_up<M: Model<Input = I>>(&mut self, rule: &UpdateRule<'_, M>) {
        if self.waiting.len() > self.wait {
            self.learn_oldest(self.waiting[self.wait].value, rule);
        }
    }

    /// Learns all that wait, given the `value` of what follows the newest.
    pub(super) fn finish<M: Model<Input = I>>(&mut self, value: f32, rule: &UpdateRule<'_, M>) {
        self.catch_up(rule);
        while !self.waiting.is_empty() {
            self.learn_oldest(value, rule);
        }
    }

    pub(super) fn forget(&mut self) {
        self.spare.extend(self.waiting.drain(..));
    }

    #[inline]
    fn learn_oldest<M: Model<Input = I>>(&mut self, last_value: f32, rule: &UpdateRule<'_, M>) {
        let Some(oldest) = self.waiting.pop_front() else { return };
        let blend = |later: f32, afterstate: &Afterstate<I>| {
            afterstate.value + rule.lambda * (rule.discounted(afterstate, later) - afterstate.value)
        };
        let target = rule.discounted(&oldest, self.waiting.iter().rfold(last_value, blend));
        rule.learn(&oldest, target, &mut self.slopes);
        self.spare.push(oldest);
    }
}
