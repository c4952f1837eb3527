//! Measures how well a move's record elsewhere predicts its worth here and now.
//!
//! The first moves beyond the tree are drawn uniformly, so each is a fair trial: the history
//! promises that the move is better or worse than another, and the playout's result delivers some
//! part of that. The part is near 1 in Domineering, and near 0 in Nim.

const TRIALS_PER_PLAYOUT: usize = 3;
/// The playouts between one reckoning and the next.
const PERIOD: u32 = 64;
/// What is kept of the sums at each reckoning, so that they follow the phases of a game.
const FADE: f64 = 0.995;
/// The history is trusted unless it delivers less than this part.
const LEAST_PART: f64 = 0.25;
/// The more moves there are, the more wrong doubt costs. So the part is taken one standard error
/// high at this many moves, and two at four times as many.
const WIDTH_OF_ONE_ERROR: f64 = 16.0;

#[derive(Clone, Default)]
pub(super) struct Trust {
    /// Each trial of the playout under way: whose it is, and what it promises.
    trials: [(u8, f32); TRIALS_PER_PLAYOUT],
    made: usize,
    playouts: u32,
    promised: f64,
    delivered: f64,
    /// The variance of `delivered`.
    noise: f64,
    /// The trials since the last reckoning, and the legal moves that they had in all.
    recent_trials: u32,
    recent_moves: usize,
    is_lost: bool,
}

impl Trust {
    /// It does until the trials speak against it, and may come back.
    #[inline]
    pub(super) fn holds(&self) -> bool {
        !self.is_lost
    }

    #[inline]
    pub(super) fn rewind(&mut self) {
        self.made = 0;
    }

    #[inline]
    pub(super) fn wants_trial(&self) -> bool {
        self.made < TRIALS_PER_PLAYOUT
    }

    /// `promise` is the advantage of the move played, less that of another drawn the same way
    /// from `width` legal ones.
    #[inline]
    pub(super) fn add_trial(&mut self, seat: u8, promise: f32, width: usize) {
        self.trials[self.made] = (seat, promise);
        self.made += 1;
        self.recent_trials += 1;
        self.recent_moves = self.recent_moves.saturating_add(width);
    }

    /// Takes in how much better than usual the playout went for each player.
    pub(super) fn learn(&mut self, surprises: &[f32]) {
        for &(seat, promise) in &self.trials[..self.made] {
            let delivered = f64::from(promise) * f64::from(surprises[usize::from(seat)]);
            // Half of the promise's variance comes from the move that was not played.
            self.promised += f64::from(promise) * f64::from(promise) / 2.0;
            self.delivered += delivered;
            self.noise += delivered * delivered;
        }
        self.playouts += 1;
        if self.playouts == PERIOD {
            self.reckon();
        }
    }

    fn reckon(&mut self) {
        if self.recent_trials > 0 {
            let width = self.recent_moves as f64 / f64::from(self.recent_trials);
            let benefit_of_the_doubt = (self.noise * width / WIDTH_OF_ONE_ERROR).sqrt();
            self.is_lost = self.delivered + benefit_of_the_doubt < LEAST_PART * self.promised;
        }
        (self.playouts, self.recent_trials, self.recent_moves) = (0, 0, 0);
        self.promised *= FADE;
        self.delivered *= FADE;
        self.noise *= FADE * FADE;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    /// After trials in which each move delivers `part` of its advantage, under noise.
    fn holds_after(playouts: u32, part: f32, width: usize) -> bool {
        let (mut trust, mut rng) = (Trust::default(), Rng::new(1));
        let mut draw = |size: f32| size * (rng.fraction() as f32 - 0.5);
        for _ in 0..playouts {
            let (played, other) = (draw(0.6), draw(0.6));
            trust.rewind();
            trust.add_trial(0, played - other, width);
            trust.learn(&[part * played + draw(3.0)]);
        }
        trust.holds()
    }

    #[test]
    fn trust_follows_the_part_delivered_once_there_is_evidence() {
        let verdicts = [1.0, 0.5, 0.0, -1.0].map(|part| holds_after(50_000, part, 16));
        assert_eq!(verdicts, [true, true, false, false]);
        assert!(holds_after(PERIOD - 1, -1.0, 16));
    }

    #[test]
    fn a_wide_game_needs_more_evidence() {
        assert_eq!([4, 1000].map(|width| holds_after(2000, -0.3, width)), [false, true]);
    }
}
