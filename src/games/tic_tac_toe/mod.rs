//! The `tic_tac_toe` game.
