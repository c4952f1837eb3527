//! One playout: down the tree, and on beyond it.

use super::abort::PlayoutAbort;
use super::amaf::Amaf;
use super::history::{MOST_STEPS, MoveHistory};
use super::leaf_value::LeafValue;
use super::node::{MctsNode, NONE, NodeId, Proof, chance_nodes};
use super::priors::Priors;
use super::rave::AmafMix;
use super::rollout::{Reach, chosen_by, finished_by, list_moves, roll_out};
use super::select::{doubting_bound, own_bound};
use super::tree::{MctsTree, ROOT};
use crate::core::error::Fault;
use crate::search::Rollout;
use crate::search::common::{CycleRule, Repetition};
use crate::{Budget, Error, Evaluator, Game, Moves, Outcome, Player, Rng, Turn};

/// This many moves down the tree, every move is looked at to see if it ends the game. Selection
/// alone could pass over a win in one for long, or over the reply that wins.
const LOOKING_PLIES: usize = 3;
/// A game played whole costs about as little as one level of the tree, so a smaller tree pays.
const VISITS_TO_EXPAND_IF_WHOLE: u32 = 4;

/// One move down the tree.
#[derive(Clone, Copy)]
pub(super) struct PathStep {
    pub(super) parent: NodeId,
    pub(super) child: NodeId,
    /// `None` for chance.
    pub(super) mover: Option<Player>,
}

/// Where a playout ended.
#[derive(Clone, Copy)]
pub(super) enum PlayoutEnd {
    /// At a node that has just been proven.
    NewProof(Proof),
    Known(Proof),
    /// At a position that has to be estimated.
    Unknown,
}

/// The fixed terms of one call.
#[derive(Clone, Copy)]
pub(super) struct PlayoutRules {
    pub(super) exploration: f64,
    /// Multiplies `exploration` while the history is trusted.
    pub(super) widening: f64,
    pub(super) playout_cap: u32,
    pub(super) depth: u32,
    /// Whether what a playout teaches is shared between moves.
    pub(super) is_sharing: bool,
    /// Whether no cap or depth was given, so that the user's rollout may play a game whole.
    pub(super) may_finish: bool,
}

/// A running search.
pub(super) struct MctsSearcher<'a, G: Game, L, P, R> {
    pub(super) root: &'a G,
    pub(super) tree: &'a mut MctsTree<G::Move>,
    pub(super) leaf_value: LeafValue<'a, L>,
    pub(super) priors: Option<Priors<'a, G, P>>,
    pub(super) rollout: Option<&'a mut R>,
    pub(super) history: &'a mut MoveHistory,
    pub(super) rng: &'a mut Rng,
    pub(super) budget: Budget,
    pub(super) rules: PlayoutRules,
    /// It holds in the tree, so that proofs are true. Random moves ignore it.
    pub(super) repetition: Option<Repetition>,
    pub(super) scratch: PlayoutState<G>,
}

/// The state of the playout under way. Its memory serves every playout of a call.
pub(super) struct PlayoutState<G: Game> {
    pub(super) game: Box<G>,
    /// For a look one move ahead.
    child: Option<Box<G>>,
    moves: Box<Moves<G::Move>>,
    pub(super) path: Vec<PathStep>,
    /// The ending's estimate for each player who has needed one.
    pub(super) estimates: Vec<(Player, f64)>,
    /// The moves of a game that the user's rollout played whole.
    played: Vec<(Player, G::Move)>,
    /// Most leaves are visited once, so children wait for the second visit at least.
    visits_to_expand: u32,
}

impl<G: Game> PlayoutState<G> {
    pub(super) fn new(game: &G) -> Self {
        Self {
            game: Box::new(game.clone()),
            child: None,
            moves: Box::new(Moves::on_heap()),
            path: Vec::new(),
            estimates: Vec::new(),
            played: Vec::new(),
            visits_to_expand: 1,
        }
    }
}

impl<G: Game, L: Evaluator<G>, P: Evaluator<G>, R: Rollout<G>> MctsSearcher<'_, G, L, P, R> {
    /// Gives the root its moves, if it has none yet.
    pub(super) fn open_root(&mut self) -> Result<(), PlayoutAbort> {
        self.history.rewind();
        if self.tree[ROOT].first_child == NONE {
            self.expand(ROOT, Some(self.leaf_value.player))?;
        }
        // The first win that is found ends the search, but only the nearest is sure to make progress.
        if self.leaf_value.exact(self.root).is_some() {
            for child in self.tree.unvisited_moves() {
                self.playout(child)?;
            }
        }
        Ok(())
    }

    /// Plays one playout, through `first` if that is not `NONE`. An interrupted one records nothing.
    pub(super) fn playout(&mut self, first: NodeId) -> Result<(), PlayoutAbort> {
        G::clone_from(&mut self.scratch.game, self.root);
        self.scratch.path.clear();
        self.scratch.played.clear();
        self.history.rewind();
        let ending = self.descend(first)?;
        Ok(self.back_up(ending)?)
    }

    fn descend(&mut self, mut forced: NodeId) -> Result<PlayoutEnd, PlayoutAbort> {
        let exploration = self.rules.exploration * self.leaf_value.seen.spread();
        let mut depth = self.rules.depth;
        let mut parent = ROOT;
        loop {
            let mover = match self.scratch.game.turn() {
                Turn::Player(player) => Some(player),
                Turn::Chance => None,
                Turn::Over(outcome) => return self.end_at(parent, outcome),
            };
            if self.scratch.game.repetition_draws() && parent != ROOT && self.is_repeated() {
                return self.end_at(parent, Outcome::Draw);
            }
            if self.tree[parent].first_child == NONE
                && let Some(proof) = self.leaf_value.exact(&*self.scratch.game)
            {
                self.tree[parent].prove(proof);
                return Ok(PlayoutEnd::NewProof(proof));
            }
            if depth == 0 {
                return Ok(PlayoutEnd::Unknown);
            }
            let node = &self.tree[parent];
            if node.first_child == NONE {
                if node.visits < self.scratch.visits_to_expand || self.tree.is_full() {
                    return self.play_on(depth);
                }
                self.expand(parent, mover)?;
                if self.tree[parent].first_child == NONE {
                    return match mover.filter(|_| self.scratch.moves.is_empty()) {
                        Some(stuck) => self.end_at(parent, Outcome::Loss(stuck)),
                        None => self.play_on(depth),
                    };
                }
            }
            let child = match mover {
                _ if forced != NONE => std::mem::replace(&mut forced, NONE),
                Some(player) => self.select(parent, player, exploration),
                None => self.tree.drawn(parent, self.rng.fraction()),
            };
            if child == NONE {
                return Ok(PlayoutEnd::Known(self.tree[parent].proof));
            }
            if !self.budget.try_spend() {
                return Err(PlayoutAbort::Limit);
            }
            self.scratch.path.push(PathStep { parent, child, mover });
            let node = &self.tree[child];
            if node.is_proven() {
                return Ok(PlayoutEnd::Known(node.proof));
            }
            if self.rules.is_sharing {
                self.history.note(mover, &node.mv, 0, 0);
            }
            self.scratch.game.play(&node.mv);
            depth -= u32::from(mover.is_some());
            parent = child;
        }
    }

    /// The move that a player's playout goes on with, or `NONE` if all are proven.
    #[inline(always)]
    fn select(&mut self, parent: NodeId, player: Player, exploration: f64) -> NodeId {
        let node = &self.tree[parent];
        if !self.rules.is_sharing || node.is_too_wide_to_share() {
            return self.tree.most_promising(parent, true, own_bound(node, exploration));
        } else if !self.history.trust.holds() {
            return self.tree.most_promising(parent, true, doubting_bound(node, exploration));
        }
        let in_order = self.priors.is_some();
        let untried = node.first_untried;
        if !in_order && untried != NONE && self.scratch.path.len() < LOOKING_PLIES {
            self.tree[parent].first_untried = self.tree[untried].next_sibling;
            if self.tree[untried].visits == 0 && self.ends_the_game(untried) {
                return untried;
            }
        }
        let mix = AmafMix::new(&self.tree[parent], player, self.history);
        self.tree.most_promising(parent, in_order, mix.bound(self.rules.widening * exploration))
    }

    #[inline(never)]
    fn ends_the_game(&mut self, id: NodeId) -> bool {
        let PlayoutState { game, child, .. } = &mut self.scratch;
        let child = child.get_or_insert_with(|| game.clone());
        G::clone_from(child, game);
        child.play(&self.tree[id].mv);
        matches!(child.turn(), Turn::Over(_))
    }

    fn is_repeated(&mut self) -> bool {
        let PlayoutState { game, path, .. } = &self.scratch;
        let rule = self.repetition.as_mut();
        rule.is_some_and(|rule| rule.enter(&**game, path.len(), CycleRule::Counted).is_some())
    }

    /// The game ends at `node`.
    #[inline]
    fn end_at(&mut self, node: NodeId, outcome: Outcome) -> Result<PlayoutEnd, PlayoutAbort> {
        let proof = self.leaf_value.proof(&*self.scratch.game, outcome)?;
        proof.inspect(|&proof| self.tree[node].prove(proof));
        Ok(proof.map_or(PlayoutEnd::Unknown, PlayoutEnd::NewProof))
    }

    /// Gives `leaf` its children, if there is room.
    fn expand(&mut self, leaf: NodeId, mover: Option<Player>) -> Result<(), PlayoutAbort> {
        let PlayoutState { game, moves, .. } = &mut self.scratch;
        let game = &**game;
        list_moves(game, moves)?;
        if let Some(player) = mover {
            if player >= game.players() {
                return Err(Fault::NoSuchPlayer.into());
            }
            self.rng.shuffle(moves);
            let history = self.rules.is_sharing.then_some(&*self.history);
            let node = |(mv, prior): (&G::Move, f32)| {
                let node = MctsNode::new(mv.clone(), prior);
                let Some(history) = history else { return node };
                let move_id = history.ids.id(player, mv);
                MctsNode { move_id, amaf: Amaf::new(history.advantage(move_id)), ..node }
            };
            if let Some(priors) = &mut self.priors {
                let ranked = priors.rank(game, player, moves, &mut self.budget)?;
                self.tree.expand(leaf, ranked.map(node));
            } else {
                self.tree.expand(leaf, moves.iter().map(|mv| node((mv, 1.0))));
            }
        } else {
            self.tree.expand(leaf, chance_nodes(game, moves)?);
        }
        Ok(())
    }

    /// Plays on beyond the tree, for at most `depth` player moves.
    fn play_on(&mut self, depth: u32) -> Result<PlayoutEnd, PlayoutAbort> {
        let Self { scratch, history, rng, budget, rules, .. } = self;
        let (game, moves) = (&mut *scratch.game, &mut *scratch.moves);
        let reach = Reach { cap: rules.playout_cap, depth };
        let is_sharing = rules.is_sharing;
        let outcome = if let Some(rollout) = &mut self.rollout {
            let whole = match rules.may_finish {
                true => finished_by(*rollout, game, &mut scratch.played, history, rng, budget)?,
                false => None,
            };
            match whole {
                Some(outcome) => {
                    scratch.visits_to_expand = VISITS_TO_EXPAND_IF_WHOLE;
                    Some(outcome)
                }
                None => roll_out(
                    game,
                    moves,
                    history,
                    rng,
                    budget,
                    reach,
                    |game, player, moves, history, rng| {
                        let index = chosen_by(*rollout, game, moves, rng)?;
                        history.try_out(player, &moves[index], moves, rng);
                        Ok(index)
                    },
                )?,
            }
        } else {
            roll_out(game, moves, history, rng, budget, reach, |_, player, moves, history, rng| {
                Ok(if is_sharing {
                    history.choose(player, moves, rng)
                } else {
                    rng.below(moves.len())
                })
            })?
        };
        let proof = match outcome {
            Some(outcome) => self.leaf_value.proof(game, outcome)?,
            None => None,
        };
        Ok(proof.map_or(PlayoutEnd::Unknown, PlayoutEnd::Known))
    }

    /// Names the moves of the playout that met `fault`.
    #[cold]
    pub(super) fn error(&mut self, fault: Fault) -> Error {
        let PlayoutState { game, path, .. } = &mut self.scratch;
        if self.history.indices().len() >= MOST_STEPS {
            return fault.at(format!("more than {MOST_STEPS} moves into a playout"));
        }
        let mut line: Vec<_> = path.iter().map(|edge| self.tree[edge.child].mv.clone()).collect();
        G::clone_from(game, self.root);
        line.iter().for_each(|mv| game.play(mv));
        let noted_in_tree = if self.rules.is_sharing { line.len() } else { 0 };
        line.extend(
            self.history.indices().skip(noted_in_tree).map_while(|index| {
                game.legal_moves().get(index).cloned().inspect(|mv| game.play(mv))
            }),
        );
        line.extend(self.scratch.played.drain(..).map(|(_, mv)| mv));
        line.extend(self.priors.as_mut().and_then(Priors::take_culprit));
        fault.after(&line)
    }
}
