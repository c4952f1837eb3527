//! One playout: down the tree, on at random, and back up with the result.

use super::leaf_value::LeafValue;
use super::node::{MctsNode, NONE, NodeId, Proof, ProofStatus};
use super::priors::Priors;
use super::rollout::{list_moves, roll_out};
use super::tree::{MctsTree, ROOT};
use crate::core::chance;
use crate::core::error::Fault;
use crate::search::common::{Abort, CycleRule, Repetition};
use crate::{Budget, Error, Evaluator, Game, Moves, Outcome, Player, Rng, Turn};

/// One move down the tree.
#[derive(Clone, Copy)]
pub(super) struct PathStep {
    parent: NodeId,
    pub(super) child: NodeId,
    /// `None` for chance.
    mover: Option<Player>,
}

/// Where a playout ended.
#[derive(Clone, Copy)]
enum PlayoutEnd {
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
    pub(super) playout_cap: u32,
    pub(super) depth: u32,
}

/// A running search.
pub(super) struct MctsSearcher<'a, G: Game, L, P> {
    pub(super) root: &'a G,
    pub(super) tree: &'a mut MctsTree<G::Move>,
    pub(super) leaf_value: LeafValue<'a, L>,
    pub(super) priors: Option<Priors<'a, G, P>>,
    pub(super) rng: &'a mut Rng,
    pub(super) budget: Budget,
    pub(super) rules: PlayoutRules,
    /// It holds in the tree, so that proofs are true. Random moves ignore it.
    pub(super) repetition: Option<Repetition>,
    pub(super) scratch: PlayoutState<G>,
}

/// The state of the playout under way. Its memory serves every playout of a call.
pub(super) struct PlayoutState<G: Game> {
    game: Box<G>,
    moves: Box<Moves<G::Move>>,
    pub(super) path: Vec<PathStep>,
    /// The ending's estimate for each player who has needed one.
    estimates: Vec<(Player, f64)>,
    /// What repeats the random moves, should an error have to name them: the generator before
    /// them, and their number.
    replay: (Rng, u32),
}

impl<G: Game> PlayoutState<G> {
    pub(super) fn new(game: &G) -> Self {
        Self {
            game: Box::new(game.clone()),
            moves: Box::new(Moves::on_heap()),
            path: Vec::new(),
            estimates: Vec::new(),
            replay: (Rng::new(0), 0),
        }
    }
}

impl<G: Game, L: Evaluator<G>, P: Evaluator<G>> MctsSearcher<'_, G, L, P> {
    /// Gives the root its moves, if it has none yet.
    pub(super) fn open_root(&mut self) -> Result<(), Abort> {
        if self.tree[ROOT].first_child == NONE {
            self.expand(ROOT, Some(self.leaf_value.player))?;
        }
        Ok(())
    }

    /// Plays one playout, through `first` if that is not `NONE`. An interrupted one records nothing.
    pub(super) fn playout(&mut self, first: NodeId) -> Result<(), Abort> {
        G::clone_from(&mut self.scratch.game, self.root);
        self.scratch.path.clear();
        self.scratch.replay.1 = 0;
        let ending = self.descend(first)?;
        Ok(self.back_up(ending)?)
    }

    fn descend(&mut self, mut forced: NodeId) -> Result<PlayoutEnd, Abort> {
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
            if depth == 0 {
                return Ok(PlayoutEnd::Unknown);
            }
            // Most leaves are visited once, so children wait for the second visit.
            let node = &self.tree[parent];
            if node.first_child == NONE {
                if node.visits == 0 || self.tree.is_full() {
                    return self.play_at_random(depth);
                }
                self.expand(parent, mover)?;
                if self.tree[parent].first_child == NONE {
                    return match mover.filter(|_| self.scratch.moves.is_empty()) {
                        Some(stuck) => self.end_at(parent, Outcome::Loss(stuck)),
                        None => self.play_at_random(depth),
                    };
                }
            }
            let child = match mover {
                _ if forced != NONE => std::mem::replace(&mut forced, NONE),
                Some(_) => self.tree.most_promising(parent, exploration),
                None => self.tree.drawn(parent, self.rng.fraction()),
            };
            if child == NONE {
                return Ok(PlayoutEnd::Known(self.tree[parent].proof));
            }
            if !self.budget.try_spend() {
                return Err(Abort::Limit);
            }
            self.scratch.path.push(PathStep { parent, child, mover });
            let node = &self.tree[child];
            if node.is_proven() {
                return Ok(PlayoutEnd::Known(node.proof));
            }
            self.scratch.game.play(&node.mv);
            depth -= u32::from(mover.is_some());
            parent = child;
        }
    }

    fn is_repeated(&mut self) -> bool {
        let PlayoutState { game, path, .. } = &self.scratch;
        let rule = self.repetition.as_mut();
        rule.is_some_and(|rule| rule.enter(&**game, path.len(), CycleRule::Counted).is_some())
    }

    /// The game ends at `node`.
    #[inline]
    fn end_at(&mut self, node: NodeId, outcome: Outcome) -> Result<PlayoutEnd, Abort> {
        let proof = self.leaf_value.proof(&*self.scratch.game, outcome)?;
        proof.inspect(|&proof| self.tree[node].prove(proof));
        Ok(proof.map_or(PlayoutEnd::Unknown, PlayoutEnd::NewProof))
    }

    /// Gives `leaf` its children, if there is room.
    fn expand(&mut self, leaf: NodeId, mover: Option<Player>) -> Result<(), Abort> {
        let PlayoutState { game, moves, .. } = &mut self.scratch;
        let game = &**game;
        list_moves(game, moves)?;
        if let Some(player) = mover {
            if player >= game.players() {
                return Err(Fault::NoSuchPlayer.into());
            }
            self.rng.shuffle(moves);
            if let Some(priors) = &mut self.priors {
                let ranked = priors.rank(game, player, moves, &mut self.budget)?;
                self.tree.expand(leaf, ranked.map(|(mv, prior)| MctsNode::new(mv.clone(), prior)));
            } else {
                self.tree.expand(leaf, moves.iter().map(|mv| MctsNode::new(mv.clone(), 1.0)));
            }
        } else {
            let total = chance::total_weight(game, moves)?;
            let possible = moves.iter().filter_map(|mv| {
                let weight = f64::from(game.weight(mv));
                (weight > 0.0).then(|| MctsNode::new(mv.clone(), (weight / total) as f32))
            });
            self.tree.expand(leaf, possible);
        }
        Ok(())
    }

    fn play_at_random(&mut self, depth: u32) -> Result<PlayoutEnd, Abort> {
        let PlayoutState { game, moves, replay: (rng_before, played), .. } = &mut self.scratch;
        let (game, cap) = (&mut **game, self.rules.playout_cap);
        rng_before.clone_from(self.rng);
        let proof = match roll_out(game, moves, self.rng, &mut self.budget, played, cap, depth)? {
            Some(outcome) => self.leaf_value.proof(game, outcome)?,
            None => None,
        };
        Ok(proof.map_or(PlayoutEnd::Unknown, PlayoutEnd::Known))
    }

    fn back_up(&mut self, mut ending: PlayoutEnd) -> Result<(), Fault> {
        self.scratch.estimates.clear();
        for index in (0..self.scratch.path.len()).rev() {
            let PathStep { parent, child, mover } = self.scratch.path[index];
            let Some(player) = mover else {
                self.tree[child].count_visit();
                if let PlayoutEnd::NewProof(proof) = ending {
                    let is_proven = self.tree.prove_chance(parent, &mut self.leaf_value);
                    ending = self.ending_above(parent, is_proven, proof);
                }
                continue;
            };
            let team = self.root.team(player);
            let value = match ending {
                PlayoutEnd::NewProof(proof) | PlayoutEnd::Known(proof) => {
                    self.leaf_value.worth(proof.score(team))
                }
                PlayoutEnd::Unknown => self.estimate(player)?,
            };
            self.leaf_value.seen.include(value);
            let node = &mut self.tree[child];
            let expected = if node.visits == 0 { value } else { node.mean };
            node.record(value);
            let next_sibling = node.next_sibling;
            if self.tree[parent].first_untried == child {
                self.tree[parent].first_untried = next_sibling;
            }
            if let PlayoutEnd::NewProof(proof) = ending {
                let is_proven = self.tree.prove_choice(parent, child, team, self.leaf_value.teams);
                ending = self.ending_above(parent, is_proven, proof);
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

    fn ending_above(&self, parent: NodeId, is_proven: bool, below: Proof) -> PlayoutEnd {
        if is_proven {
            PlayoutEnd::NewProof(self.tree[parent].proof)
        } else {
            PlayoutEnd::Known(below)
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

    /// Names the moves of the playout that met `fault`.
    #[cold]
    pub(super) fn error(&mut self, fault: Fault) -> Error {
        let PlayoutState { game, path, replay: (rng, played), .. } = &mut self.scratch;
        let mut line: Vec<_> = path.iter().map(|edge| self.tree[edge.child].mv.clone()).collect();
        G::clone_from(game, self.root);
        line.iter().for_each(|mv| game.play(mv));
        line.extend((0..*played).map_while(|_| rng.roll(&**game).ok().inspect(|mv| game.play(mv))));
        line.extend(self.priors.as_mut().and_then(Priors::take_culprit));
        fault.after(&line)
    }
}
