//! The checker, against a game that is broken on purpose in each way.

mod broken;
mod bundled;
mod hints;
mod rules;
mod shortest;
