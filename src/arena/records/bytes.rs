//! From a file of records to its text.

use std::io::Read;
use std::path::Path;

use crate::FileErrorKind::Corrupt;
use crate::{Error, text};

/// Room for a game of the most moves that the arena allows.
const LONGEST_LINE: usize = 64 << 20;
/// DOS's mark for the end of a file. It is no part of any JSON.
const FILLER: u8 = 0x1a;

/// Joined files have a byte-order mark on any line.
pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == FILLER.into()
}

/// Adds the rest of `source` to `bytes`. An endless stream fails for want of a line end.
pub(super) fn read_rest(
    mut source: impl Read,
    bytes: &mut Vec<u8>,
    path: &Path,
) -> Result<(), Error> {
    loop {
        let mut part = source.by_ref().take(LONGEST_LINE as u64);
        if part.read_to_end(bytes).map_err(Error::io(path))? < LONGEST_LINE {
            return Ok(());
        }
        let part = &bytes[bytes.len() - LONGEST_LINE..];
        if !part.contains(&b'\n') && !part.contains(&b'\r') {
            let cause = format!("a line is longer than {} MiB", LONGEST_LINE >> 20);
            return Err(Corrupt.error(path, None, cause));
        }
    }
}

/// The text, without the harm of a crash: runs of zeros, and a last character that is cut short.
pub(super) fn decode(bytes: &[u8], path: &Path) -> Result<String, Error> {
    // One trailing zero is kept, since in UTF-16 it may be half of the last character.
    let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| bytes.len().min(last + 2));
    let mut bytes = bytes[..end].to_vec();
    let holes = bytes.chunk_by_mut(|a, b| a == b).filter(|run| run.starts_with(&[0; 3]));
    holes.for_each(|hole| hole.fill(FILLER));

    let without = |tail| text::decode(&bytes[..end.saturating_sub(tail)]);
    (1..=4).fold(without(0), |text, tail| text.or_else(|_| without(tail))).map_err(|error| {
        let cause = "this is not text in UTF-8 or UTF-16; save it as UTF-8";
        Corrupt.error(path, error.line().map(|line| line as u64), cause)
    })
}
