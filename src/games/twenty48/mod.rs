//! 2048: one player slides tiles, and chance adds a 2 or a 4 after each slide.
//!
//! Cells are numbered 0 to 15, row by row from the top left.
//!
//! ```
//! use plywise::games::twenty48::{Monotone, Twenty48};
//! use plywise::prelude::*;
//!
//! let mut game = Twenty48::default();
//! let (mut rng, mut search) = (Rng::new(1), Minimax::new(Monotone::default()));
//! loop {
//!     let mv = match game.turn() {
//!         Turn::Player(_) => *search.search(&game, &Limits::depth(1))?.best_move(),
//!         Turn::Chance => rng.roll(&game)?,
//!         Turn::Over(_) => break,
//!     };
//!     game.play(&mv);
//! }
//! assert_eq!(game.empty_cells(), 0);
//! # Ok::<(), plywise::Error>(())
//! ```

mod board;
mod direction;
mod monotone;
mod network;
mod outlook;
mod rules;
mod sums;
mod terms;
mod text;

pub use direction::Direction;
pub use monotone::Monotone;
pub use network::Network;
pub use rules::{Move, Twenty48};
pub use sums::{CornerWeights, SumOfSquares};
