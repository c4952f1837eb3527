//! Records on disk, as JSON Lines: a line for the set-up, then one for each game.

mod format;
mod lines;
mod merge;
mod reader;
mod resume;
