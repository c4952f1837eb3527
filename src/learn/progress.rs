use std::time::Duration;

/// A point on a learning curve.
#[derive(Clone, Debug, PartialEq)]
pub struct Progress {
    pub(super) games: u64,
    pub(super) moves: u64,
    pub(super) time: Duration,
    pub(super) mean: f64,
}

impl Progress {
    pub(super) const START: Self = Self { games: 0, moves: 0, time: Duration::ZERO, mean: 0.0 };

    /// The training games so far.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The players' moves in them.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The time that they took.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The first player's mean in the games since the point before: of points, or of 1 for a win,
    /// 0 for a draw and −1 for a loss.
    pub fn mean(&self) -> f64 {
        self.mean
    }
}
