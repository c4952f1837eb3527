use std::fmt::{self, Debug};

/// Why a search gave no answer. Each message says what to change.
///
/// `Debug` writes the message too, so that `unwrap` and a `main` that returns an error show it.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The position is finished.
    #[error("the game is over, so there is no move; check `Game::turn` first")]
    GameOver,

    /// The puzzle is proven to have no solution.
    #[error("the puzzle has no solution: no moves lead to `Outcome::Win(0)`")]
    Unsolvable,

    /// The limits ran out before an answer was found. One may still exist.
    #[error("a limit was reached before an answer was found; allow more depth, time or nodes")]
    LimitReached,

    /// Chance is to move at the root, so there is no choice to make.
    #[error("chance is to move; play a chance move first, such as one from `Rng::roll`")]
    ChanceAtRoot,

    /// A game search was limited to depth 0.
    #[error("a search of depth 0 cannot choose a move; ask for depth 1 or more")]
    ZeroDepth,

    /// A search that would never end by itself was given no time, node limit or stop.
    #[error(
        "this search never ends by itself, even under a depth limit; give it a time limit, a node limit or a `Stop`"
    )]
    NoLimit,

    /// A game that is not over listed no move.
    #[error(
        "there is no move {place}, yet the game is not over; add a pass move, or return `Turn::Over`"
    )]
    #[non_exhaustive]
    NoMoves {
        /// The moves that lead there, in words.
        place: String,
    },

    /// A game named a player that it does not have.
    #[error("there is no such player {place}; `Game::turn` must name one below `Game::players`")]
    #[non_exhaustive]
    NoSuchPlayer {
        /// The moves that lead there, in words.
        place: String,
    },

    /// The evaluator returned NaN.
    #[error("the evaluator returned NaN {place}; it must return a number")]
    #[non_exhaustive]
    NanEstimate {
        /// The moves that lead there, in words.
        place: String,
    },

    /// A chance position's weights are not a distribution.
    #[error(
        "bad chance weights {place}; `Game::weight` must be finite and not negative, and positive for some move"
    )]
    #[non_exhaustive]
    BadWeights {
        /// The moves that lead there, in words.
        place: String,
    },

    /// A forced result had to be averaged, and the evaluator does not say what one is worth.
    #[error(
        "chance {place} mixes a forced result with others, so a win and a loss need a value; \
         give bounds that hold every estimate, by `Evaluator::range` or \
         `eval::from_fn(..).with_range(lowest..=highest)`"
    )]
    #[non_exhaustive]
    NoRange {
        /// The moves that lead there, in words.
        place: String,
    },

    /// A line of play is longer than the search can follow.
    #[error(
        "a line of play is longer than {cap} moves, chance included; set a lower depth limit, and make sure that chance cannot move for ever"
    )]
    #[non_exhaustive]
    TooDeep {
        /// The longest line that can be followed.
        cap: usize,
    },

    /// A game that was being played out did not end.
    #[error("the game has not ended after {moves} moves; its rules need a way to end it")]
    #[non_exhaustive]
    Endless {
        /// The moves that were played.
        moves: usize,
    },

    /// The system would not start a thread.
    #[error("no thread could be started; search in slices on this one instead")]
    NoThread(#[source] std::io::Error),

    /// The search needs more memory than its cap, or than the system will give.
    #[error(
        "out of memory with a cap of {bytes} bytes; set one that fits both the search and the machine"
    )]
    #[non_exhaustive]
    OutOfMemory {
        /// The cap that was set.
        bytes: usize,
    },

    /// A move is not legal in the position.
    #[error("{mv} is not a legal move here; the legal ones are {legal}")]
    #[non_exhaustive]
    IllegalMove {
        /// The move, as `Debug` writes it.
        mv: String,
        /// The first of the legal moves.
        legal: String,
    },

    /// An option or a trait method has a value that makes no sense.
    #[error("{name} must be {expected}")]
    #[non_exhaustive]
    Invalid {
        /// The option or method.
        name: &'static str,
        /// What it has to be.
        expected: &'static str,
    },

    /// The error of a search of your own: see [`Error::other`].
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

impl Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")?;
        match std::error::Error::source(self) {
            Some(cause) => write!(f, " ({cause})"),
            None => Ok(()),
        }
    }
}

impl Error {
    /// Wraps an error or a message of your own.
    pub fn other(error: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Other(error.into())
    }

    pub(crate) fn illegal_move<M: Debug>(mv: &M, legal: &[M]) -> Self {
        Self::IllegalMove { mv: format!("{mv:?}"), legal: list(legal) }
    }
}

/// A rule broken by a game or an evaluator. It is one byte, so hot paths can return it; whoever
/// knows the moves that led there turns it into an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    NoMoves,
    NoSuchPlayer,
    NanEstimate,
    BadWeights,
    NoRange,
}

impl Fault {
    #[cold]
    pub(crate) fn after<M: Debug>(self, moves: &[M]) -> Error {
        let place = match moves {
            [] => "in the given position".to_owned(),
            _ => format!("after {}", list(moves)),
        };
        match self {
            Self::NoMoves => Error::NoMoves { place },
            Self::NoSuchPlayer => Error::NoSuchPlayer { place },
            Self::NanEstimate => Error::NanEstimate { place },
            Self::BadWeights => Error::BadWeights { place },
            Self::NoRange => Error::NoRange { place },
        }
    }
}

fn list<M: Debug>(moves: &[M]) -> String {
    const SHOWN: usize = 40;
    match moves.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{shown:?} and {} more", rest.len()),
        _ => format!("{moves:?}"),
    }
}
