//! What the code in an entry means. It is part of the file format.

use super::entries::largest_code;
use crate::Score;

pub(super) const UNSOLVED: u32 = 0;
/// The number has no position.
pub(super) const VACANT: u32 = 1;
/// This code and those above it are values.
pub(super) const FIRST_VALUE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Contents {
    /// A draw, then a loss in 0, a win in 0, a loss in 1, and so on.
    Distances,
    /// Even steps from the lowest value to the highest.
    Expectations { low: f32, high: f32 },
}

#[inline(always)]
pub(super) fn of_distance(score: Score) -> u32 {
    match (score.loss_in(), score.win_in()) {
        (Some(moves), _) => FIRST_VALUE + 1 + 2 * moves,
        (_, Some(moves)) => FIRST_VALUE + 2 + 2 * moves,
        _ => FIRST_VALUE,
    }
}

#[inline(always)]
pub(super) fn distance(code: u32) -> Score {
    match (code - FIRST_VALUE).checked_sub(1) {
        None => Score::DRAW,
        Some(decided) if decided % 2 == 0 => Score::loss(decided / 2),
        Some(decided) => Score::win(decided / 2),
    }
}

/// The codes of one width for a share, which is a value as a part of its range: from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shares {
    steps: f64,
    step: f64,
}

impl Shares {
    pub(super) fn in_width(width: u32) -> Self {
        // An even number, so that the middle of the range, which is a draw, has a code.
        let steps = f64::from((largest_code(width) - FIRST_VALUE) & !1);
        Self { steps, step: steps.recip() }
    }

    #[inline(always)]
    pub(super) fn code(self, share: f64) -> u32 {
        FIRST_VALUE + (share * self.steps + 0.5).min(self.steps) as u32
    }

    /// It may be off in the last bit, which the next rounding to a code puts right.
    #[inline(always)]
    pub(super) fn quick_share(self, code: u32) -> f64 {
        f64::from(code - FIRST_VALUE) * self.step
    }

    #[inline]
    pub(super) fn share(self, code: u32) -> f64 {
        f64::from(code - FIRST_VALUE) / self.steps
    }
}
