//! One search of one position, which breaks off whenever it needs the network.

use std::ops::Range;

use super::options::PuctOptions;
use super::predictor::Culprit;
use super::root::RootPlan;
use super::waiting::{Need, PlayoutLines};
use crate::search::common::Repetition;
use crate::search::mcts::kept::TreeKey;
use crate::search::mcts::tree::MctsTree;
use crate::{Budget, Game, Moves, Player, StopReason};

pub(crate) struct PuctCall<G: Game> {
    pub(super) options: PuctOptions,
    pub(super) root: Box<G>,
    pub(super) player: Player,
    pub(super) tree_key: TreeKey,
    pub(super) repetition: Option<Repetition>,
    pub(super) depth: u32,
    /// How many moves need a score.
    pub(super) count: usize,
    /// How many more playouts may begin once one waits.
    pub(super) patience: usize,
    pub(super) needs_noise: bool,

    pub(super) budget: Budget,
    /// Those that have begun and count.
    pub(super) playouts: u64,
    /// The root's moves that are proven to win.
    pub(super) wins: usize,
    /// There once the root has its moves.
    pub(super) plan: Option<RootPlan>,
    pub(super) stop_reason: Option<StopReason>,
    pub(super) lines: PlayoutLines<G::Move>,

    /// Where the playout under way is, that position's moves, and room for a look one move ahead.
    pub(super) game: Box<G>,
    pub(super) moves: Box<Moves<G::Move>>,
    pub(super) child: Box<G>,
}

impl<G: Game> PuctCall<G> {
    /// Has at most one playout wait at a time, as other trees fill the batch.
    pub(crate) fn one_at_a_time(self) -> Self {
        Self { patience: 0, ..self }
    }

    #[inline]
    pub(crate) fn is_waiting(&self) -> bool {
        !self.lines.waiting.is_empty()
    }

    /// Whether no more playouts will begin. Some may still wait.
    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.stop_reason.is_some()
    }

    #[inline]
    pub(super) fn rewind(&mut self) {
        G::clone_from(&mut self.game, &self.root);
        self.lines.rewind();
    }

    /// The moves of the playout under way.
    pub(super) fn open_line(&self, tree: &MctsTree<G::Move>) -> Vec<G::Move> {
        self.line(tree, self.lines.open_steps(), self.lines.open_beyond())
    }

    /// The moves of a playout that waits for `culprit`.
    pub(super) fn line_to(
        &self,
        tree: &MctsTree<G::Move>,
        culprit: Culprit,
    ) -> Option<Vec<G::Move>> {
        let needs = [Need::Values, Need::Policy, Need::Foreseen].map(|need| need(culprit.0));
        let playout = self.lines.waiting.iter().find(|playout| needs.contains(&playout.need))?;
        Some(self.line(tree, playout.steps.clone(), playout.beyond.clone()))
    }

    fn line(
        &self,
        tree: &MctsTree<G::Move>,
        steps: Range<usize>,
        beyond: Range<usize>,
    ) -> Vec<G::Move> {
        let in_tree = self.lines.steps[steps].iter().map(|step| &tree[step.child].mv);
        in_tree.chain(&self.lines.beyond[beyond]).cloned().collect()
    }
}
