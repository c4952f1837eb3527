//! Searches inside a program: playing a game out, and thinking on another thread.

mod background;
mod playout;

pub use background::Background;
pub(crate) use playout::Repetitions;
pub use playout::play_out;
