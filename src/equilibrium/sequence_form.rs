//! A whole game as its endings and each player's choices. Once a strategy is written as the
//! probability of each sequence, an expected payoff is one sum over the endings. So the tree is
//! walked once, and is not kept.

use std::ops::Range;

use super::table::{NO_MOVE, RegretTable, Sequence};
use super::walk::{Reached, TreeWalk};
use crate::hidden::InformationSets;
use crate::{Error, Player};

#[derive(Default)]
pub(super) struct SequenceForm {
    pub endings: Vec<WeightedEnding>,
    /// Each player's information sets, every one after the set that leads to it.
    pub choices: [Vec<Choice>; 2],
}

pub(super) struct WeightedEnding {
    sequences: [Sequence; 2],
    /// Player 0's, times the probability of the chance moves.
    payoff: f64,
}

pub(super) struct Choice {
    parent: Sequence,
    sequences: Range<Sequence>,
}

impl Choice {
    #[inline]
    pub fn parent(&self) -> usize {
        self.parent as usize
    }

    #[inline]
    pub fn sequences(&self) -> Range<usize> {
        self.sequences.start as usize..self.sequences.end as usize
    }
}

impl SequenceForm {
    /// The bytes for each sequence that [`assess`](Self::assess) needs while it works.
    pub const ASSESSING_BYTES: usize = 3 * size_of::<f64>();

    /// Takes in the walk's next position. `None` means that the form is whole.
    #[inline]
    pub fn grow<G: InformationSets>(
        &mut self,
        walk: &mut TreeWalk<G>,
    ) -> Result<Option<Reached>, Error> {
        let (memory, [first, second]) = (&mut walk.registry.memory, &mut self.choices);
        let room = memory.reserve(&mut self.endings, 1);
        let room = room.and(memory.reserve(first, 1)).and(memory.reserve(second, 1));
        room.map_err(|_| memory.error())?;
        let reached = walk.step()?;
        match reached {
            Some(Reached::Ending { reach, payoff }) if payoff != 0.0 => {
                let payoff = reach.chance * payoff;
                self.endings.push(WeightedEnding { sequences: reach.sequences, payoff });
            }
            Some(Reached::Choice { player, parent, ref sequences, is_first_visit: true }) => {
                let sequences = sequences.start as Sequence..sequences.end as Sequence;
                self.choices[player].push(Choice { parent, sequences });
            }
            _ => {}
        }
        Ok(reached)
    }

    pub fn information_sets(&self) -> usize {
        self.choices.iter().map(Vec::len).sum()
    }

    /// Adds to each sequence of `player` what it earns at these endings, against the other
    /// player's part of `plan`: the probability of each sequence.
    pub fn add_payoffs(&self, endings: Range<usize>, player: Player, plan: &[f64], to: &mut [f64]) {
        let endings = self.endings[endings].iter();
        let endings = endings.map(|it| (it.sequences.map(|it| it as usize), it.payoff));
        match player {
            0 => endings.for_each(|([own, other], payoff)| to[own] += payoff * plan[other]),
            _ => endings.for_each(|([other, own], payoff)| to[own] -= payoff * plan[other]),
        }
    }

    /// Assesses the average strategy of the table that the form was built with.
    pub fn assess(&self, table: &RegretTable) -> Assessment {
        let mut plan = vec![1.0; table.sums.len()];
        for choice in self.choices.iter().flatten() {
            let before = plan[choice.parent()];
            let probabilities = table.average(choice.sequences());
            plan[choice.sequences()].iter_mut().zip(probabilities).for_each(|(it, probability)| {
                *it = before * probability;
            });
        }
        let payoffs = [0, 1].map(|player| {
            let mut payoffs = vec![0.0; plan.len()];
            self.add_payoffs(0..self.endings.len(), player, &plan, &mut payoffs);
            payoffs
        });
        let value = plan.iter().zip(&payoffs[0]).map(|(plan, payoff)| plan * payoff).sum();
        self.respond(value, payoffs)
    }

    /// Finds both best responses, from what each sequence earns at the endings that directly
    /// follow it.
    pub fn respond(&self, value: f64, mut payoffs: [Vec<f64>; 2]) -> Assessment {
        for (choices, payoffs) in self.choices.iter().zip(&mut payoffs) {
            for choice in choices.iter().rev() {
                let moves = payoffs[choice.sequences()].iter().copied();
                payoffs[choice.parent()] += moves.fold(f64::NEG_INFINITY, f64::max);
            }
        }
        let best_responses = payoffs.map(|payoffs| payoffs[NO_MOVE as usize]);
        Assessment { value, best_responses, information_sets: self.information_sets() }
    }
}

/// How far a way of playing both seats is from an equilibrium. Its figures are mean payoffs for
/// one game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assessment {
    value: f64,
    best_responses: [f64; 2],
    information_sets: usize,
}

impl Assessment {
    /// What a perfect opponent wins against it, as a mean over the two seats. It is 0 for an
    /// equilibrium, and is half of the figure known as NashConv.
    pub fn exploitability(&self) -> f64 {
        (self.best_responses[0] + self.best_responses[1]) / 2.0
    }

    /// What player 0 gets when it plays against itself. That is within twice the exploitability
    /// of the game's true value.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// What a perfect opponent gets against it, as player 0 and as player 1.
    pub fn best_responses(&self) -> [f64; 2] {
        self.best_responses
    }

    /// The information sets of the game, for both players together.
    pub fn information_sets(&self) -> usize {
        self.information_sets
    }
}
