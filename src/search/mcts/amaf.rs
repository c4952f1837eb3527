//! All moves as first: a playout also tells about every move that its player made later on.

/// A new move starts with this many imaginary playouts, at its player's usual result plus the
/// move's advantage.
pub(super) const PRIOR_PLAYOUTS: f32 = 28.0;
/// The history holds advantages back towards 0, and this makes up for that.
const ADVANTAGE_SCALE: f32 = 1.3;

/// The playouts through a move's parent that had the move, and the sum of their results.
#[derive(Clone, Copy, Debug)]
pub(super) struct Amaf {
    pub(super) playouts: f32,
    /// Without the imaginary playouts' usual result, which is added as it stands at the time.
    pub(super) sum: f32,
}

impl Amaf {
    #[inline]
    pub(super) const fn new(advantage: f32) -> Self {
        Self { playouts: PRIOR_PLAYOUTS, sum: PRIOR_PLAYOUTS * ADVANTAGE_SCALE * advantage }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, count: f32, result: f32) {
        self.playouts += count;
        self.sum += count * result;
    }

    pub(super) fn halve(&mut self) {
        self.playouts /= 2.0;
        self.sum /= 2.0;
    }
}
