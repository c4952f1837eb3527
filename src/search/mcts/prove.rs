//! What a newly proven child says about its parent.

use super::leaf_value::{LeafValue, Teams, worth};
use super::node::{MctsNode, NONE, NodeId, Proof, ProofStatus};
use super::tree::{MctsTree, ROOT};
use crate::{Player, Score};

impl<M> MctsNode<M> {
    #[inline]
    pub(super) fn is_won(&self, team: Player) -> bool {
        self.is_proven() && self.proof.score(team).is_win()
    }
}

impl<M> MctsTree<M> {
    /// How many of the root's moves are proven to win for `team`.
    pub(super) fn winning_moves(&self, team: Player) -> usize {
        self.children(ROOT).filter(|(_, child)| child.is_won(team)).count()
    }

    /// The root's moves that no playout has taken.
    pub(super) fn unvisited_moves(&self) -> Vec<NodeId> {
        self.children(ROOT).filter(|(_, child)| child.visits == 0).map(|(id, _)| id).collect()
    }

    /// Takes in the proof of one of `team`'s moves. Returns whether `parent` is now proven.
    pub(super) fn prove_choice(
        &mut self,
        parent: NodeId,
        child: NodeId,
        team: Player,
        teams: Teams,
    ) -> bool {
        let result = self[child].proof.earlier();
        let node = &mut self[parent];
        node.unproven_children -= 1;
        if node.status == ProofStatus::Open || result.score(team) > node.proof.score(team) {
            node.proof = result;
        }
        if node.status == ProofStatus::Open {
            node.status = ProofStatus::Floor;
        }
        let best = node.proof;
        let is_win = best.score(team).is_win();
        let is_complete = node.unproven_children == 0;
        // Among three teams, moves that are equal for the mover can differ for the others.
        let is_proven = match teams {
            Teams::One | Teams::Two => is_win || is_complete,
            Teams::Many if is_win && best.is_about(team) => true,
            Teams::Many => {
                let is_settled = |(_, rival): (NodeId, &MctsNode<M>)| {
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
    pub(super) fn prove_chance<L>(
        &mut self,
        parent: NodeId,
        leaf_value: &mut LeafValue<'_, L>,
    ) -> bool {
        self[parent].unproven_children -= 1;
        if self[parent].unproven_children > 0 {
            return false;
        }
        if leaf_value.teams == Teams::One {
            leaf_value.seen.averaged_at = leaf_value.seen.averaged_at.min(leaf_value.win());
        }
        let proof = match leaf_value.teams {
            Teams::One | Teams::Two => {
                Some(self.expectation(parent, leaf_value.team, leaf_value.win()))
            }
            Teams::Many => self.children(parent).try_fold(
                self[self[parent].first_child].proof,
                |proof, (_, child)| {
                    proof.agrees_with(child.proof).then(|| proof.slower(child.proof))
                },
            ),
        };
        let Some(proof) = proof else { return false };
        self[parent].prove(proof);
        self[parent].status = ProofStatus::Averaged;
        true
    }

    /// Works out again a lone team's proven moves at the root, now that a win is worth `win`. A mean
    /// taken at one worth of a win cannot be compared with a mean taken at another.
    pub(super) fn revalue(&mut self, team: Player, win: f64) {
        let is_mean = |(id, node): (NodeId, &MctsNode<M>)| {
            let is_inner = node.is_proven() && node.first_child != NONE;
            (is_inner && !node.proof.score(team).is_forced()).then_some(id)
        };
        let mut parents_first: Vec<NodeId> = self.children(ROOT).filter_map(is_mean).collect();
        let mut opened = 0;
        while let Some(&id) = parents_first.get(opened) {
            parents_first.extend(self.children(id).filter_map(is_mean));
            opened += 1;
        }
        for &id in parents_first.iter().rev() {
            let results = self.children(id).map(|(_, child)| child.proof.earlier());
            self[id].proof = match results.max_by_key(|result| result.score(team)) {
                Some(best) if self[id].status == ProofStatus::Proven => best,
                _ => self.expectation(id, team, win),
            };
        }
    }

    fn expectation(&self, parent: NodeId, team: Player, win: f64) -> Proof {
        let (mut sum, mut total) = (0.0, 0.0);
        let (mut lowest, mut highest) = (Score::MAX, Score::MIN);
        for (_, child) in self.children(parent) {
            let score = child.proof.score(team);
            (lowest, highest) = (lowest.min(score), highest.max(score));
            sum += f64::from(child.prior) * worth(score, win);
            total += f64::from(child.prior);
        }
        let score = if lowest.is_win() {
            lowest
        } else if highest.is_loss() {
            highest
        } else {
            Score::from_finite((sum / total) as f32)
        };
        Proof::new(score, team)
    }
}
