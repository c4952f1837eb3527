use std::iter::FusedIterator;

use super::rules::all_discs;
use super::{Hanoi, Transfer};
use crate::games::BoardError;

/// The shortest way to move a tower from peg A to peg C of three, with no search.
///
/// On odd steps the smallest disc goes one peg round; on even steps there is only one other move.
/// Any step follows from its number, so [`nth`](Iterator::nth) takes constant time.
///
/// ```
/// use plywise::games::hanoi::Steps;
///
/// let steps = Steps::new(64)?;
/// assert_eq!(steps.remaining(), u64::MAX);
/// assert_eq!(steps.get(u64::MAX / 2).unwrap().to_string(), "64AC");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Steps {
    taken: u64,
    total: u64,
}

impl Steps {
    /// The 2ⁿ − 1 moves for n discs.
    ///
    /// # Errors
    ///
    /// There are more than 64 discs.
    pub fn new(discs: usize) -> Result<Self, BoardError> {
        Hanoi::new(discs, 3).map(|_| Self { taken: 0, total: all_discs(discs) })
    }

    /// The number of moves still to come.
    pub fn remaining(&self) -> u64 {
        self.total - self.taken
    }

    /// The move that is `ahead` places after the next one, without advancing. Unlike
    /// [`nth`](Iterator::nth), it reaches every move on a 32-bit platform too.
    #[inline]
    pub fn get(&self, ahead: u64) -> Option<Transfer> {
        let before = self.taken.checked_add(ahead).filter(|&before| before < self.total)?;
        let step = before + 1;
        // The formula ends an odd tower on C and an even one on B, so the latter swaps those two.
        let pegs = if self.total.count_ones() % 2 == 1 { [0, 1, 2] } else { [0, 2, 1] };
        let from = pegs[((step & before) % 3) as usize];
        let to = pegs[((step | before) % 3 + 1) as usize % 3];
        Some(Transfer::new(step.trailing_zeros() as usize + 1, from, to))
    }
}

impl Iterator for Steps {
    type Item = Transfer;

    #[inline]
    fn next(&mut self) -> Option<Transfer> {
        self.nth(0)
    }

    #[inline]
    fn nth(&mut self, n: usize) -> Option<Transfer> {
        let transfer = self.get(n as u64);
        self.taken = if transfer.is_some() { self.taken + n as u64 + 1 } else { self.total };
        transfer
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = usize::try_from(self.remaining()).ok();
        (remaining.unwrap_or(usize::MAX), remaining)
    }

    fn count(self) -> usize {
        self.size_hint().0
    }

    fn last(self) -> Option<Transfer> {
        self.get(self.remaining().checked_sub(1)?)
    }
}

impl FusedIterator for Steps {}
