//! Tic-tac-toe. Cells are numbered 0 to 8, row by row, and a move is the number of its cell.
//!
//! ```
//! use plywise::games::tic_tac_toe::TicTacToe;
//! use plywise::prelude::*;
//!
//! let game: TicTacToe = "XOX/.O./X..".parse()?;
//! let report = AlphaBeta::default().search(&game, &Limits::none())?;
//! assert_eq!(*report.best_move(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod histogram;
mod rules;
mod text;

pub use histogram::Histogram;
pub use rules::TicTacToe;
