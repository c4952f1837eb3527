//! What all stored tables share: a file that is versioned, checksummed, and written whole or not
//! at all. Everything in it is little-endian 32-bit words; a 64-bit number is its low word first.
//!
//! | part | words |
//! |---|---|
//! | preamble, the same in every format and version | magic (64), version, file length (64), checksum |
//! | the format's own parts | any words, with checksums between them where it likes |
//! | end | checksum |
//!
//! A checksum is the CRC-32 of the bytes since the one before. A string of bytes is its length, and
//! then the bytes, padded with zeros to whole words.

mod checksum;
mod reader;
mod writer;

pub(crate) use reader::Reader;
pub(crate) use writer::{Writer, write};

const PREAMBLE_BYTES: u64 = 24;

/// One kind of file.
pub(crate) struct Format {
    /// `PLYWISE`, and a letter of its own.
    pub magic: [u8; 8],
    /// The one that is written, and the newest that can be read.
    pub version: u32,
    /// What it holds, for messages.
    pub name: &'static str,
    /// The longest file that is written or read; `None` where the caller's own model or numbering
    /// sets the size. A sparse file can claim any length at no cost on disk, and the system may grant
    /// that much memory only to end the program when it is filled.
    pub most_bytes: Option<u64>,
}

impl Format {
    /// Says what the limit is, if a file of this length passes it.
    fn check_length(&self, length: u64) -> Result<(), String> {
        match self.most_bytes.filter(|&most| length > most) {
            Some(most) => Err(format!("a {} file may take at most {} GiB", self.name, most >> 30)),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind;

    use super::*;
    use crate::Error;

    #[test]
    fn a_file_too_long_to_read_back_is_not_written() {
        let format = Format { magic: *b"PLYWISE?", version: 1, name: "test", most_bytes: Some(32) };
        let file = tempfile::NamedTempFile::new().unwrap();
        write(file.path(), &format, |out| out.word(7)).unwrap();
        let refusal = write(file.path(), &format, |out| out.long(8)).unwrap_err();
        assert!(
            matches!(refusal, Error::Io { cause, .. } if cause.kind() == ErrorKind::FileTooLarge)
        );
        assert_eq!(Reader::open(file.path(), &format).unwrap().word().unwrap(), 7);
    }
}
