//! The `hanoi` game.

mod text;
