//! One thread's part of a search: its evaluators, its tree and its random numbers.

use std::fmt::Debug;
use std::hash::Hash;

use super::MctsOptions;
use super::history::{MOST_PLAYERS, MOST_WIDTH, MoveHistory};
use super::kept::{KeptTree, TreeKey};
use super::leaf_value::LeafValue;
use super::move_ids::moves_stay_legal;
use super::playout::{MctsSearcher, PlayoutRules, PlayoutState};
use super::priors::Priors;
use super::standings::{Findings, WorkDone};
use crate::search::common::{ProgressCallback, Repetition};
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
    pub(super) kept: KeptTree<M>,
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
        Self {
            knowledge,
            history: MoveHistory::default(),
            chooses_by_merit: false,
            rng: Rng::new(0),
            kept: KeptTree::new(),
        }
    }

    pub(super) fn findings(&self) -> Findings<'_, M> {
        Findings { tree: &self.kept.tree, history: self.chooses_by_merit.then_some(&self.history) }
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
        self.kept.tree.cap(options.memory.saturating_sub(self.history.bytes()));
        self.kept.take_up(tree_key, &moves, count)?;
        let Knowledge { leaves, priors, rollout } = &mut self.knowledge;
        let for_points = options.expected_points;
        let leaf_value =
            LeafValue::new(leaves.as_mut(), &mut self.kept.seen, game, player, for_points)?;
        let mut searcher = MctsSearcher {
            root: game,
            tree: &mut self.kept.tree,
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
        self.kept.put_down(tree_key, game, game.team(player));
        Ok(work_done)
    }
}
