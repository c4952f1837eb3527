use crate::Player;

/// Sums of the same floats in another order differ by about this part of their size.
const ROUNDING: f32 = 1e-4;

/// A position's symmetric key, and each player's estimate of it.
pub(super) struct SymmetryInfo {
    pub(super) key: u64,
    pub(super) estimates: Vec<f32>,
}

impl SymmetryInfo {
    /// The first player whose estimates differ, and both.
    pub(super) fn difference(&self, other: &Self) -> Option<(Player, f32, f32)> {
        let pairs = self.estimates.iter().zip(&other.estimates).enumerate();
        pairs.map(|(player, (&a, &b))| (player, a, b)).find(|&(_, a, b)| differ(a, b, 0.0))
    }
}

/// Whether rounding cannot explain the gap, in sums of terms up to `largest`.
pub(super) fn differ(a: f32, b: f32, largest: f32) -> bool {
    let size = a.abs().max(b.abs()).clamp(1e-2, f32::MAX).max(largest);
    (a - b).abs() > ROUNDING * size
}
