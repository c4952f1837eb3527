//! Connect Four on the usual board of seven columns and six rows.
//!
//! ```
//! use plywise::games::connect_four::{ConnectFour, Threats};
//! use plywise::prelude::*;
//!
//! let game: ConnectFour = "4455".parse()?;
//! let report = AlphaBeta::new(Threats::default()).search(&game, &Limits::depth(4))?;
//! assert_eq!(report.score().and_then(Score::win_in), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod order;
mod rules;
mod tactics;
mod text;
mod threats;

pub use rules::{Column, ConnectFour};
pub use threats::Threats;
