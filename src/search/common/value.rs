//! What a search returns for a position: its score, and how exact that is.

use std::ops::{BitOr, BitOrAssign, Neg};

use crate::Score;
use crate::core::error::Fault;
use crate::core::scale::{Mean, Scale};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    pub(crate) score: Score,
    pub(crate) inexact: Inexact,
}

impl Value {
    #[inline(always)]
    pub(crate) fn exact(score: Score) -> Self {
        Self { score, inexact: Inexact::NONE }
    }

    /// The same score, with more reasons to doubt it.
    #[inline(always)]
    pub(crate) fn despite(self, inexact: Inexact) -> Self {
        Self { score: self.score, inexact: self.inexact | inexact }
    }

    /// The higher score. It is exact only if both are, since the other might have been higher.
    #[inline(always)]
    pub(crate) fn max(self, other: Self) -> Self {
        Self { score: self.score.max(other.score), inexact: self.inexact | other.inexact }
    }

    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        Self { score: self.score.min(other.score), inexact: self.inexact | other.inexact }
    }
}

impl Neg for Value {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { score: -self.score, ..self }
    }
}

/// The reasons why a score may not be the game's true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Inexact(pub(super) u8);

impl Inexact {
    pub(crate) const NONE: Self = Self(0);
    /// It rests on an estimate that a deeper search would replace.
    pub(crate) const HORIZON: Self = Self(1);
    /// Some lines ended before the depth: as too unlikely, or as unpromising.
    pub(crate) const SKIPPED: Self = Self(2);
    /// It rests on a repetition, so it holds only for the path that was taken.
    pub(crate) const PATH: Self = Self(4);

    #[inline]
    pub(crate) fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }
}

impl BitOr for Inexact {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Inexact {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The weighted mean of the moves of chance that have been searched so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartialMean {
    pub(crate) mean: Mean,
    pub(crate) inexact: Inexact,
}

impl PartialMean {
    pub(crate) const EMPTY: Self = Self { mean: Mean::new(), inexact: Inexact::NONE };

    #[inline(always)]
    pub(crate) fn add(&mut self, weight: f32, value: Value, scale: Scale) {
        self.mean.add(weight, value.score, scale);
        self.inexact |= value.inexact;
    }

    #[inline(always)]
    pub(crate) fn finish(self, total_weight: f64, scale: Scale) -> Result<Value, Fault> {
        Ok(Value { score: self.mean.finish(total_weight, scale)?, inexact: self.inexact })
    }
}
