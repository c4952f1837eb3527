//! How long the playouts go on, where each begins, and what they add up to.

use super::noise;
use super::playout::PuctSearcher;
use super::predictor::Predictor;
use super::root::{MoveFacts, RootPlan};
use super::waiting::Need;
use crate::search::PolicyValue;
use crate::search::mcts::abort::PlayoutAbort;
use crate::search::mcts::leaf_value::Teams;
use crate::search::mcts::node::{MctsNode, NONE, NodeId};
use crate::search::mcts::standings::{Findings, MoveStandings, WorkDone};
use crate::search::mcts::tree::ROOT;
use crate::{Game, Report, StopReason, Turn};

/// The Dirichlet parameters of the root's moves sum to this, so that noise suits any number of them.
const NOISE_CONCENTRATION: f64 = 10.0;

impl<G: Game> PuctSearcher<'_, G> {
    /// Begins playouts until the batch should go to the network, or until there have been `pause_at`
    /// and none waits. Says why, if the search is over instead.
    pub(super) fn gather(
        &mut self,
        predictor: &mut Predictor<G>,
        network: &mut dyn PolicyValue<G>,
        pause_at: u64,
    ) -> Result<Option<StopReason>, PlayoutAbort> {
        let playouts = self.call.options.playouts.unwrap_or(u64::MAX);
        let (mut patience, mut collisions) = (self.call.patience, 0);
        if self.tree[ROOT].first_child == NONE {
            if playouts == 0 {
                return Ok(Some(StopReason::Nodes));
            }
            self.open_root(predictor)?;
            self.call.playouts += 1;
            if self.call.is_waiting() {
                return Ok(None);
            }
        }
        if self.call.plan.is_none() {
            self.try_known_moves(predictor, network)?;
            self.plan_root();
        }
        while self.call.wins < self.call.count && self.tree[ROOT].unproven_children > 0 {
            let waiting = self.call.lines.waiting.len();
            if self.call.playouts >= playouts {
                return Ok(Some(StopReason::Nodes));
            } else if waiting == 0 && self.call.playouts >= pause_at {
                return Ok(None);
            } else if waiting > 0 {
                // A tree in which most playouts collide has no more to offer.
                let is_full =
                    predictor.len() >= self.call.options.batch || 2 * collisions > waiting;
                if is_full || patience == 0 {
                    return Ok(None);
                }
                patience -= 1;
            }
            let Some((place, first)) = self.first_move(playouts - self.call.playouts) else {
                return Ok(None);
            };
            if !self.playout(first, predictor, network)? {
                let last = self.call.lines.waiting.last();
                collisions += usize::from(last.is_some_and(|last| last.need == Need::Nothing));
                continue;
            }
            self.call.playouts += 1;
            if let (Some(plan), Some(place)) = (&mut self.call.plan, place) {
                plan.count_playout(place);
            }
            let first = self.call.lines.steps[self.call.lines.open_steps()].first();
            let team = self.leaf_value.team;
            self.call.wins +=
                usize::from(first.is_some_and(|step| self.tree[step.child].is_won(team)));
        }
        Ok(Some(StopReason::Proven))
    }

    /// The first win that is found ends the search, but only the nearest is sure to make progress. So
    /// at a root in a table, every move into it goes first. That takes no prediction.
    fn try_known_moves(
        &mut self,
        predictor: &mut Predictor<G>,
        network: &mut dyn PolicyValue<G>,
    ) -> Result<(), PlayoutAbort> {
        let player = self.leaf_value.player;
        if self.leaf_value.teams == Teams::Many
            || network.exact_value(&self.call.root, player).is_none()
        {
            return Ok(());
        }
        for id in self.tree.unvisited_moves() {
            let child = &mut *self.call.child;
            child.clone_from(&self.call.root);
            child.play(&self.tree[id].mv);
            if matches!(child.turn(), Turn::Over(_)) || network.exact_value(child, player).is_some()
            {
                self.playout(id, predictor, network)?;
            }
        }
        Ok(())
    }

    fn plan_root(&mut self) {
        let (options, count) = (self.call.options, self.call.count);
        if self.call.needs_noise {
            let len = self.tree.children(ROOT).count();
            let mut noise = noise::dirichlet(NOISE_CONCENTRATION / len as f64, len, self.rng);
            self.tree.update_children(ROOT, |child| {
                child.prior += options.noise * (noise.next().unwrap_or(0.0) as f32 - child.prior);
                child.weigh(0);
            });
        }
        self.call.wins = self.tree.winning_moves(self.leaf_value.team);
        let moves = self.tree.children(ROOT).map(|(id, _)| id);
        let is_gumbel = options.gumbel == Some(true) && count == 1;
        let temperature = options.temperature.unwrap_or(0.0);
        self.call.plan = Some(RootPlan::new(moves, is_gumbel, temperature, self.rng));
    }

    /// The next playout's first move, or `NONE` to leave it to PUCT, and its place in the plan if it
    /// is a candidate. `None` if the plan cannot go on without the network's answers.
    #[inline]
    fn first_move(&mut self, left: u64) -> Option<(Option<usize>, NodeId)> {
        let visits = |id| u64::from(self.tree[id].visits) + u64::from(self.virtual_visits.of(id));
        if self.tree[ROOT].first_untried != NONE {
            Some((None, NONE))
        } else if self.call.plan.as_ref().is_some_and(RootPlan::is_gumbel) {
            self.candidate(left).map(|(place, id)| (Some(place), id))
        } else if self.call.count > 1 && visits(ROOT) % 2 == 1 {
            // An analysis needs a fair score for the poor moves too.
            let open = self.tree.children(ROOT).filter(|(_, child)| !child.is_proven());
            Some((None, open.map(|(id, _)| id).min_by_key(|&id| visits(id)).unwrap_or(NONE)))
        } else {
            Some((None, NONE))
        }
    }

    fn candidate(&mut self, left: u64) -> Option<(usize, NodeId)> {
        let due = |this: &Self| this.call.plan.as_ref()?.due(|id| this.tree[id].is_proven());
        due(self).or_else(|| {
            let facts = (!self.call.is_waiting()).then(|| self.root_facts())?;
            self.call.plan.as_mut()?.halve(&facts, left);
            due(self)
        })
    }

    fn root_facts(&self) -> Vec<MoveFacts> {
        let unit = self.unit();
        let facts = |(id, node): (NodeId, &MctsNode<G::Move>)| {
            let proven = node.is_proven().then(|| node.proof.score(self.leaf_value.team));
            MoveFacts {
                id,
                // A move that the network rules out still needs a logit.
                prior: node.prior.max(f32::MIN_POSITIVE).into(),
                visits: node.visits,
                value: proven.map_or(node.mean, |score| self.leaf_value.worth(score)) / unit,
                is_proven: proven.is_some(),
                is_lost: proven.is_some_and(|score| score.is_loss()),
            }
        };
        self.tree.children(ROOT).map(facts).collect()
    }

    /// The reports on the search so far. No playout may be waiting.
    pub(super) fn reports(&self) -> Vec<Report<G::Move>> {
        let is_proven = self.call.wins >= self.call.count
            || self.call.plan.is_some() && self.tree[ROOT].unproven_children == 0;
        let stop_reason = match self.call.stop_reason {
            _ if is_proven => StopReason::Proven,
            reason => reason.unwrap_or(StopReason::Nodes),
        };
        let work_done = WorkDone { nodes: self.call.budget.nodes(), stop_reason };
        let findings = Findings { tree: &*self.tree, history: None };
        let player = self.leaf_value.player;
        let standings = MoveStandings::new(&*self.call.root, player, [findings], work_done);
        match &self.call.plan {
            Some(plan) if self.call.count == 1 && !is_proven => {
                let (chosen, weights) = plan.decide(&self.root_facts());
                let moves = self.tree.children(ROOT).map(|(_, child)| child.mv.clone());
                vec![standings.choice_of(chosen).with_shares(moves.zip(weights))]
            }
            _ => standings.analysis(self.call.count),
        }
    }
}
