use std::fmt;
use std::ops::Neg;

/// The value of a position for the player at the root: an estimate, or a forced result.
///
/// Scores are totally ordered. A win outranks every estimate, and a nearer win or a farther loss
/// is better.
///
/// ```
/// use plywise::Score;
///
/// let huge = Score::estimate(f32::INFINITY).unwrap();
/// assert!(Score::win(1) > Score::win(3) && Score::win(3) > huge);
/// assert_eq!(Score::loss(4).to_string(), "loss in 4");
/// ```
// An estimate is its float's magnitude bits with the sign applied, which keeps the order. Forced
// results sit in the band that NaNs would take. So a null window is one unit wide, and negation
// cannot overflow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(i32);

const LARGEST_ESTIMATE: i32 = f32::MAX.to_bits() as i32;
const WIN_NOW: i32 = i32::MAX - (1 << 16);
const FARTHEST: u32 = 8_000_000;

impl Score {
    /// A draw, which is the estimate 0.
    pub const DRAW: Self = Self(0);

    /// The ends of a full window, beyond every real score.
    pub(crate) const MAX: Self = Self(WIN_NOW + (1 << 15));
    pub(crate) const MIN: Self = Self(-Self::MAX.0);

    /// An estimate, or `None` for NaN. Infinities count as ±[`f32::MAX`].
    #[inline]
    pub fn estimate(value: f32) -> Option<Self> {
        (!value.is_nan()).then(|| Self::from_finite(value.clamp(f32::MIN, f32::MAX)))
    }

    /// A forced win in this many player moves. Distances stop growing at 8 million.
    #[inline]
    pub fn win(moves: u32) -> Self {
        Self(WIN_NOW - moves.min(FARTHEST) as i32)
    }

    /// A forced loss in this many player moves. Distances stop growing at 8 million.
    #[inline]
    pub fn loss(moves: u32) -> Self {
        -Self::win(moves)
    }

    /// The estimate; infinite only for a forced result.
    #[inline]
    pub fn value(self) -> f32 {
        let magnitude = self.0.unsigned_abs().min(f32::INFINITY.to_bits());
        f32::from_bits(magnitude | (self.0 as u32 & 1 << 31))
    }

    /// If this is a forced win, its distance from the root, in moves by any player.
    #[inline]
    pub fn win_in(self) -> Option<u32> {
        self.is_win().then(|| WIN_NOW.abs_diff(self.0))
    }

    /// If this is a forced loss, its distance from the root, in moves by any player.
    #[inline]
    pub fn loss_in(self) -> Option<u32> {
        (-self).win_in()
    }

    #[inline]
    pub(crate) fn from_finite(value: f32) -> Self {
        debug_assert!(value.is_finite());
        let bits = value.to_bits() as i32;
        let sign = bits >> 31;
        Self(((bits & i32::MAX) ^ sign) - sign)
    }

    #[inline]
    pub(crate) fn to_bits(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub(crate) fn from_bits(bits: u32) -> Self {
        Self(bits as i32)
    }

    #[inline]
    pub(crate) fn is_win(self) -> bool {
        self.0 > LARGEST_ESTIMATE
    }

    #[inline]
    pub(crate) fn is_loss(self) -> bool {
        self.0 < -LARGEST_ESTIMATE
    }

    #[inline]
    pub(crate) fn is_forced(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// Whether this is a win or a loss at most `moves` from the root.
    #[inline]
    pub(crate) fn is_forced_within(self, moves: u32) -> bool {
        self.0.abs() >= Self::win(moves).0
    }

    /// The next score up: `(score, score.next())` is a null window.
    #[inline]
    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    #[inline]
    pub(crate) fn previous(self) -> Self {
        Self(self.0 - 1)
    }

    /// Moves a forced result `moves` farther away, or nearer if negative. Estimates stay.
    #[inline]
    pub(crate) fn delayed(self, moves: i32) -> Self {
        let moves = if self.0 < 0 { -moves } else { moves };
        Self(self.0 - if self.is_forced() { moves } else { 0 })
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

/// `win in 3`, `loss in 4`, or the estimate. Width, and an estimate's precision, are honoured.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match (self.win_in(), self.loss_in()) {
            (Some(moves), _) => format!("win in {moves}"),
            (_, Some(moves)) => format!("loss in {moves}"),
            _ => return self.value().fmt(f),
        };
        // `Formatter::pad` would cut the words to the precision.
        let width = f.width().unwrap_or(0);
        match f.align() {
            Some(fmt::Alignment::Left) => write!(f, "{text:<width$}"),
            Some(fmt::Alignment::Center) => write!(f, "{text:^width$}"),
            _ => write!(f, "{text:>width$}"),
        }
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Score({self})")
    }
}
