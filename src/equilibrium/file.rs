//! A strategy on disk, in the [container](crate::runtime::disk::container) of all stored tables.
//!
//! | part | words |
//! |---|---|
//! | preamble | with the magic `PLYWISES` |
//! | training | method (0 discounted, 1 CFR+, 2 sampled), 1 if no set is missing or else 0, iterations (64), set count (64) |
//! | each set | player, its bytes, move count; for each move its sum and its regret, as `f64` (64 each) |
//! | end | checksum |

use std::path::Path;

use super::table::{Method, RegretTable};
use crate::Error;
use crate::hidden::MemoryCap;
use crate::runtime::disk::container::{self, Format, Reader};

const FORMAT: Format =
    Format { magic: *b"PLYWISES", version: 1, name: "strategy", most_bytes: Some(16 << 30) };
const METHODS: [Method; 3] = [Method::Discounted, Method::Plus, Method::Sampled];
const MOVE_BYTES: u64 = 16;
/// No training comes near it, and no sum of such numbers overflows.
const LARGEST: f64 = 1e150;

pub(super) fn write(path: &Path, table: &RegretTable) -> Result<(), Error> {
    container::write(path, &FORMAT, |writer| {
        writer.word(METHODS.iter().take_while(|&&method| method != table.method).count() as u32)?;
        writer.word(table.is_complete.into())?;
        writer.long(table.iterations)?;
        writer.long(table.sets.len() as u64)?;
        for set in 0..table.sets.len() {
            let (player, bytes) = table.sets.get(set);
            writer.word(player as u32)?;
            writer.bytes(bytes)?;
            writer.word(table.sequences(set).len() as u32)?;
            for sequence in table.sequences(set) {
                writer.long(table.sums[sequence].to_bits())?;
                writer.long(table.regrets[sequence].to_bits())?;
            }
        }
        Ok(())
    })
}

pub(super) fn read(path: &Path) -> Result<RegretTable, Error> {
    let mut reader = Reader::open(path, &FORMAT)?;
    let method = METHODS.get(reader.word()? as usize);
    let mut table = RegretTable::new(*method.ok_or_else(|| reader.corrupt("it names no method"))?);
    (table.is_complete, table.iterations) = (reader.flag()?, reader.long()?);
    let (mut bytes, mut memory) = (Vec::new(), MemoryCap::new(usize::MAX));
    for _ in 0..reader.long()? {
        let player = usize::from(reader.flag()?);
        reader.bytes(&mut bytes)?;
        let moves = reader.word()?;
        reader.expect_room(moves.into(), MOVE_BYTES)?;
        if moves == 0 || table.sets.find(player, &bytes).is_some() {
            return Err(reader.corrupt("an information set has no moves, or is there twice"));
        }
        let set = table.add(player, &bytes, moves as usize, &mut memory);
        let set = set.map_err(|_| Error::OutOfMemory { bytes: table.heap_bytes() })?;
        for sequence in table.sequences(set) {
            table.sums[sequence] = number(&mut reader, 0.0)?;
            table.regrets[sequence] = number(&mut reader, -LARGEST)?;
        }
    }
    reader.finish("the checksum of its strategy is wrong")?;
    Ok(table)
}

fn number(reader: &mut Reader, least: f64) -> Result<f64, Error> {
    let number = Some(f64::from_bits(reader.long()?)).filter(|it| (least..=LARGEST).contains(it));
    number.ok_or_else(|| reader.corrupt("a number is out of range"))
}
