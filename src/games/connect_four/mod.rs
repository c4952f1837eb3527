//! The `connect_four` game.
