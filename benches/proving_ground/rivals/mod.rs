//! Searches as a careful programmer writes them for one game.

pub mod monte_carlo;
mod numbering;
pub mod prover;
