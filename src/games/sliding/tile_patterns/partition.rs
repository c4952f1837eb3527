//! Which tiles go together.

use super::placements;
use crate::games::sliding::grid::Grid;

/// The most placements of one group: for tables of about ten megabytes each, and for large ones.
pub(super) const SMALL: usize = 8 << 20;
pub(super) const LARGE: usize = 128 << 20;

/// On the 15-puzzle, with the blank's home in the first corner, these save a third of the nodes.
const FIFTEEN: [&[u8]; 3] = [&[12, 13, 14], &[1, 2, 4, 5, 8, 9], &[3, 6, 7, 10, 11, 15]];
/// Korf and Felner's, for the 24-puzzle.
const TWENTY_FOUR: [&[u8]; 4] = [
    &[1, 2, 5, 6, 7, 12],
    &[3, 4, 8, 9, 13, 14],
    &[10, 11, 15, 16, 20, 21],
    &[17, 18, 19, 22, 23, 24],
];

/// The homes of each group, rising: the blank's row, and then the rest in strips two columns wide,
/// since neighbours get in each other's way most.
pub(super) fn partition(grid: Grid, blank: usize, most_placements: usize) -> Vec<Vec<u8>> {
    let (size, last) = (placements::group_size(grid, most_placements), grid.cells() as u8 - 1);
    let known = match (grid.rows, grid.columns, size) {
        (4, 4, 6) => &FIFTEEN[..],
        (5, 5, 6) => &TWENTY_FOUR,
        _ => &[],
    };
    if !known.is_empty() && [0, last].contains(&(blank as u8)) {
        let turn = |homes: &&[u8]| {
            (0..=last).filter(|cell| homes.contains(&cell.abs_diff(blank as u8))).collect()
        };
        return known.iter().map(turn).collect();
    }
    let place = |cell: &u8| grid.row_and_column(usize::from(*cell));
    let homes = (0..grid.cells() as u8).filter(|&cell| usize::from(cell) != blank);
    let (row, mut rest): (Vec<u8>, Vec<u8>) =
        homes.partition(|cell| place(cell).0 == grid.row_and_column(blank).0);
    rest.sort_by_key(|cell| place(cell).1 / 2);
    let mut groups: Vec<_> =
        row.chunks(size).chain(rest.chunks(size)).map(<[u8]>::to_vec).collect();
    groups.iter_mut().for_each(|homes| homes.sort_unstable());
    groups.sort_by_key(Vec::len);
    groups
}
