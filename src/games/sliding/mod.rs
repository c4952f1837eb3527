//! The `sliding` game.

mod text;
