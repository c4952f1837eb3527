//! One thread's part of a search: its evaluators, its tree and its random numbers.

use std::fmt::Debug;
use std::hash::Hash;

use super::MctsOptions;
use super::history::{MOST_PLAYERS, MOST_WIDTH, MoveHistory};
use super::leaf_value::{LeafValue, ValueRange};
use super::move_ids::moves_stay_legal;
use super::node::{NONE, NodeId};
use super::playout::{MctsSearcher, PlayoutRules, PlayoutState};
use super::priors::Priors;
use super::standings::{Findings, WorkDone};
use super::tree::{MctsTree, ROOT};
use crate::core::error::Fault;
use crate::core::key;
use crate::search::common::{Played, ProgressCallback, Repetition};
use crate::search::{DEFAULT_PLAYOUT_CAP, Rollout};
use crate::{Budget, Error, Evaluator, Game, Player, Rng};

/// The narrow tree that plays best gives scores too unsteady to rank the moves by.
const ANALYSIS_WIDENING: f64 = 4.0;
/// A smaller history would mix up too many moves.
const LEAST_HISTORY: usize = 256;

/// What the user gave a search.
#[derive(Clone)]
pub(super) struct Knowledge<L, P, R> {
    pub(super) leaves: Option<L>,
    pub(super) priors: Option<P>,
    pub(super) rollout: Option<R>,
}

// Neighbours in a `Vec` run on different cores, and must not share a cache line.
#[derive(Clone)]
#[repr(align(128))]
pub(super) struct MctsWorker<M, L, P, R> {
    pub(super) knowledge: Knowledge<L, P, R>,
    pub(super) history: MoveHistory,
    chooses_by_merit: bool,
    pub(super) rng: Rng,
    pub(super) tree: MctsTree<M>,
    /// What the tree is about, if it can be trusted.
    pub(super) tree_key: Option<TreeKey>,
    pub(super) seen: ValueRange,
    /// Where play may be at the next call, if the tree has a win or a loss and nobody observes it.
    pub(super) proof_positions: Vec<(PositionId, NodeId)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TreeKey {
    position: PositionId,
    /// The positions played before it, if they can draw the game.
    history: u64,
    depth: Option<u32>,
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

/// What one call asks of one worker.
#[derive(Clone)]
pub(super) struct MctsTask {
    pub(super) options: MctsOptions,
    pub(super) tree_key: TreeKey,
    pub(super) player: Player,
    pub(super) repetition: Option<Repetition>,
    /// How many moves need a score.
    pub(super) count: usize,
}

impl<M, L, P, R> MctsWorker<M, L, P, R> {
    pub(super) fn new(knowledge: Knowledge<L, P, R>) -> Self {
        let (rng, tree) = (Rng::new(0), MctsTree::new());
        Self {
            knowledge,
            history: MoveHistory::default(),
            chooses_by_merit: false,
            rng,
            tree,
            tree_key: None,
            seen: ValueRange::NOTHING,
            proof_positions: Vec::new(),
        }
    }

    pub(super) fn findings(&self) -> Findings<'_, M> {
        Findings { tree: &self.tree, history: self.chooses_by_merit.then_some(&self.history) }
    }
}

impl<M: Clone + Eq + Hash + Debug, L, P, R> MctsWorker<M, L, P, R> {
    /// Grows the tree of `game`.
    pub(super) fn work<G: Game<Move = M>>(
        &mut self,
        game: &G,
        task: MctsTask,
        mut budget: Budget,
        progress: Option<ProgressCallback<'_, M>>,
    ) -> Result<WorkDone, Error>
    where
        L: Evaluator<G>,
        P: Evaluator<G>,
        R: Rollout<G>,
    {
        let MctsTask { options, tree_key, player, repetition, count } = task;
        let default_cap = if self.knowledge.leaves.is_some() { 0 } else { DEFAULT_PLAYOUT_CAP };
        let playout_cap = options.playout_cap.unwrap_or(default_cap);
        let moves = game.legal_moves();
        if playout_cap > 0 && self.history.len() == 0 {
            let len = MoveHistory::len_for(moves.len(), options.memory);
            self.history =
                MoveHistory::new(len, game.players(), moves_stay_legal(game, &mut budget));
        }
        let rules = PlayoutRules {
            exploration: f64::from(options.exploration),
            widening: if count > 1 { ANALYSIS_WIDENING } else { 1.0 },
            playout_cap,
            depth: tree_key.depth.unwrap_or(u32::MAX),
            is_sharing: playout_cap > 0
                && self.history.len() >= LEAST_HISTORY
                && moves.len() <= MOST_WIDTH
                && game.players() <= MOST_PLAYERS,
            may_finish: playout_cap > 0
                && options.playout_cap.is_none()
                && tree_key.depth.is_none(),
        };
        self.tree.cap(options.memory.saturating_sub(self.history.bytes()));
        self.take_up(tree_key, &moves, count)?;
        let Knowledge { leaves, priors, rollout } = &mut self.knowledge;
        let for_points = options.expected_points;
        let leaf_value = LeafValue::new(leaves.as_mut(), &mut self.seen, game, player, for_points)?;
        let mut searcher = MctsSearcher {
            root: game,
            tree: &mut self.tree,
            leaf_value,
            priors: priors.as_mut().map(|priors| Priors::new(priors, game)).transpose()?,
            rollout: rollout.as_mut(),
            history: &mut self.history,
            rng: &mut self.rng,
            budget,
            rules,
            repetition,
            scratch: PlayoutState::new(game),
        };
        self.chooses_by_merit = searcher.chooses_by_merit();
        let work_done = searcher.search(options.playouts.unwrap_or(u64::MAX), count, progress)?;
        self.tree_key = Some(tree_key);
        self.proof_positions = self.tree.proof_positions(game, game.team(player));
        Ok(work_done)
    }

    /// Keeps the tree if it has this key and these `moves`. Either way it has no key until the
    /// search returns, so that an error or a panic cannot leave a half-updated tree in use.
    fn take_up(&mut self, tree_key: TreeKey, moves: &[M], count: usize) -> Result<(), Error> {
        let any_move = moves.first().ok_or_else(|| Fault::NoMoves.after::<M>(&[]))?;
        let (mut old, proof_positions) =
            (self.tree_key.take(), std::mem::take(&mut self.proof_positions));
        // Even where the position is the same: a win may lead back to it, and must go on from there.
        let nearest = proof_positions
            .iter()
            .filter(|(position, _)| *position == tree_key.position)
            .max_by_key(|&&(_, id)| self.tree[id].proof.decisiveness());
        if let Some(&(_, id)) = nearest.filter(|_| old.is_some() && count == 1) {
            self.tree.advance(id);
            old = Some(tree_key);
        }
        // A win or a loss holds at any depth.
        let is_alike = |old: TreeKey| {
            old == tree_key
                || TreeKey { depth: tree_key.depth, ..old } == tree_key
                    && self.tree[ROOT].is_forced()
        };
        let is_kept = old.is_some_and(is_alike)
            && self.tree[ROOT].first_child != NONE
            && fingerprint(self.tree.children(ROOT).map(|(_, child)| &child.mv))
                == fingerprint(moves.iter());
        if !is_kept {
            self.tree.restart(any_move.clone());
            self.seen = ValueRange::NOTHING;
        }
        Ok(())
    }

    /// Keeps the part of the tree below `mv`, if the tree is about `before`. The depth of
    /// neither key counts.
    pub(super) fn follow(&mut self, before: TreeKey, mv: &M, after: &mut dyn FnMut() -> TreeKey) {
        self.proof_positions.clear();
        let Some(old) =
            self.tree_key.take().filter(|old| *old == TreeKey { depth: old.depth, ..before })
        else {
            return;
        };
        let Some((child, _)) = self.tree.children(ROOT).find(|(_, child)| child.mv == *mv) else {
            return;
        };
        self.tree.advance(child);
        self.seen.forget_spread();
        self.tree_key = Some(TreeKey { depth: old.depth, ..after() });
    }
}

/// Identifies a set of moves, in any order.
fn fingerprint<M: Hash>(moves: impl Iterator<Item = M>) -> u64 {
    moves.map(|mv| key::mix(key::hash(&mv))).fold(0, u64::wrapping_add)
}
