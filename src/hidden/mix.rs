//! Mixed strategies, from the regrets or the summed probabilities of a set's moves.

/// Probabilities in proportion to the positive weights, or equal ones if there are none. On
/// regrets, this is regret matching.
#[inline]
pub(crate) fn mix(
    weights: impl ExactSizeIterator<Item = f64> + Clone,
) -> impl Iterator<Item = f64> {
    let positive = |weight: f64| if weight > 0.0 { weight } else { 0.0 };
    let total: f64 = weights.clone().map(positive).sum();
    let (extra, total) = if total > 0.0 { (0.0, total) } else { (1.0, weights.len() as f64) };
    weights.map(move |weight| (positive(weight) + extra) / total)
}

/// The index that lies `fraction` of the way through the probabilities. It is never one of
/// probability 0, however their sum is rounded.
#[inline]
pub(crate) fn draw(probabilities: impl Iterator<Item = f64>, mut fraction: f64) -> usize {
    let mut drawn = 0;
    for (index, probability) in probabilities.enumerate().filter(|&(_, it)| it > 0.0) {
        (drawn, fraction) = (index, fraction - probability);
        if fraction < 0.0 {
            break;
        }
    }
    drawn
}
