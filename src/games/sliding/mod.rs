//! The sliding puzzle: the 8-puzzle, the 15-puzzle, and any rectangle from 2×2 to 16×16.
//!
//! ```
//! use plywise::games::sliding::{Direction, SlidingPuzzle};
//! use plywise::prelude::*;
//!
//! let mut board = SlidingPuzzle::new(3, 3, &[1, 2, 3, 4, 5, 6, 7, 0, 8])?;
//! assert_eq!(board.tile_towards(Direction::Right), Some(8));
//! board.play(&Direction::Right);
//! assert!(board.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod direction;
mod goal;
mod grid;
mod large;
mod linear_conflict;
mod manhattan;
mod misplaced;
mod packed;
mod rules;
mod text;
mod tile_patterns;

pub use direction::Direction;
pub use goal::Goal;
pub use linear_conflict::LinearConflict;
pub use manhattan::Manhattan;
pub use misplaced::MisplacedTiles;
pub use rules::SlidingPuzzle;
pub use tile_patterns::TilePatterns;
