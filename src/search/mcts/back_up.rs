//! The way back up the tree, with a playout's result.

use super::history::Results;
use super::leaf_value::Teams;
use super::node::{NodeId, Proof, ProofStatus};
use super::playout::{MctsSearcher, PathStep, PlayoutEnd, PlayoutState};
use super::tree::{MctsTree, ROOT};
use crate::core::error::Fault;
use crate::eval::Points;
use crate::{Evaluator, Game, Outcome, Player, Score, Turn};

/// Sums of results that are shared between moves must stay within an `f32`.
const LARGEST_RESULT: f32 = 1e25;

impl<G: Game, L: Evaluator<G>, P, R> MctsSearcher<'_, G, L, P, R> {
    pub(super) fn back_up(&mut self, mut ending: PlayoutEnd) -> Result<(), Fault> {
        self.scratch.estimates.clear();
        let (results, bonus) =
            if self.rules.is_sharing { self.learn(ending)? } else { ([0.0; _], 0.0) };
        let is_trusted = self.rules.is_sharing && self.history.trust.holds();
        for index in (0..self.scratch.path.len()).rev() {
            let PathStep { parent, child, mover } = self.scratch.path[index];
            let Some(player) = mover else {
                self.tree[child].count_visit();
                if let PlayoutEnd::NewProof(proof) = ending {
                    let is_proven = self.tree.prove_chance(parent, &mut self.leaf_value);
                    ending = self.tree.ending_above(parent, is_proven, proof);
                }
                continue;
            };
            if is_trusted {
                self.tree.share(parent, self.tree[child].move_id, results[player], self.history);
            }
            let (team, value) = (self.root.team(player), self.value(ending, player)?);
            self.leaf_value.seen.include(value);
            let node = &mut self.tree[child];
            let expected = if node.visits == 0 { value } else { node.mean };
            node.record(value, value as f32 * bonus);
            let next_sibling = node.next_sibling;
            if self.tree[parent].first_untried == child {
                self.tree[parent].first_untried = next_sibling;
            }
            if let PlayoutEnd::NewProof(proof) = ending {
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
        Ok(())
    }

    /// Teaches the history. Returns what the playout was worth to each player, its margin included,
    /// and the part that the margin adds.
    fn learn(&mut self, ending: PlayoutEnd) -> Result<(Results, f32), Fault> {
        let players = self.root.players();
        let has_won = |player| match ending {
            PlayoutEnd::NewProof(proof) | PlayoutEnd::Known(proof) => {
                proof.score(self.root.team(player)) == Score::win(0)
            }
            PlayoutEnd::Unknown => false,
        };
        let winners =
            (0..players).fold(0, |bits, player| bits | u16::from(has_won(player)) << player);
        let bonus = self.margin(winners).map_or(0.0, |margin| {
            let expected = self.expected_for(winners);
            self.history.margins.bonus(margin, expected)
        });
        let mut results: Results = [0.0; _];
        for (player, result) in results[..players].iter_mut().enumerate() {
            let value = self.value(ending, player)? as f32;
            *result = value.clamp(-LARGEST_RESULT, LARGEST_RESULT) * (1.0 + bonus);
        }
        self.history.learn(&results[..players], winners, self.scratch.path.len());
        Ok((results, bonus))
    }

    /// By how much `winners`, who have a bit each, won the playout, if that is known.
    fn margin(&self, winners: u16) -> Option<f32> {
        let game = &*self.scratch.game;
        if winners == 0 || self.leaf_value.teams == Teams::One {
            None
        } else if game.turn() == Turn::Over(Outcome::Points) {
            Some(Points.evaluate(game, winners.trailing_zeros() as Player).abs())
        } else {
            self.history.last_width(winners).map(f32::from)
        }
    }

    /// The mean result for `winners`, from −1 to 1, at the last move of the path that has one.
    fn expected_for(&self, winners: u16) -> f32 {
        let mean = |step: &PathStep| {
            let (node, mover) = (&self.tree[step.child], step.mover?);
            let sign = if winners >> mover & 1 == 1 { 1.0 } else { -1.0 };
            (node.visits > 0 && !node.is_proven()).then_some(sign * node.mean)
        };
        self.scratch.path.iter().rev().find_map(mean).unwrap_or(0.0) as f32
    }

    #[inline(always)]
    fn value(&mut self, ending: PlayoutEnd, player: Player) -> Result<f64, Fault> {
        match ending {
            PlayoutEnd::NewProof(proof) | PlayoutEnd::Known(proof) => {
                Ok(self.leaf_value.worth(proof.score(self.root.team(player))))
            }
            PlayoutEnd::Unknown => self.estimate(player),
        }
    }

    fn estimate(&mut self, player: Player) -> Result<f64, Fault> {
        let PlayoutState { game, estimates, .. } = &mut self.scratch;
        if let Some(&(_, value)) = estimates.iter().find(|(known, _)| *known == player) {
            return Ok(value);
        }
        let value = self.leaf_value.estimate(&**game, player)?;
        estimates.push((player, value));
        Ok(value)
    }
}

impl<M> MctsTree<M> {
    /// What goes on up from `parent`, which has just taken in the proof `below`.
    pub(super) fn ending_above(&self, parent: NodeId, is_proven: bool, below: Proof) -> PlayoutEnd {
        if is_proven { PlayoutEnd::NewProof(self[parent].proof) } else { PlayoutEnd::Known(below) }
    }
}
