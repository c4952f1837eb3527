//! The file of a book, in the [container](crate::runtime::disk::container). Version 1:
//!
//! | part | words |
//! |---|---|
//! | setup | the description (bytes), the two ends of the range, a flag for estimates, the count (64), a checksum |
//! | each position, by rising code | its code (128), then 0 and an estimate, 1 and a win's distance, or 2 and a loss's |

use std::collections::HashMap;
use std::path::Path;

use super::{Pages, is_range};
use crate::runtime::disk::container::{self, Format, Reader};
use crate::tables::checkpoint::other_setup;
use crate::{Error, Score};

const FORMAT: Format =
    Format { magic: *b"PLYWISEB", version: 1, name: "book", most_bytes: Some(1 << 30) };
const POSITION_BYTES: u64 = 24;

pub(super) fn write(path: &Path, pages: &Pages) -> Result<(), Error> {
    container::write(path, &FORMAT, |out| {
        out.bytes(pages.description.as_bytes())?;
        out.word(pages.range.0.to_bits())?;
        out.word(pages.range.1.to_bits())?;
        out.word(pages.has_estimates.into())?;
        out.long(pages.scores.len() as u64)?;
        out.checksum()?;
        let mut scores: Vec<_> = pages.scores.iter().collect();
        scores.sort_unstable();
        scores.into_iter().try_for_each(|(&code, score)| {
            let (kind, amount) = match (score.win_in(), score.loss_in()) {
                (Some(moves), _) => (1, moves),
                (_, Some(moves)) => (2, moves),
                _ => (0, score.value().to_bits()),
            };
            out.long(code as u64)?;
            out.long((code >> 64) as u64)?;
            out.word(kind)?;
            out.word(amount)
        })
    })
}

pub(super) fn read(path: &Path, description: &str) -> Result<Pages, Error> {
    let mut reader = Reader::open(path, &FORMAT)?;
    let label = reader.label(description)?;
    let range = (f32::from_bits(reader.word()?), f32::from_bits(reader.word()?));
    let (has_estimates, count) = (reader.flag()?, reader.long()?);
    reader.checksum("the checksum of its header is wrong")?;
    if !label.is_expected {
        let found = format!("{:?}", label.shown);
        return Err(other_setup(path, &found, &format!("{description:?}")));
    }
    if !is_range(range) {
        return Err(reader.corrupt("its range makes no sense"));
    }
    reader.expect_room(count, POSITION_BYTES)?;
    let (mut scores, bytes) = (HashMap::default(), count as usize * size_of::<(u128, Score)>());
    scores.try_reserve(count as usize).map_err(|_| Error::OutOfMemory { bytes })?;
    for _ in 0..count {
        let (code, score) = position(&mut reader)?;
        if scores.insert(code, score).is_some() {
            return Err(reader.corrupt("a position is there twice"));
        }
    }
    reader.finish("the checksum of its positions is wrong")?;
    Ok(Pages { description: description.to_owned(), range, has_estimates, scores })
}

fn position(reader: &mut Reader) -> Result<(u128, Score), Error> {
    let code = u128::from(reader.long()?) | u128::from(reader.long()?) << 64;
    let score = match (reader.word()?, reader.word()?) {
        (0, bits) => Score::estimate(f32::from_bits(bits)),
        (1, moves) => Some(Score::win(moves)),
        (2, moves) => Some(Score::loss(moves)),
        _ => None,
    };
    Ok((code, score.ok_or_else(|| reader.corrupt("a score makes no sense"))?))
}
