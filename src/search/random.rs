use super::common::root_player;
use crate::{Error, Game, Limits, Report, Rng, Search};

/// Plays a uniformly random legal move: the baseline for every other search.
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Random {
    /// A player whose moves depend on `seed` alone.
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }
}

impl<G: Game> Search<G> for Random {
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        root_player(game, limits)?;
        self.0.roll(game).map(Report::new)
    }

    fn reset(&mut self, seed: u64) {
        *self = Self::new(seed);
    }
}
