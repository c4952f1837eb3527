mod fault;
mod file;

use std::fmt::{self, Debug};
use std::path::PathBuf;

pub(crate) use fault::{Fault, panic_message, place_after};
pub use file::FileErrorKind;

/// Why a search, a match or a training run failed, or why its file was refused. Each message says what to change.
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
        "this search never ends by itself, even under a depth limit; give it a time limit, a node limit or a `Stop`, or set its `playouts` or `iterations`"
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

    /// A [`PolicyValue`](crate::search::PolicyValue) gave a prediction that cannot be used.
    #[error("bad prediction {place}: {cause}")]
    #[non_exhaustive]
    BadPrediction {
        /// The moves that lead there, in words.
        place: String,
        /// What is wrong with it.
        cause: String,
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

    /// The work needs more memory than its cap, or than the system will give.
    #[error(
        "out of memory: {bytes} bytes are too few for the work, or too many for the machine; \
         change the memory cap, or use a smaller table or model"
    )]
    #[non_exhaustive]
    OutOfMemory {
        /// The cap that was set, or the size that was asked for.
        bytes: usize,
    },

    /// A move is not legal in the position.
    #[error("{mv} is not a legal move here; the legal ones are {legal}")]
    #[non_exhaustive]
    IllegalMove {
        /// The move, as `Debug` writes it. If a rollout chose it, it says so first.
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

    /// A game is too large to be [`Precomputed`](crate::search::Precomputed).
    #[error(
        "more than {cap} positions can be reached; raise `position_cap`, number them for a `Tablebase`, or use a search such as `Engine`"
    )]
    #[non_exhaustive]
    TooManyPositions {
        /// The cap that was set.
        cap: usize,
    },

    /// A chance position can lead back to itself, so its value cannot be precomputed.
    #[error(
        "chance {place} can recur, so its value cannot be precomputed exactly; \
         number the positions for a `Tablebase`, or use a search such as `Expectimax`, with a depth limit"
    )]
    #[non_exhaustive]
    RecurringChance {
        /// The moves that lead there, in words.
        place: String,
    },

    /// A game is not one whose [equilibrium](crate::equilibrium) can be found or measured.
    #[error("the game is outside what CFR and best responses can solve: {cause}")]
    #[non_exhaustive]
    UnsuitableGame {
        /// What it lacks, and where.
        cause: String,
    },

    /// A position cannot be reached from the start of a precomputed table or of a strategy.
    #[error("this position is not in the table; build one from a start that leads to it")]
    UnknownPosition,

    /// A [`Numbering`](crate::tables::Numbering) breaks its contract.
    #[error("no table can be built on this numbering: {cause}")]
    #[non_exhaustive]
    BadNumbering {
        /// What is wrong, and at which number.
        cause: String,
    },

    /// A recorded game does not replay from the given position.
    #[error(
        "game {game} does not replay: {cause}; use the start and the rules that it was played with"
    )]
    #[non_exhaustive]
    BadReplay {
        /// The game's number.
        game: u64,
        /// What differs.
        cause: String,
    },

    /// The records to merge do not hold each shard once and in full.
    #[error("cannot merge {count} shards: {cause}")]
    #[non_exhaustive]
    BadShards {
        /// How many the run was split into.
        count: u32,
        /// Those that are missing, doubled or unfinished.
        cause: String,
    },

    /// The cells, symmetries or tuples of a network do not fit together.
    #[error("no n-tuple network can be built: {cause}")]
    #[non_exhaustive]
    BadNetwork {
        /// What is wrong, and where.
        cause: String,
    },

    /// In training, a model's estimate is NaN or infinite.
    #[error(
        "an estimate in training game {game} is not finite; features and points must be finite, \
         and cells below their number of values; if they are, lower the step"
    )]
    #[non_exhaustive]
    Diverged {
        /// The game's number, from 1.
        game: u64,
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

    /// A file of records, weights, a strategy or a table does not hold what it should, or is in use.
    #[error("{}: {cause}", file::place(path, *line))]
    #[non_exhaustive]
    BadFile {
        /// The file.
        path: PathBuf,
        /// The line, from 1, if one is to blame.
        line: Option<u64>,
        /// What is wrong.
        kind: FileErrorKind,
        /// The same in words.
        cause: String,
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
        Self::IllegalMove { mv: format!("{mv:?}"), legal: fault::list(legal) }
    }

    pub(crate) fn illegal_rollout_move<M: Debug>(mv: &M, legal: &[M]) -> Self {
        Self::IllegalMove { mv: format!("the rollout's {mv:?}"), legal: fault::list(legal) }
    }
}

/// [`Error::Invalid`] unless the condition `holds`.
pub(crate) fn require(
    holds: bool,
    name: &'static str,
    expected: &'static str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Invalid { name, expected }) }
}
