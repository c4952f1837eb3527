//! A tree that lasts from one call to the next, and the position that it is about.

use std::fmt::Debug;
use std::hash::Hash;

use super::leaf_value::ValueRange;
use super::node::{NONE, NodeId};
use super::tree::{MctsTree, ROOT};
use crate::core::error::Fault;
use crate::core::key;
use crate::search::common::Played;
use crate::{Error, Game, Player};

#[derive(Clone)]
pub(super) struct KeptTree<M> {
    pub(super) tree: MctsTree<M>,
    /// What the tree is about, if it can be trusted.
    pub(super) key: Option<TreeKey>,
    pub(super) seen: ValueRange,
    /// Where play may be at the next call, if the tree has a win or a loss and nobody observes it.
    proof_positions: Vec<(PositionId, NodeId)>,
    /// Whether the root was reached that way. The tree's draws by repetition may then rest on moves
    /// that were never played, so only its win or loss holds.
    is_unobserved: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TreeKey {
    position: PositionId,
    /// The positions played before it, if they can draw the game.
    history: u64,
    pub(super) depth: Option<u32>,
}

impl TreeKey {
    pub(super) fn of<G: Game>(game: &G, played: &Played, depth: Option<u32>) -> Self {
        let history = played.repetition(game).map_or(0, |rule| rule.history_digest());
        Self { position: PositionId::of(game), history, depth }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct PositionId {
    key: u64,
    /// A poor `key` must not bring back another position's tree.
    hash: u64,
}

impl PositionId {
    pub(super) fn of<G: Game>(game: &G) -> Self {
        Self { key: game.key(), hash: key::hash(game) }
    }
}

impl<M> KeptTree<M> {
    pub(super) fn new() -> Self {
        Self {
            tree: MctsTree::new(),
            key: None,
            seen: ValueRange::NOTHING,
            proof_positions: Vec::new(),
            is_unobserved: false,
        }
    }
}

impl<M: Clone + Eq + Hash + Debug> KeptTree<M> {
    /// Keeps the tree if it has this key and these `moves`. Either way it has no key until the
    /// search returns, so that an error or a panic cannot leave a half-updated tree in use.
    pub(super) fn take_up(
        &mut self,
        tree_key: TreeKey,
        moves: &[M],
        count: usize,
    ) -> Result<(), Error> {
        let any_move = moves.first().ok_or_else(|| Fault::NoMoves.after::<M>(&[]))?;
        let (mut old, proof_positions) =
            (self.key.take(), std::mem::take(&mut self.proof_positions));
        // Even where the position is the same: a win may lead back to it, and must go on from there.
        let nearest = proof_positions
            .iter()
            .filter(|(position, _)| *position == tree_key.position)
            .max_by_key(|&&(_, id)| self.tree[id].proof.decisiveness());
        if let Some(&(_, id)) = nearest.filter(|_| old.is_some() && count == 1) {
            self.tree.advance(id);
            (old, self.is_unobserved) = (Some(tree_key), true);
        }
        // A win or a loss holds at any depth.
        let is_alike = |old: TreeKey| {
            old == tree_key
                || TreeKey { depth: tree_key.depth, ..old } == tree_key
                    && self.tree[ROOT].is_forced()
        };
        let is_kept = old.is_some_and(is_alike)
            && (!self.is_unobserved || count == 1 && self.tree[ROOT].is_forced())
            && self.tree[ROOT].first_child != NONE
            && fingerprint(self.tree.children(ROOT).map(|(_, child)| &child.mv))
                == fingerprint(moves.iter());
        if !is_kept {
            self.tree.restart(any_move.clone());
            (self.seen, self.is_unobserved) = (ValueRange::NOTHING, false);
        }
        Ok(())
    }

    /// Marks the tree as sound and about `game`, once a search for `team` has ended.
    pub(super) fn put_down<G: Game<Move = M>>(
        &mut self,
        tree_key: TreeKey,
        game: &G,
        team: Player,
    ) {
        self.key = Some(tree_key);
        self.proof_positions = self.tree.proof_positions(game, team);
    }

    /// Keeps the part of the tree below `mv`, if the tree is about `before`. The depth of
    /// neither key counts.
    pub(super) fn follow(&mut self, before: TreeKey, mv: &M, after: &mut dyn FnMut() -> TreeKey) {
        self.proof_positions.clear();
        let Some(old) =
            self.key.take().filter(|old| *old == TreeKey { depth: old.depth, ..before })
        else {
            return;
        };
        let Some((child, _)) = self.tree.children(ROOT).find(|(_, child)| child.mv == *mv) else {
            return;
        };
        self.tree.advance(child);
        self.seen.forget_spread();
        self.key = Some(TreeKey { depth: old.depth, ..after() });
    }
}

/// Identifies a set of moves, in any order.
fn fingerprint<M: Hash>(moves: impl Iterator<Item = M>) -> u64 {
    moves.map(|mv| key::mix(key::hash(&mv))).fold(0, u64::wrapping_add)
}
