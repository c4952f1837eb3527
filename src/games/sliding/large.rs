//! Boards of more than 16 cells, a byte a cell.

use smallvec::SmallVec;

use super::grid::Grid;
use super::{Direction, Goal};
use crate::Moves;

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Large {
    /// Each cell's number XOR its tile's home, and 0 for the blank.
    offsets: SmallVec<[u8; 64]>,
    blank: u8,
    pub grid: Grid,
    pub goal: Goal,
}

impl Large {
    pub fn new(grid: Grid, goal: Goal, blank: usize, offsets: &[u8]) -> Self {
        Self { offsets: SmallVec::from_slice(offsets), blank: blank as u8, grid, goal }
    }

    pub fn boxed_copy(&self) -> Box<Self> {
        Box::new(Self::new(self.grid, self.goal, self.blank(), &self.offsets))
    }

    /// Copies `source`, which has the same grid, without allocating.
    pub fn copy_from(&mut self, source: &Self) {
        self.offsets.copy_from_slice(&source.offsets);
        (self.blank, self.goal) = (source.blank, source.goal);
    }

    pub fn blank(&self) -> usize {
        usize::from(self.blank)
    }

    pub fn offset(&self, cell: usize) -> usize {
        usize::from(self.offsets[cell])
    }

    pub fn is_solved(&self) -> bool {
        self.offsets.iter().all(|&offset| offset == 0)
    }

    pub fn moves(&self, moves: &mut Moves<Direction>) {
        for direction in Direction::ALL {
            if self.grid.neighbour(self.blank(), direction).is_some() {
                moves.push(direction);
            }
        }
    }

    pub fn play(&mut self, direction: Direction) {
        let blank = self.blank();
        if let Some(cell) = self.grid.neighbour(blank, direction) {
            self.offsets[blank] = self.offsets[cell] ^ (cell ^ blank) as u8;
            self.offsets[cell] = 0;
            self.blank = cell as u8;
        }
    }

    /// Whether the move takes a tile farther from its home.
    pub fn strays(&self, direction: Direction) -> bool {
        self.grid.neighbour(self.blank(), direction).is_some_and(|cell| {
            let home = self.offset(cell) ^ cell;
            self.grid.distance(self.blank(), home) > self.grid.distance(cell, home)
        })
    }
}
