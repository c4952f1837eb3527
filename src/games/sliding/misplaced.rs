use super::{Direction, Manhattan, SlidingPuzzle};
use crate::Moves;
use crate::puzzle::Heuristic;

/// The number of tiles that are not at home, also called the Hamming distance. The blank is no tile.
///
/// It never overestimates, and is never above [`Manhattan`]. It is here to be compared with.
///
/// ```
/// use plywise::games::sliding::{MisplacedTiles, SlidingPuzzle};
/// use plywise::puzzle::Heuristic;
///
/// let board = SlidingPuzzle::new(3, 3, &[8, 1, 3, 4, 0, 2, 7, 6, 5])?;
/// assert_eq!(MisplacedTiles::default().estimate(&board), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct MisplacedTiles;

impl Heuristic<SlidingPuzzle> for MisplacedTiles {
    fn estimate(&mut self, game: &SlidingPuzzle) -> u32 {
        (0..game.grid().cells()).map(|cell| u32::from(game.offset(cell) != 0)).sum()
    }

    #[inline]
    fn after(&mut self, parent: &SlidingPuzzle, mv: &Direction, before: u32) -> u32 {
        let to = parent.blank_cell();
        let Some(from) = parent.grid().neighbour(to, *mv) else { return before };
        let home = parent.offset(from) ^ from;
        before.wrapping_add(u32::from(home == from)).wrapping_sub(u32::from(home == to))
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
