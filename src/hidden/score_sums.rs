//! Each move's scores, summed over worlds.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use crate::core::ranking::rank_by_key;
use crate::{Report, Rng, Score};

pub(super) struct ScoreSums<M> {
    /// Each move's place in `sums`.
    places: HashMap<M, usize>,
    sums: Vec<MoveSum<M>>,
    worlds: usize,
    largest_estimate: f64,
    shallowest: u32,
}

struct MoveSum<M> {
    mv: M,
    estimates: f64,
    /// Forced wins less forced losses.
    net_wins: i64,
    /// The moves to those wins less the moves to those losses: the fewer, the better.
    delay: i64,
    /// Its shares in the inner search's reports.
    shares: f64,
}

impl<M: Clone + Eq + Hash> ScoreSums<M> {
    pub(super) fn new(moves: &[M]) -> Self {
        let sum =
            |mv: &M| MoveSum { mv: mv.clone(), estimates: 0.0, net_wins: 0, delay: 0, shares: 0.0 };
        Self {
            places: moves.iter().cloned().zip(0..).collect(),
            sums: moves.iter().map(sum).collect(),
            worlds: 0,
            largest_estimate: 0.0,
            shallowest: u32::MAX,
        }
    }

    /// Whether `moves` are its own, in any order.
    pub(super) fn is_about(&self, moves: &[M]) -> bool {
        moves.len() == self.sums.len()
            && moves.iter().zip(&self.sums).all(|(mv, sum)| *mv == sum.mv || self.has(mv))
    }

    fn has(&self, mv: &M) -> bool {
        self.places.contains_key(mv)
    }

    /// Counts a world and returns `true` if every move has a score in it. Means over different
    /// worlds could not be compared.
    pub(super) fn add(&mut self, reports: &[Report<M>]) -> bool {
        let placed = |report: &Report<M>| self.places.get(report.best_move()).zip(report.score());
        let scores: Vec<_> = reports.iter().filter_map(placed).collect();
        if scores.len() != self.sums.len() {
            return false;
        }
        for (&place, score) in scores {
            let sum = &mut self.sums[place];
            if let Some(moves) = score.win_in().or(score.loss_in()) {
                let sign = if score.is_win() { 1 } else { -1 };
                sum.net_wins += sign;
                sum.delay += sign * i64::from(moves);
            } else {
                sum.estimates += f64::from(score.value());
                self.largest_estimate = self.largest_estimate.max(score.value().abs().into());
            }
        }
        for (mv, share) in reports.iter().take(1).flat_map(Report::shares) {
            if let Some(&place) = self.places.get(mv) {
                self.sums[place].shares += f64::from(share);
            }
        }
        self.worlds += 1;
        self.shallowest = reports.iter().map(Report::depth).fold(self.shallowest, u32::min);
        true
    }

    /// A report for each of the `count` best moves. With no world counted, a mean is 0 / 0: no score.
    /// `ties` orders the moves that are equal.
    pub(super) fn best(
        &self,
        count: usize,
        win_value: Option<f32>,
        mut ties: Rng,
    ) -> Vec<Report<M>> {
        let above_all = if self.largest_estimate > 1.0 { 2.0 * self.largest_estimate } else { 1.0 };
        let win = win_value.map_or(above_all, f64::from);
        let mean = |sum: &MoveSum<M>| {
            let total = sum.estimates + win * sum.net_wins as f64;
            Score::estimate((total / self.worlds as f64) as f32)
        };
        let mut ranked: Vec<_> = self.sums.iter().map(|sum| (mean(sum), sum)).collect();
        ties.shuffle(&mut ranked);
        rank_by_key(&mut ranked, |(mean, sum)| (Reverse(*mean), sum.delay));
        let report = |(mean, sum): (Option<Score>, &MoveSum<M>)| {
            let report = Report::new(sum.mv.clone());
            mean.into_iter().fold(report, |r, mean| r.with_score(mean).with_depth(self.shallowest))
        };
        let shares = ranked.iter().map(|(_, sum)| (sum.mv.clone(), sum.shares as f32));
        let mut reports = ranked.iter().copied().take(count).map(report);
        reports.next().map(|best| best.with_shares(shares)).into_iter().chain(reports).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_about_its_own_moves_in_any_order() {
        let sums = ScoreSums::new(&[1, 2]);
        assert_eq!(
            [[1, 2], [2, 1], [1, 3]].map(|moves| sums.is_about(&moves)),
            [true, true, false]
        );
    }
}
