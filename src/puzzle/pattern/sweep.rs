//! Solving a pattern: Dijkstra's algorithm with the table as its queue, one sweep for each cost.

use std::hint::select_unpredictable;

use super::{FAR, Pattern};
use crate::puzzle::common::{PuzzleBudget, Unsolved, allocate};
use crate::runtime::pages::ask_for_huge_pages;

/// The entries that are scanned at once for those of one cost.
const BLOCK: usize = 64;
/// The entries that are written between two looks at the limits.
const PAGE: usize = 4096;

pub(super) fn solve(
    pattern: &impl Pattern,
    size: usize,
    budget: &mut PuzzleBudget,
) -> Result<Vec<u8>, Unsolved> {
    let mut costs = allocate(size)?;
    ask_for_huge_pages(&mut costs);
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
    let mut sweep = Sweep { costs, highest: 0, behind: Vec::new() };
    for cost in 0..FAR {
        if cost <= sweep.highest {
            sweep.settle(cost, pattern, budget)?;
        }
    }
    Ok(sweep.costs)
}

struct Sweep {
    costs: Vec<u8>,
    /// The highest cost that has been written.
    highest: u8,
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
        let (costs, mut highest, mut result) = (&mut self.costs[..], self.highest, Ok(()));
        pattern.predecessors(position, |earlier, price| {
            let Some(known) = costs.get_mut(earlier) else {
                result = Err(Unsolved::BadPattern);
                return;
            };
            // Which entries are new is unpredictable, so each is written without a branch.
            let total = u32::from(cost).saturating_add(price).min(FAR.into()) as u8;
            let is_better = total < *known;
            *known = select_unpredictable(is_better, total, *known);
            highest = highest.max(select_unpredictable(is_better, total, 0));
            if price == 0 && is_better && earlier < swept {
                self.behind.push(earlier);
            }
        });
        self.highest = highest;
        result
    }
}

/// A bit for each entry of `block` that equals `cost`.
#[inline]
fn positions_of(cost: u8, block: &[u8]) -> u64 {
    /// Gathers the lowest bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let Ok(block) = <&[u8; BLOCK]>::try_from(block) else {
        return block.iter().rfold(0, |bits, &entry| bits << 1 | u64::from(entry == cost));
    };
    // Most blocks have none, and this test compiles to a few vector instructions.
    if !block.iter().fold(false, |found, &entry| found | (entry == cost)) {
        return 0;
    }
    let flags: [u8; BLOCK] = std::array::from_fn(|at| u8::from(block[at] == cost));
    let byte = |word: &[u8; 8]| u64::from_le_bytes(*word).wrapping_mul(GATHER) >> 56;
    flags.as_chunks().0.iter().rfold(0, |bits, word| bits << 8 | byte(word))
}
