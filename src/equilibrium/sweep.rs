//! One iteration of CFR+ or discounted CFR over the sequence form. The players take turns, so that
//! the second already meets the first one's new strategy.

use std::ops::Range;

use super::sequence_form::{Choice, SequenceForm};
use super::table::{Method, RegretTable};
use crate::hidden::{Full, MemoryCap, mix};
use crate::{Budget, Player};

/// The endings or sets between two looks at the limits.
const BATCH: u64 = 4096;

pub(super) struct Sweep {
    /// For each sequence: the probability of its last move,
    current: Vec<f64>,
    /// that of all its moves,
    plan: Vec<f64>,
    /// and its counterfactual value.
    values: Vec<f64>,
    /// How far the iteration has come.
    stage: usize,
    done: usize,
}

#[derive(Clone, Copy)]
enum Phase {
    Payoffs,
    Regrets,
    Plan,
}

const PHASES: [Phase; 3] = [Phase::Payoffs, Phase::Regrets, Phase::Plan];

/// How one iteration is weighed against the earlier ones.
struct Discounts {
    positive_regret: f64,
    negative_regret: f64,
    average: f64,
}

impl Discounts {
    fn of(table: &RegretTable) -> Self {
        let number = table.iterations as f64 + 1.0;
        if table.method == Method::Plus {
            return Self { positive_regret: 1.0, negative_regret: 0.0, average: number };
        }
        // Brown and Sandholm's α = 1.5, β = 0 and γ = 2.
        let power = number * number.sqrt();
        let positive_regret = power / (power + 1.0);
        Self { positive_regret, negative_regret: 0.5, average: number * number }
    }
}

impl Sweep {
    pub fn new(
        form: &SequenceForm,
        table: &RegretTable,
        memory: &mut MemoryCap,
    ) -> Result<Self, Full> {
        let (count, mut left) = (table.sums.len(), *memory);
        let mut list = |value| {
            let mut list = Vec::new();
            left.reserve(&mut list, count)?;
            list.resize(count, value);
            Ok(list)
        };
        let mut sweep =
            Self { current: list(0.0)?, plan: list(1.0)?, values: list(0.0)?, stage: 0, done: 0 };
        left.take(count.saturating_mul(SequenceForm::ASSESSING_BYTES))?;
        *memory = left;
        for choices in &form.choices {
            choices.iter().for_each(|choice| sweep.match_regrets(choice, table));
            sweep.update_plan(choices);
        }
        Ok(sweep)
    }

    /// Whether a limit has cut an iteration short.
    pub fn has_begun(&self) -> bool {
        (self.stage, self.done) != (0, 0)
    }

    /// Goes on with the iteration, and returns whether it was finished within the budget.
    pub fn iterate(
        &mut self,
        form: &SequenceForm,
        table: &mut RegretTable,
        budget: &mut Budget,
    ) -> bool {
        while self.stage < 2 * PHASES.len() {
            let (player, phase) = (self.stage / PHASES.len(), PHASES[self.stage % PHASES.len()]);
            let count = match phase {
                Phase::Payoffs => form.endings.len(),
                _ => form.choices[player].len(),
            };
            // Even an empty phase costs a node, so that a node limit ends the training of any game.
            if !budget.try_spend() {
                return false;
            }
            let batch = (count - self.done).min(1 + budget.nodes_left().min(BATCH) as usize);
            budget.charge(batch.saturating_sub(1) as u64);
            self.work(phase, player, self.done..self.done + batch, form, table);
            self.done += batch;
            if self.done == count {
                (self.stage, self.done) = (self.stage + 1, 0);
            }
        }
        self.stage = 0;
        true
    }

    fn work(
        &mut self,
        phase: Phase,
        player: Player,
        batch: Range<usize>,
        form: &SequenceForm,
        table: &mut RegretTable,
    ) {
        let choices = &form.choices[player];
        match phase {
            Phase::Payoffs => form.add_payoffs(batch, player, &self.plan, &mut self.values),
            Phase::Regrets => {
                let last_first = choices.len() - batch.end..choices.len() - batch.start;
                self.update_regrets(&choices[last_first], table);
            }
            Phase::Plan => self.update_plan(&choices[batch]),
        }
    }

    /// Works back from the last choice, and hands each one's value to the move that leads to it.
    fn update_regrets(&mut self, choices: &[Choice], table: &mut RegretTable) {
        let discounts = Discounts::of(table);
        for choice in choices.iter().rev() {
            let (values, current) =
                (&mut self.values[choice.sequences()], &self.current[choice.sequences()]);
            let mean: f64 = values.iter().zip(current).map(|(value, share)| value * share).sum();
            for (regret, value) in table.regrets[choice.sequences()].iter_mut().zip(values) {
                *regret += std::mem::take(value) - mean;
                *regret *= match *regret > 0.0 {
                    true => discounts.positive_regret,
                    false => discounts.negative_regret,
                };
            }
            let played = &self.plan[choice.sequences()];
            for (sum, played) in table.sums[choice.sequences()].iter_mut().zip(played) {
                *sum += discounts.average * played;
            }
            self.values[choice.parent()] += mean;
            self.match_regrets(choice, table);
        }
    }

    #[inline]
    fn match_regrets(&mut self, choice: &Choice, table: &RegretTable) {
        let shares = mix(table.regrets[choice.sequences()].iter().copied());
        self.current[choice.sequences()].iter_mut().zip(shares).for_each(|(it, share)| *it = share);
    }

    fn update_plan(&mut self, choices: &[Choice]) {
        for choice in choices {
            let (before, current) = (self.plan[choice.parent()], &self.current[choice.sequences()]);
            for (plan, share) in self.plan[choice.sequences()].iter_mut().zip(current) {
                *plan = before * share;
            }
        }
    }
}
