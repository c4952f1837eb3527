//! Intervals and the sequential test. Their unit is the round: its games are not independent.

mod estimate;
mod scores;
mod sprt;

pub use estimate::Estimate;
pub(super) use scores::Scores;
pub use sprt::{Decision, Sprt, SprtStatus};

/// The normal quantile that leaves 2.5% above it.
const Z: f64 = 1.959_963_984_540_054;

fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

fn elo_of_score(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}
