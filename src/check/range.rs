//! Whether an evaluator needs a range: it does if a search can meet chance, and a winner below it.

use super::Rule;
use super::graph::SeenGraph;
use super::probe::{Probe, possible_moves};
use crate::runtime::game_loop::outcome;
use crate::{Game, Outcome, Turn};

/// The first line seen that calls for a range, if the evaluator has none.
pub(super) fn line_that_needs_one<G: Game>(
    probe: &Probe<'_, G>,
    graph: &SeenGraph<G::Move>,
    start: &G,
) -> Option<Vec<G::Move>> {
    let lacks_range = probe.estimators.evaluator.as_ref().is_some_and(|it| it.range().is_none());
    let has_chance = || graph.positions().any(|position| position.turn == Turn::Chance);
    if !(lacks_range && probe.enforces(Rule::NoRange) && has_chance()) {
        return None;
    }
    let decisive = graph.endings().filter(|&(_, outcome)| is_decisive(outcome));
    decisive.map(|(line_id, _)| graph.line(line_id)).find(|line| is_needed_by(start, line))
}

/// Whether `line` has a player's move, later a real gamble, and at its end a winner. No search
/// starts above a deal that comes before the first move.
pub(super) fn is_needed_by<G: Game>(start: &G, line: &[G::Move]) -> bool {
    let (mut game, mut has_chosen, mut has_gambled) = (start.clone(), false, false);
    for mv in line {
        match game.turn() {
            Turn::Chance => has_gambled |= has_chosen && possible_moves(&game).len() > 1,
            _ => has_chosen = true,
        }
        game.play(mv);
    }
    has_gambled && outcome(&game).is_some_and(is_decisive)
}

fn is_decisive(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Win(_) | Outcome::Loss(_))
}
