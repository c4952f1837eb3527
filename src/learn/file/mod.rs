//! Weights on disk, in the [container](crate::runtime::disk::container) of all stored tables.
//!
//! | part | words |
//! |---|---|
//! | preamble | with the magic `PLYWISEW` |
//! | model | reward, weight count (64), description's bytes in UTF-8, checksum |
//! | curve | point count (64); for each its games, moves, nanoseconds and `f64` mean (64 each) |
//! | weights | a table; then 1 and a table of twice the length for temporal coherence, or 0 |
//! | end | checksum |
//!
//! A table comes in groups of 32 floats: a word whose bits, lowest first, mark those that differ
//! from the float before (at first from 0), and then those. Most of a large network is never
//! touched, and takes a bit a weight.

mod read;
mod write;

pub(super) use read::{other_model, read};
pub(super) use write::write;

use crate::runtime::disk::container::Format;

const FORMAT: Format =
    Format { magic: *b"PLYWISEW", version: 1, name: "weights", most_bytes: None };
const POINT_BYTES: u64 = 32;
const GROUP: usize = 32;
