//! Boards of up to 16 cells, in one word, with table-driven moves.

use super::grid::Grid;
use super::{Direction, Goal};
use crate::Moves;

pub(super) const MAX_CELLS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Packed {
    /// Four bits a cell: the cell's number XOR its tile's home, and 0 for the blank. So whatever
    /// the goal, a solved board is 0 and distances need no table of homes.
    offsets: u64,
    /// An index into [`SPOTS`].
    spot: u8,
    pub goal: Goal,
}

impl Packed {
    pub fn new(grid: Grid, goal: Goal, blank: usize, offsets: &[u8]) -> Self {
        let first = SPOTS.iter().position(|spot| spot.grid == grid);
        Self {
            offsets: offsets.iter().rfold(0, |word, &offset| word << 4 | u64::from(offset)),
            spot: (first.expect("every small grid has spots") + blank) as u8,
            goal,
        }
    }

    #[inline]
    fn spot(&self) -> &'static Spot {
        &SPOTS[usize::from(self.spot)]
    }

    #[inline]
    pub fn grid(&self) -> Grid {
        self.spot().grid
    }

    #[inline]
    pub fn blank(&self) -> usize {
        usize::from(self.spot().blank)
    }

    #[inline]
    pub fn offset(&self, cell: usize) -> usize {
        (self.offsets >> (4 * cell)) as usize & 15
    }

    #[inline]
    pub fn is_solved(&self) -> bool {
        self.offsets == 0
    }

    #[inline]
    pub fn moves(&self, moves: &mut Moves<Direction>) {
        let Spot { exits, exit_count, .. } = *self.spot();
        moves.push(exits[0]);
        moves.push(exits[1]);
        if exit_count > 2 {
            moves.push(exits[2]);
        }
        if exit_count > 3 {
            moves.push(exits[3]);
        }
    }

    #[inline]
    pub fn play(&mut self, direction: Direction) {
        let spot = self.spot();
        let step = &spot.steps[direction as usize];
        let offset = self.offsets >> step.shift & 15;
        let moved = offset ^ u64::from((step.shift / 4) ^ spot.blank);
        self.offsets ^= offset << step.shift | moved << (4 * spot.blank);
        self.spot = step.spot;
    }

    /// Whether the move takes a tile farther from its home.
    #[inline]
    pub fn strays(&self, direction: Direction) -> bool {
        let step = &self.spot().steps[direction as usize];
        u32::from(step.straying) >> (self.offsets >> step.shift & 15) & 1 == 1
    }
}

/// One place of the blank on one grid.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Spot {
    grid: Grid,
    blank: u8,
    exits: [Direction; 4],
    exit_count: u8,
    /// By direction. A step off the board changes nothing.
    steps: [Step; 4],
}

#[derive(Clone, Copy)]
struct Step {
    /// Where the blank ends up.
    spot: u8,
    /// The first bit of the sliding tile's cell.
    shift: u8,
    /// A bit for each offset with which that tile moves away from its home.
    straying: u16,
}

/// The small grids have 215 cells between them. The padding spares a bounds check.
static SPOTS: [Spot; 256] = {
    let mut spots = [Spot::new(Grid { rows: 2, columns: 2 }, 0, 0); 256];
    let mut grid = spots[0].grid;
    let mut first = 0;
    while grid.cells() <= MAX_CELLS {
        let mut blank = 0;
        while blank < grid.cells() {
            spots[first + blank] = Spot::new(grid, first, blank);
            blank += 1;
        }
        first += grid.cells();
        grid.columns += 1;
        if grid.cells() > MAX_CELLS {
            grid = Grid { rows: grid.rows + 1, columns: 2 };
        }
    }
    spots
};

impl Spot {
    const fn new(grid: Grid, first: usize, blank: usize) -> Self {
        let mut spot = Self {
            grid,
            blank: blank as u8,
            exits: Direction::ALL,
            exit_count: 0,
            steps: [Step::new(grid, first, blank, blank); 4],
        };
        let mut index = 0;
        while index < Direction::ALL.len() {
            if let Some(cell) = grid.neighbour(blank, Direction::ALL[index]) {
                spot.steps[index] = Step::new(grid, first, blank, cell);
                spot.exits[spot.exit_count as usize] = Direction::ALL[index];
                spot.exit_count += 1;
            }
            index += 1;
        }
        spot
    }
}

impl Step {
    const fn new(grid: Grid, first: usize, blank: usize, cell: usize) -> Self {
        let mut straying = 0;
        let mut home = 0;
        while home < grid.cells() {
            if grid.distance(blank, home) > grid.distance(cell, home) {
                straying |= 1 << (home ^ cell);
            }
            home += 1;
        }
        Self { spot: (first + cell) as u8, shift: 4 * cell as u8, straying }
    }
}
