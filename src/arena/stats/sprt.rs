use std::f64::consts::LN_10;
use std::fmt;
use std::ops::RangeInclusive;

use super::{Scores, score_of_elo};
use crate::Error;

/// A sequential probability ratio test: it ends a match as soon as the games tell two claims apart.
///
/// See [`Arena::sprt`](crate::arena::Arena::sprt).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sprt {
    pub(in crate::arena) elo0: f64,
    pub(in crate::arena) elo1: f64,
    pub(in crate::arena) alpha: f64,
    pub(in crate::arena) beta: f64,
    pub(in crate::arena) is_normalized: bool,
}

impl Sprt {
    /// Tests whether the first contender is `elo1` stronger than the second (H1), or only `elo0`
    /// (H0). Halving the gap between the two takes about four times the games.
    pub fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: 0.05, beta: 0.05, is_normalized: false }
    }

    /// The same test with bounds in normalised Elo, as fastchess and Fishtest take them by default.
    ///
    /// That measures a lead against the spread of the results, so a test takes about as many games
    /// however many of them are drawn. Without draws, small leads are the same on both scales.
    pub fn normalized(elo0: f64, elo1: f64) -> Self {
        Self { is_normalized: true, ..Self::new(elo0, elo1) }
    }

    /// How often it may accept H1 when H0 is true (`alpha`), and the reverse. Both are 0.05 by
    /// default.
    pub fn error_rates(self, alpha: f64, beta: f64) -> Self {
        Self { alpha, beta, ..self }
    }

    pub(in crate::arena) fn validate(self) -> Result<(), Error> {
        let (most, expected) = match self.is_normalized {
            true => (200.0, "two normalised Elo differences from -200 to 200, the lower one first"),
            false => (2000.0, "two Elo differences from -2000 to 2000, the lower one first"),
        };
        if !(-most <= self.elo0 && self.elo0 < self.elo1 && self.elo1 <= most) {
            return Err(Error::Invalid { name: "the SPRT's hypotheses", expected });
        }
        if ![self.alpha, self.beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            let expected = "above 0 and below 0.5";
            return Err(Error::Invalid { name: "the SPRT's error rates", expected });
        }
        Ok(())
    }

    pub(in crate::arena) fn status(self, scores: &Scores, rests_on_repeats: bool) -> SprtStatus {
        let misfit = |elo| match self.is_normalized {
            true => scores.normalized_misfit(elo * LN_10 / 800.0),
            false => scores.misfit(score_of_elo(elo)),
        };
        SprtStatus { test: self, llr: misfit(self.elo0) - misfit(self.elo1), rests_on_repeats }
    }
}

/// What an [`Sprt`] has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Decision {
    /// The first contender's lead is `elo0` rather than `elo1`: a change has failed.
    H0,
    /// The first contender's lead is `elo1` rather than `elo0`: a change has passed.
    H1,
}

/// How far an [`Sprt`] has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SprtStatus {
    test: Sprt,
    llr: f64,
    rests_on_repeats: bool,
}

impl SprtStatus {
    /// The log-likelihood ratio of H1 to H0.
    pub fn llr(self) -> f64 {
        self.llr
    }

    /// The test ends when the ratio reaches either end of this range.
    pub fn bounds(self) -> RangeInclusive<f64> {
        let Sprt { alpha, beta, .. } = self.test;
        (beta / (1.0 - alpha)).ln()..=((1.0 - beta) / alpha).ln()
    }

    /// The hypothesis that was accepted, or `None` if more games are needed.
    pub fn decision(self) -> Option<Decision> {
        let (lower, upper) = self.bounds().into_inner();
        if self.llr >= upper {
            Some(Decision::H1)
        } else {
            (self.llr <= lower).then_some(Decision::H0)
        }
    }

    /// Whether over a tenth of its games repeat an earlier one, move for move. The test takes each
    /// for new evidence, so its decision is not to be trusted then.
    pub fn rests_on_repeats(self) -> bool {
        self.rests_on_repeats
    }
}

impl fmt::Display for SprtStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Sprt { elo0, elo1, is_normalized, .. } = self.test;
        let unit = if is_normalized { "normalised Elo" } else { "Elo" };
        let (lower, upper) = self.bounds().into_inner();
        let decision = match self.decision() {
            Some(Decision::H0) => "H0 accepted",
            Some(Decision::H1) => "H1 accepted",
            None => "undecided",
        };
        write!(f, "SPRT of {elo0} against {elo1} {unit}: {decision}, ")?;
        write!(f, "LLR {:.2} ({lower:.2} to {upper:.2})", self.llr)?;
        if self.rests_on_repeats {
            f.write_str("; not to be trusted, since it rests on repeated games")?;
        }
        Ok(())
    }
}
