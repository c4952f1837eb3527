//! The checker, against a game that is broken on purpose in each way.

#[path = "../common/mod.rs"]
mod common;

mod broken;
mod bundled;
mod endings;
mod hints;
mod keys;
mod order;
mod repetition;
mod routs;
mod rules;
mod shortest;
