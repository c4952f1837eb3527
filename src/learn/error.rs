use std::path::PathBuf;

use crate::Error;

/// Why weights could not be learned, written or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LearnError {
    /// An option makes no sense, or the game breaks its contract.
    #[error(transparent)]
    Play(#[from] Error),

    /// The cells, symmetries or tuples of a network do not fit together.
    #[error("no n-tuple network can be built: {cause}")]
    #[non_exhaustive]
    BadNetwork {
        /// What is wrong, and where.
        cause: String,
    },

    /// A model's estimate is NaN or infinite.
    #[error(
        "an estimate in training game {game} is not finite; features and points must be finite, \
         and cells below their number of values; if they are, lower the step"
    )]
    #[non_exhaustive]
    NotFinite {
        /// The game's number, from 1.
        game: u64,
    },

    /// The system would not give the memory that the weights need.
    #[error("there is no memory for {weights} weights; use a smaller model")]
    #[non_exhaustive]
    OutOfMemory {
        /// How many were asked for.
        weights: usize,
    },

    /// The system could not read or write a file.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },

    /// The file is something else.
    #[error("{} is not a plywise weights file", path.display())]
    #[non_exhaustive]
    Foreign {
        /// The file.
        path: PathBuf,
    },

    /// The file has a format from a later release.
    #[error("{} has the newer format {version}; update plywise to read it", path.display())]
    #[non_exhaustive]
    NewerVersion {
        /// The file.
        path: PathBuf,
        /// The version of its format.
        version: u32,
    },

    /// The file lacks its end.
    #[error("{} is cut short after {length} bytes; copy it again", path.display())]
    #[non_exhaustive]
    Cut {
        /// The file.
        path: PathBuf,
        /// The bytes that it has.
        length: u64,
    },

    /// The file is not as it was written.
    #[error("{} is corrupt: {cause}", path.display())]
    #[non_exhaustive]
    Corrupt {
        /// The file.
        path: PathBuf,
        /// What gave it away.
        cause: &'static str,
    },

    /// The file is sound, but its weights are for another model or goal.
    #[error("{} has weights for {found:?}, not for {expected:?}", path.display())]
    #[non_exhaustive]
    OtherModel {
        /// The file.
        path: PathBuf,
        /// The model that the file describes.
        found: String,
        /// The model that was to be loaded.
        expected: String,
    },
}

pub(super) fn require(
    holds: bool,
    name: &'static str,
    expected: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Invalid { name, expected }) }
}
