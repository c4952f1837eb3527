//! The checker, against a game that is broken on purpose in each way.

mod broken;
mod rules;
mod shortest;
