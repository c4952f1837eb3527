//! The checker, against a game that is broken on purpose in each way.

#[path = "../common/mod.rs"]
mod common;

mod broken;
mod bundled;
mod hints;
mod rules;
mod shortest;
