//! One iteration of Monte Carlo CFR with external sampling. Each player in turn tries all its own
//! moves, against one draw of chance's and of the other player's. Iteration t has the weight t.

use std::ops::Range;

use super::table::RegretTable;
use super::walk::{Chooser, Reached, TreeWalk};
use crate::core::key;
use crate::hidden::{InformationSets, draw, mix};
use crate::{Budget, Error, Player, Rng};

pub(super) struct ExternalSampling {
    pub seed: u64,
    rng: Rng,
    learner: Player,
    /// The values of the moves that the learner has tried, in all its positions on the line.
    values: Vec<f64>,
}

impl ExternalSampling {
    pub fn new(seed: u64) -> Self {
        Self { seed, rng: Rng::new(seed), learner: 0, values: Vec::new() }
    }

    /// Goes on with the iteration, and returns whether it was finished within the budget.
    pub fn iterate<G: InformationSets>(
        &mut self,
        walk: &mut TreeWalk<G>,
        budget: &mut Budget,
    ) -> Result<bool, Error> {
        while budget.try_spend() {
            if walk.line.is_empty() && self.learner == 0 {
                // Training that resumes from a file then draws what unbroken training would.
                self.rng = Rng::new(self.seed ^ key::mix(walk.registry.table.iterations));
            }
            let drawn = match walk.descend()? {
                Reached::Chance => walk.line[walk.line.len() - 1].roll(&mut self.rng),
                Reached::Choice { player, .. } if player == self.learner => continue,
                Reached::Choice { sequences, .. } => self.play(sequences, &mut walk.registry.table),
                Reached::Ending { payoff, .. } => {
                    if self.back_up(if self.learner == 0 { payoff } else { -payoff }, walk) {
                        self.learner = 1 - self.learner;
                        if self.learner == 0 {
                            return Ok(true);
                        }
                    }
                    continue;
                }
            };
            let last = walk.line.len() - 1;
            walk.line[last].taken = drawn;
        }
        Ok(false)
    }

    /// Carries `value` up to the learner's next untried move. Returns `true` if none is left.
    fn back_up<G: InformationSets>(&mut self, mut value: f64, walk: &mut TreeWalk<G>) -> bool {
        while let Some(last) = walk.line.last_mut() {
            if let Chooser::Player { player, first } = last.chooser
                && player == self.learner
            {
                self.values.push(value);
                if last.take_next() {
                    return false;
                }
                let sequences = first as usize..first as usize + last.moves.len();
                value = self.learn(sequences, &mut walk.registry.table);
            }
            walk.ascend();
        }
        true
    }

    /// Draws the other player's move, and adds its mix to the average.
    fn play(&mut self, sequences: Range<usize>, table: &mut RegretTable) -> usize {
        let weight = table.iterations as f64 + 1.0;
        let shares = || mix(table.regrets[sequences.clone()].iter().copied());
        let sums = table.sums[sequences.clone()].iter_mut();
        sums.zip(shares()).for_each(|(sum, share)| *sum += weight * share);
        draw(shares(), self.rng.fraction())
    }

    /// Updates the regrets of a set whose moves have all been tried, and returns its value.
    fn learn(&mut self, sequences: Range<usize>, table: &mut RegretTable) -> f64 {
        let weight = table.iterations as f64 + 1.0;
        let values = self.values.drain(self.values.len() - sequences.len()..);
        let regrets = &mut table.regrets[sequences];
        let shares = mix(regrets.iter().copied());
        let mean: f64 = shares.zip(values.as_slice()).map(|(share, value)| share * value).sum();
        regrets
            .iter_mut()
            .zip(values)
            .for_each(|(regret, value)| *regret += weight * (value - mean));
        mean
    }
}
