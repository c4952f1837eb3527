//! A wide win says more about a position than a narrow one, so fewer playouts are needed.
//!
//! The margin is the lead in points, or else the number of moves that the winner last had to choose
//! from: room to spare, pieces left, or a win that came early. It steers the search, and is no part
//! of any score.

/// The usual margin is the mean of about this many.
const PLAYOUTS: f32 = 200.0;
/// A margin counts as at most this many standard deviations from the usual.
const MOST_DEVIATIONS: f32 = 2.0;
/// The part of a result that one standard deviation adds. No win may come to count as a loss.
const WEIGHT: f32 = 0.45;

#[derive(Clone, Copy, Default)]
pub(super) struct Margins {
    playouts: f32,
    mean: f32,
    /// The mean distance from the mean.
    scatter: f32,
}

impl Margins {
    /// The part to add to a win or a loss by this margin, which may be negative.
    pub(super) fn bonus(&mut self, margin: f32) -> f32 {
        if !margin.is_finite() {
            return 0.0;
        }
        // The root damps the rare large ones.
        let margin = margin.sqrt();
        self.playouts = PLAYOUTS.min(self.playouts + 1.0);
        self.mean += (margin - self.mean) / self.playouts;
        self.scatter += ((margin - self.mean).abs() - self.scatter) / self.playouts;
        // Where margins hardly differ, their differences are not blown up.
        let deviation = 1.25 * self.scatter + 0.1 * self.mean + f32::MIN_POSITIVE;
        WEIGHT * ((margin - self.mean) / deviation).clamp(-MOST_DEVIATIONS, MOST_DEVIATIONS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unusual_margin_counts_and_none_turns_a_result_round() {
        let mut margins = Margins::default();
        assert!((0..500).all(|_| margins.bonus(9.0) == 0.0));
        assert!((0.5..1.0).contains(&margins.bonus(1e6)));
        assert!((-1.0..0.0).contains(&margins.bonus(0.0)));
        assert_eq!(margins.bonus(f32::INFINITY), 0.0);
    }
}
