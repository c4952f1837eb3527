//! How long the playouts go on.

use super::abort::PlayoutAbort;
use super::node::NONE;
use super::playout::MctsSearcher;
use super::standings::{Findings, MoveStandings, WorkDone};
use super::tree::ROOT;
use crate::search::Rollout;
use crate::search::common::{ProgressCallback, is_progress_due};
use crate::{Error, Evaluator, Game, Report, StopReason};

/// No progress is shown before this many playouts.
pub(super) const FIRST_PROGRESS: u64 = 64;

impl<G: Game, L: Evaluator<G>, P: Evaluator<G>, R: Rollout<G>> MctsSearcher<'_, G, L, P, R> {
    /// Plays until a limit is reached or the best `count` moves are proven.
    pub(super) fn search(
        &mut self,
        playouts: u64,
        count: usize,
        progress: Option<ProgressCallback<'_, G::Move>>,
    ) -> Result<WorkDone, Error> {
        let stop_reason = match self.grow(playouts, count, progress) {
            Ok(stop_reason) => stop_reason,
            Err(PlayoutAbort::Illegal(error)) => return Err(*error),
            Err(PlayoutAbort::Fault(fault)) => return Err(self.error(fault)),
            Err(PlayoutAbort::Limit) => self.budget.stop_reason().unwrap_or(StopReason::Nodes),
        };
        Ok(WorkDone { nodes: self.budget.nodes(), stop_reason })
    }

    fn grow(
        &mut self,
        playouts: u64,
        count: usize,
        mut progress: Option<ProgressCallback<'_, G::Move>>,
    ) -> Result<StopReason, PlayoutAbort> {
        self.open_root()?;
        let team = self.leaf_value.team;
        let mut wins = self.tree.winning_moves(team);
        let mut played = 0;
        while wins < count && self.tree[ROOT].unproven_children > 0 {
            if played == playouts {
                return Ok(StopReason::Nodes);
            }
            if let Some(progress) = &mut progress
                && played >= FIRST_PROGRESS
                && is_progress_due(played, &self.budget)
            {
                progress(&self.choice_so_far());
                // The callback may have been slow, or have triggered a stop.
                self.budget.charge(0);
            }
            // An analysis needs a fair score for the poor moves too.
            let is_shared = count > 1 && self.tree[ROOT].visits % 2 == 1;
            self.playout(if is_shared { self.tree.least_visited(ROOT) } else { NONE })?;
            played += 1;
            let first = self.scratch.path.first();
            wins += usize::from(first.is_some_and(|edge| self.tree[edge.child].is_won(team)));
        }
        Ok(StopReason::Proven)
    }

    /// Merit needs shared results, on the scale from −1 to 1. Otherwise visits decide.
    pub(super) fn chooses_by_merit(&self) -> bool {
        self.rules.is_sharing && !self.leaf_value.is_in_own_units()
    }

    fn choice_so_far(&self) -> Report<G::Move> {
        let history = self.chooses_by_merit().then_some(&*self.history);
        let findings = Findings { tree: self.tree, history };
        let work_done = WorkDone { nodes: self.budget.nodes(), stop_reason: StopReason::Nodes };
        MoveStandings::new(self.root, self.leaf_value.player, [findings], work_done).choice()
    }
}
