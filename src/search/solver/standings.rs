//! What has been proved of each of the root's moves, and the reports of a search that was cut short.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use crate::core::ranking::rank_by_key;
use crate::{Report, Score};

/// No score lies outside these.
pub(super) fn widest() -> (Score, Score) {
    (Score::loss(1), Score::win(1))
}

/// The value of a move lies from `lowest` to `highest`.
#[derive(Clone, Debug)]
pub(super) struct Standing<M> {
    pub(super) mv: M,
    pub(super) lowest: Score,
    pub(super) highest: Score,
}

impl<M> Standing<M> {
    pub(super) fn unknown(mv: M) -> Self {
        let (lowest, highest) = widest();
        Self { mv, lowest, highest }
    }

    /// Takes in what a probe of `alpha` returned.
    pub(super) fn narrow(&mut self, alpha: Score, score: Score) {
        if score > alpha {
            self.lowest = score.max(self.lowest).min(self.highest);
        } else {
            self.highest = score.min(self.highest).max(self.lowest);
        }
    }
}

impl<M: Clone + PartialEq> Standing<M> {
    /// The `guess`, which may be for another move, made to agree with the bounds.
    fn report(&self, guess: &Report<M>) -> Report<M> {
        let is_decided = self.lowest >= Score::DRAW || self.highest <= Score::DRAW;
        let estimate = guess.score().or(is_decided.then_some(Score::DRAW));
        let is_own = *guess.best_move() == self.mv;
        // That one move is forced to win or lose says nothing of another.
        let estimate = estimate.map(|it| if is_own || !it.is_forced() { it } else { Score::DRAW });
        let mut report = if is_own {
            guess.clone()
        } else {
            Report::new(self.mv.clone()).with_depth(guess.depth())
        };
        if let Some(score) = estimate.map(|score| score.clamp(self.lowest, self.highest)) {
            report = report.with_score(score);
        }
        report.with_bounds(self.lowest..=self.highest)
    }
}

/// The move to play in a position whose value lies within `bounds`.
///
/// It is the one that is sure of the most, if any is sure not to lose. Otherwise it is the `guess`,
/// unless that is proven worse than another move, or lost while another may not be. The move that was
/// `open` is the next choice.
pub(super) fn best_so_far<M: Clone + PartialEq>(
    standings: &[Standing<M>],
    open: Option<usize>,
    (lowest, highest): (Score, Score),
    guess: &Report<M>,
) -> Report<M> {
    let surest = standings.iter().map(|standing| standing.lowest).max().unwrap_or(lowest);
    if guess.score().is_some_and(|score| score.is_win() && score >= surest) {
        return guess.clone().with_bounds(lowest..=highest);
    }
    let merit = |&(place, standing): &(usize, &Standing<M>)| {
        let most = standing.highest.min(highest);
        let is_outdone = standing.lowest < surest && most <= surest;
        let guarantee = Some(standing.lowest).filter(|lowest| !lowest.is_loss());
        let is_guess = standing.mv == *guess.best_move();
        (
            !is_outdone,
            guarantee,
            !most.is_loss(),
            is_guess,
            standing.lowest,
            Some(place) == open,
            most,
        )
    };
    let Some((_, best)) = standings.iter().enumerate().rev().max_by_key(merit) else {
        return guess.clone();
    };
    let best = Standing { highest: best.highest.min(highest).max(best.lowest), ..best.clone() };
    best.report(guess).with_bounds(lowest..=highest)
}

/// Reports on the `count` moves that look best, from `guesses` for some of them, best first.
pub(super) fn analysis_so_far<M: Clone + Eq + Hash>(
    standings: &[Standing<M>],
    guesses: &[Report<M>],
    count: usize,
) -> Vec<Report<M>> {
    let places: HashMap<&M, usize> = guesses.iter().map(Report::best_move).zip(0..).collect();
    let mut reports: Vec<_> = standings
        .iter()
        .map(|standing| {
            // A move with no guess of its own is no better than the last that has one.
            let place = places.get(&standing.mv).copied().unwrap_or(guesses.len());
            let report = standing.report(&guesses[place.min(guesses.len() - 1)]);
            let guarantee = Some(standing.lowest).filter(|lowest| !lowest.is_loss());
            let unscored = Score::DRAW.clamp(standing.lowest, standing.highest);
            (Reverse((report.score().unwrap_or(unscored), guarantee)), place, report)
        })
        .collect();
    rank_by_key(&mut reports, |&(merit, place, _)| (merit, place));
    reports.into_iter().take(count).map(|(.., report)| report).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_move_is_played_or_ranked_above_one_that_is_proven_better() {
        let points = |value| Score::estimate(value).unwrap();
        let (worst, best) = widest();
        let scores = [worst, Score::loss(8), points(-1.0), Score::DRAW, Score::win(9), best];
        let pairs = || scores.iter().flat_map(|&low| scores.iter().map(move |&high| (low, high)));
        let ranges = || pairs().filter(|(low, high)| low <= high);
        for (first, second) in ranges().flat_map(|first| ranges().map(move |it| (first, it))) {
            let standings = [(0, first), (1, second)].map(|(mv, (lowest, highest))| Standing {
                mv,
                lowest,
                highest,
            });
            let guesses = [Report::new(0).with_score(points(0.5))];
            let bounds = (first.0.max(second.0), first.1.max(second.1));
            let played = best_so_far(&standings, None, bounds, &guesses[0]);
            for report in [&played, &analysis_so_far(&standings, &guesses, 2)[0]] {
                let [own, other] = [0, 1].map(|it| &standings[it ^ report.best_move()]);
                assert!(own.highest >= other.lowest, "{standings:?}");
                assert!(!own.highest.is_loss() || other.highest.is_loss(), "{standings:?}");
                assert!((own.lowest..=own.highest).contains(&report.score().unwrap()));
            }
            assert!(bounds.0.is_loss() || standings[*played.best_move()].lowest == bounds.0);
        }
    }
}
