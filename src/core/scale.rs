//! Turns what evaluators and outcomes say into scores, the same way for every search.

use crate::core::error::Fault;
use crate::{Error, Evaluator, Game, Outcome, Player, Score};

/// An evaluator's range, checked once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    low: f32,
    high: f32,
    is_given: bool,
}

impl Scale {
    pub(crate) fn of<G: Game>(evaluator: &impl Evaluator<G>) -> Result<Self, Error> {
        match evaluator.range().map(|range| range.into_inner()) {
            None => Ok(Self { low: f32::MIN, high: f32::MAX, is_given: false }),
            Some((low, high)) if low <= high => Ok(Self {
                low: low.clamp(f32::MIN, f32::MAX),
                high: high.clamp(f32::MIN, f32::MAX),
                is_given: true,
            }),
            Some(_) => Err(Error::Invalid {
                name: "`Evaluator::range`",
                expected: "two numbers, the lower one first",
            }),
        }
    }

    /// What a loss and a win are worth in a mean, if the evaluator says.
    #[inline]
    pub(crate) fn range(self) -> Option<(f32, f32)> {
        self.is_given.then_some((self.low, self.high))
    }

    /// An evaluator's answer, clamped to its range.
    #[inline]
    pub(crate) fn score(self, estimate: f32) -> Result<Score, Fault> {
        if estimate.is_nan() {
            return Err(Fault::NanEstimate);
        }
        // Written so that each line is one instruction; `f32::clamp` also checks its bounds.
        let estimate = if estimate > self.low { estimate } else { self.low };
        let estimate = if estimate < self.high { estimate } else { self.high };
        Ok(Score::from_finite(estimate))
    }

    /// The value to `player` of an unfinished position `ply` player moves from the root, if the
    /// evaluator knows it.
    #[inline(always)]
    pub(crate) fn exact_value<G: Game>(
        self,
        evaluator: &mut impl Evaluator<G>,
        game: &G,
        player: Player,
        ply: u32,
    ) -> Option<Score> {
        let score = evaluator.exact_value(game, player)?;
        // A draw is 0 whatever the range, as a finished one is.
        Some(if score.is_forced() || score == Score::DRAW {
            score.delayed(ply as i32)
        } else {
            Score::from_finite(score.value().clamp(self.low, self.high))
        })
    }

    /// `score`, once the range is made that from −1 to 1. Only results can do without a range.
    pub(crate) fn between_rivals(self, score: Score) -> Option<Score> {
        match self.range() {
            _ if score.is_forced() => Some(score),
            // In a range of chances, 0 is a sure loss and no draw.
            Some((low, high)) if low < high && (score != Score::DRAW || low >= 0.0) => {
                let middle = low.midpoint(high);
                Score::estimate(((score.value() - middle) / (high - middle)).clamp(-1.0, 1.0))
            }
            _ => (score == Score::DRAW).then_some(score),
        }
    }

    /// The value to `player` of a game that ended `ply` player moves from the root.
    #[inline]
    pub(crate) fn outcome<G: Game>(
        self,
        evaluator: &mut impl Evaluator<G>,
        game: &G,
        outcome: Outcome,
        player: Player,
        ply: u32,
    ) -> Result<Score, Fault> {
        let win_for = |winner: Player| {
            if game.team(winner) == game.team(player) { Score::win(ply) } else { Score::loss(ply) }
        };
        match outcome {
            Outcome::Win(winner) => Ok(win_for(winner)),
            Outcome::Loss(loser) => Ok(-win_for(loser)),
            Outcome::Draw => Ok(Score::DRAW),
            Outcome::Points => self.score(evaluator.finished(game, player)),
        }
    }
}

/// The value of a chance position, gathered child by child.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mean {
    sum: f64,
    lowest: Score,
    highest: Score,
}

impl Mean {
    #[inline]
    pub(crate) const fn new() -> Self {
        Self { sum: 0.0, lowest: Score::MAX, highest: Score::MIN }
    }

    /// Allows for children that are never seen, and may be neither won nor lost.
    #[inline]
    pub(crate) fn unforced(self) -> Self {
        let (lowest, highest) = (self.lowest.min(Score::DRAW), self.highest.max(Score::DRAW));
        Self { lowest, highest, ..self }
    }

    #[inline]
    pub(crate) fn add(&mut self, weight: f32, score: Score, scale: Scale) {
        self.lowest = self.lowest.min(score);
        self.highest = self.highest.max(score);
        let value = if score.is_win() {
            scale.high
        } else if score.is_loss() {
            scale.low
        } else {
            score.value()
        };
        self.sum += f64::from(weight) * f64::from(value);
    }

    /// The weighted sum so far.
    #[inline]
    pub(crate) fn sum(self) -> f64 {
        self.sum
    }

    #[inline]
    pub(crate) fn finish(self, total_weight: f64, scale: Scale) -> Result<Score, Fault> {
        if self.lowest.is_win() {
            Ok(self.lowest)
        } else if self.highest.is_loss() {
            Ok(self.highest)
        } else if !scale.is_given && (self.lowest.is_loss() || self.highest.is_win()) {
            Err(Fault::NoRange)
        } else {
            Ok(Score::from_finite((self.sum / total_weight) as f32))
        }
    }
}
