//! Ready-made games, written against the public API alone.

pub mod connect_four;
pub mod hanoi;
pub mod sliding;
pub mod tic_tac_toe;
pub mod twenty48;
