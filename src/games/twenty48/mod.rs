//! The `twenty48` game.
