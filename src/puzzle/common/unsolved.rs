use crate::Error;

/// Why a search has no solution to give. It is one byte, so hot paths can return it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsolved {
    Unsolvable,
    /// The time, the nodes or a stop: the search can go on from there.
    Limit,
    /// It has tried all that its depth limit or its method allows.
    GaveUp,
    Memory,
    NotAPuzzle,
    Unrepeatable,
    BadPattern,
    BadReversal,
    BadBlur,
    BadBlurStart,
    BadBlurGoals,
    LongKey,
}

impl Unsolved {
    /// The reason when nothing is left to try.
    pub fn exhausted(was_cut_short: bool) -> Self {
        if was_cut_short { Self::GaveUp } else { Self::Unsolvable }
    }

    /// Whether the puzzle is sound, and may yet have a solution.
    pub fn leaves_hope(self) -> bool {
        matches!(self, Self::Limit | Self::GaveUp | Self::Memory)
    }

    pub fn into_error(self, cap: usize) -> Error {
        match self {
            Self::Unsolvable => Error::Unsolvable,
            Self::Limit | Self::GaveUp => Error::LimitReached,
            Self::Memory => Error::OutOfMemory { bytes: cap },
            Self::NotAPuzzle => Error::Invalid {
                name: "the game of a puzzle search",
                expected: "for player 0 alone, with no chance; use a `Search` for any other",
            },
            Self::BadPattern => Error::Invalid {
                name: "a `Pattern`",
                expected: "given a goal, and name only positions below its `size`",
            },
            Self::BadReversal => Error::Invalid {
                name: "`Reversible::goals` and `Reversible::predecessors`",
                expected: "exactly the solved positions, and the positions one move earlier",
            },
            Self::BadBlur => Error::Invalid {
                name: "the function of a `Blur`",
                expected: "one that keeps whatever decides where the moves lead and what they cost, \
                           such as the blank of a sliding puzzle; to ignore pieces that block \
                           others, take them off the start too",
            },
            Self::BadBlurStart => Error::Invalid {
                name: "the start of `Blur::build`",
                expected: "a position in which the game is not over",
            },
            Self::BadBlurGoals => Error::Invalid {
                name: "the goals of `Blur::build`",
                expected: "solved positions, one for each way that a solved position can look; give \
                           none only if the start can be solved and the bytes show when it is",
            },
            Self::LongKey => Error::Invalid {
                name: "what the function of a `Blur` returns",
                expected: "at most 65,535 bytes long",
            },
            Self::Unrepeatable => Error::Invalid {
                name: "`Game::moves` and `Game::play`",
                expected: "the same every time for positions that are equal",
            },
        }
    }
}
