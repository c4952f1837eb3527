use std::collections::BTreeMap;

use super::{Estimate, Z};
use crate::arena::Verdict;

/// How often a round ended with each score. For pairs of games this is the pentanomial model.
///
/// Both the interval and the test compare the counts with the likeliest distribution that has a
/// given mean. That one may put weight on a score that never occurred, so neither collapses when
/// every round ends alike, as they would with the sample variance.
#[derive(Clone, Debug, Default)]
pub(in crate::arena) struct Scores {
    /// Rounds, by the half-points won and the half-points at stake.
    counts: BTreeMap<(u64, u64), u64>,
}

impl Scores {
    pub fn add_round(&mut self, verdicts: &[Verdict]) {
        let won = verdicts.iter().map(|verdict| verdict.half_points()).sum();
        *self.counts.entry((won, 2 * verdicts.len() as u64)).or_default() += 1;
    }

    /// The mean score, with Rao's score interval. Without draws or pairs that is Wilson's.
    pub fn estimate(&self) -> Estimate {
        if self.counts.is_empty() {
            return Estimate { value: f64::NAN, low: 0.0, high: 1.0 };
        }
        let rounds = self.sum(|_| 1.0);
        let value = self.sum(|score| score) / rounds;
        // The tilt is the distance between the means over the variance of the fitted distribution.
        let is_plausible = |mean| rounds * self.tilt(mean) * (value - mean) <= Z * Z;
        Estimate {
            value,
            low: boundary(value, 0.0, is_plausible),
            high: boundary(value, 1.0, is_plausible),
        }
    }

    /// The log-likelihood that is lost by requiring this mean, which lies strictly within 0 to 1.
    pub(super) fn misfit(&self, mean: f64) -> f64 {
        let tilt = self.tilt(mean);
        self.sum(|score| (tilt * (score - mean)).ln_1p())
    }

    /// The Lagrange multiplier of the fit, which divides each score's frequency by
    /// `1 + tilt * (score - mean)`. At either end of its range, the rest of the weight goes to an
    /// unseen score of 0 or 1.
    fn tilt(&self, mean: f64) -> f64 {
        boundary(-1.0 / (1.0 - mean), 1.0 / mean, |tilt| {
            self.sum(|score| (score - mean) / (1.0 + tilt * (score - mean)).max(0.0)) > 0.0
        })
    }

    fn sum(&self, term: impl Fn(f64) -> f64) -> f64 {
        let terms = self.counts.iter();
        terms.map(|(&(won, stake), &count)| count as f64 * term(won as f64 / stake as f64)).sum()
    }
}

/// Where `holds` stops being true on the way from `inside` to `outside`. Neither end is tried.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..64 {
        let middle = inside.midpoint(outside);
        if middle == inside || middle == outside {
            break;
        }
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}
