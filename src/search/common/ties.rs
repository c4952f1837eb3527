use crate::Rng;

/// How a search chooses among moves of equal value: at random if it has a generator.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ties(Option<Rng>);

impl Ties {
    pub(crate) fn random(seed: u64) -> Self {
        Self(Some(Rng::new(seed)))
    }

    /// Says whether it did.
    pub(crate) fn shuffle<M>(&mut self, moves: &mut [M]) -> bool {
        self.0.as_mut().map(|rng| rng.shuffle(moves)).is_some()
    }

    pub(crate) fn reset(&mut self, seed: u64) {
        if self.0.is_some() {
            *self = Self::random(seed);
        }
    }
}
