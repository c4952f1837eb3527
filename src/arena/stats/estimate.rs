use std::fmt;

use super::{Z, elo_of_score};

/// A measured value with its 95% confidence interval.
///
/// It displays as `55.6 (28.1 to 83.0)`, and takes a precision: `{:.0}`. Where nothing was
/// measured the value is NaN, and the interval holds every possible value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub(super) value: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Estimate {
    /// The mean of independent samples, with Student's interval, which is unbounded for fewer than
    /// two.
    ///
    /// ```
    /// let mean = plywise::arena::Estimate::mean(&[1.0, 2.0, 3.0, 4.0, 5.0]);
    /// assert_eq!(format!("{mean:.2}"), "3.00 (1.04 to 4.96)");
    /// ```
    pub fn mean(samples: &[f64]) -> Self {
        let count = samples.len() as f64;
        let value = samples.iter().sum::<f64>() / count;
        if samples.len() < 2 {
            return Self { value, low: f64::NEG_INFINITY, high: f64::INFINITY };
        }
        let squares: f64 = samples.iter().map(|sample| (sample - value).powi(2)).sum();
        let margin = student(samples.len() - 1) * (squares / (count - 1.0) / count).sqrt();
        Self { value, low: value - margin, high: value + margin }
    }

    /// The value that was measured.
    pub fn value(self) -> f64 {
        self.value
    }

    /// The bottom of the interval.
    pub fn low(self) -> f64 {
        self.low
    }

    /// The top of the interval.
    pub fn high(self) -> f64 {
        self.high
    }

    /// The rating difference at which this score is expected.
    pub(in crate::arena) fn to_elo(self) -> Self {
        let [value, low, high] = [self.value, self.low, self.high].map(elo_of_score);
        Self { value, low, high }
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { value, low, high }, digits) = (self, f.precision().unwrap_or(1));
        write!(f, "{value:.digits$} ({low:.digits$} to {high:.digits$})")
    }
}

/// The 97.5% quantile of Student's distribution: a table, then the Cornish–Fisher series, which is
/// within 0.001 from five degrees of freedom.
fn student(freedom: usize) -> f64 {
    const FEW: [f64; 4] = [12.706_205, 4.302_653, 3.182_446, 2.776_445];
    let z2 = Z * Z;
    let terms = [
        1.0,
        (z2 + 1.0) / 4.0,
        ((5.0 * z2 + 16.0) * z2 + 3.0) / 96.0,
        (((3.0 * z2 + 19.0) * z2 + 17.0) * z2 - 15.0) / 384.0,
        ((((79.0 * z2 + 776.0) * z2 + 1482.0) * z2 - 1920.0) * z2 - 945.0) / 92160.0,
    ];
    let series = Z * terms.iter().rfold(0.0, |sum, term| sum / freedom as f64 + term);
    FEW.get(freedom - 1).copied().unwrap_or(series)
}
