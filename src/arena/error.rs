#[cfg(feature = "serde")]
use std::path::PathBuf;

/// Why records could not be written, read, merged or replayed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// A game does not replay from the given position.
    #[error(
        "game {game} does not replay: {cause}; use the start and the rules that it was played with"
    )]
    #[non_exhaustive]
    Mismatch {
        /// The game's number.
        game: u64,
        /// What differs.
        cause: String,
    },

    /// The games could not be played, for a reason that [`Arena::run`](super::Arena::run) lists.
    #[error(transparent)]
    Arena(#[from] crate::Error),

    /// The system refused to read or write a file.
    #[cfg(feature = "serde")]
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: std::io::Error,
    },

    /// A file is damaged, or is not a file of records.
    #[cfg(feature = "serde")]
    #[error("{}, line {line}: {cause}", path.display())]
    #[non_exhaustive]
    Malformed {
        /// The file.
        path: PathBuf,
        /// The line, from 1.
        line: u64,
        /// What is wrong with it.
        cause: String,
    },

    /// A file is in a later format than this version reads.
    #[cfg(feature = "serde")]
    #[error("{}: these records are of format {version}; read them with a newer plywise", path.display())]
    #[non_exhaustive]
    NewerVersion {
        /// The file.
        path: PathBuf,
        /// The version of its format.
        version: u64,
    },

    /// A file belongs to another run than the one being resumed or merged.
    #[cfg(feature = "serde")]
    #[error("{}: these records are of another set-up: {difference}", path.display())]
    #[non_exhaustive]
    OtherSetup {
        /// The file.
        path: PathBuf,
        /// The first thing that differs.
        difference: String,
    },

    /// The files to merge do not hold each shard once and in full. Shards count from 1.
    #[cfg(feature = "serde")]
    #[error("cannot merge {count} shards: {}", shard_faults(missing, doubled, unfinished))]
    #[non_exhaustive]
    Shards {
        /// How many the run was split into.
        count: u32,
        /// Those that no file holds.
        missing: Vec<u32>,
        /// Those that were given more than once.
        doubled: Vec<u32>,
        /// Those that lack games. Running one again resumes it.
        unfinished: Vec<u32>,
    },
}

/// As in `missing 2, 5-9; doubled 3`.
#[cfg(feature = "serde")]
fn shard_faults(missing: &[u32], doubled: &[u32], unfinished: &[u32]) -> String {
    let span = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let list = |(fault, shards): (&str, &[u32])| {
        let spans: Vec<_> = shards.chunk_by(|a, b| a + 1 == *b).map(span).collect();
        (!spans.is_empty()).then(|| format!("{fault} {}", spans.join(", ")))
    };
    let faults = [("missing", missing), ("doubled", doubled), ("unfinished", unfinished)];
    faults.into_iter().filter_map(list).collect::<Vec<_>>().join("; ")
}
