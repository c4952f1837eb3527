//! Searches inside a program: playing a game out, and thinking on another thread.

mod background;
mod playout;

pub use background::Background;
pub use playout::play_out;
