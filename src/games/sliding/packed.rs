//! Boards of up to 16 cells, in one word, with table-driven moves.

use std::hash::{Hash, Hasher};
use std::ptr;

use super::grid::{Exits, Grid};
use super::{Direction, Goal};

pub(super) const MAX_CELLS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Packed {
    /// Four bits a cell: the cell's number XOR its tile's home, and 0 for the blank. So whatever
    /// the goal, a solved board is 0 and distances need no table of homes.
    offsets: u64,
    place: &'static BlankPlace,
}

impl Packed {
    pub fn new(grid: Grid, goal: Goal, blank: usize, offsets: &[u8]) -> Self {
        let places = &PLACES[goal as usize];
        let first = places.iter().position(|place| place.grid == grid);
        Self {
            offsets: offsets.iter().rfold(0, |word, &offset| word << 4 | u64::from(offset)),
            place: &places[first.expect("every small grid has places") + blank],
        }
    }

    #[inline]
    pub fn grid(&self) -> Grid {
        self.place.grid
    }

    #[inline]
    pub fn goal(&self) -> Goal {
        self.place.goal
    }

    #[inline]
    pub fn blank(&self) -> usize {
        usize::from(self.place.blank)
    }

    #[inline]
    pub fn offset(&self, cell: usize) -> usize {
        (self.offsets >> (4 * cell)) as usize & 15
    }

    /// With the blank's cell, this tells apart the boards of one grid and goal.
    #[inline]
    pub fn offsets(&self) -> u64 {
        self.offsets
    }

    #[inline]
    pub fn is_solved(&self) -> bool {
        self.offsets == 0
    }

    #[inline]
    pub fn exits(&self, previous: Option<Direction>) -> Exits {
        self.place.exits[previous.map_or(ANY, |way| way as usize)]
    }

    #[inline]
    pub fn play(&mut self, direction: Direction) {
        let (place, way) = (self.place, direction as usize);
        self.offsets ^= (self.sliding_offset(way) * place.both_cells[way]) ^ place.changes[way];
        self.place = place.next[way];
    }

    #[inline]
    pub fn delta(&self, direction: Direction) -> i32 {
        let way = direction as usize;
        i32::from(self.place.deltas[self.sliding_offset(way) as usize][way])
    }

    /// A multiplication is quicker than a shift by a variable count.
    #[inline]
    fn sliding_offset(&self, way: usize) -> u64 {
        self.offsets.wrapping_mul(self.place.to_top[way]) >> 60
    }
}

impl PartialEq for Packed {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.offsets == other.offsets && ptr::eq(self.place, other.place)
    }
}

impl Eq for Packed {}

impl Hash for Packed {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let BlankPlace { grid, goal, blank, .. } = *self.place;
        state.write_u32(u32::from_le_bytes([grid.rows, grid.columns, goal as u8, blank]));
        state.write_u64(self.offsets);
    }
}

/// One place of the blank, on one grid with one goal. The arrays that follow `exits` are by
/// direction, and a step off the board changes nothing.
#[derive(Clone, Copy)]
#[repr(C)]
struct BlankPlace {
    grid: Grid,
    goal: Goal,
    blank: u8,
    /// The onward moves after each direction, and then all the moves.
    exits: [Exits; 5],
    /// For each offset of the sliding tile, the change in its distance from home.
    deltas: [[i8; 4]; MAX_CELLS],
    /// The factor that takes the sliding tile's cell to the top four bits.
    to_top: [u64; 4],
    /// The first bits of the tile's cell and of the blank's.
    both_cells: [u64; 4],
    /// What the move does to the tile's offset, in the blank's cell.
    changes: [u64; 4],
    next: [&'static BlankPlace; 4],
}

/// The index in [`BlankPlace::exits`] for no previous move.
const ANY: usize = Direction::ALL.len();

/// The cells of all the small grids.
const PLACE_COUNT: usize = 215;

/// By goal.
static PLACES: [[BlankPlace; PLACE_COUNT]; 3] =
    [places(Goal::BlankLast), places(Goal::BlankFirst), places(Goal::Spiral)];

const fn places(goal: Goal) -> [BlankPlace; PLACE_COUNT] {
    let mut grid = Grid { rows: 2, columns: 2 };
    let mut places = [BlankPlace::new(grid, goal, 0, 0); PLACE_COUNT];
    let mut first = 0;
    while grid.cells() <= MAX_CELLS {
        let mut blank = 0;
        while blank < grid.cells() {
            places[first + blank] = BlankPlace::new(grid, goal, first, blank);
            blank += 1;
        }
        first += grid.cells();
        grid.columns += 1;
        if grid.cells() > MAX_CELLS {
            grid = Grid { rows: grid.rows + 1, columns: 2 };
        }
    }
    assert!(first == PLACE_COUNT);
    places
}

impl BlankPlace {
    /// `first` is the index of the grid's first place.
    const fn new(grid: Grid, goal: Goal, first: usize, blank: usize) -> Self {
        let mut place = Self {
            grid,
            goal,
            blank: blank as u8,
            exits: [grid.exits(blank, None); 5],
            deltas: [[0; 4]; MAX_CELLS],
            to_top: [0; 4],
            both_cells: [0; 4],
            changes: [0; 4],
            next: [&PLACES[goal as usize][first + blank]; 4],
        };
        let mut way = 0;
        while way < Direction::ALL.len() {
            place.exits[way] = grid.exits(blank, Some(Direction::ALL[way]));
            if let Some(cell) = grid.neighbour(blank, Direction::ALL[way]) {
                let mut home = 0;
                while home < grid.cells() {
                    place.deltas[home ^ cell][way] = grid.delta(cell, blank, home) as i8;
                    home += 1;
                }
                place.to_top[way] = 1 << (60 - 4 * cell);
                place.both_cells[way] = 1 << (4 * cell) | 1 << (4 * blank);
                place.changes[way] = ((cell ^ blank) as u64) << (4 * blank);
                place.next[way] = &PLACES[goal as usize][first + cell];
            }
            way += 1;
        }
        place
    }
}
