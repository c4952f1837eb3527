//! The way back up the tree: at once, or when the network has answered.

use std::ops::Range;

use super::playout::PuctSearcher;
use super::predictor::Predictor;
use super::waiting::{Need, WaitingPlayout};
use crate::Game;
use crate::core::error::Fault;
use crate::search::mcts::leaf_value::Teams;
use crate::search::mcts::node::{NONE, ProofStatus};
use crate::search::mcts::playout::{PathStep, PlayoutEnd};
use crate::search::mcts::tree::ROOT;

impl<G: Game> PuctSearcher<'_, G> {
    /// Sets the playout under way aside.
    pub(super) fn wait(&mut self, need: Need) {
        self.change_virtual_visits(self.call.lines.open_steps(), 1);
        self.call.lines.wait(need);
    }

    /// Finishes the playouts that wait, with the answers that `predictor` now has.
    pub(super) fn absorb(&mut self, predictor: &Predictor<G>) -> Result<(), Fault> {
        for index in 0..self.call.lines.waiting.len() {
            let WaitingPlayout { need, steps, .. } = self.call.lines.waiting[index].clone();
            match need {
                Need::Values(id) => {
                    self.back_up(steps, PlayoutEnd::Unknown, predictor.answer(id), -1)
                }
                Need::Policy(id) => {
                    self.change_virtual_visits(steps.clone(), -1);
                    self.expand_later(steps, predictor.answer(id))?;
                }
                Need::Nothing => self.change_virtual_visits(steps, -1),
                Need::Foreseen(_) => {}
            }
        }
        self.call.lines.clear();
        // The network may have been slow.
        self.call.budget.charge(0);
        Ok(())
    }

    #[inline]
    fn change_virtual_visits(&mut self, steps: Range<usize>, by: i32) {
        self.virtual_visits.change(ROOT, by);
        for step in &self.call.lines.steps[steps] {
            self.tree[step.child].weigh(self.virtual_visits.change(step.child, by));
        }
    }

    /// Records a playout, and changes the virtual visits on its way `by` so many. If its ending is
    /// unknown, `values` has what it is worth to each player.
    pub(super) fn back_up(
        &mut self,
        steps: Range<usize>,
        mut ending: PlayoutEnd,
        values: &[f32],
        by: i32,
    ) {
        for index in steps.rev() {
            let PathStep { parent, child, mover } = self.call.lines.steps[index];
            let node = &mut self.tree[child];
            node.count_visit();
            node.weigh(self.virtual_visits.change(child, by));
            // Other playouts may have proven it while this one waited.
            if node.is_proven() && matches!(ending, PlayoutEnd::Unknown) {
                ending = PlayoutEnd::Known(node.proof);
            }
            let Some(player) = mover else {
                if let PlayoutEnd::NewProof(proof) = ending {
                    let is_proven = self.tree.prove_chance(parent, &mut self.leaf_value);
                    ending = self.tree.ending_above(parent, is_proven, proof);
                }
                continue;
            };
            let team = self.call.root.team(player);
            let value = match ending {
                PlayoutEnd::Unknown => self.accept(values[player]),
                PlayoutEnd::NewProof(proof) | PlayoutEnd::Known(proof) => {
                    self.leaf_value.worth(proof.score(team))
                }
            };
            if self.leaf_value.teams == Teams::One {
                self.leaf_value.seen.include(value);
            }
            let node = &mut self.tree[child];
            let expected = if node.visits == 1 { value } else { node.mean };
            if !node.is_proven() {
                node.mean = expected + (value - expected) / f64::from(node.visits);
            }
            if let PlayoutEnd::NewProof(proof) = ending {
                if self.tree[parent].first_untried == child {
                    self.tree[parent].first_untried = NONE;
                }
                let is_proven = self.tree.prove_choice(parent, child, team, self.leaf_value.teams);
                ending = self.tree.ending_above(parent, is_proven, proof);
            }
            // Playouts explore unproven moves only, but a player would take a proven one that is better.
            let node = &self.tree[parent];
            if node.status == ProofStatus::Floor
                && self.leaf_value.worth(node.proof.score(team)) > expected
            {
                ending = PlayoutEnd::Known(node.proof);
            }
        }
        self.tree[ROOT].count_visit();
        self.virtual_visits.change(ROOT, by);
    }

    /// A network's value, which must not outrank a win: a lone team's win grows with its points.
    #[inline]
    pub(super) fn accept(&mut self, value: f32) -> f64 {
        let (value, seen) = (f64::from(value), &mut *self.leaf_value.seen);
        if self.leaf_value.teams == Teams::One {
            seen.largest = seen.largest.max(value.abs());
            value
        } else {
            value.clamp(-1.0, 1.0)
        }
    }
}
