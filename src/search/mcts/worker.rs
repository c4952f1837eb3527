//! One thread's part of a search: its evaluators, its tree and its random numbers.

use std::fmt::Debug;
use std::hash::Hash;

use super::Options;
use super::judge::{Judge, Seen};
use super::node::NONE;
use super::priors::Priors;
use super::run::{Rules, Run, Scratch};
use super::tree::{ROOT, Tree};
use crate::error::Fault;
use crate::search::request::Progress;
use crate::{Budget, Error, Evaluator, Game, Player, Rng, StopReason, key};

const DEFAULT_PLAYOUT_CAP: u32 = 1000;

// Neighbours in a `Vec` run on different cores, and must not share a cache line.
#[derive(Clone)]
#[repr(align(128))]
pub(super) struct Worker<M, L, P> {
    pub(super) leaves: Option<L>,
    pub(super) priors: Option<P>,
    pub(super) rng: Rng,
    pub(super) tree: Tree<M>,
    /// What the tree is about, if it can be trusted.
    pub(super) subject: Option<Subject>,
    seen: Seen,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Subject {
    key: u64,
    /// A poor `key` must not bring back another position's tree.
    hash: u64,
    depth: Option<u32>,
}

impl Subject {
    pub(super) fn of<G: Game>(game: &G, depth: Option<u32>) -> Self {
        Self { key: game.key(), hash: key::hash(game), depth }
    }
}

/// What one call asks of one worker.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub(super) options: Options,
    pub(super) subject: Subject,
    pub(super) player: Player,
    /// How many moves need a score.
    pub(super) count: usize,
}

/// The work that a call did.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub(super) nodes: u64,
    pub(super) stop_reason: StopReason,
}

impl<M, L, P> Worker<M, L, P> {
    pub(super) fn new(leaves: Option<L>, priors: Option<P>) -> Self {
        let (rng, tree) = (Rng::new(0), Tree::new());
        Self { leaves, priors, rng, tree, subject: None, seen: Seen::NOTHING }
    }
}

impl<M: Clone + Eq + Hash + Debug, L, P> Worker<M, L, P> {
    /// Grows the tree of `game`.
    pub(super) fn work<G: Game<Move = M>>(
        &mut self,
        game: &G,
        task: Task,
        budget: Budget,
        progress: Option<Progress<'_, M>>,
    ) -> Result<Effort, Error>
    where
        L: Evaluator<G>,
        P: Evaluator<G>,
    {
        let Task { options, subject, player, count } = task;
        let default_cap = if self.leaves.is_some() { 0 } else { DEFAULT_PLAYOUT_CAP };
        let rules = Rules {
            exploration: f64::from(options.exploration),
            playout_cap: options.playout_cap.unwrap_or(default_cap),
            depth: subject.depth.unwrap_or(u32::MAX),
        };
        self.tree.cap(options.memory);
        self.take_up(subject, game)?;
        let effort = Run {
            root: game,
            tree: &mut self.tree,
            judge: Judge::new(self.leaves.as_mut(), &mut self.seen, game, player)?,
            priors: self.priors.as_mut().map(|priors| Priors::new(priors, game)).transpose()?,
            rng: &mut self.rng,
            budget,
            rules,
            scratch: Scratch::new(game),
        }
        .search(options.playouts.unwrap_or(u64::MAX), count, progress)?;
        self.subject = Some(subject);
        Ok(effort)
    }

    /// Keeps the tree if it is about `game`. Either way it has no subject until the search
    /// returns, so that an error or a panic cannot leave a half-updated tree in use.
    fn take_up<G: Game<Move = M>>(&mut self, subject: Subject, game: &G) -> Result<(), Error> {
        let moves = game.legal_moves();
        let any_move = moves.first().ok_or_else(|| Fault::NoMoves.after::<G::Move>(&[]))?;
        let is_kept = self.subject.take() == Some(subject)
            && self.tree[ROOT].first_child != NONE
            && fingerprint(self.tree.children(ROOT).map(|(_, child)| &child.mv))
                == fingerprint(moves.iter());
        if !is_kept {
            self.tree.restart(any_move.clone());
            self.seen = Seen::NOTHING;
        }
        Ok(())
    }

    /// Keeps the part of the tree below `mv`, if the tree is about `before`.
    pub(super) fn follow<G: Game<Move = M>>(&mut self, before: &G, mv: &M) {
        let Some(old) = self.subject.take().filter(|old| *old == Subject::of(before, old.depth))
        else {
            return;
        };
        let Some((child, _)) = self.tree.children(ROOT).find(|(_, child)| child.mv == *mv) else {
            return;
        };
        let mut after = before.clone();
        after.play(mv);
        self.tree.advance(child);
        self.seen.forget_spread();
        self.subject = Some(Subject::of(&after, old.depth));
    }
}

/// Identifies a set of moves, in any order.
fn fingerprint<M: Hash>(moves: impl Iterator<Item = M>) -> u64 {
    moves.map(|mv| key::mix(key::hash(&mv))).fold(0, u64::wrapping_add)
}
