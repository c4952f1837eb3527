//! The checker, against a game that is broken on purpose in each way.

mod broken;
mod bundled;
mod rules;
mod shortest;
