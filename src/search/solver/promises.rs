//! What keeps a win coming nearer, when the solver does not look for the nearest.
//!
//! Each move of a player who is merely winning may win in the end, and yet the game go round for
//! ever. So a reported win is a promise, which the search of each position that can follow it keeps.

use super::bracket::Goal;
use crate::core::key;
use crate::{Game, Player, Report, Score, Turn};

/// The most positions that are visited for one report, and the fewest that are remembered.
const MOST_POSITIONS: usize = 1 << 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Promises {
    /// Positions in which a team is to move, and the score that it has been promised there.
    owed: Vec<(u64, Score)>,
    /// How many of them, at the end, come from the last report of a win.
    latest: usize,
    /// Whether that report could lead to too many positions to list.
    is_incomplete: bool,
    /// The positions in which a win has been reported, for as long as each followed from the last.
    followed: Vec<u64>,
    /// Whether play has come back to one of them. A win on points has no distance to prevent that.
    is_circling: bool,
}

impl Promises {
    /// What a search of `game` for its `count` best moves has to find out.
    pub(super) fn goal<G: Game>(&mut self, game: &G, player: Player, count: usize) -> Goal {
        let position = identity(game, game.team(player));
        self.is_circling |= self.follows(position) && self.followed.contains(&position);
        let owed = self.owed.iter().filter(|&&(owed, _)| owed == position);
        match owed.map(|&(_, score)| score).max() {
            // The nearest win keeps every promise.
            _ if self.is_incomplete => Goal::Value,
            Some(points) if self.is_circling && !points.is_win() && count == 1 => {
                Goal::Soonest(points)
            }
            promised => Goal::Outcome { promised },
        }
    }

    fn follows(&self, position: u64) -> bool {
        self.owed[self.owed.len() - self.latest..].iter().any(|&(owed, _)| owed == position)
    }

    /// Takes in the reports on `game`.
    pub(super) fn make<G: Game>(&mut self, game: &G, player: Player, reports: &[Report<G::Move>]) {
        let won = |report: &Report<G::Move>| {
            let is_sure = |score: &Score| score.is_win() || report.is_proven();
            report.score().filter(|score| *score > Score::DRAW && is_sure(score))
        };
        let Some(promised) = won(&reports[0]) else { return };
        let team = game.team(player);
        let position = identity(game, team);
        if self.followed.last() != Some(&position) {
            if !self.follows(position) {
                self.followed.clear();
            }
            self.followed.push(position);
        }
        self.owed.drain(..self.owed.len().saturating_sub(MOST_POSITIONS));
        // Another search of this position may find another move, which must do no worse.
        self.owed.push((position, promised));
        let (before, mut visits) = (self.owed.len(), 0..MOST_POSITIONS);
        // Each open position comes with its moves that are left, so few are held at a time.
        let mut open = Vec::new();
        for (report, score) in reports.iter().filter_map(|report| Some((report, won(report)?))) {
            open.push((Box::new(game.clone()), vec![report.best_move().clone()], score));
            while let Some((parent, moves, score)) = open.last_mut() {
                let Some(mv) = moves.pop() else {
                    open.pop();
                    continue;
                };
                if visits.next().is_none() {
                    (self.latest, self.is_incomplete) = (self.owed.len() - before, true);
                    return;
                }
                let mut child = parent.clone();
                child.play(&mv);
                let score = score.delayed(-i32::from(parent.turn() != Turn::Chance));
                match child.turn() {
                    Turn::Over(_) => {}
                    Turn::Player(mover) if child.team(mover) == team => {
                        self.owed.push((identity(&*child, team), score));
                    }
                    _ => {
                        let moves = child.legal_moves().to_vec();
                        open.push((child, moves, score));
                    }
                }
            }
        }
        (self.latest, self.is_incomplete) = (self.owed.len() - before, false);
    }
}

/// A report from a search in which `enough` points counted as a win, in true scores.
pub(super) fn in_points<M>(mut report: Report<M>, enough: Score) -> Report<M> {
    if let Some((lowest, highest)) = report.bounds().map(|bounds| bounds.into_inner()) {
        let highest = if highest < enough { highest } else { Score::win(1) };
        report = report.with_bounds(lowest.min(enough)..=highest);
    }
    match report.score() {
        Some(score) => report.with_score(score.min(enough)),
        None => report,
    }
}

fn identity<G: Game>(game: &G, team: Player) -> u64 {
    key::hash(&(game.key(), team))
}
