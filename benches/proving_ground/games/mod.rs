//! Games of different character, written as a newcomer would: arrays of cells, the default key,
//! no hints and no inline attributes. Do not tune them: they stand for other people's code.
//!
//! Each starts from `Default`, and has a plain `evaluate` whose values are small whole numbers.
//! Two are kept out of the tuning of each search, so as to check it: [`reversi`] and [`gomoku`] for
//! `Mcts`, and [`reversi`] and [`clobber`] for the others.

pub mod amazons;
pub mod breakthrough;
pub mod clobber;
pub mod connect_four;
pub mod domineering;
pub mod einstein;
pub mod gomoku;
pub mod hex;
pub mod kalah;
pub mod reversi;
pub mod ultimate;

const SIDES: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const COMPASS: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// A row and a column.
pub type Square = (usize, usize);

/// The next square in a direction, if it is on the board.
fn step(from: Square, direction: (isize, isize), rows: usize, columns: usize) -> Option<Square> {
    let row = from.0.wrapping_add_signed(direction.0);
    let column = from.1.wrapping_add_signed(direction.1);
    (row < rows && column < columns).then_some((row, column))
}
