//! Pattern databases: from a numbering that the user writes, or from a blur.

mod blur;
mod blurred;
mod file;
mod keys;
mod sweep;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use self::blur::Blur;
pub use self::blurred::BlurredDatabase;
use self::sweep::solve;
use super::common::PuzzleBudget;
use crate::runtime::cpu;
use crate::{Error, Limits};

/// Also stands for every higher cost, and for no way to a goal.
const FAR: u8 = u8::MAX;

/// A puzzle made so simple that all its positions can be numbered and solved: the input of a
/// [`PatternDatabase`]. The usual way is to ignore all but a few pieces. A [`Blur`] needs no
/// numbering, but takes far more memory for each position.
///
/// Each move of the real puzzle must be a move here that costs no more, or change nothing here.
pub trait Pattern {
    /// The number of positions. They are numbered from 0, and unused numbers do no harm.
    fn size(&self) -> usize;

    /// The numbers of the solved positions.
    fn goals(&self) -> Vec<usize>;

    /// Calls `visit` with each position from which one move leads to `position`, and with that
    /// move's cost, which may be 0. Where moves can be taken back, these are its neighbours.
    fn predecessors(&self, position: usize, visit: impl FnMut(usize, u32));
}

/// The lowest cost of every position of a [`Pattern`], at one byte each. Clones share the table.
///
/// That cost never overestimates the real puzzle's, and so makes a [`Heuristic`](super::Heuristic).
/// Several databases are *additive* if no move is paid for in more than one: then their sum does
/// not overestimate either. Otherwise take their maximum.
///
/// ```
/// use plywise::Limits;
/// use plywise::puzzle::{Pattern, PatternDatabase};
///
/// /// One dial of a lock, which turns either way and must show 0.
/// struct Dial;
///
/// impl Pattern for Dial {
///     fn size(&self) -> usize { 10 }
///     fn goals(&self) -> Vec<usize> { vec![0] }
///     fn predecessors(&self, digit: usize, mut visit: impl FnMut(usize, u32)) {
///         visit((digit + 1) % 10, 1);
///         visit((digit + 9) % 10, 1);
///     }
/// }
///
/// // A move turns one dial, so the dials add up.
/// let dial = PatternDatabase::build(&Dial, &Limits::none())?;
/// let estimate = |lock: &[usize; 3]| lock.iter().map(|&digit| dial.cost(digit)).sum::<u32>();
/// assert_eq!(estimate(&[2, 5, 9]), 2 + 5 + 1);
/// # Ok::<(), plywise::Error>(())
/// ```
#[derive(Clone)]
pub struct PatternDatabase {
    costs: Arc<Vec<u8>>,
}

impl PatternDatabase {
    /// Solves every position of `pattern`, by searching backwards from its goals. Each position
    /// solved counts as a node; a depth limit does not apply.
    ///
    /// # Errors
    ///
    /// [`Error::LimitReached`]; [`Error::OutOfMemory`] if the system refuses the table; and
    /// [`Error::Invalid`] if the pattern has no goal, or names a position beyond its size.
    pub fn build(pattern: &impl Pattern, limits: &Limits) -> Result<Self, Error> {
        let size = pattern.size();
        let costs = solve(pattern, size, &mut PuzzleBudget::new(limits, 0));
        Ok(Self { costs: Arc::new(costs.map_err(|unsolved| unsolved.into_error(size))?) })
    }

    /// The lowest cost from `position` to a goal, or 255 if it is higher or there is no way.
    ///
    /// # Panics
    ///
    /// If `position` is not below the pattern's size.
    #[inline]
    pub fn cost(&self, position: usize) -> u32 {
        u32::from(self.costs[position])
    }

    /// Starts to load the cost of `position`, without waiting for it. A heuristic can do so in
    /// [`onward_moves`](super::Heuristic::onward_moves), which a search calls well before it asks for
    /// the estimates of those moves.
    #[inline]
    pub fn prefetch(&self, position: usize) {
        cpu::prefetch(self.costs.as_ptr().wrapping_add(position));
    }

    /// The number of positions, which is also the table's size in bytes.
    pub fn size(&self) -> usize {
        self.costs.len()
    }

    /// Writes the file whole or not at all. It holds a cost for each of the pattern's numbers, so
    /// change the `description` when the numbering or the rules change.
    ///
    /// # Errors
    ///
    /// [`Error::Io`], also if the file would take more than 16 GiB.
    pub fn save(&self, description: &str, path: impl AsRef<Path>) -> Result<(), Error> {
        file::write(path.as_ref(), &file::NUMBERED, description, &self.costs)
    }

    /// Reads what was [saved](Self::save) under this `description`.
    ///
    /// # Errors
    ///
    /// [`Error::Io`]; [`Error::OutOfMemory`]; or [`Error::BadFile`] if the file is damaged, is of
    /// another kind or has another description.
    pub fn load(description: &str, path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { costs: Arc::new(file::read(path.as_ref(), &file::NUMBERED, description)?) })
    }
}

impl fmt::Debug for PatternDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase").field("size", &self.size()).finish_non_exhaustive()
    }
}
