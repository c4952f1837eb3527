//! Keeping a proven win when nobody calls `observe`.
//!
//! A proof need not be the shortest, so a new proof at each move could go round in circles.

use super::kept::PositionId;
use super::node::{NONE, NodeId};
use super::tree::{MctsTree, ROOT};
use crate::{Game, Player, Turn};

impl<M> MctsTree<M> {
    /// If `root` is won or lost for `team`, the positions of the proof in which a player is to move,
    /// as far as the winner's next turn.
    pub(super) fn proof_positions<G: Game<Move = M>>(
        &self,
        root: &G,
        team: Player,
    ) -> Vec<(PositionId, NodeId)> {
        let mut proof_positions = Vec::new();
        if !self[ROOT].is_forced() {
            return proof_positions;
        }
        let is_won = self[ROOT].proof.score(team).is_win();
        let mut open = vec![(ROOT, Box::new(root.clone()))];
        while let Some((parent, game)) = open.pop() {
            for (id, node) in self.children(parent) {
                let agrees = node.is_forced() && node.proof.score(team).is_win() == is_won;
                if !agrees || node.first_child == NONE {
                    continue;
                }
                let mut child = game.clone();
                child.play(&node.mv);
                if let Turn::Player(mover) = child.turn() {
                    proof_positions.push((PositionId::of(&*child), id));
                    if (child.team(mover) == team) == is_won {
                        continue;
                    }
                }
                open.push((id, child));
            }
        }
        proof_positions
    }
}
