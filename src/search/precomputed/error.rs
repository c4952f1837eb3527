/// Why a [`Precomputed`](super::Precomputed) table cannot help. It comes inside
/// [`Error::Other`](crate::Error::Other), from which `downcast_ref` gets it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PrecomputedError {
    /// The game is larger than [`max_positions`](super::PrecomputedBuilder::max_positions).
    #[error(
        "more than {cap} positions can be reached; raise `max_positions`, or use a search such as `Engine`"
    )]
    #[non_exhaustive]
    TooManyPositions {
        /// The cap that was set.
        cap: usize,
    },

    /// A chance position can lead back to itself, so its value is an endless sum.
    #[error(
        "the chance position {place} can recur, so its value cannot be precomputed exactly; \
         use a search such as `Expectimax`, with a depth limit"
    )]
    #[non_exhaustive]
    RecurringChance {
        /// The moves that lead there, in words.
        place: String,
    },

    /// The position cannot be reached from the table's start.
    #[error("this position is not in the table; build one from a start that leads to it")]
    UnknownPosition,
}
