use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use super::Format;
use super::checksum::Checksum;
use crate::Error;
use crate::runtime::disk::draft::replace;

/// Replaces the file with the preamble, whatever `parts` writes, and the last checksum.
pub(crate) fn write(
    path: &Path,
    format: &Format,
    parts: impl FnOnce(&mut Writer) -> io::Result<()>,
) -> Result<(), Error> {
    replace(path, |file| {
        let out = BufWriter::with_capacity(1 << 16, file);
        let mut writer = Writer { out, crc: Checksum::default() };
        writer.preamble(format, 0)?;
        parts(&mut writer)?;
        writer.checksum()?;

        let length = writer.out.stream_position()?;
        let too_large = |cause| io::Error::new(io::ErrorKind::FileTooLarge, cause);
        format.check_length(length).map_err(too_large)?;
        writer.out.rewind()?;
        writer.preamble(format, length)?;
        writer.out.flush()
    })
}

pub(crate) struct Writer<'a> {
    out: BufWriter<&'a mut File>,
    crc: Checksum,
}

impl Writer<'_> {
    fn preamble(&mut self, format: &Format, length: u64) -> io::Result<()> {
        self.long(u64::from_le_bytes(format.magic))?;
        self.word(format.version)?;
        self.long(length)?;
        self.checksum()
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.word(bytes.len().try_into().map_err(io::Error::other)?)?;
        bytes.chunks(4).try_for_each(|bytes| {
            self.word(bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)))
        })
    }

    /// Many whole words at once, as their bytes.
    pub fn block(&mut self, bytes: &[u8]) -> io::Result<()> {
        debug_assert!(bytes.len().is_multiple_of(4));
        self.crc.add_block(bytes);
        self.out.write_all(bytes)
    }

    pub fn checksum(&mut self) -> io::Result<()> {
        self.out.write_all(&self.crc.take().to_le_bytes())
    }

    pub fn long(&mut self, long: u64) -> io::Result<()> {
        self.word(long as u32)?;
        self.word((long >> 32) as u32)
    }

    #[inline]
    pub fn word(&mut self, word: u32) -> io::Result<()> {
        self.crc.add(word);
        self.out.write_all(&word.to_le_bytes())
    }
}
