//! Which null-window question to ask next.

use crate::Score;

/// What is known of a value: it lies from `lowest` to `highest`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bracket {
    pub(super) lowest: Score,
    pub(super) highest: Score,
    /// Wins and losses are first looked for within this many moves.
    reach: u32,
    /// How far past the last bound to guess a margin.
    stride: f32,
    /// The question that has had no answer yet.
    asked: Option<Score>,
}

const FIRST_REACH: u32 = 10;
/// Past this, asking for a near result costs as much as asking for any.
const LONGEST_REACH: u32 = 64;

impl Bracket {
    pub(super) fn new((lowest, highest): (Score, Score)) -> Self {
        Self { lowest, highest, reach: FIRST_REACH, stride: 0.0, asked: None }
    }

    /// The `alpha` of the next probe, or `None` once the value is known.
    pub(super) fn question(&mut self, has_seen_points: bool) -> Option<Score> {
        if self.lowest >= self.highest {
            return None;
        }
        if self.asked.is_none() {
            let alpha = self.near_result(has_seen_points).unwrap_or_else(|| self.middle());
            self.asked = Some(alpha.clamp(self.lowest, self.highest.previous()));
        }
        self.asked
    }

    pub(super) fn narrow(&mut self, alpha: Score, score: Score) {
        self.asked = None;
        if score > alpha {
            self.lowest = score.min(self.highest);
        } else {
            self.highest = score.max(self.lowest);
        }
    }

    /// A near win or loss is quick to find or rule out, as that search ends at its distance.
    fn near_result(&mut self, has_seen_points: bool) -> Option<Score> {
        if self.lowest.is_win() || self.highest.is_loss() || has_seen_points {
            return None;
        }
        while self.reach <= LONGEST_REACH {
            let (win, loss) = (Score::win(self.reach), Score::loss(self.reach));
            if self.lowest <= loss {
                return Some(loss);
            } else if self.highest >= win {
                return Some(win.previous());
            }
            self.reach += self.reach / 2 + 2;
        }
        None
    }

    fn middle(&mut self) -> Score {
        let (lowest, highest) = (self.lowest, self.highest);
        let nearer_half = |near: u32, far: u32| (near + (far - near) / 2).min(2 * near + 8);
        if let (Some(far), Some(near)) = (lowest.win_in(), highest.win_in()) {
            Score::win(nearer_half(near, far)).previous()
        } else if let (Some(near), Some(far)) = (lowest.loss_in(), highest.loss_in()) {
            Score::loss(nearer_half(near, far))
        } else if lowest < Score::DRAW && Score::DRAW <= highest {
            Score::DRAW.previous()
        } else if lowest.is_forced() || highest.is_forced() {
            // One end is a number. Bounds fall near the truth, so step out from it, ever faster.
            let step = self.stride;
            self.stride = 2.0 * self.stride + 1.0;
            let at = |value: f32| Score::estimate(value).unwrap_or(Score::DRAW);
            if highest.is_forced() {
                at(lowest.value() + step)
            } else {
                at(highest.value() - step).previous()
            }
        } else {
            Score::from_finite(lowest.value().midpoint(highest.value()))
        }
    }
}
