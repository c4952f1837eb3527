//! The examples, as their users meet them: built, and run into pipes and on terminals.

#[path = "../../examples/common/mod.rs"]
mod common;
#[path = "../../examples/tic_tac_toe/levels.rs"]
mod levels;
mod program;
#[path = "../../examples/2048/prototypes.rs"]
#[allow(dead_code)]
mod prototypes;
#[cfg(unix)]
mod pty;
#[path = "../common/mod.rs"]
mod testing;

mod analysis;
mod classic_players;
mod conventions;
mod flags;
mod network;
mod puzzles;
#[cfg(unix)]
mod restoring;
#[cfg(unix)]
mod screens;
mod study;
mod tutorials;
mod twenty48;
