//! Records on disk, as JSON Lines: a line for the set-up, then one for each game.

mod bytes;
mod format;
mod merge;
mod reader;
mod resume;
