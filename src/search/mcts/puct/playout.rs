//! One playout: down the tree, to a result that is known or to a position for the network.

use std::ops::Range;

use super::cache::AnswerId;
use super::call::PuctCall;
use super::predictor::Predictor;
use super::waiting::{Need, VirtualVisits};
use crate::core::chance;
use crate::core::error::Fault;
use crate::eval::Blind;
use crate::search::PolicyValue;
use crate::search::common::CycleRule;
use crate::search::mcts::abort::PlayoutAbort;
use crate::search::mcts::leaf_value::{LeafValue, Teams};
use crate::search::mcts::node::{MctsNode, NONE, NodeId, chance_nodes};
use crate::search::mcts::playout::{PathStep, PlayoutEnd};
use crate::search::mcts::rollout::list_moves;
use crate::search::mcts::tree::{MctsTree, ROOT};
use crate::{Game, Outcome, Player, Rng, Turn};

/// First-play urgency: an untried move is taken to be this much worse than its position.
const UNTRIED_PENALTY: f64 = 0.2;
/// Chance may move for ever.
const MOST_ROLLS: usize = 1000;

/// A running search.
pub(super) struct PuctSearcher<'a, G: Game> {
    pub(super) call: &'a mut PuctCall<G>,
    pub(super) tree: &'a mut MctsTree<G::Move>,
    pub(super) virtual_visits: &'a mut VirtualVisits,
    pub(super) leaf_value: LeafValue<'a, Blind>,
    pub(super) rng: &'a mut Rng,
}

/// What a playout found where it ended.
enum PuctLeaf {
    /// The rules or a table give the result.
    Ended(PlayoutEnd),
    Predicted(AnswerId),
    Waits(Need),
}

impl<G: Game> PuctSearcher<'_, G> {
    /// Plays one playout, through `first` if that is not `NONE`. Returns whether it counts: it does
    /// if it has a result, or will have one. An interrupted one records nothing.
    pub(super) fn playout(
        &mut self,
        first: NodeId,
        predictor: &mut Predictor<G>,
        network: &mut dyn PolicyValue<G>,
    ) -> Result<bool, PlayoutAbort> {
        self.call.rewind();
        let rng = self.rng.clone();
        let leaf = self.descend(first, predictor, network)?;
        let steps = self.call.lines.open_steps();
        match leaf {
            PuctLeaf::Ended(PlayoutEnd::Unknown) => {
                let values = self.values_by_the_rules()?;
                self.back_up(steps, PlayoutEnd::Unknown, &values, 0);
            }
            PuctLeaf::Ended(ending) => self.back_up(steps, ending, &[], 0),
            PuctLeaf::Predicted(id) => {
                self.back_up(steps, PlayoutEnd::Unknown, predictor.answer(id), 0);
            }
            PuctLeaf::Waits(need) => {
                self.wait(need);
                if let Need::Policy(_) = need {
                    // The next playout goes the same way, so a game of self-play does not depend on
                    // what the other games have left in the cache.
                    *self.rng = rng;
                }
                return Ok(matches!(need, Need::Values(_)));
            }
        }
        Ok(true)
    }

    /// Gives the root its moves, or asks for their probabilities.
    pub(super) fn open_root(&mut self, predictor: &mut Predictor<G>) -> Result<(), PlayoutAbort> {
        self.call.rewind();
        if !self.call.budget.try_spend() {
            return Err(PlayoutAbort::Limit);
        }
        if let Some(need) = self.expand(ROOT, Some(self.leaf_value.player), predictor)? {
            self.wait(need);
        }
        self.tree[ROOT].count_visit();
        Ok(())
    }

    fn descend(
        &mut self,
        mut forced: NodeId,
        predictor: &mut Predictor<G>,
        network: &mut dyn PolicyValue<G>,
    ) -> Result<PuctLeaf, PlayoutAbort> {
        let (mut parent, mut depth, unit) = (ROOT, self.call.depth, self.unit());
        loop {
            let mover = match self.call.game.turn() {
                Turn::Player(player) => Some(player),
                Turn::Chance => None,
                Turn::Over(outcome) => return self.end_at(Some(parent), outcome),
            };
            if self.call.game.repetition_draws() && parent != ROOT && self.is_repeated() {
                return self.end_at(Some(parent), Outcome::Draw);
            }
            let node = &self.tree[parent];
            if node.first_child == NONE || depth == 0 {
                if self.virtual_visits.of(parent) > 0 {
                    return Ok(PuctLeaf::Waits(Need::Nothing));
                }
                if node.visits == 0
                    && let Some(score) =
                        network.exact_value(&self.call.game, self.leaf_value.player)
                    && let Some(proof) = self.leaf_value.known(score)
                {
                    self.tree[parent].prove(proof);
                    return Ok(PuctLeaf::Ended(PlayoutEnd::NewProof(proof)));
                }
                // Most leaves are visited once, so children wait for the second visit.
                let may_grow = node.visits > 0 && depth > 0 && !self.tree.is_full();
                if may_grow && let Some(need) = self.expand(parent, mover, predictor)? {
                    return Ok(PuctLeaf::Waits(need));
                }
                if !may_grow || self.tree[parent].first_child == NONE {
                    return self.predict(parent, predictor);
                }
            }
            let child = match mover {
                _ if forced != NONE => std::mem::replace(&mut forced, NONE),
                Some(_) => self.select(parent, unit),
                None => self.tree.drawn(parent, self.rng.fraction()),
            };
            if child == NONE {
                return Ok(PuctLeaf::Ended(PlayoutEnd::Known(self.tree[parent].proof)));
            }
            if !self.call.budget.try_spend() {
                return Err(PlayoutAbort::Limit);
            }
            self.call.lines.steps.push(PathStep { parent, child, mover });
            let node = &self.tree[child];
            if node.is_proven() {
                return Ok(PuctLeaf::Ended(PlayoutEnd::Known(node.proof)));
            }
            self.call.game.play(&node.mv);
            depth -= u32::from(mover.is_some());
            parent = child;
        }
    }

    /// The unproven move with the highest `mean + c · prior · √N / (1 + n)`, or `NONE`.
    #[inline(always)]
    pub(super) fn select(&self, parent: NodeId, unit: f64) -> NodeId {
        let node = &self.tree[parent];
        if node.first_untried != NONE {
            return node.first_untried;
        }
        let visits = u64::from(node.visits) + u64::from(self.virtual_visits.of(parent));
        let reach = unit * f64::from(self.call.options.exploration * (visits as f32).sqrt());
        // The square root is slow to come, so it enters last.
        self.tree.most_promising(parent, false, |child| {
            child.mean + unit * f64::from(child.bonus) + reach * f64::from(child.uncertainty)
        })
    }

    /// Half the way from the worst result to the best.
    #[inline]
    pub(super) fn unit(&self) -> f64 {
        if self.leaf_value.teams == Teams::One { self.leaf_value.seen.spread() / 2.0 } else { 1.0 }
    }

    fn is_repeated(&mut self) -> bool {
        let PuctCall { repetition, game, lines, .. } = &mut *self.call;
        let height = lines.open_steps().len();
        repetition
            .as_mut()
            .is_some_and(|rule| rule.enter(&**game, height, CycleRule::Counted).is_some())
    }

    /// The game ends at `node`, or beyond the tree.
    fn end_at(&mut self, node: Option<NodeId>, outcome: Outcome) -> Result<PuctLeaf, PlayoutAbort> {
        Ok(PuctLeaf::Ended(match (self.leaf_value.proof(&*self.call.game, outcome)?, node) {
            (Some(proof), Some(node)) => {
                self.tree[node].prove(proof);
                PlayoutEnd::NewProof(proof)
            }
            (Some(proof), None) => PlayoutEnd::Known(proof),
            (None, _) => PlayoutEnd::Unknown,
        }))
    }

    /// Values `leaf` by the network, which sees only positions in which a player is to move.
    #[inline]
    fn predict(
        &mut self,
        leaf: NodeId,
        predictor: &mut Predictor<G>,
    ) -> Result<PuctLeaf, PlayoutAbort> {
        let mut node = Some(leaf);
        for _ in 0..MOST_ROLLS {
            match self.call.game.turn() {
                Turn::Over(outcome) => return self.end_at(node, outcome),
                Turn::Chance => self.roll()?,
                Turn::Player(player) => {
                    self.list_moves(Some(player))?;
                    if self.call.moves.is_empty() {
                        return self.end_at(node, Outcome::Loss(player));
                    }
                    return Ok(match predictor.ask(&self.call.game, &self.call.moves) {
                        (id, true) => PuctLeaf::Predicted(id),
                        (id, false) => PuctLeaf::Waits(Need::Values(id)),
                    });
                }
            }
            node = None;
        }
        Ok(PuctLeaf::Ended(PlayoutEnd::Unknown))
    }

    /// Plays a chance move beyond the tree.
    fn roll(&mut self) -> Result<(), PlayoutAbort> {
        let PuctCall { game, moves, lines, budget, .. } = &mut *self.call;
        if !budget.poll(1) {
            return Err(PlayoutAbort::Limit);
        }
        let fraction = self.rng.fraction();
        let mv = match game.chance_move(fraction) {
            Some(mv) => mv,
            None => {
                list_moves(&**game, moves)?;
                moves[chance::pick(&**game, moves, fraction)?].clone()
            }
        };
        game.play(&mv);
        lines.beyond.push(mv);
        Ok(())
    }

    /// For an ending that no proof can describe, and for chance that does not stop.
    fn values_by_the_rules(&mut self) -> Result<Vec<f32>, Fault> {
        let game = &*self.call.game;
        let value = |player| self.leaf_value.estimate(game, player).map(|value| value as f32);
        (0..game.players()).map(value).collect()
    }

    #[inline]
    pub(super) fn list_moves(&mut self, mover: Option<Player>) -> Result<(), Fault> {
        if mover.is_some_and(|player| player >= self.call.game.players()) {
            return Err(Fault::NoSuchPlayer);
        }
        list_moves(&*self.call.game, &mut self.call.moves)
    }

    /// Gives `leaf` its children if there is room, or says what it must wait for.
    fn expand(
        &mut self,
        leaf: NodeId,
        mover: Option<Player>,
        predictor: &mut Predictor<G>,
    ) -> Result<Option<Need>, Fault> {
        self.list_moves(mover)?;
        let PuctCall { game, moves, .. } = &*self.call;
        match mover.map(|player| (player, predictor.ask(game, moves))) {
            None => self.tree.expand(leaf, chance_nodes(&**game, moves)?),
            Some((player, (id, true))) => self.add_choices(leaf, player, predictor.answer(id)),
            Some((_, (id, false))) => return Ok(Some(Need::Policy(id))),
        }
        Ok(None)
    }

    /// Gives the position at the end of `steps` its children, now that `answer` has come.
    pub(super) fn expand_later(
        &mut self,
        steps: Range<usize>,
        answer: &[f32],
    ) -> Result<(), Fault> {
        self.call.rewind();
        let mut leaf = ROOT;
        for step in &self.call.lines.steps[steps] {
            leaf = step.child;
            self.call.game.play(&self.tree[leaf].mv);
        }
        if let Turn::Player(player) = self.call.game.turn() {
            self.list_moves(Some(player))?;
            self.add_choices(leaf, player, answer);
        }
        Ok(())
    }

    fn add_choices(&mut self, leaf: NodeId, player: Player, answer: &[f32]) {
        let (values, policy) = answer.split_at(self.call.game.players());
        let mean = self.accept(values[player]) - UNTRIED_PENALTY * self.unit();
        let node = |(mv, &prior): (&G::Move, &f32)| MctsNode {
            mean,
            uncertainty: prior,
            ..MctsNode::new(mv.clone(), prior)
        };
        self.tree.expand(leaf, self.call.moves.iter().zip(policy).map(node));
        self.tree[leaf].first_untried = self.winning_move(leaf, player);
    }

    /// A move that wins on the spot, or `NONE`. A network can overlook one, and this is far cheaper.
    fn winning_move(&mut self, parent: NodeId, player: Player) -> NodeId {
        let PuctCall { game, child, budget, .. } = &mut *self.call;
        let team = game.team(player);
        for (id, node) in self.tree.children(parent).take_while(|_| budget.poll(1)) {
            G::clone_from(child, game);
            child.play(&node.mv);
            // Any fault is left for the playout that meets it, which knows its place.
            if let Turn::Over(outcome) = child.turn()
                && let Ok(Some(proof)) = self.leaf_value.proof(&**child, outcome)
                && proof.score(team).is_win()
            {
                return id;
            }
        }
        NONE
    }
}
