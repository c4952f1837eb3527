use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::file::{self, BLURRED};
use super::keys::KeyTable;
use crate::FileErrorKind::Corrupt;
use crate::puzzle::Heuristic;
use crate::{Error, Game};

/// The pattern database that a [`Blur`](super::Blur) builds. It is a [`Heuristic`] that never
/// overestimates. Clones share the table.
#[derive(Clone)]
pub struct BlurredDatabase<F> {
    blur: F,
    table: Arc<KeyTable>,
}

impl<F> BlurredDatabase<F> {
    pub(super) fn new(blur: F, table: KeyTable) -> Self {
        Self { blur, table: Arc::new(table) }
    }

    /// The lowest cost of the blurred position, or 255 if it is higher or there is no way. One that
    /// the build did not reach has 0.
    #[inline]
    pub fn cost<G, K: AsRef<[u8]>>(&self, position: &G) -> u32
    where
        F: Fn(&G) -> K,
    {
        let record = self.table.find((self.blur)(position).as_ref());
        record.map_or(0, |record| self.table.cost(record).into())
    }

    /// The number of blurred positions.
    pub fn size(&self) -> usize {
        self.table.len()
    }

    /// Writes the file whole or not at all. It holds the bytes that the blur returned, so it opens on
    /// any platform and with any later release. Change the `description` when the blur or the rules change.
    ///
    /// # Errors
    ///
    /// [`Error::Io`].
    pub fn save(&self, description: &str, path: impl AsRef<Path>) -> Result<(), Error> {
        file::write(path.as_ref(), &BLURRED, description, self.table.records())
    }

    /// Reads what was [saved](Self::save) under this `description`. `blur` must be the function that it was
    /// built with.
    ///
    /// # Errors
    ///
    /// [`Error::Io`]; [`Error::OutOfMemory`]; or [`Error::BadFile`] if the file is damaged, is of
    /// another kind or has another description.
    pub fn load<G, K: AsRef<[u8]>>(
        description: &str,
        blur: F,
        path: impl AsRef<Path>,
    ) -> Result<Self, Error>
    where
        F: Fn(&G) -> K,
    {
        let records = file::read(path.as_ref(), &BLURRED, description)?;
        let bytes = records.len();
        let table = KeyTable::from_records(records).map_err(|reason| reason.into_error(bytes))?;
        let cause = "the file is corrupt: a position is cut short or repeated";
        Ok(Self::new(blur, table.ok_or_else(|| Corrupt.error(path.as_ref(), None, cause))?))
    }
}

impl<G: Game, K: AsRef<[u8]>, F: Fn(&G) -> K> Heuristic<G> for BlurredDatabase<F> {
    #[inline]
    fn estimate(&mut self, game: &G) -> u32 {
        self.cost(game)
    }
}

impl<F> fmt::Debug for BlurredDatabase<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BlurredDatabase").field("size", &self.size()).finish_non_exhaustive()
    }
}
