use std::ops::RangeInclusive;

use super::rules::{BOARD, BOTTOM_ROW, COLUMNS, ROWS, STRIDE, columns_of};
use super::{Column, ConnectFour};
use crate::{Evaluator, Game, Moves, Player, Score};

/// The first, third and fifth rows, which fall to the first player when the board fills up.
pub(super) const ODD_ROWS: u64 = BOTTOM_ROW * 0b01_0101;
pub(super) const EVEN_ROWS: u64 = BOARD ^ ODD_ROWS;
/// From one cell of a line to the next, in each direction.
pub(super) const STEPS: [usize; 4] = [1, STRIDE - 1, STRIDE, STRIDE + 1];

const THREAT_ON_OWN_ROW: i32 = 40;
const THREAT_ON_OTHER_ROW: i32 = 16;
/// Above the sum of all other terms: 21 threats of each kind, and 276 for the cells.
const DECIDED: i32 = 2000;

/// Values threats, which are empty cells that would complete a four, and well-placed discs.
///
/// A threat counts for more on the rows that fall to its owner when the board fills up: the odd
/// ones for the first player, the even ones for the second. A disc counts once for each line of
/// four through its cell. If the mover can complete a four, or else faces two at once, the value is
/// an end of the range.
///
/// Values are whole numbers from −2000 to 2000, and one player's is the negative of the other's.
///
/// It has every hint that [`Solver`](crate::search::Solver) can use.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Threats;

impl Evaluator<ConnectFour> for Threats {
    #[inline(always)]
    fn evaluate(&mut self, game: &ConnectFour, player: Player) -> f32 {
        let value = for_mover(game);
        (if player == game.mover() { value } else { -value }) as f32
    }

    #[inline]
    fn range(&self) -> Option<RangeInclusive<f32>> {
        Some(-DECIDED as f32..=DECIDED as f32)
    }

    #[inline(always)]
    fn priority(&mut self, game: &ConnectFour, column: &Column) -> i32 {
        game.promise(*column)
    }

    #[inline(always)]
    fn useful_moves(&mut self, game: &ConnectFour, moves: &mut Moves<Column>) {
        moves.extend(columns_of(game.useful_cells()));
    }

    #[inline(always)]
    fn bounds(&mut self, game: &ConnectFour, player: Player) -> Option<RangeInclusive<Score>> {
        let (lowest, highest) = game.result_bounds();
        Some(if player == game.mover() { lowest..=highest } else { -highest..=-lowest })
    }

    #[inline(always)]
    fn symmetric_key(&mut self, game: &ConnectFour) -> u64 {
        game.mirror_key()
    }
}

#[inline(always)]
fn for_mover(game: &ConnectFour) -> i32 {
    let empty = BOARD ^ game.occupied;
    let own = completions(game.own) & empty;
    if own & game.playable() != 0 {
        return DECIDED;
    }
    let rival = completions(game.own ^ game.occupied) & empty;
    let to_block = rival & game.playable();
    if to_block & to_block.wrapping_sub(1) != 0 {
        return -DECIDED;
    }

    // The mover's threats on `rows` less the rival's on the others, with one count for both.
    let lead = |rows: u64| {
        (own & rows | !rival & (BOARD ^ rows)).count_ones() as i32 - ODD_ROWS.count_ones() as i32
    };
    let own_rows = if game.mover() == 0 { ODD_ROWS } else { EVEN_ROWS };
    THREAT_ON_OWN_ROW * lead(own_rows)
        + THREAT_ON_OTHER_ROW * lead(BOARD ^ own_rows)
        + placement(game.key())
}

/// The cells, on the board or not, that would give `discs` a four. The four directions are written
/// alike, so that they compile to one vector.
#[inline(always)]
pub(super) fn completions(discs: u64) -> u64 {
    let mut cells = [0; 4];
    for (cells, step) in cells.iter_mut().zip(STEPS) {
        let (before, after) = (discs << step, discs >> step);
        let two_before = before & discs << (2 * step);
        let two_after = after & discs >> (2 * step);
        *cells =
            two_before & (discs << (3 * step) | after) | two_after & (discs >> (3 * step) | before);
    }
    cells[0] | cells[1] | cells[2] | cells[3]
}

#[inline]
fn placement(key: u64) -> i32 {
    let of_column = |column: usize| {
        i32::from(PLACEMENT[column][(key >> (column * STRIDE)) as usize % (1 << STRIDE)])
    };
    (0..COLUMNS).map(of_column).sum()
}

/// By a column's part of the key: the lines through the mover's discs, less the rival's.
static PLACEMENT: [[i8; 1 << STRIDE]; COLUMNS] = {
    const LINES_THROUGH: [[i8; COLUMNS]; ROWS] = [
        [3, 4, 5, 7, 5, 4, 3],
        [4, 6, 8, 10, 8, 6, 4],
        [5, 8, 11, 13, 11, 8, 5],
        [5, 8, 11, 13, 11, 8, 5],
        [4, 6, 8, 10, 8, 6, 4],
        [3, 4, 5, 7, 5, 4, 3],
    ];
    let mut table = [[0; 1 << STRIDE]; COLUMNS];
    let mut entry = 0;
    while entry < COLUMNS << STRIDE {
        let (column, part) = (entry >> STRIDE, entry % (1 << STRIDE));
        // Adding one leaves the mover's discs, under a bit that marks the height.
        let marked = part + 1;
        let mut row = 0;
        while row < ROWS && marked >> row > 1 {
            let sign = if marked >> row & 1 == 1 { 1 } else { -1 };
            table[column][part] += sign * LINES_THROUGH[row][column];
            row += 1;
        }
        entry += 1;
    }
    table
};
