//! Records on disk, as JSON Lines: a line for the set-up, then one for each game.

mod format;
mod lines;
mod merge;
mod reader;
mod resume;

use std::io;
use std::path::Path;

use super::RecordError;

fn io_error(path: &Path) -> impl Fn(io::Error) -> RecordError {
    |cause| RecordError::Io { path: path.to_owned(), cause }
}
