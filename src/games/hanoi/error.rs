use super::{Hanoi, letter};

/// Why some discs are not a position of Hanoi.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TowerError {
    /// There are too few pegs, or too many.
    #[error("there must be from 3 to {} pegs, not {pegs}", Hanoi::MAX_PEGS)]
    #[non_exhaustive]
    PegCount {
        /// The pegs asked for.
        pegs: usize,
    },

    /// There are too many discs.
    #[error("there can be at most {} discs, not {discs}", Hanoi::MAX_DISCS)]
    #[non_exhaustive]
    DiscCount {
        /// The discs asked for.
        discs: usize,
    },

    /// A disc's number is 0, or higher than the number of discs.
    #[error("peg {} has disc {disc}, but disc {missing} is missing; number them from 1", letter(*peg))]
    #[non_exhaustive]
    DiscOutOfRange {
        /// The disc.
        disc: usize,
        /// Its peg.
        peg: usize,
        /// The smallest disc that is absent.
        missing: usize,
    },

    /// A disc is there twice.
    #[error("disc {disc} appears twice, again on peg {}", letter(*peg))]
    #[non_exhaustive]
    DiscTwice {
        /// The disc.
        disc: usize,
        /// The peg of its second appearance.
        peg: usize,
    },

    /// A disc lies on a smaller one.
    #[error(
        "disc {disc} lies on the smaller disc {below} on peg {}; list each peg bottom disc first",
        letter(*peg)
    )]
    #[non_exhaustive]
    LargerOnSmaller {
        /// The upper disc.
        disc: usize,
        /// The disc under it.
        below: usize,
        /// Their peg.
        peg: usize,
    },

    /// The goal is not one of the pegs.
    #[error("the goal must be a peg from A to {}, not {}", letter(*pegs - 1), letter(*goal))]
    #[non_exhaustive]
    NoSuchGoal {
        /// The peg asked for.
        goal: usize,
        /// The number of pegs.
        pegs: usize,
    },
}
