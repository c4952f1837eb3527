use super::grid::Grid;
use super::{Direction, Manhattan, SlidingPuzzle};
use crate::Moves;
use crate::puzzle::Heuristic;

/// [`Manhattan`] distance, plus 2 for each tile that has to leave its home row or column to let
/// others pass (Hansson, Mayer and Yung).
///
/// It counts the fewest tiles that must step aside, not the pairs in conflict, so it never
/// overestimates. A move changes at most one line, and [`after`](Heuristic::after) looks only at
/// that.
///
/// ```
/// use plywise::games::sliding::{LinearConflict, Manhattan, SlidingPuzzle};
/// use plywise::puzzle::Heuristic;
///
/// let board = SlidingPuzzle::new(3, 3, &[3, 2, 1, 4, 5, 6, 8, 7, 0])?;
/// assert_eq!(Manhattan::default().estimate(&board), 6);
/// assert_eq!(LinearConflict::default().estimate(&board), 6 + 4 + 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LinearConflict;

#[derive(Clone, Copy)]
enum Line {
    Row(usize),
    Column(usize),
}

/// The fewest tiles that must leave `line`, if `home_in` gives the home of each cell's tile.
#[inline(always)]
fn must_leave(grid: Grid, line: Line, home_in: impl Fn(usize) -> Option<usize>) -> u32 {
    let columns = usize::from(grid.columns);
    let (first, stride, length) = match line {
        Line::Row(row) => (row * columns, 1, columns),
        Line::Column(column) => (column, columns, usize::from(grid.rows)),
    };
    // Patience sorting: a bit for the top of each pile. The piles number the longest run in order.
    let (mut tops, mut leaving) = (0u32, 0);
    for step in 0..length {
        let home = home_in(first + step * stride);
        let (row, column) = grid.row_and_column(home.unwrap_or(0));
        let (belongs, place) = match line {
            Line::Row(own) => (row == own, column),
            Line::Column(own) => (column == own, row),
        };
        // A tile that belongs elsewhere has no bit, and changes nothing.
        let bit = u32::from(belongs & home.is_some()) << place;
        let higher = tops & bit.wrapping_neg();
        leaving += u32::from(higher != 0);
        tops ^= (higher & higher.wrapping_neg()) | bit;
    }
    leaving
}

/// How many more tiles must leave their lines after `mv`. `grid` is the parent's.
#[inline(always)]
fn change(parent: &SlidingPuzzle, grid: Grid, mv: Direction) -> i32 {
    let to = parent.blank_cell();
    let Some(from) = grid.neighbour(to, mv) else { return 0 };
    let home = parent.offset(from) ^ from;
    let (row, column) = grid.row_and_column(home);
    let (old, new) = (grid.row_and_column(from), grid.row_and_column(to));
    // Only a tile that enters or leaves its home line changes an order that counts.
    let (line, cell, sign) = if old.0 != new.0 && (row == old.0 || row == new.0) {
        (Line::Row(row), row * usize::from(grid.columns) + old.1, if row == new.0 { 1 } else { -1 })
    } else if old.1 != new.1 && (column == old.1 || column == new.1) {
        let cell = old.0 * usize::from(grid.columns) + column;
        (Line::Column(column), cell, if column == new.1 { 1 } else { -1 })
    } else {
        return 0;
    };
    let other = |at: usize| parent.offset(at) ^ at;
    let with = must_leave(grid, line, |at| Some(if at == cell { home } else { other(at) }));
    let without = must_leave(grid, line, |at| (at != cell).then_some(other(at)));
    sign * (with as i32 - without as i32)
}

impl Heuristic<SlidingPuzzle> for LinearConflict {
    fn estimate(&mut self, game: &SlidingPuzzle) -> u32 {
        let lines = (0..game.rows()).map(Line::Row).chain((0..game.columns()).map(Line::Column));
        let leaving = lines.map(|line| must_leave(game.grid(), line, |cell| game.home_in(cell)));
        Manhattan.estimate(game) + 2 * leaving.sum::<u32>()
    }

    fn after(&mut self, parent: &SlidingPuzzle, mv: &Direction, before: u32) -> u32 {
        let change = match parent.grid() {
            Grid::FIFTEEN => change(parent, Grid::FIFTEEN, *mv),
            grid => change(parent, grid, *mv),
        };
        Manhattan.after(parent, mv, before).wrapping_add_signed(2 * change)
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
