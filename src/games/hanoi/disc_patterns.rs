use super::Hanoi;
use crate::puzzle::{Heuristic, Pattern, PatternDatabase};
use crate::{Error, Limits};

const MAX_BYTES: usize = 1 << 30;

/// Additive pattern databases: the discs are split into groups, from the largest down, and the
/// estimate is the sum of the moves that each group would need alone. It never overestimates.
///
/// Only the discs' order matters, so one table serves every group, number of discs and goal. A
/// tower with another number of pegs gets the number of discs that are off its goal. Clones share
/// the table.
///
/// ```
/// use plywise::games::hanoi::{DiscPatterns, Hanoi};
/// use plywise::prelude::*;
/// use plywise::puzzle::AStar;
///
/// let tower = Hanoi::new(7, 4)?;
/// let patterns = DiscPatterns::build(&tower, 5, &Limits::none())?;
/// assert_eq!(AStar::new(patterns).solve(&tower, &Limits::none())?.cost(), 25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct DiscPatterns {
    group: DiscGroup,
    database: PatternDatabase,
}

/// A small tower that must end on peg 0. A position has a digit for each disc's peg, the smallest
/// disc lowest, so a smaller group reads as one whose largest discs are home already.
#[derive(Clone, Debug)]
struct DiscGroup {
    pegs: usize,
    discs: usize,
}

impl Pattern for DiscGroup {
    fn size(&self) -> usize {
        self.pegs.saturating_pow(self.discs as u32)
    }

    fn goals(&self) -> Vec<usize> {
        vec![0]
    }

    fn predecessors(&self, position: usize, mut visit: impl FnMut(usize, u32)) {
        let (pegs, mut digits, mut unit) = (self.pegs as u32, position as u32, 1);
        // Going from the smallest disc up, a disc can move between pegs that none has covered.
        let mut uncovered = (1u32 << pegs) - 1;
        for _ in 0..self.discs {
            let from = (digits % pegs) as usize;
            if uncovered >> from & 1 == 1 {
                uncovered ^= 1 << from;
                for to in (0..self.pegs).filter(|to| uncovered >> to & 1 == 1) {
                    visit(position - from * unit + to * unit, 1);
                }
                if uncovered.is_power_of_two() {
                    break;
                }
            }
            (digits, unit) = (digits / pegs, unit * self.pegs);
        }
    }
}

impl DiscPatterns {
    /// Builds the table for the pegs of `tower` and groups of `discs`, or of all its discs if it
    /// has fewer. It takes pegs to the power of discs bytes: 16 MiB for 12 discs on four pegs.
    ///
    /// # Errors
    ///
    /// `discs` is 0, the table would pass 1 GiB, or as for [`PatternDatabase::build`].
    pub fn build(tower: &Hanoi, discs: usize, limits: &Limits) -> Result<Self, Error> {
        let group = DiscGroup { pegs: tower.pegs(), discs: discs.min(tower.discs().max(1)) };
        if discs == 0 || group.size() > MAX_BYTES {
            let (pegs, most) = (group.pegs, MAX_BYTES.ilog(group.pegs));
            return Err(Error::other(format!(
                "on {pegs} pegs a group must have from 1 to {most} discs, not {discs}"
            )));
        }
        Ok(Self { database: PatternDatabase::build(&group, limits)?, group })
    }
}

impl Heuristic<Hanoi> for DiscPatterns {
    fn estimate(&mut self, game: &Hanoi) -> u32 {
        let goal = game.goal();
        // The goal swaps its number with peg 0.
        let digit = |disc| match game.peg_of(disc).unwrap_or(goal) {
            peg if peg == goal => 0,
            0 => goal,
            peg => peg,
        };
        if game.pegs() != self.group.pegs {
            return (1..=game.discs()).filter(|&disc| digit(disc) != 0).count() as u32;
        }
        let cost = |largest: usize| {
            let discs = (1..=largest).rev().take(self.group.discs);
            self.database.cost(discs.fold(0, |position, disc| position * game.pegs() + digit(disc)))
        };
        (1..=game.discs()).rev().step_by(self.group.discs).map(cost).sum()
    }
}
