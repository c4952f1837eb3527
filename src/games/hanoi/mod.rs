//! The Tower of Hanoi, with 3 to 8 pegs and up to 64 discs.
//!
//! Pegs are numbered from 0 and shown as letters. Discs are numbered from 1, the smallest.
//!
//! ```
//! use plywise::games::hanoi::{Hanoi, Steps};
//! use plywise::prelude::*;
//!
//! let mut tower = Hanoi::new(4, 3)?;
//! for step in Steps::new(4)? {
//!     tower.try_play(&step)?;
//! }
//! assert!(tower.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod disc_patterns;
mod rules;
mod steps;
mod text;
mod transfer;

pub use disc_patterns::DiscPatterns;
pub use rules::Hanoi;
pub use steps::Steps;
pub use transfer::Transfer;

/// `A` for peg 0, and so on.
fn letter(peg: usize) -> char {
    ('A'..='Z').nth(peg).unwrap_or('?')
}
