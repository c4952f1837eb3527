//! A wide win says more about a position than a narrow one, so fewer playouts are needed.
//!
//! The margin is the lead in points, or else the number of moves that the winner last had to choose
//! from: room to spare, pieces left, or a win that came early. It steers the search, and is no part
//! of any score.
//!
//! In some games a margin is mere noise. So it counts only as far as wide wins come where the tree
//! had expected a win.

/// The usual margin is the mean of about this many.
const PLAYOUTS: f32 = 200.0;
/// A margin counts as at most this many standard deviations from the usual.
const MOST_DEVIATIONS: f32 = 2.0;
/// The most of a result that one standard deviation adds. No win may come to count as a loss.
const MOST_WEIGHT: f32 = 0.45;
/// Margins start at their full weight, as if this much `foresight` had shown it.
const PRIOR_FORESIGHT: f32 = 150.0;
/// What is kept of the sums at each playout, so that they follow the phases of a game.
const FADE: f32 = 0.9999;

#[derive(Clone, Copy, Default)]
pub(super) struct Margins {
    playouts: f32,
    mean: f32,
    /// The mean distance from the mean.
    scatter: f32,
    /// The sum of what the tree expected for each playout's winner.
    foresight: f32,
    /// The same, with each term times its margin in standard deviations.
    foresight_of_margins: f32,
}

impl Margins {
    /// The part to add to a win or a loss by this margin, which may be negative. `expected` is the
    /// winner's mean result, from −1 to 1, in earlier playouts from nearly the same position.
    pub(super) fn bonus(&mut self, margin: f32, expected: f32) -> f32 {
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
        let width = ((margin - self.mean) / deviation).clamp(-MOST_DEVIATIONS, MOST_DEVIATIONS);
        self.foresight = FADE * self.foresight + expected;
        self.foresight_of_margins = FADE * self.foresight_of_margins + expected * width;
        self.weight() * width
    }

    /// A margin is worth what it shows of the position, beside what the bare result shows.
    fn weight(&self) -> f32 {
        let shown = self.foresight_of_margins + MOST_WEIGHT * PRIOR_FORESIGHT;
        (shown / (self.foresight.max(0.0) + PRIOR_FORESIGHT)).clamp(0.0, MOST_WEIGHT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unusual_margin_counts_and_none_turns_a_result_round() {
        let mut margins = Margins::default();
        assert!((0..500).all(|_| margins.bonus(9.0, 0.0) == 0.0));
        assert!((0.5..1.0).contains(&margins.bonus(1e6, 0.0)));
        assert!((-1.0..0.0).contains(&margins.bonus(0.0, 0.0)));
        assert_eq!(margins.bonus(f32::INFINITY, 0.0), 0.0);
    }

    #[test]
    fn margins_keep_their_weight_only_if_the_expected_wins_are_the_wide_ones() {
        let weight_after = |wins: [(f32, f32); 4]| {
            let mut margins = Margins::default();
            for (margin, expected) in wins.into_iter().cycle().take(20_000) {
                margins.bonus(margin, expected);
            }
            margins.weight()
        };
        assert_eq!(weight_after([(9.0, 0.6), (1.0, 0.0), (9.0, 0.6), (1.0, 0.0)]), MOST_WEIGHT);
        assert!(weight_after([(9.0, 0.6), (1.0, 0.0), (1.0, 0.6), (9.0, 0.0)]) < 0.05);
    }
}
