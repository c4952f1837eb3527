//! Weights on disk. Everything is little-endian 32-bit words; a 64-bit number is its low word first.
//!
//! | part | words |
//! |---|---|
//! | preamble, the same in every version | `PLYWISEW`, version, file length (64), checksum |
//! | model | reward, weight count (64), description's bytes, its UTF-8 padded with zeros, checksum |
//! | curve | point count (64); for each its games, moves, nanoseconds and `f64` mean (64 each) |
//! | weights | a table; then 1 and a table of twice the length for temporal coherence, or 0 |
//! | end | checksum |
//!
//! A checksum is the CRC-32 of the bytes since the one before. A table comes in groups of 32
//! floats: a word whose bits, lowest first, mark those that differ from the float before (at first
//! from 0), and then those. Most of a large network is never touched, and takes a bit a weight.

mod checksum;
mod read;
mod write;

use checksum::Checksum;
pub(super) use read::{other_model, read};
pub(super) use write::write;

const MAGIC: [u8; 8] = *b"PLYWISEW";
const VERSION: u32 = 1;
const PREAMBLE_BYTES: u64 = 24;
const POINT_BYTES: u64 = 32;
const GROUP: usize = 32;
