//! A value for which unlikely lines were skipped is of no use on a line that makes them likely. So a
//! value says how likely its skipped lines were, and a table entry how likely a line it can serve.

use crate::Score;
use crate::search::common::{Inexact, TableEntry, Value};

/// A value, with the probability of the likeliest line that was skipped on the way to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Expected {
    pub(super) value: Value,
    pub(super) likeliest_skipped: f32,
}

impl Expected {
    /// The estimate of a position, in place of the lines of up to this probability below it.
    #[inline(always)]
    pub(super) fn skipping(score: Score, probability: f32) -> Self {
        Self { value: Value { score, inexact: Inexact::SKIPPED }, likeliest_skipped: probability }
    }

    /// The better of two moves, for the root's side if `is_max` and for the others if not.
    #[inline(always)]
    pub(super) fn better(self, other: Self, is_max: bool) -> Self {
        Self {
            value: if is_max { self.value.max(other.value) } else { self.value.min(other.value) },
            likeliest_skipped: likelier(self.likeliest_skipped, other.likeliest_skipped),
        }
    }
}

impl From<Value> for Expected {
    #[inline(always)]
    fn from(value: Value) -> Self {
        Self { value, likeliest_skipped: 0.0 }
    }
}

/// `f32::max`, without its care for NaN.
#[inline(always)]
pub(super) fn likelier(one: f32, other: f32) -> f32 {
    if other > one { other } else { one }
}

/// How far `probability` is above `least`, in 128 steps to each doubling.
#[inline(always)]
pub(super) fn class_of(probability: f32, least: f32) -> usize {
    if least == 0.0 {
        return 0;
    }
    let above = probability.to_bits().saturating_sub(least.to_bits());
    ((above >> 16) as usize).min(TableEntry::CLASSES - 1)
}

/// The lowest probability in a [class](class_of).
#[inline(always)]
pub(super) fn lowest_in(class: usize, least: f32) -> f32 {
    f32::from_bits(least.to_bits() + ((class as u32) << 16))
}
