//! The file of a table, in the [container](crate::runtime::disk::container). Version 1:
//!
//! | part | words |
//! |---|---|
//! | setup | the numbering's description (bytes) and count (64) |
//! | entries' form | a flag for expected values, the two ends of their range, the bytes of an entry |
//! | cursor | the stage's start (64), the next number (64), the first not reached (64), the pass |
//! | findings | the change, the nearest offer, two flags, and a checksum |
//! | entries | the [code](super::code) of each number that was reached, padded to whole words |

use std::path::Path;

use super::code::{Contents, UNSOLVED};
use super::entries::Entries;
use super::state::{Cursor, PassFindings, TableState};
use crate::Error;
use crate::runtime::disk::container::{self, Format, Reader};
use crate::tables::checkpoint::other_setup;

const FORMAT: Format =
    Format { magic: *b"PLYWISET", version: 1, name: "tablebase", most_bytes: None };
/// Entries are copied this many at a time. It is a whole number of words in any width.
const BLOCK: u64 = 1 << 17;

/// The first number and the count of each block.
fn blocks(reached: u64) -> impl Iterator<Item = (u64, usize)> {
    let block = move |index| (index * BLOCK, BLOCK.min(reached - index * BLOCK) as usize);
    (0..reached.div_ceil(BLOCK)).map(block)
}

pub(super) fn write(path: &Path, description: &str, state: &TableState) -> Result<(), Error> {
    let TableState { contents, entries, cursor } = state;
    let PassFindings { change, nearest_offer, is_open, overflows } = cursor.findings;
    let form = match *contents {
        Contents::Distances => [0, 0, 0, entries.width()],
        Contents::Expectations { low, high } => [1, low.to_bits(), high.to_bits(), entries.width()],
    };
    container::write(path, &FORMAT, |out| {
        out.bytes(description.as_bytes())?;
        out.long(entries.count())?;
        form.into_iter().try_for_each(|word| out.word(word))?;
        [cursor.stage_start, cursor.next, cursor.reached]
            .into_iter()
            .try_for_each(|it| out.long(it))?;
        let words = [cursor.pass, change, nearest_offer, is_open.into(), overflows.into()];
        words.into_iter().try_for_each(|word| out.word(word))?;
        out.checksum()?;
        let mut bytes = Vec::new();
        blocks(cursor.reached).try_for_each(|(first, count)| {
            bytes.clear();
            entries.copy_out(first, count, &mut bytes);
            bytes.resize(bytes.len().next_multiple_of(4), 0);
            out.block(&bytes)
        })
    })
}

/// A file whose header has been read, and found to fit the numbering.
pub(super) struct TableFile<'a> {
    reader: Reader<'a>,
    count: u64,
    pub(super) contents: Contents,
    pub(super) width: u32,
    pub(super) cursor: Cursor,
}

impl<'a> TableFile<'a> {
    pub(super) fn open(path: &'a Path, description: &str, count: u64) -> Result<Self, Error> {
        let mut reader = Reader::open(path, &FORMAT)?;
        let label = reader.label(description)?;
        let (written_count, has_expectations) = (reader.long()?, reader.flag()?);
        let (low, high) = (f32::from_bits(reader.word()?), f32::from_bits(reader.word()?));
        let (width, cursor) = (reader.word()?, cursor(&mut reader)?);
        reader.checksum("the checksum of its header is wrong")?;
        if !label.is_expected || written_count != count {
            let found = format!("{:?} with {written_count} numbers", label.shown);
            return Err(other_setup(path, &found, &format!("{description:?} with {count}")));
        }
        let is_range = low < high && low.is_finite() && high.is_finite();
        let is_in_order = [cursor.stage_start, cursor.next, cursor.reached, count].is_sorted();
        if !matches!(width, 1 | 2 | 4) || has_expectations && !is_range || !is_in_order {
            return Err(reader.corrupt("its header makes no sense"));
        }
        reader.expect_room(cursor.reached, width.into())?;
        let contents = if has_expectations {
            Contents::Expectations { low, high }
        } else {
            Contents::Distances
        };
        Ok(Self { reader, count, contents, width, cursor })
    }

    pub(super) fn is_finished(&self) -> bool {
        self.cursor.stage_start == self.count
    }

    /// The table takes the size of the numbering, never one from the file.
    pub(super) fn read(self) -> Result<TableState, Error> {
        let is_finished = self.is_finished();
        let Self { mut reader, count, contents, width, cursor } = self;
        let (mut entries, mut bytes) = (Entries::new(count, width, |_| 0)?, Vec::new());
        for (first, count) in blocks(cursor.reached) {
            let length = count * width as usize;
            bytes.resize(length.next_multiple_of(4), 0);
            reader.block(&mut bytes)?;
            entries.copy_in(first, &bytes[..length]);
        }
        // A build that resumes trusts what the cursor says is solved.
        let PassFindings { is_open, overflows, .. } = cursor.findings;
        let solved = if is_open || overflows { cursor.stage_start } else { cursor.next };
        if !is_finished && (0..solved).any(|number| entries.get(number) == Some(UNSOLVED)) {
            return Err(reader.corrupt("a position that it calls solved has no value"));
        }
        reader.finish("the checksum of its entries is wrong")?;
        Ok(TableState { contents, entries, cursor })
    }
}

fn cursor(reader: &mut Reader) -> Result<Cursor, Error> {
    Ok(Cursor {
        stage_start: reader.long()?,
        next: reader.long()?,
        reached: reader.long()?,
        pass: reader.word()?,
        findings: PassFindings {
            change: reader.word()?,
            nearest_offer: reader.word()?,
            is_open: reader.flag()?,
            overflows: reader.flag()?,
        },
    })
}
