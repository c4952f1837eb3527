//! Tuning, temporal-difference learning and weights on disk.

#[path = "../common/child.rs"]
mod child;
#[path = "../common/mod.rs"]
mod common;

mod dice;
mod endings;
mod files;
mod games;
mod networks;
mod resuming;
#[cfg(unix)]
mod saving;
mod td;
mod td_errors;
mod tuning;
