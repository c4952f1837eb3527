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
}
