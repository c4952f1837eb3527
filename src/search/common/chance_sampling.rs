use crate::core::error::require;
use crate::core::key;
use crate::{Error, Rng};

const LARGEST_SAMPLE: usize = 1_000_000;

/// How many moves of chance to draw in a position, and from what seed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChanceSampling {
    pub(crate) count: usize,
    pub(crate) seed: u64,
}

impl ChanceSampling {
    pub(crate) fn checked(self) -> Result<Self, Error> {
        let is_valid = (1..=LARGEST_SAMPLE).contains(&self.count);
        require(is_valid, "the count of `sample_chance`", "from 1 to 1,000,000").map(|()| self)
    }

    /// One from each of `count` equal parts of the way through the weights (stratified sampling).
    /// They depend on the position alone, so the table, slices and threads all agree on its value.
    pub(super) fn fractions(self, position: u64) -> impl Iterator<Item = f64> {
        let mut rng = Rng::new(key::hash(&(self.seed, position)));
        (0..self.count).map(move |part| {
            ((part as f64 + rng.fraction()) / self.count as f64).min(1.0_f64.next_down())
        })
    }
}
