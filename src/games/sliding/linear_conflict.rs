use super::{Direction, Manhattan, SlidingPuzzle};
use crate::Moves;
use crate::puzzle::Heuristic;

/// [`Manhattan`] distance, plus 2 for each tile that has to leave its home row or column to let
/// others pass (Hansson, Mayer and Yung).
///
/// It counts the fewest tiles that must step aside, not the pairs in conflict, so it never
/// overestimates. A move changes at most one line, and [`after`](Heuristic::after) looks only there.
///
/// ```
/// use plywise::games::sliding::{LinearConflict, Manhattan, SlidingPuzzle};
/// use plywise::puzzle::Heuristic;
///
/// let board = SlidingPuzzle::new(3, 3, &[3, 2, 1, 4, 5, 6, 8, 7, 0])?;
/// assert_eq!(Manhattan.estimate(&board), 6);
/// assert_eq!(LinearConflict.estimate(&board), 6 + 4 + 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct LinearConflict;

#[derive(Clone, Copy)]
enum Line {
    Row(usize),
    Column(usize),
}

/// The fewest tiles that must leave `line`, if `home_in` gives the home of each cell's tile.
#[inline]
fn must_leave(game: &SlidingPuzzle, line: Line, home_in: impl Fn(usize) -> Option<usize>) -> u32 {
    let (grid, columns) = (game.grid(), game.columns());
    let (first, stride, length) = match line {
        Line::Row(row) => (row * columns, 1, columns),
        Line::Column(column) => (column, columns, game.rows()),
    };
    // Patience sorting: a bit for the top of each pile. The piles number the longest run in order.
    let (mut tops, mut leaving) = (0u32, 0);
    for home in (0..length).filter_map(|step| home_in(first + step * stride)) {
        let place = match (line, grid.row_and_column(home)) {
            (Line::Row(own), (row, column)) if row == own => column,
            (Line::Column(own), (row, column)) if column == own => row,
            _ => continue,
        };
        let higher = tops >> place << place;
        leaving += u32::from(higher != 0);
        tops ^= (higher & higher.wrapping_neg()) | 1 << place;
    }
    leaving
}

impl Heuristic<SlidingPuzzle> for LinearConflict {
    fn estimate(&mut self, game: &SlidingPuzzle) -> u32 {
        let lines = (0..game.rows()).map(Line::Row).chain((0..game.columns()).map(Line::Column));
        let leaving = lines.map(|line| must_leave(game, line, |cell| game.home_in(cell)));
        Manhattan.estimate(game) + 2 * leaving.sum::<u32>()
    }

    #[inline]
    fn after(&mut self, parent: &SlidingPuzzle, mv: &Direction, before: u32) -> u32 {
        let (grid, to) = (parent.grid(), parent.blank_cell());
        let Some(from) = grid.neighbour(to, *mv) else { return before };
        let home = parent.home_in(from);
        let [(row, column), old, new] =
            [home.unwrap_or(from), from, to].map(|cell| grid.row_and_column(cell));
        let estimate = Manhattan.after(parent, mv, before);
        // Only a tile that enters or leaves its home line changes an order that counts.
        let line = match mv {
            Direction::Up | Direction::Down if row == old.0 || row == new.0 => Line::Row(row),
            Direction::Left | Direction::Right if column == old.1 || column == new.1 => {
                Line::Column(column)
            }
            _ => return estimate,
        };
        let now = must_leave(parent, line, |cell| parent.home_in(cell));
        let then = must_leave(parent, line, |cell| match cell {
            _ if cell == to => home,
            _ if cell == from => None,
            _ => parent.home_in(cell),
        });
        estimate.wrapping_add(2 * then).wrapping_sub(2 * now)
    }

    #[inline(always)]
    fn onward_moves(
        &mut self,
        game: &SlidingPuzzle,
        previous: &Direction,
        moves: &mut Moves<Direction>,
    ) -> bool {
        Manhattan.onward_moves(game, previous, moves)
    }
}
