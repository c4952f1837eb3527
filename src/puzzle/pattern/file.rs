//! Pattern databases on disk, in the [container](crate::runtime::disk::container) of all stored
//! tables.
//!
//! | part | words |
//! |---|---|
//! | preamble | with the magic `PLYWISEP` for a numbered database, or `PLYWISEK` for a blurred one |
//! | name | a string of bytes, the table's length in bytes (64), and a checksum |
//! | table | its bytes, padded with zeros to whole words |
//!
//! A numbered table has a cost for each number. A blurred one has a record for each position: its
//! cost (1 byte), the length of its key (2 bytes, low first), and the key.

use std::path::Path;

use crate::Error;
use crate::FileErrorKind::OtherSetup;
use crate::puzzle::common::allocate;
use crate::runtime::disk::container::{self, Format, Reader};
use crate::runtime::pages::ask_for_huge_pages;

pub(super) const NUMBERED: Format = Format {
    magic: *b"PLYWISEP",
    version: 1,
    name: "pattern database",
    most_bytes: Some(16 << 30),
};
/// A record is known by where it begins, in 32 bits.
pub(super) const BLURRED: Format =
    Format { magic: *b"PLYWISEK", version: 1, name: "blurred database", most_bytes: Some(4 << 30) };

pub(super) fn write(path: &Path, format: &Format, name: &str, table: &[u8]) -> Result<(), Error> {
    container::write(path, format, |writer| {
        writer.bytes(name.as_bytes())?;
        writer.long(table.len() as u64)?;
        writer.checksum()?;
        let (words, rest) = table.split_at(table.len() / 4 * 4);
        writer.block(words)?;
        let mut last = rest.to_vec();
        last.resize(rest.len().next_multiple_of(4), 0);
        writer.block(&last)
    })
}

pub(super) fn read(path: &Path, format: &Format, name: &str) -> Result<Vec<u8>, Error> {
    let mut reader = Reader::open(path, format)?;
    let (label, length) = (reader.label(name)?, reader.long()?);
    reader.checksum("the checksum of its name is wrong")?;
    if !label.is_expected {
        let cause = format!("the file has the database {:?}, not {name:?}", label.shown);
        return Err(OtherSetup.error(path, None, cause));
    }
    reader.expect_room(length, 1)?;
    let bytes = usize::try_from(length.next_multiple_of(4)).unwrap_or(usize::MAX);
    let mut table = allocate(bytes).map_err(|reason| reason.into_error(bytes))?;
    ask_for_huge_pages(&mut table);
    table.resize(bytes, 0);
    reader.block(&mut table)?;
    reader.finish("the checksum of its table is wrong")?;
    table.truncate(length as usize);
    Ok(table)
}
