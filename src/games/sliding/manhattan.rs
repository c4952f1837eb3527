use super::{Direction, SlidingPuzzle};
use crate::Moves;
use crate::puzzle::Heuristic;

/// The sum of the tiles' distances from their homes, in rows plus columns.
///
/// It never overestimates, and each move changes it by exactly 1, which
/// [`after`](Heuristic::after) finds in constant time.
///
/// ```
/// use plywise::games::sliding::{Direction, Manhattan, SlidingPuzzle};
/// use plywise::puzzle::Heuristic;
///
/// let board = SlidingPuzzle::new(3, 3, &[1, 2, 3, 4, 0, 5, 7, 8, 6])?;
/// assert_eq!(Manhattan::default().estimate(&board), 2);
/// assert_eq!(Manhattan::default().after(&board, &Direction::Right, 2), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Manhattan;

impl Heuristic<SlidingPuzzle> for Manhattan {
    fn estimate(&mut self, game: &SlidingPuzzle) -> u32 {
        let grid = game.grid();
        (0..grid.cells()).map(|cell| grid.distance(cell, game.offset(cell) ^ cell)).sum()
    }

    #[inline]
    fn after(&mut self, parent: &SlidingPuzzle, mv: &Direction, before: u32) -> u32 {
        before.wrapping_add_signed(parent.delta(*mv))
    }

    #[inline(always)]
    fn onward_moves(
        &mut self,
        game: &SlidingPuzzle,
        previous: &Direction,
        moves: &mut Moves<Direction>,
    ) -> bool {
        game.onward_moves(*previous, moves);
        true
    }
}
