//! Values in a game that has a history: the positions played too often are draws.

use std::sync::Arc;

use super::components::Components;
use super::graph::{Caps, PositionGraph};
use super::retrograde::PositionValues;
use super::{SolvedGraph, reports};
use crate::core::scale::Scale;
use crate::search::common::{Repetition, Ties};
use crate::{Budget, Error, Evaluator, Game, Limits, Player, Report, Score, Turn};

/// The root's own occurrence bears only on the scores of moves other than the best.
fn counts_root(count: usize) -> bool {
    count > 1
}

/// One player's values under one history.
pub(super) struct Revision {
    /// The player, and the digest of the drawn positions.
    subject: (Player, u64),
    pub(super) values: PositionValues,
}

impl SolvedGraph {
    /// Makes `revision` fit this search of `root`: `None` if the table's own values do.
    pub(super) fn revise<G: Game>(
        &self,
        revision: &mut Option<Arc<Revision>>,
        root: &G,
        player: Player,
        repetition: Option<Repetition>,
        count: usize,
    ) -> Result<(), Error> {
        let digest = repetition.as_ref().map_or(0, |rule| rule.drawn_digest(counts_root(count)));
        let subject = (player, digest);
        let Some(rule) = repetition.filter(|_| digest != 0) else {
            *revision = None;
            return Ok(());
        };
        if revision.as_ref().is_none_or(|revision| revision.subject != subject) {
            let budget = &mut Limits::none().start();
            let components = Components::find(&self.graph, budget)?;
            let drawn =
                self.graph.with_repetition_key(|key| rule.is_drawn(key, counts_root(count)));
            let values =
                PositionValues::with_draws(root.team(player), self.views[player].scores(), drawn)
                    .solve(&self.graph, &components, self.scale, budget)
                    .map_err(|failure| failure.into_error(&self.graph, root))?;
            *revision = Some(Revision { subject, values }.into());
        }
        Ok(())
    }
}

/// The `count` best moves of `root`, if all that follows it can be solved within `bytes` and the
/// budget.
pub(in crate::search) fn best_moves<G: Game>(
    root: &G,
    evaluator: &mut impl Evaluator<G>,
    rule: &Repetition,
    bytes: usize,
    budget: &mut Budget,
    ties: &mut Ties,
    count: usize,
) -> Option<Vec<Report<G::Move>>> {
    let Turn::Player(player) = root.turn() else { return None };
    let (scale, caps) =
        (Scale::of(evaluator).ok()?, Caps { positions: Caps::MOST_POSITIONS, bytes });
    let (graph, mut endings) = PositionGraph::explore(root, evaluator, scale, caps, budget).ok()?;
    let scores = std::mem::take(endings.get_mut(player)?);
    let values = solve_with_draws(&graph, root.team(player), scores, rule, count, scale, budget)?;
    reports(&graph, &values, root, ties, count).ok()
}

fn solve_with_draws(
    graph: &PositionGraph,
    team: Player,
    scores: Vec<Score>,
    rule: &Repetition,
    count: usize,
    scale: Scale,
    budget: &mut Budget,
) -> Option<PositionValues> {
    let components = Components::find(graph, budget).ok()?;
    if components.recurring_chance(graph).is_some() {
        return None;
    }
    let drawn = graph.with_repetition_key(|key| rule.is_drawn(key, counts_root(count)));
    PositionValues::with_draws(team, scores, drawn).solve(graph, &components, scale, budget).ok()
}
