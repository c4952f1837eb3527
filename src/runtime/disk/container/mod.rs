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
}
