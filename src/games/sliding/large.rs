//! Boards of more than 16 cells or with a custom goal, a byte a cell.
//!
//! What searches call is marked cold, so that their loops keep the registers for small boards.

use smallvec::SmallVec;

use super::grid::{Exits, Grid};
use super::{Direction, Goal};

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Large {
    /// Each cell's number XOR its tile's home, and 0 for the blank. A custom goal's tiles follow.
    offsets: SmallVec<[u8; 64]>,
    blank: u8,
    pub grid: Grid,
    goal: Goal,
}

impl Large {
    pub fn new(grid: Grid, goal: Goal, blank: usize, offsets: &[u8]) -> Self {
        Self { offsets: SmallVec::from_slice(offsets), blank: blank as u8, grid, goal }
    }

    /// The heap memory of a board in a box.
    #[inline]
    pub fn boxed_bytes(&self) -> usize {
        size_of::<Self>() + if self.offsets.spilled() { self.offsets.capacity() } else { 0 }
    }

    #[cold]
    pub fn boxed_copy(&self) -> Box<Self> {
        Box::new(Self::new(self.grid, self.goal, self.blank(), &self.offsets))
    }

    #[inline]
    pub fn is_like(&self, other: &Self) -> bool {
        self.grid == other.grid && self.goal == other.goal
    }

    /// Copies `source`, which is like it, without allocating.
    pub fn copy_from(&mut self, source: &Self) {
        self.offsets.copy_from_slice(&source.offsets);
        self.blank = source.blank;
    }

    pub fn goal(&self) -> Goal {
        self.goal
    }

    pub fn custom_goal(&self) -> &[u8] {
        &self.offsets[self.grid.cells()..]
    }

    pub fn blank(&self) -> usize {
        usize::from(self.blank)
    }

    pub fn offset(&self, cell: usize) -> usize {
        usize::from(self.offsets[cell])
    }

    #[cold]
    pub fn is_solved(&self) -> bool {
        self.offsets[..self.grid.cells()].iter().all(|&offset| offset == 0)
    }

    #[cold]
    pub fn exits(&self, previous: Option<Direction>) -> Exits {
        self.grid.exits(self.blank(), previous)
    }

    #[cold]
    pub fn play(&mut self, direction: Direction) {
        let blank = self.blank();
        if let Some(cell) = self.grid.neighbour(blank, direction) {
            self.offsets[blank] = self.offsets[cell] ^ (cell ^ blank) as u8;
            self.offsets[cell] = 0;
            self.blank = cell as u8;
        }
    }

    #[cold]
    pub fn delta(&self, direction: Direction) -> i32 {
        self.grid
            .neighbour(self.blank(), direction)
            .map_or(0, |cell| self.grid.delta(cell, self.blank(), self.offset(cell) ^ cell))
    }
}
