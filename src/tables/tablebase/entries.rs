//! A table's memory: one code for each number, in one, two or four bytes.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32};

use crate::Error;
use crate::runtime::pages::ask_for_huge_pages;

/// Threads share it without locks. Each code has one writer at a time, and any that is read is true.
pub(super) enum Entries {
    One(Vec<AtomicU8>),
    Two(Vec<AtomicU16>),
    Four(Vec<AtomicU32>),
}

/// The same code for each width.
macro_rules! each_width {
    ($entries:expr, $codes:ident => $body:expr) => {
        match $entries {
            Entries::One($codes) => $body,
            Entries::Two($codes) => $body,
            Entries::Four($codes) => $body,
        }
    };
}

// Each conversion is needless for one width.
#[allow(clippy::useless_conversion, clippy::unnecessary_cast)]
impl Entries {
    /// `count` entries of `width` bytes, with the codes that `code` gives.
    pub(super) fn new(count: u64, width: u32, code: impl Fn(u64) -> u32) -> Result<Self, Error> {
        let entries = match width {
            1 => filled(count, |number| AtomicU8::new(code(number) as u8)).map(Self::One),
            2 => filled(count, |number| AtomicU16::new(code(number) as u16)).map(Self::Two),
            _ => filled(count, |number| AtomicU32::new(code(number))).map(Self::Four),
        };
        let bytes = count.saturating_mul(width.into()).try_into().unwrap_or(usize::MAX);
        entries.ok_or(Error::OutOfMemory { bytes })
    }

    pub(super) fn count(&self) -> u64 {
        each_width!(self, codes => codes.len() as u64)
    }

    pub(super) fn width(&self) -> u32 {
        match self {
            Self::One(_) => 1,
            Self::Two(_) => 2,
            Self::Four(_) => 4,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.count() * u64::from(self.width())
    }

    /// `None` beyond the last number.
    #[inline(always)]
    pub(super) fn get(&self, number: u64) -> Option<u32> {
        let index = usize::try_from(number).ok()?;
        each_width!(self, codes => Some(codes.get(index)?.load(Relaxed).into()))
    }

    #[inline(always)]
    pub(super) fn set(&self, number: u64, code: u32) {
        debug_assert!(code <= largest_code(self.width()));
        each_width!(self, codes => codes[number as usize].store(code as _, Relaxed));
    }

    /// Adds the little-endian bytes of `count` codes from `first` on.
    pub(super) fn copy_out(&self, first: u64, count: usize, bytes: &mut Vec<u8>) {
        each_width!(self, codes => {
            let codes = &codes[first as usize..][..count];
            bytes.extend(codes.iter().flat_map(|code| code.load(Relaxed).to_le_bytes()));
        });
    }

    /// The reverse of [`copy_out`](Self::copy_out).
    pub(super) fn copy_in(&mut self, first: u64, bytes: &[u8]) {
        fn copy<A, const N: usize>(codes: &mut [A], bytes: &[u8], code: impl Fn([u8; N]) -> A) {
            codes.iter_mut().zip(bytes.as_chunks().0).for_each(|(to, &from)| *to = code(from));
        }
        let first = first as usize;
        match self {
            Self::One(codes) => copy(&mut codes[first..], bytes, |b| u8::from_le_bytes(b).into()),
            Self::Two(codes) => copy(&mut codes[first..], bytes, |b| u16::from_le_bytes(b).into()),
            Self::Four(codes) => copy(&mut codes[first..], bytes, |b| u32::from_le_bytes(b).into()),
        }
    }
}

pub(super) fn largest_code(width: u32) -> u32 {
    u32::MAX >> (32 - 8 * width)
}

fn filled<A>(count: u64, entry: impl Fn(u64) -> A) -> Option<Vec<A>> {
    let mut entries = Vec::new();
    entries.try_reserve_exact(count.try_into().ok()?).ok()?;
    ask_for_huge_pages(&mut entries);
    entries.extend((0..count).map(entry));
    Some(entries)
}
