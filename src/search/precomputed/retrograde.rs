//! One player's value of every position, from the endings back.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::components::Components;
use super::graph::{PositionGraph, PositionIndex, Role};
use crate::core::error::Fault;
use crate::core::scale::{Mean, Scale};
use crate::{Budget, Error, Game, Player, Score};

const UNSETTLED: u32 = u32::MAX;

pub(super) struct PositionValues {
    /// The team that maximises.
    team: Player,
    /// Wins and losses are counted from each position itself.
    scores: Vec<Score>,
    /// The order in which the scores became known. Moving to earlier positions ends the game.
    ranks: Vec<u32>,
    settled: u32,
}

pub(super) enum SolveFailure {
    Limit,
    Fault(PositionIndex, Fault),
}

impl SolveFailure {
    pub(super) fn into_error<G: Game>(self, graph: &PositionGraph, start: &G) -> Error {
        match self {
            Self::Limit => Error::LimitReached,
            Self::Fault(id, fault) => graph.blame(start, id, fault),
        }
    }
}

fn spend(budget: &mut Budget) -> Result<(), SolveFailure> {
    if budget.try_spend() { Ok(()) } else { Err(SolveFailure::Limit) }
}

impl PositionValues {
    /// `scores` is right for the finished positions, and the game also ends at those in `drawn`.
    pub(super) fn with_draws(team: Player, scores: Vec<Score>, drawn: Vec<PositionIndex>) -> Self {
        let mut values = Self { team, ranks: vec![UNSETTLED; scores.len()], scores, settled: 0 };
        drawn.into_iter().for_each(|id| values.settle(id, Score::DRAW));
        values
    }

    /// Values the other positions. No cycle may pass through chance.
    pub(super) fn solve(
        mut self,
        graph: &PositionGraph,
        components: &Components,
        scale: Scale,
        budget: &mut Budget,
    ) -> Result<Self, SolveFailure> {
        let mut cycles = Retrograde::default();
        for members in components.iter() {
            if graph.is_cyclic(members) {
                cycles.solve(graph, members, &mut self, budget)?;
            } else if !self.is_settled(members[0]) {
                spend(budget)?;
                let id = members[0];
                let score =
                    self.back_up(graph, id, scale).map_err(|f| SolveFailure::Fault(id, f))?;
                self.settle(id, score);
            }
        }
        Ok(self)
    }

    pub(super) fn score(&self, id: PositionIndex) -> Score {
        self.scores[id as usize]
    }

    pub(super) fn scores(&self) -> Vec<Score> {
        self.scores.clone()
    }

    /// The value of a player's move to `child`.
    pub(super) fn after_move(&self, child: PositionIndex) -> Score {
        let score = self.score(child);
        match (score.win_in(), score.loss_in()) {
            (Some(moves), _) => Score::win(moves + 1),
            (_, Some(moves)) => Score::loss(moves + 1),
            _ => score,
        }
    }

    /// How much whoever moves at `id` likes the move to `child`. Of equal gains, one that makes
    /// progress is better: circling among the others would be a draw.
    pub(super) fn preference(
        &self,
        graph: &PositionGraph,
        id: PositionIndex,
        child: PositionIndex,
    ) -> (Score, bool) {
        let gain = self.for_mover(graph, id, self.after_move(child));
        (gain, gain > Score::DRAW && self.ranks[child as usize] < self.ranks[id as usize])
    }

    /// Turns a score into the view of whoever moves at `id`, or back.
    fn for_mover(&self, graph: &PositionGraph, id: PositionIndex, score: Score) -> Score {
        if matches!(graph.role(id), Role::Team(team) if team == self.team) { score } else { -score }
    }

    /// The value of a position whose children are all settled.
    fn back_up(
        &self,
        graph: &PositionGraph,
        id: PositionIndex,
        scale: Scale,
    ) -> Result<Score, Fault> {
        let children = graph.children(id).iter();
        match graph.role(id) {
            Role::Over => Ok(self.score(id)),
            Role::Team(_) => {
                let gains =
                    children.map(|&child| self.for_mover(graph, id, self.after_move(child)));
                Ok(self.for_mover(graph, id, gains.max().ok_or(Fault::NoMoves)?))
            }
            Role::Chance { first_weight } => {
                let (mut mean, mut total_weight) = (Mean::new(), 0.0);
                for (&child, &weight) in children.zip(graph.weights_from(first_weight)) {
                    mean.add(weight, self.score(child), scale);
                    total_weight += f64::from(weight);
                }
                mean.finish(total_weight, scale)
            }
        }
    }

    fn is_settled(&self, id: PositionIndex) -> bool {
        self.ranks[id as usize] != UNSETTLED
    }

    fn settle(&mut self, id: PositionIndex, score: Score) {
        self.scores[id as usize] = score;
        self.ranks[id as usize] = self.settled;
        self.settled += 1;
    }
}

/// Solves sets of positions that all lead to each other.
///
/// The moves to settled positions wait in a queue, the most decisive first. So the first gain that
/// reaches a position is its best move, and if all its moves lose, the last to reach it is the
/// mildest loss. In a position that is left unsettled, play can go on for ever: a draw.
#[derive(Default)]
struct Retrograde {
    /// How decisive a move is, its age, the position in which it is played, and its score.
    queue: BinaryHeap<(Score, Reverse<u32>, PositionIndex, Score)>,
    /// For each position, its moves that are not yet known to lose.
    unresolved_children: Vec<usize>,
    /// For each position, one more than the index in `links` of its last parent; 0 for none.
    last_link: Vec<usize>,
    /// A parent in the same component, and the link before it.
    links: Vec<(PositionIndex, usize)>,
}

impl Retrograde {
    fn solve(
        &mut self,
        graph: &PositionGraph,
        members: &[PositionIndex],
        values: &mut PositionValues,
        budget: &mut Budget,
    ) -> Result<(), SolveFailure> {
        self.unresolved_children.resize(graph.len(), 0);
        self.last_link.resize(graph.len(), 0);
        self.links.clear();
        for &id in members {
            self.unresolved_children[id as usize] = graph.children(id).len();
            for &child in graph.children(id) {
                spend(budget)?;
                if values.is_settled(child) {
                    self.enqueue(id, child, values);
                } else {
                    self.links.push((id, self.last_link[child as usize]));
                    self.last_link[child as usize] = self.links.len();
                }
            }
        }
        while let Some((_, _, id, score)) = self.queue.pop() {
            spend(budget)?;
            self.unresolved_children[id as usize] -= 1;
            let is_gain = values.for_mover(graph, id, score) > Score::DRAW;
            if !values.is_settled(id) && (is_gain || self.unresolved_children[id as usize] == 0) {
                values.settle(id, score);
                let mut link = self.last_link[id as usize];
                while let Some(index) = link.checked_sub(1) {
                    let parent;
                    (parent, link) = self.links[index];
                    self.enqueue(parent, id, values);
                }
            }
        }
        for &id in members {
            if !values.is_settled(id) {
                values.settle(id, Score::DRAW);
            }
        }
        Ok(())
    }

    fn enqueue(&mut self, parent: PositionIndex, child: PositionIndex, values: &PositionValues) {
        let score = values.after_move(child);
        if score != Score::DRAW && !values.is_settled(parent) {
            let age = Reverse(values.ranks[child as usize]);
            self.queue.push((score.max(-score), age, parent, score));
        }
    }
}
