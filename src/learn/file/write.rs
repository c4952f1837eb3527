use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use super::{Checksum, GROUP, MAGIC, VERSION};
use crate::Error;
use crate::learn::reward::Reward;
use crate::learn::{Progress, Weights};
use crate::runtime::disk;

pub(in crate::learn) fn write(
    path: &Path,
    reward: Reward,
    description: &str,
    curve: &[Progress],
    weights: Weights<'_>,
    coherence: Option<Weights<'_>>,
) -> Result<(), Error> {
    disk::replace(path, |file| {
        let out = BufWriter::with_capacity(1 << 16, file);
        let mut writer = Writer { out, crc: Checksum::default() };
        writer.preamble(0)?;
        writer.word(u32::from(reward == Reward::Wins))?;
        writer.long(weights.iter().len() as u64)?;
        writer.text(description)?;
        writer.checksum()?;

        writer.curve(curve)?;
        writer.table(weights)?;
        writer.word(coherence.is_some().into())?;
        coherence.map_or(Ok(()), |sums| writer.table(sums))?;
        writer.checksum()?;

        let length = writer.out.stream_position()?;
        writer.out.rewind()?;
        writer.preamble(length)?;
        writer.out.flush()
    })
}

struct Writer<'a> {
    out: BufWriter<&'a mut File>,
    crc: Checksum,
}

impl Writer<'_> {
    fn preamble(&mut self, length: u64) -> io::Result<()> {
        self.long(u64::from_le_bytes(MAGIC))?;
        self.word(VERSION)?;
        self.long(length)?;
        self.checksum()
    }

    fn curve(&mut self, curve: &[Progress]) -> io::Result<()> {
        self.long(curve.len() as u64)?;
        curve.iter().try_for_each(|point| {
            let nanos = point.time.as_nanos().try_into().unwrap_or(u64::MAX);
            let longs = [point.games, point.moves, nanos, point.mean.to_bits()];
            longs.into_iter().try_for_each(|long| self.long(long))
        })
    }

    fn table(&mut self, weights: Weights<'_>) -> io::Result<()> {
        let (count, mut previous) = (weights.iter().len(), 0);
        for start in (0..count).step_by(GROUP) {
            let (mut marks, mut changed, mut changes) = (0, [0; GROUP], 0);
            for place in 0..GROUP.min(count - start) {
                let bits = weights.get(start + place).to_bits();
                changed[changes] = bits;
                changes += usize::from(bits != previous);
                marks |= u32::from(bits != previous) << place;
                previous = bits;
            }
            self.word(marks)?;
            changed[..changes].iter().try_for_each(|&bits| self.word(bits))?;
        }
        Ok(())
    }

    fn text(&mut self, text: &str) -> io::Result<()> {
        self.word(text.len().try_into().map_err(io::Error::other)?)?;
        text.as_bytes().chunks(4).try_for_each(|bytes| {
            self.word(bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)))
        })
    }

    fn checksum(&mut self) -> io::Result<()> {
        self.out.write_all(&self.crc.take().to_le_bytes())
    }

    fn long(&mut self, long: u64) -> io::Result<()> {
        self.word(long as u32)?;
        self.word((long >> 32) as u32)
    }

    #[inline]
    fn word(&mut self, word: u32) -> io::Result<()> {
        self.crc.add(word);
        self.out.write_all(&word.to_le_bytes())
    }
}
