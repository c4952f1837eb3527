//! A hand-made guess at the risk of dying, which the network learns to correct. Without it, the
//! network does not keep the large tiles in a corner, and seldom reaches the formations.

use std::sync::LazyLock;

use super::board::{Board, RowTable, rank_at, row_table, rows, transposed};

/// How much each rank is in the way: by its tile at first, and then all large ones about alike.
const HEIGHTS: [u16; 16] = [0, 2, 4, 8, 16, 32, 64, 124, 230, 365, 565, 705, 815, 920, 1020, 1120];
/// What a tile costs wherever it is. It is less than two of the rank below, so merges pay.
const BULK: [u16; 16] = [0, 3, 5, 9, 15, 27, 46, 77, 123, 184, 246, 246, 246, 246, 246, 246];
/// The cost of a unit of height in each cell of a line, and of a unit that it rises.
const REMOTENESS: [f32; 4] = [0.0, 0.0, 0.12, 0.4];
const RISE: f32 = 3.0;
const RISK_PER_COST: f32 = 1e-4;

/// Each line's risk if the corner is at its start, and if it is at its end.
static LINE_RISKS: LazyLock<RowTable<[f32; 2]>> = LazyLock::new(|| {
    row_table(|row| {
        let line = |cells: [u32; 4]| cells.map(|cell| rank_at(row, cell) as usize);
        [[0, 1, 2, 3], [3, 2, 1, 0]].map(|cells| RISK_PER_COST * cost(line(cells)))
    })
});

/// For the corner that suits the board best.
#[inline(always)]
pub fn disorder(board: Board) -> f32 {
    let risks = &*LINE_RISKS;
    let of_rows = |board| {
        let [a, b, c, d] = rows(board).map(|row| risks[row]);
        let [forwards, backwards] = [0, 1].map(|way| (a[way] + b[way]) + (c[way] + d[way]));
        forwards.min(backwards)
    };
    of_rows(board) + of_rows(transposed(board))
}

fn cost(line: [usize; 4]) -> f32 {
    let heights = line.map(|rank| f32::from(HEIGHTS[rank]));
    let tiles = (0..4).map(|cell| f32::from(BULK[line[cell]]) + REMOTENESS[cell] * heights[cell]);
    let steps = heights.windows(2).map(|pair| match pair[1] - pair[0] {
        0.0 => -pair[0],
        rise => RISE * rise.max(0.0),
    });
    tiles.chain(steps).sum()
}
