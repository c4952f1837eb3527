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

pub(super) const NUMBERED: Format =
    Format { magic: *b"PLYWISEP", version: 1, name: "pattern database" };
pub(super) const BLURRED: Format =
    Format { magic: *b"PLYWISEK", version: 1, name: "blurred database" };

/// A sparse file can claim any length at no cost on disk, and the system may grant that much memory
/// only to end the program when it is filled.
const MOST_BYTES: u64 = 16 << 30;
const TOO_LARGE: &str = "a stored table may take at most 16 GiB";

pub(super) fn write(path: &Path, format: &Format, name: &str, table: &[u8]) -> Result<(), Error> {
    if table.len() as u64 > MOST_BYTES {
        return Err(Error::other(format!("{}: {TOO_LARGE}", path.display())));
    }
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
    const LONGEST_SHOWN: usize = 500;
    let (mut reader, mut found) = (Reader::open(path, format)?, Vec::new());
    reader.bytes(&mut found)?;
    let length = reader.long()?;
    reader.checksum("the checksum of its name is wrong")?;
    if found != name.as_bytes() {
        let found = String::from_utf8_lossy(&found[..found.len().min(LONGEST_SHOWN)]);
        let cause = format!("the file has the database {found:?}, not {name:?}");
        return Err(OtherSetup.error(path, None, cause));
    }
    if length > MOST_BYTES {
        return Err(reader.corrupt(TOO_LARGE));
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
