//! Searches inside a program: [`play_out`] plays a whole game, and [`Background`] thinks on another
//! thread. Each has an example.

mod background;
mod playout;

pub use background::Background;
pub use playout::play_out;
