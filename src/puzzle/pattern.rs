use std::fmt;
use std::sync::Arc;

use super::common::{PuzzleBudget, Unsolved, allocate};
use crate::{Error, Limits};

/// Also stands for every higher cost, and for no way to a goal.
const FAR: u8 = u8::MAX;
/// The entries that are scanned at once for those of one cost.
const BLOCK: usize = 64;
/// The entries that are written between two looks at the limits.
const PAGE: usize = 4096;

/// A puzzle made so simple that all its positions can be numbered and solved: the input of a
/// [`PatternDatabase`]. The usual way is to ignore all but a few pieces.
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

    /// The number of positions, which is also the table's size in bytes.
    pub fn size(&self) -> usize {
        self.costs.len()
    }
}

impl fmt::Debug for PatternDatabase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternDatabase").field("size", &self.size()).finish_non_exhaustive()
    }
}

/// Dijkstra's algorithm with the table as its queue: one sweep for each cost.
fn solve(
    pattern: &impl Pattern,
    size: usize,
    budget: &mut PuzzleBudget,
) -> Result<Vec<u8>, Unsolved> {
    let mut costs = allocate(size)?;
    while costs.len() < size {
        budget.poll()?;
        costs.resize(size.min(costs.len() + PAGE), FAR);
    }
    let goals = pattern.goals();
    if goals.is_empty() {
        return Err(Unsolved::BadPattern);
    }
    for goal in goals {
        budget.poll()?;
        *costs.get_mut(goal).ok_or(Unsolved::BadPattern)? = 0;
    }
    let mut sweep = Sweep { costs, is_used: [false; FAR as usize], behind: Vec::new() };
    sweep.is_used[0] = true;
    for cost in 0..FAR {
        if sweep.is_used[usize::from(cost)] {
            sweep.settle(cost, pattern, budget)?;
        }
    }
    Ok(sweep.costs)
}

struct Sweep {
    costs: Vec<u8>,
    /// The costs that have been written.
    is_used: [bool; FAR as usize],
    /// Positions that free moves gave the current cost after the sweep had passed them.
    behind: Vec<usize>,
}

impl Sweep {
    /// Passes `cost` on from every position that has it.
    fn settle(
        &mut self,
        cost: u8,
        pattern: &impl Pattern,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        for first in (0..self.costs.len()).step_by(BLOCK) {
            budget.poll()?;
            let end = self.costs.len().min(first + BLOCK);
            let mut due = positions_of(cost, &self.costs[first..end]);
            while due != 0 {
                self.spread(first + due.trailing_zeros() as usize, cost, end, pattern, budget)?;
                due &= due - 1;
                while let Some(position) = self.behind.pop() {
                    self.spread(position, cost, end, pattern, budget)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn spread(
        &mut self,
        position: usize,
        cost: u8,
        swept: usize,
        pattern: &impl Pattern,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        budget.spend()?;
        let (costs, mut result) = (&mut self.costs[..], Ok(()));
        pattern.predecessors(position, |earlier, price| {
            let total = u64::from(cost) + u64::from(price);
            match costs.get_mut(earlier) {
                Some(known) if total < u64::from(*known) => {
                    *known = total as u8;
                    self.is_used[total as usize] = true;
                    if price == 0 && earlier < swept {
                        self.behind.push(earlier);
                    }
                }
                Some(_) => {}
                None => result = Err(Unsolved::BadPattern),
            }
        });
        result
    }
}

/// A bit for each entry of `block` that equals `cost`.
#[inline]
fn positions_of(cost: u8, block: &[u8]) -> u64 {
    // Most blocks have none, and this test compiles to a few vector instructions.
    if !block.iter().fold(false, |found, &entry| found | (entry == cost)) {
        return 0;
    }
    block.iter().rfold(0, |bits, &entry| bits << 1 | u64::from(entry == cost))
}
