//! Searches inside a program: [`play_out`] plays a whole game, and [`Background`] and
//! [`BackgroundSolve`] think on another thread. Each has an example.

mod background;
mod background_solve;
mod playout;
mod task;

pub use background::Background;
pub use background_solve::BackgroundSolve;
pub use playout::play_out;
