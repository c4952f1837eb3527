use crate::Error;

/// Why a search has no solution to give. It is one byte, so hot paths can return it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsolved {
    Unsolvable,
    Limit,
    Memory,
    NotAPuzzle,
    Unrepeatable,
    BadPattern,
}

impl Unsolved {
    /// The reason when nothing is left to try.
    pub fn exhausted(was_cut_short: bool) -> Self {
        if was_cut_short { Self::Limit } else { Self::Unsolvable }
    }

    pub fn into_error(self, cap: usize) -> Error {
        match self {
            Self::Unsolvable => Error::Unsolvable,
            Self::Limit => Error::LimitReached,
            Self::Memory => Error::OutOfMemory { bytes: cap },
            Self::NotAPuzzle => Error::Invalid {
                name: "the game of a puzzle search",
                expected: "for player 0 alone, with no chance; use a `Search` for any other",
            },
            Self::BadPattern => Error::Invalid {
                name: "a `Pattern`",
                expected: "given a goal, and name only positions below its `size`",
            },
            Self::Unrepeatable => Error::Invalid {
                name: "`Game::moves` and `Game::play`",
                expected: "the same every time for positions that are equal",
            },
        }
    }
}
