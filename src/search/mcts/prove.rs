//! What a newly proven child says about its parent.

use super::judge::{Judge, Teams};
use super::node::{Id, Node, Proof, Status};
use super::tree::Tree;
use crate::{Player, Score};

impl<M> Tree<M> {
    /// Takes in the proof of one of `team`'s moves. Returns whether `parent` is now proven.
    pub(super) fn prove_choice(
        &mut self,
        parent: Id,
        child: Id,
        team: Player,
        teams: Teams,
    ) -> bool {
        let offer = self[child].proof.earlier();
        let node = &mut self[parent];
        node.unproven_children -= 1;
        if node.status == Status::Open || offer.score(team) > node.proof.score(team) {
            node.proof = offer;
        }
        if node.status == Status::Open {
            node.status = Status::Floor;
        }
        let best = node.proof;
        let is_win = best.score(team).is_win();
        let is_complete = node.unproven_children == 0;
        // Among three teams, moves that are equal for the mover can differ for the others.
        let is_proven = match teams {
            Teams::One | Teams::Two => is_win || is_complete,
            Teams::Many if is_win && best.is_about(team) => true,
            Teams::Many => {
                let is_settled = |(_, rival): (Id, &Node<M>)| {
                    rival.proof.score(team).value() < best.score(team).value()
                        || rival.proof.agrees_with(best)
                };
                is_complete && self.children(parent).all(is_settled)
            }
        };
        if is_proven {
            self[parent].prove(best);
        }
        is_proven
    }

    /// Takes in the proof of a chance move. Returns whether `parent` is now proven.
    pub(super) fn prove_chance<L>(&mut self, parent: Id, judge: &Judge<'_, L>) -> bool {
        self[parent].unproven_children -= 1;
        if self[parent].unproven_children > 0 {
            return false;
        }
        let proof = match judge.teams {
            Teams::One | Teams::Two => Some(self.expectation(parent, judge)),
            Teams::Many => self.children(parent).try_fold(
                self[self[parent].first_child].proof,
                |proof, (_, child)| {
                    proof.agrees_with(child.proof).then(|| proof.slower(child.proof))
                },
            ),
        };
        proof.map(|proof| self[parent].prove(proof)).is_some()
    }

    fn expectation<L>(&self, parent: Id, judge: &Judge<'_, L>) -> Proof {
        let (mut sum, mut total) = (0.0, 0.0);
        let (mut lowest, mut highest) = (Score::MAX, Score::MIN);
        for (_, child) in self.children(parent) {
            let score = child.proof.score(judge.team);
            (lowest, highest) = (lowest.min(score), highest.max(score));
            sum += f64::from(child.prior) * judge.worth(score);
            total += f64::from(child.prior);
        }
        let score = if lowest.is_win() {
            lowest
        } else if highest.is_loss() {
            highest
        } else {
            Score::from_finite((sum / total) as f32)
        };
        Proof::new(score, judge.team)
    }
}
