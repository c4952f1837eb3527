//! The random variables that vary the root's choice.

use std::f64::consts::TAU;

use crate::Rng;

/// Above 0 and below 1, so that its logarithm is finite and negative.
fn open_fraction(rng: &mut Rng) -> f64 {
    rng.fraction().max(f64::MIN_POSITIVE)
}

/// The largest of some logits, each plus one of these, is a draw from their softmax.
pub(super) fn gumbel(rng: &mut Rng) -> f64 {
    -(-open_fraction(rng).ln()).ln()
}

/// A draw from the symmetric Dirichlet distribution: `len` shares that sum to 1.
pub(super) fn dirichlet(
    alpha: f64,
    len: usize,
    rng: &mut Rng,
) -> impl Iterator<Item = f64> + use<> {
    let weights: Vec<f64> = (0..len).map(|_| gamma(alpha, rng).max(f64::MIN_POSITIVE)).collect();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(move |weight| weight / total)
}

/// Marsaglia and Tsang's method draws for `shape` + 1, and a last factor takes the 1 off.
fn gamma(shape: f64, rng: &mut Rng) -> f64 {
    let d = shape + 2.0 / 3.0;
    loop {
        let normal = (-2.0 * open_fraction(rng).ln()).sqrt() * (TAU * rng.fraction()).cos();
        let cube = (1.0 + normal / (9.0 * d).sqrt()).powi(3);
        if cube > 0.0
            && open_fraction(rng).ln() < normal * normal / 2.0 + d * (1.0 - cube + cube.ln())
        {
            return d * cube * open_fraction(rng).powf(shape.recip());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// One of k shares has the variance (k − 1) / (k² (kα + 1)).
    #[test]
    fn dirichlet_shares_have_the_textbook_mean_and_variance() {
        let rng = &mut Rng::new(1);
        for alpha in [0.1, 1.0, 5.0] {
            let draws = (0..10_000).map(|_| dirichlet(alpha, 4, rng).next().unwrap());
            let (sum, squares) =
                draws.fold((0.0, 0.0), |(a, b), x| (a + x, b + (x - 0.25).powi(2)));
            let variance = 3.0 / (16.0 * (4.0 * alpha + 1.0));
            assert!((sum / 1e4 - 0.25).abs() < 0.01, "{alpha}");
            assert!((squares / 1e4 / variance - 1.0).abs() < 0.05, "{alpha}");
        }
    }
}
