use super::Direction;
use crate::Moves;
use crate::games::BoardError;

/// The most rows, and the most columns.
pub(super) const LONGEST_SIDE: usize = 16;

/// The shape of a board, whose cells are numbered row by row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Grid {
    pub rows: u8,
    pub columns: u8,
}

/// The first `count` of `ways`.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Exits {
    ways: [Direction; 4],
    count: u8,
}

impl Exits {
    #[inline]
    pub fn to_moves(self) -> Moves<Direction> {
        Moves::from_prefix(self.ways, usize::from(self.count))
    }
}

impl Grid {
    /// The 15-puzzle's, for which hot code is also compiled with constant sides.
    pub const FIFTEEN: Self = Self { rows: 4, columns: 4 };

    pub fn new(rows: usize, columns: usize) -> Result<Self, BoardError> {
        let sides = 2..=LONGEST_SIDE;
        if sides.contains(&rows) && sides.contains(&columns) {
            Ok(Self { rows: rows as u8, columns: columns as u8 })
        } else {
            Err(BoardError::new(format!(
                "a board cannot be {rows}×{columns}; each side must be from 2 to {LONGEST_SIDE}"
            )))
        }
    }

    #[inline]
    pub const fn cells(self) -> usize {
        self.rows as usize * self.columns as usize
    }

    #[inline]
    pub const fn row_and_column(self, cell: usize) -> (usize, usize) {
        ((cell as u8 / self.columns) as usize, (cell as u8 % self.columns) as usize)
    }

    #[inline]
    pub const fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        let (row, column) = self.row_and_column(cell);
        match direction {
            Direction::Up if row > 0 => Some(cell - self.columns as usize),
            Direction::Left if column > 0 => Some(cell - 1),
            Direction::Right if column + 1 < self.columns as usize => Some(cell + 1),
            Direction::Down if row + 1 < self.rows as usize => Some(cell + self.columns as usize),
            _ => None,
        }
    }

    /// The ways out of `cell`, but for the one that takes back `previous`.
    pub const fn exits(self, cell: usize, previous: Option<Direction>) -> Exits {
        let (mut exits, mut way) = (Exits { ways: Direction::ALL, count: 0 }, 0);
        while way < Direction::ALL.len() {
            let is_back = matches!(previous, Some(last) if last.opposite() as usize == way);
            if !is_back && self.neighbour(cell, Direction::ALL[way]).is_some() {
                exits.ways[exits.count as usize] = Direction::ALL[way];
                exits.count += 1;
            }
            way += 1;
        }
        exits
    }

    #[inline]
    pub const fn distance(self, from: usize, to: usize) -> u32 {
        let (from, to) = (self.row_and_column(from), self.row_and_column(to));
        (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as u32
    }

    /// What going between two cells adds to the distance from `home`.
    #[inline]
    pub const fn delta(self, from: usize, to: usize, home: usize) -> i32 {
        self.distance(to, home) as i32 - self.distance(from, home) as i32
    }

    /// Checks that `tiles` holds each tile of this board once.
    pub fn check(self, tiles: &[usize]) -> Result<(), BoardError> {
        if tiles.len() != self.cells() {
            let (expected, found) = (self.cells(), tiles.len());
            return Err(BoardError::new(format!(
                "the board needs {expected} tiles, the blank included, but has {found}"
            )));
        }
        let mut is_seen = vec![false; tiles.len()];
        for (cell, &tile) in tiles.iter().enumerate() {
            if is_seen.get(tile) == Some(&false) {
                is_seen[tile] = true;
                continue;
            }
            let (row, column) = self.row_and_column(cell);
            let place = format!("at row {}, column {}", row + 1, column + 1);
            let name =
                |tile| if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
            let fault = if tile < tiles.len() {
                format!("{} appears twice, again {place}", name(tile))
            } else {
                format!("{tile} {place} is too high for this board")
            };
            let missing =
                name((0..tiles.len()).find(|tile| !tiles.contains(tile)).unwrap_or_default());
            return Err(BoardError::at(row, column, format!("{fault}, and {missing} is missing")));
        }
        Ok(())
    }
}
