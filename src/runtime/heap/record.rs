//! Writes down what a value hashes.

use std::hash::{Hash, Hasher};

/// One call to a hasher.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Item {
    /// A `usize`: the length of what follows, or only a number.
    Word(usize),
    /// An `isize`, which is how an enum tells its variant.
    Tag(isize),
    Number {
        size: usize,
        value: i128,
    },
    /// A string or a slice of integers, which is hashed where it lies.
    Bytes {
        address: usize,
        len: usize,
    },
}

impl Item {
    /// The room that it takes as a field.
    pub(super) fn size(self) -> usize {
        match self {
            Self::Word(_) => size_of::<usize>(),
            Self::Tag(_) => 1,
            Self::Number { size, .. } | Self::Bytes { len: size, .. } => size,
        }
    }

    /// `None` for bytes.
    pub(super) fn value(self) -> Option<i128> {
        match self {
            Self::Word(value) => Some(value as i128),
            Self::Tag(value) => Some(value as i128),
            Self::Number { value, .. } => Some(value),
            Self::Bytes { .. } => None,
        }
    }
}

pub(super) fn items(value: &impl Hash) -> Vec<Item> {
    let mut recorder = Recorder(Vec::with_capacity(16));
    value.hash(&mut recorder);
    recorder.0
}

struct Recorder(Vec<Item>);

macro_rules! write_as_number {
    ($($method:ident: $int:ty),*) => {$(
        fn $method(&mut self, value: $int) {
            self.0.push(Item::Number { size: size_of::<$int>(), value: value as i128 });
        }
    )*};
}

impl Hasher for Recorder {
    fn write(&mut self, bytes: &[u8]) {
        self.0.push(Item::Bytes { address: bytes.as_ptr().addr(), len: bytes.len() });
    }

    fn write_usize(&mut self, value: usize) {
        self.0.push(Item::Word(value));
    }

    fn write_isize(&mut self, value: isize) {
        self.0.push(Item::Tag(value));
    }

    write_as_number!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128);
    write_as_number!(write_i8: i8, write_i16: i16, write_i32: i32, write_i64: i64, write_i128: i128);

    fn finish(&self) -> u64 {
        0
    }
}
