//! Ready-made games, written against the public API alone.
//!
//! Each parses positions as people type or save them, and what it displays parses back. A text may
//! be up to 1 MiB long, with 10,000 words and marks, and brackets up to 8 deep. It is read in linear
//! time.
//!
//! ```
//! use plywise::games::tic_tac_toe::TicTacToe;
//!
//! let game: TicTacToe = "xo..x...o".parse()?;
//! assert_eq!("XO_/_X_/__O".parse(), Ok(game));
//! assert_eq!(game.to_string().parse(), Ok(game));
//! # Ok::<(), plywise::text::ParseError>(())
//! ```

mod error;
mod text;

pub mod connect_four;
pub mod hanoi;
pub mod sliding;
pub mod tic_tac_toe;
pub mod twenty48;

pub use error::BoardError;
