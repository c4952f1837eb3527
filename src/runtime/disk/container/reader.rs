use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use super::checksum::Checksum;
use super::{Format, PREAMBLE_BYTES};
use crate::Error;
use crate::FileErrorKind::{Corrupt, Cut, Foreign, NewerVersion};

/// What a file says that it was made for.
pub(crate) struct Label {
    pub is_expected: bool,
    /// Its start, for messages.
    pub shown: String,
}

/// Reads a file's words in order, and never past its end.
pub(crate) struct Reader<'a> {
    path: &'a Path,
    input: BufReader<File>,
    /// The bytes not yet read.
    left: u64,
    crc: Checksum,
}

impl<'a> Reader<'a> {
    /// Reads the preamble, and checks it against `format` and the file's length.
    pub fn open(path: &'a Path, format: &Format) -> Result<Self, Error> {
        let open = || {
            // Opening a pipe would wait for a writer, and a stream has no length to check against.
            if !path.metadata()?.is_file() {
                return Err(io::Error::new(io::ErrorKind::InvalidInput, "not a plain file"));
            }
            let (mut file, mut start) = (File::open(path)?, Vec::new());
            (&mut file).take(format.magic.len() as u64).read_to_end(&mut start)?;
            file.rewind()?;
            Ok((start, file.metadata()?.len(), file))
        };
        let (start, left, file) = open().map_err(Error::io(path))?;
        if !format.magic.starts_with(&start) {
            let cause = format!("this is not a plywise {} file", format.name);
            return Err(Foreign.error(path, None, cause));
        }
        let input = BufReader::with_capacity(1 << 16, file);
        let mut reader = Self { path, input, left, crc: Checksum::default() };
        reader.preamble(format)?;
        Ok(reader)
    }

    fn preamble(&mut self, format: &Format) -> Result<(), Error> {
        let (path, length) = (self.path, self.left);
        let cut = || {
            Cut.error(
                path,
                None,
                format!("the file is cut short after {length} bytes; copy it again"),
            )
        };
        if length < PREAMBLE_BYTES {
            return Err(cut());
        }
        let (_magic, version, written) = (self.long()?, self.word()?, self.long()?);
        self.checksum("the checksum of its preamble is wrong")?;
        if version > format.version {
            let cause =
                format!("the file has the newer format {version}; update plywise to read it");
            return Err(NewerVersion.error(path, None, cause));
        }
        format.check_length(written).map_err(|cause| self.corrupt(&cause))?;
        match version {
            0 => Err(self.corrupt("its version is 0")),
            _ if length < written => Err(cut()),
            _ if length > written => Err(self.corrupt("there are bytes after its end")),
            _ => Ok(()),
        }
    }

    /// Reads the last checksum, which must end the file.
    pub fn finish(mut self, cause: &str) -> Result<(), Error> {
        self.checksum(cause)?;
        if self.left > 0 { Err(self.corrupt("there are bytes after its end")) } else { Ok(()) }
    }

    /// Replaces `bytes` with the next string of them.
    pub fn bytes(&mut self, bytes: &mut Vec<u8>) -> Result<(), Error> {
        let length = self.word()?;
        self.expect_room(length.into(), 1)?;
        bytes.clear();
        let padded = (length as usize).saturating_add(3);
        bytes.try_reserve(padded).map_err(|_| Error::OutOfMemory { bytes: padded })?;
        for _ in 0..length.div_ceil(4) {
            bytes.extend(self.word()?.to_le_bytes());
        }
        bytes.truncate(length as usize);
        Ok(())
    }

    /// Reads a string of bytes that should be `expected`, and keeps no more than it needs to tell.
    pub fn label(&mut self, expected: &str) -> Result<Label, Error> {
        const LONGEST_SHOWN: usize = 500;
        let length = self.word()?;
        self.expect_room(length.into(), 1)?;
        let mut start = Vec::new();
        for _ in 0..length.div_ceil(4) {
            let word = self.word()?;
            if start.len() < expected.len().max(LONGEST_SHOWN) {
                start.extend(word.to_le_bytes());
            }
        }
        start.truncate(length as usize);
        let is_expected = length as usize == expected.len() && start == expected.as_bytes();
        start.truncate(LONGEST_SHOWN);
        Ok(Label { is_expected, shown: String::from_utf8_lossy(&start).into() })
    }

    /// Fills `bytes` with whole words.
    pub fn block(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        debug_assert!(bytes.len().is_multiple_of(4));
        self.expect_room(bytes.len() as u64, 1)?;
        self.input.read_exact(bytes).map_err(Error::io(self.path))?;
        self.left -= bytes.len() as u64;
        self.crc.add_block(bytes);
        Ok(())
    }

    pub fn checksum(&mut self, cause: &str) -> Result<(), Error> {
        let (computed, written) = (self.crc.take(), self.word()?);
        // The next checksum does not cover this one.
        self.crc = Checksum::default();
        if computed == written { Ok(()) } else { Err(self.corrupt(cause)) }
    }

    pub fn flag(&mut self) -> Result<bool, Error> {
        match self.word()? {
            word @ (0 | 1) => Ok(word == 1),
            _ => Err(self.corrupt("a flag is neither 0 nor 1")),
        }
    }

    pub fn long(&mut self) -> Result<u64, Error> {
        Ok(u64::from(self.word()?) | u64::from(self.word()?) << 32)
    }

    #[inline]
    pub fn word(&mut self) -> Result<u32, Error> {
        self.expect_room(1, 4)?;
        let mut bytes = [0; 4];
        self.input.read_exact(&mut bytes).map_err(Error::io(self.path))?;
        let word = u32::from_le_bytes(bytes);
        self.left -= 4;
        self.crc.add(word);
        Ok(word)
    }

    /// Call it before taking memory for a count that the file gives.
    #[inline]
    pub fn expect_room(&self, items: u64, bytes_each: u64) -> Result<(), Error> {
        if items > self.left / bytes_each {
            return Err(self.corrupt("it claims more than it holds"));
        }
        Ok(())
    }

    #[cold]
    pub fn corrupt(&self, cause: &str) -> Error {
        Corrupt.error(self.path, None, format!("the file is corrupt: {cause}"))
    }
}
