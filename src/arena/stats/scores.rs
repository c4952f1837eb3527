use std::collections::BTreeMap;

use super::{Estimate, Z};
use crate::arena::Verdict;

/// In normalised Elo, a score that never occurred counts as this many rounds, as it does in fastchess.
const UNSEEN: f64 = 1e-3;
/// About the standard deviation of scores that are all equally likely.
const FIRST_DEVIATION: f64 = 0.35;
const MOST_FITS: u32 = 50;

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

    /// The log-likelihood that is lost by requiring that a game's mean score is `lead` standard
    /// deviations above a draw. The method is from Michel Van den Bergh's "Comments on normalized Elo".
    pub(super) fn normalized_misfit(&self, lead: f64) -> f64 {
        let Some(&(_, stake)) = self.counts.keys().next() else { return 0.0 };
        // A round's score is the mean of its games, and so varies less.
        let lead = lead * (stake as f64 / 2.0).sqrt();
        let count = |won| self.counts.get(&(won, stake)).map_or(UNSEEN, |&count| count as f64);
        let rounds: Vec<_> =
            (0..=stake).map(|won| (won as f64 / stake as f64, count(won))).collect();
        let total: f64 = rounds.iter().map(|(_, count)| count).sum();

        // The requirement is not linear in the distribution. So this fits its tangent at a mean and a
        // deviation, and then takes those of the fit, until they stay the same.
        let mut deviation = FIRST_DEVIATION.min(0.25 / lead.abs());
        let (mut mean, mut misfit) = (0.5 + lead * deviation, f64::NAN);
        for _ in 0..MOST_FITS {
            let excess = |score: f64| {
                score - 0.5 - lead / 2.0 * (deviation + (score - mean).powi(2) / deviation)
            };
            let excesses = rounds.iter().map(|&(score, count)| (excess(score), count));
            let tilt = tilt_to_zero(excesses.clone());
            let last = std::mem::replace(
                &mut misfit,
                excesses.map(|(excess, count)| count * (tilt * excess).ln_1p()).sum(),
            );
            if (misfit - last).abs() < 1e-9 * misfit.max(1.0) {
                break;
            }
            let moment = |power| -> f64 {
                let fitted = |score, count| count / total / (1.0 + tilt * excess(score));
                rounds.iter().map(|&(score, count)| fitted(score, count) * score.powi(power)).sum()
            };
            let (first, second) = (moment(1), moment(2));
            (mean, deviation) = (first, (second - first * first).sqrt());
        }
        misfit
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

/// The Lagrange multiplier of the likeliest distribution in which these values have a mean of zero.
fn tilt_to_zero(counted: impl Iterator<Item = (f64, f64)> + Clone) -> f64 {
    let values = counted.clone().map(|(value, _)| value);
    let (least, most) = (values.clone().fold(0.0, f64::min), values.fold(0.0, f64::max));
    boundary(-1.0 / most, -1.0 / least, |tilt| {
        let terms =
            counted.clone().map(|(value, count)| count * value / (1.0 + tilt * value).max(0.0));
        terms.sum::<f64>() > 0.0
    })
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
