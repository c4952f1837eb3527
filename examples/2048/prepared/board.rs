//! A board in 64 bits, on which the highest rank is a wall: it slides like any tile, but never merges.

use std::sync::LazyLock;

use plywise::games::twenty48::Direction;

/// Four bits for each cell's rank, row by row from the top left, with the first cell lowest.
pub type Board = u64;
/// A bit for each cell, in the same order.
pub type CellSet = u16;

pub const WALL: u64 = 15;
/// The lowest bit of each cell.
pub const ONES: u64 = u64::MAX / 15;

pub fn packed(ranks: [u8; 16]) -> Board {
    ranks.iter().rfold(0, |board, &rank| board << 4 | u64::from(rank))
}

#[inline(always)]
pub fn ranks(board: Board) -> [u8; 16] {
    std::array::from_fn(|cell| rank_at(board, cell as u32) as u8)
}

/// The lowest bit of each empty cell.
#[inline(always)]
pub fn gaps(board: Board) -> u64 {
    let pairs = board | board >> 2;
    !(pairs | pairs >> 1) & ONES
}

/// The board with a wall for each tile of this `rank` or more, and nothing else.
#[inline(always)]
pub fn walls_from(board: Board, rank: u8) -> Board {
    // Every other cell, so that each has room for a carry.
    const SPACED: u64 = u64::MAX / 255;
    let carries = |cells: u64| ((cells & (WALL * SPACED)) + u64::from(16 - rank) * SPACED) >> 4;
    (carries(board) & SPACED | (carries(board >> 4) & SPACED) << 4) * WALL
}

/// The board after each of [`Direction::ALL`].
#[inline(always)]
pub fn slides(board: Board) -> [Board; Direction::ALL.len()] {
    let ([left, right], [up, down]) = (both_ways(board), both_ways(transposed(board)));
    [left, transposed(down), right, transposed(up)]
}

/// The board slid to the left, and to the right.
#[inline(always)]
fn both_ways(board: Board) -> [Board; 2] {
    let (table, mut slid) = (&*SLID_ROWS, [0; 2]);
    for (index, row) in rows(board).into_iter().enumerate() {
        slid[0] |= u64::from(table[row][0]) << (16 * index);
        slid[1] |= u64::from(table[row][1]) << (16 * index);
    }
    slid
}

#[inline(always)]
pub fn rows(board: Board) -> [usize; 4] {
    [0, 16, 32, 48].map(|shift| usize::from((board >> shift) as u16))
}

/// Something for each row, on the heap.
pub type RowTable<T> = Box<[T; 1 << 16]>;

pub fn row_table<T>(entry: impl Fn(Board) -> T) -> RowTable<T> {
    let entries: Box<[T]> = (0..1 << 16).map(entry).collect();
    entries.try_into().unwrap_or_else(|_| unreachable!("there is an entry for every row"))
}

/// Each row slid to the left, and to the right.
static SLID_ROWS: LazyLock<RowTable<[u16; 2]>> = LazyLock::new(|| {
    row_table(|row| [slid_left(row) as u16, mirrored(slid_left(mirrored(row))) as u16])
});

fn slid_left(row: Board) -> Board {
    let (mut slid, mut cell, mut mergeable) = (0, 0, 0);
    for rank in (0..4).map(|cell| rank_at(row, cell)).filter(|&rank| rank != 0) {
        if rank == mergeable && rank != WALL {
            (slid, mergeable) = (slid + (1 << (4 * (cell - 1))), 0);
        } else {
            (slid, cell, mergeable) = (slid | rank << (4 * cell), cell + 1, rank);
        }
    }
    slid
}

#[inline(always)]
pub fn rank_at(board: Board, cell: u32) -> u64 {
    board >> (4 * cell) & 15
}

/// The board with only walls, in these cells.
pub const fn walls_in(cells: CellSet) -> Board {
    let bits = cells as u64;
    let bits = (bits | bits << 24) & 0x0000_00ff_0000_00ff;
    let bits = (bits | bits << 12) & 0x000f_000f_000f_000f;
    let bits = (bits | bits << 6) & 0x0303_0303_0303_0303;
    ((bits | bits << 3) & ONES) * WALL
}

/// One of the board's eight rotations and reflections.
#[inline]
pub fn turned(board: Board, symmetry: usize) -> Board {
    let board = if symmetry & 1 == 0 { board } else { mirrored(board) };
    let board = if symmetry & 2 == 0 { board } else { mirrored(reversed(board)) };
    if symmetry & 4 == 0 { board } else { transposed(board) }
}

#[inline(always)]
fn swapped(board: Board, lower: u64, distance: u32) -> Board {
    let differing = (board ^ board >> distance) & lower;
    board ^ differing ^ differing << distance
}

#[inline(always)]
pub fn transposed(board: Board) -> Board {
    swapped(swapped(board, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24)
}

fn mirrored(board: Board) -> Board {
    swapped(swapped(board, 0x0f0f_0f0f_0f0f_0f0f, 4), 0x00ff_00ff_00ff_00ff, 8)
}

fn reversed(board: Board) -> Board {
    swapped(board.swap_bytes(), 0x0f0f_0f0f_0f0f_0f0f, 4)
}
