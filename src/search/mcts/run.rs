//! One playout: down the tree, on at random, and back up with the result.

use super::judge::Judge;
use super::node::{Id, NONE, Node, Proof, Status};
use super::priors::Priors;
use super::rollout::{list_moves, roll_out};
use super::tree::{ROOT, Tree};
use crate::core::chance;
use crate::core::error::Fault;
use crate::search::context::{Halt, Step};
use crate::search::past::{Cycles, Repetition};
use crate::{Budget, Error, Evaluator, Game, Moves, Outcome, Player, Rng, Turn};

/// One move down the tree.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    parent: Id,
    pub(super) child: Id,
    /// `None` for chance.
    mover: Option<Player>,
}

/// Where a playout ended.
#[derive(Clone, Copy)]
enum Ending {
    /// At a node that has just been proven.
    NewProof(Proof),
    Known(Proof),
    /// At a position that has to be estimated.
    Unknown,
}

/// The fixed terms of one call.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) exploration: f64,
    pub(super) playout_cap: u32,
    pub(super) depth: u32,
}

/// A running search.
pub(super) struct Run<'a, G: Game, L, P> {
    pub(super) root: &'a G,
    pub(super) tree: &'a mut Tree<G::Move>,
    pub(super) judge: Judge<'a, L>,
    pub(super) priors: Option<Priors<'a, G, P>>,
    pub(super) rng: &'a mut Rng,
    pub(super) budget: Budget,
    pub(super) rules: Rules,
    /// It holds in the tree, so that proofs are true. Random moves ignore it.
    pub(super) repetition: Option<Repetition>,
    pub(super) scratch: Scratch<G>,
}

/// The state of the playout under way. Its memory serves every playout of a call.
pub(super) struct Scratch<G: Game> {
    game: Box<G>,
    moves: Box<Moves<G::Move>>,
    pub(super) path: Vec<Edge>,
    /// The ending's estimate for each player who has needed one.
    estimates: Vec<(Player, f64)>,
    /// What repeats the random moves, should an error have to name them: the generator before
    /// them, and their number.
    replay: (Rng, u32),
}

impl<G: Game> Scratch<G> {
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

impl<G: Game, L: Evaluator<G>, P: Evaluator<G>> Run<'_, G, L, P> {
    /// Gives the root its moves, if it has none yet.
    pub(super) fn open_root(&mut self) -> Step<()> {
        if self.tree[ROOT].first_child == NONE {
            self.expand(ROOT, Some(self.judge.player))?;
        }
        Ok(())
    }

    /// Plays one playout, through `first` if that is not `NONE`. An interrupted one records nothing.
    pub(super) fn playout(&mut self, first: Id) -> Step<()> {
        G::clone_from(&mut self.scratch.game, self.root);
        self.scratch.path.clear();
        self.scratch.replay.1 = 0;
        let ending = self.descend(first)?;
        Ok(self.back_up(ending)?)
    }

    fn descend(&mut self, mut forced: Id) -> Step<Ending> {
        let exploration = self.rules.exploration * self.judge.seen.spread();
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
                return Ok(Ending::Unknown);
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
                return Ok(Ending::Known(self.tree[parent].proof));
            }
            if !self.budget.try_spend() {
                return Err(Halt::Limit);
            }
            self.scratch.path.push(Edge { parent, child, mover });
            let node = &self.tree[child];
            if node.is_proven() {
                return Ok(Ending::Known(node.proof));
            }
            self.scratch.game.play(&node.mv);
            depth -= u32::from(mover.is_some());
            parent = child;
        }
    }

    fn is_repeated(&mut self) -> bool {
        let Scratch { game, path, .. } = &self.scratch;
        let rule = self.repetition.as_mut();
        rule.is_some_and(|rule| rule.enter(&**game, path.len(), Cycles::Counted).is_some())
    }

    /// The game ends at `node`.
    #[inline]
    fn end_at(&mut self, node: Id, outcome: Outcome) -> Step<Ending> {
        let proof = self.judge.proof(&*self.scratch.game, outcome)?;
        proof.inspect(|&proof| self.tree[node].prove(proof));
        Ok(proof.map_or(Ending::Unknown, Ending::NewProof))
    }

    /// Gives `leaf` its children, if there is room.
    fn expand(&mut self, leaf: Id, mover: Option<Player>) -> Step<()> {
        let Scratch { game, moves, .. } = &mut self.scratch;
        let game = &**game;
        list_moves(game, moves)?;
        if let Some(player) = mover {
            if player >= game.players() {
                return Err(Fault::NoSuchPlayer.into());
            }
            self.rng.shuffle(moves);
            if let Some(priors) = &mut self.priors {
                let ranked = priors.rank(game, player, moves, &mut self.budget)?;
                self.tree.expand(leaf, ranked.map(|(mv, prior)| Node::new(mv.clone(), prior)));
            } else {
                self.tree.expand(leaf, moves.iter().map(|mv| Node::new(mv.clone(), 1.0)));
            }
        } else {
            let total = chance::total_weight(game, moves)?;
            let possible = moves.iter().filter_map(|mv| {
                let weight = f64::from(game.weight(mv));
                (weight > 0.0).then(|| Node::new(mv.clone(), (weight / total) as f32))
            });
            self.tree.expand(leaf, possible);
        }
        Ok(())
    }

    fn play_at_random(&mut self, depth: u32) -> Step<Ending> {
        let Scratch { game, moves, replay: (rng_before, played), .. } = &mut self.scratch;
        let (game, cap) = (&mut **game, self.rules.playout_cap);
        rng_before.clone_from(self.rng);
        let proof = match roll_out(game, moves, self.rng, &mut self.budget, played, cap, depth)? {
            Some(outcome) => self.judge.proof(game, outcome)?,
            None => None,
        };
        Ok(proof.map_or(Ending::Unknown, Ending::Known))
    }

    fn back_up(&mut self, mut ending: Ending) -> Result<(), Fault> {
        self.scratch.estimates.clear();
        for index in (0..self.scratch.path.len()).rev() {
            let Edge { parent, child, mover } = self.scratch.path[index];
            let Some(player) = mover else {
                self.tree[child].count_visit();
                if let Ending::NewProof(proof) = ending {
                    let is_proven = self.tree.prove_chance(parent, &mut self.judge);
                    ending = self.ending_above(parent, is_proven, proof);
                }
                continue;
            };
            let team = self.root.team(player);
            let value = match ending {
                Ending::NewProof(proof) | Ending::Known(proof) => {
                    self.judge.worth(proof.score(team))
                }
                Ending::Unknown => self.estimate(player)?,
            };
            self.judge.seen.include(value);
            let node = &mut self.tree[child];
            let expected = if node.visits == 0 { value } else { node.mean };
            node.record(value);
            let next_sibling = node.next_sibling;
            if self.tree[parent].first_untried == child {
                self.tree[parent].first_untried = next_sibling;
            }
            if let Ending::NewProof(proof) = ending {
                let is_proven = self.tree.prove_choice(parent, child, team, self.judge.teams);
                ending = self.ending_above(parent, is_proven, proof);
            }
            // Playouts explore unproven moves only, but a player would take a proven one that is better.
            let node = &self.tree[parent];
            if node.status == Status::Floor && self.judge.worth(node.proof.score(team)) > expected {
                ending = Ending::Known(node.proof);
            }
        }
        self.tree[ROOT].count_visit();
        Ok(())
    }

    fn ending_above(&self, parent: Id, is_proven: bool, below: Proof) -> Ending {
        if is_proven { Ending::NewProof(self.tree[parent].proof) } else { Ending::Known(below) }
    }

    fn estimate(&mut self, player: Player) -> Result<f64, Fault> {
        let Scratch { game, estimates, .. } = &mut self.scratch;
        if let Some(&(_, value)) = estimates.iter().find(|(known, _)| *known == player) {
            return Ok(value);
        }
        let value = self.judge.estimate(&**game, player)?;
        estimates.push((player, value));
        Ok(value)
    }

    /// Names the moves of the playout that met `fault`.
    #[cold]
    pub(super) fn error(&mut self, fault: Fault) -> Error {
        let Scratch { game, path, replay: (rng, played), .. } = &mut self.scratch;
        let mut line: Vec<_> = path.iter().map(|edge| self.tree[edge.child].mv.clone()).collect();
        G::clone_from(game, self.root);
        line.iter().for_each(|mv| game.play(mv));
        line.extend((0..*played).map_while(|_| rng.roll(&**game).ok().inspect(|mv| game.play(mv))));
        line.extend(self.priors.as_mut().and_then(Priors::take_culprit));
        fault.after(&line)
    }
}
