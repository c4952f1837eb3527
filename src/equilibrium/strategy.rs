use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::file;
use super::table::RegretTable;
use crate::core::error::{Fault, require};
use crate::hidden::{InformationSets, draw};
use crate::search::common::root_player;
use crate::{Error, Limits, Player, Report, Rng, Search};

/// A probability for each move of each information set, for both players. [`Cfr`](super::Cfr) makes
/// one.
///
/// As a [`Search`] it answers at once. It draws its move by the seed, and
/// [`Report::shares`] has the probabilities. Clones share one table, so they are cheap.
///
/// In a set that sampled or unfinished training never met, it plays at random. A strategy that knows
/// its whole game returns [`Error::UnknownPosition`] for a position from elsewhere.
#[derive(Clone)]
pub struct Strategy {
    table: Arc<RegretTable>,
    rng: Rng,
}

impl Strategy {
    pub(super) fn new(table: RegretTable) -> Self {
        Self { table: Arc::new(table), rng: Rng::new(0) }
    }

    pub(super) fn into_table(self) -> RegretTable {
        Arc::unwrap_or_clone(self.table)
    }

    /// Draws its moves from this seed; the default is 0. Against people, take one that they cannot
    /// guess.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.rng = Rng::new(seed);
        self
    }

    /// The information sets that it knows.
    pub fn information_sets(&self) -> usize {
        self.table.sets.len()
    }

    /// Writes it to a file, whole or not at all, with what [`Cfr::resume`](super::Cfr::resume) needs.
    ///
    /// The file knows a set by its bytes, and a move by its place in the list. It fits the game for
    /// as long as those stay the same, on any platform.
    ///
    /// # Errors
    ///
    /// [`Error::Io`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        file::write(path.as_ref(), &self.table)
    }

    /// Reads what [`save`](Self::save) wrote. A file may take up to 16 GiB, and the strategy takes
    /// a few times its file's size in memory.
    ///
    /// # Errors
    ///
    /// [`Error::Io`], [`Error::BadFile`] or [`Error::OutOfMemory`].
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        file::read(path.as_ref()).map(Self::new)
    }

    /// The probabilities in a set that has this many moves.
    pub(super) fn probabilities(
        &self,
        player: Player,
        bytes: &[u8],
        moves: usize,
    ) -> Result<Vec<f64>, Error> {
        let Some(set) = self.table.sets.find(player, bytes) else {
            let uniform = (!self.table.is_complete).then(|| vec![1.0 / moves as f64; moves]);
            return uniform.ok_or(Error::UnknownPosition);
        };
        let sequences = self.table.sequences(set);
        let expected = "as many as when the strategy was trained";
        require(sequences.len() == moves, "the moves of an information set", expected)?;
        Ok(self.table.average(sequences).collect())
    }
}

impl<G: InformationSets> Search<G> for Strategy {
    fn search(&mut self, game: &G, limits: &Limits) -> Result<Report<G::Move>, Error> {
        let (player, moves) = (root_player(game, limits)?, game.legal_moves());
        if moves.is_empty() {
            return Err(Fault::NoMoves.after::<G::Move>(&[]));
        }
        let set = game.information_set(player);
        let shares = self.probabilities(player, set.as_ref(), moves.len())?;
        let drawn = moves[draw(shares.iter().copied(), self.rng.fraction())].clone();
        Ok(Report::new(drawn)
            .with_shares(moves.into_iter().zip(shares.iter().map(|&it| it as f32))))
    }

    fn reset(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy")
            .field("method", &self.table.method)
            .field("iterations", &self.table.iterations)
            .field("information_sets", &self.information_sets())
            .finish_non_exhaustive()
    }
}
