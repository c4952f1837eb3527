//! Asking early for positions that later playouts will need, to fill a batch that is short.
//!
//! The candidates of a phase of the halving have separate subtrees, so each one's next leaf can be
//! told now. Nothing here changes the tree, and so the search finds the same with or without it.

use super::playout::PuctSearcher;
use super::predictor::Predictor;
use super::waiting::Need;
use crate::search::mcts::node::{NONE, NodeId};
use crate::search::mcts::playout::PathStep;
use crate::search::mcts::tree::ROOT;
use crate::{Game, Turn};

impl<G: Game> PuctSearcher<'_, G> {
    pub(super) fn foresee(&mut self, predictor: &mut Predictor<G>) {
        let Some(plan) = &self.call.plan else { return };
        let idle: Vec<_> = plan.owed().filter(|&id| self.virtual_visits.of(id) == 0).collect();
        for candidate in idle {
            if predictor.len() < self.call.options.batch {
                self.foresee_leaf(candidate, predictor);
            }
        }
    }

    /// Gives up at chance, at the end of the game, and at any fault, which a playout will report.
    fn foresee_leaf(&mut self, mut child: NodeId, predictor: &mut Predictor<G>) -> Option<()> {
        self.call.rewind();
        let (mut parent, mut player) = (ROOT, self.call.player);
        loop {
            let node = Some(&self.tree[child]).filter(|node| child != NONE && !node.is_proven())?;
            self.call.lines.steps.push(PathStep { parent, child, mover: Some(player) });
            self.call.game.play(&node.mv);
            let Turn::Player(next) = self.call.game.turn() else { return None };
            if node.first_child == NONE {
                break;
            }
            (parent, player, child) = (child, next, self.select(child, self.unit()));
        }
        let policy = self.policy_or_ask(predictor)?;
        if self.tree[child].visits > 0 {
            // It is about to get its children, and the likeliest goes first.
            let moves = self.call.moves.iter().zip(policy).rev();
            let mv = moves.max_by(|one, other| one.1.total_cmp(other.1))?.0.clone();
            self.call.game.play(&mv);
            self.call.lines.beyond.push(mv);
            self.policy_or_ask(predictor);
        }
        Some(())
    }

    fn policy_or_ask<'p>(&mut self, predictor: &'p mut Predictor<G>) -> Option<&'p [f32]> {
        let Turn::Player(player) = self.call.game.turn() else { return None };
        self.list_moves(Some(player)).ok().filter(|()| !self.call.moves.is_empty())?;
        let (id, is_known) = predictor.ask(&self.call.game, &self.call.moves);
        if !is_known {
            self.call.lines.wait(Need::Foreseen(id));
        }
        is_known.then(|| &predictor.answer(id)[self.call.game.players()..][..self.call.moves.len()])
    }
}
