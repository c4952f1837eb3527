//! Hashing that is quick, unseeded, and the same for every pointer width.

use std::hash::{Hash, Hasher};

/// 2⁶⁴ over the golden ratio: odd, with its bits spread evenly.
pub(crate) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
/// The fraction of pi.
const PI: u64 = 0x243f_6a88_85a3_08d3;

#[inline]
pub(crate) fn hash<T: Hash + ?Sized>(value: &T) -> u64 {
    KeyHasher::<true, true>::hash(GOLDEN.rotate_left(32), value)
}

/// Only its top bits are good.
#[inline(always)]
pub(crate) fn rough_hash<T: Hash + ?Sized>(value: &T) -> u64 {
    KeyHasher::<false, true>::hash(0, value)
}

/// The hash in record files, which can never change. It takes a slice as plain bytes, so for one
/// of `usize` it depends on the pointer width.
pub(crate) fn stored_hash<T: Hash + ?Sized>(value: &T) -> u64 {
    KeyHasher::<true, false>::hash(GOLDEN.rotate_left(32), value)
}

/// Spreads a key over all 64 bits. It is a bijection, so distinct keys stay distinct.
#[inline]
pub(crate) fn mix(key: u64) -> u64 {
    let key = (key ^ (key >> 32)).wrapping_mul(GOLDEN);
    let key = (key ^ (key >> 29)).wrapping_mul(GOLDEN);
    key ^ (key >> 32)
}

/// With `IS_LATEST`, it does two things that the stored hash does not.
///
/// - It packs bytes and discriminants eight to a word, since a derived `Hash` hands over a board
///   one cell at a time.
/// - It hashes integers of four bytes in a slice as those of eight. A slice arrives as its length
///   and then its bytes, so `usize` looks like `u32` on one machine and like `u64` on another.
pub(crate) struct KeyHasher<const FOLDS: bool, const IS_LATEST: bool> {
    state: u64,
    /// The last `usize`, which before a slice is its length.
    length: usize,
    /// Small values that are not yet in the state.
    packed: u64,
    packed_bits: u32,
}

impl<const FOLDS: bool, const IS_LATEST: bool> KeyHasher<FOLDS, IS_LATEST> {
    #[inline(always)]
    fn hash<T: Hash + ?Sized>(state: u64, value: &T) -> u64 {
        let mut hasher = Self { state, length: 0, packed: 0, packed_bits: 0 };
        value.hash(&mut hasher);
        hasher.finish()
    }

    /// Folds the whole product: with its low half alone, changes in the top bits of two
    /// bitboards could cancel.
    #[inline(always)]
    fn product(&self, word: u64, factor: u64) -> u64 {
        let product = u128::from(self.state ^ word) * u128::from(factor);
        product as u64 ^ if FOLDS { (product >> 64) as u64 } else { 0 }
    }

    /// The state with the packed values in it. Their number keeps trailing zeros significant.
    #[inline(always)]
    fn with_packed(&self, factor: u64) -> u64 {
        self.product(self.packed, factor.wrapping_add(self.packed_bits.into()))
    }

    #[inline(always)]
    fn flush(&mut self, factor: u64) {
        (self.state, self.packed, self.packed_bits) = (self.with_packed(factor), 0, 0);
    }

    #[inline(always)]
    fn pack(&mut self, value: u64, bits: u32) {
        if !IS_LATEST {
            return self.write_u64(value);
        }
        if self.packed_bits + bits > u64::BITS {
            self.flush(GOLDEN);
        }
        self.packed |= value << self.packed_bits;
        self.packed_bits += bits;
    }

    /// Two to a multiplication, so that widening them costs none.
    #[inline(always)]
    fn write_integers<T: Copy>(&mut self, integers: &[T], widen: impl Fn(T) -> u64) {
        let (pairs, last) = integers.as_chunks();
        for &[first, second] in pairs {
            self.state = self.product(widen(first), widen(second) ^ PI);
        }
        last.iter().for_each(|&last| self.write_u64(widen(last)));
    }
}

impl<const FOLDS: bool, const IS_LATEST: bool> Hasher for KeyHasher<FOLDS, IS_LATEST> {
    #[inline]
    fn write_u8(&mut self, value: u8) {
        self.pack(value.into(), 8);
    }

    #[inline]
    fn write_u16(&mut self, value: u16) {
        self.pack(value.into(), 16);
    }

    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.write_u64(value.into());
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        if self.packed_bits == 0 {
            self.state = self.product(word, GOLDEN);
        } else {
            // One multiplication takes in both a row of cells and the length of the next.
            self.flush(word.wrapping_mul(GOLDEN) ^ PI);
        }
    }

    #[inline]
    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.length = value;
        self.write_u64(value as u64);
    }

    /// Discriminants come this way, and for them the compiler drops the test.
    #[inline]
    fn write_isize(&mut self, value: isize) {
        if IS_LATEST && (-127..=127).contains(&value) {
            self.write_u8(value as u8);
        } else {
            self.write_u64(value as u64);
        }
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let length = std::mem::take(&mut self.length);
        let has_width = |width: usize| {
            IS_LATEST && bytes.len() != length && Some(bytes.len()) == length.checked_mul(width)
        };
        let (words, rest) = bytes.as_chunks::<8>();
        if has_width(4) {
            // With the sign, so that a negative `isize` and `usize::MAX` agree too.
            return self.write_integers(bytes.as_chunks().0, |it| i32::from_ne_bytes(it) as u64);
        }
        if has_width(8) {
            return self.write_integers(words, u64::from_ne_bytes);
        }
        for word in words {
            self.write_u64(u64::from_le_bytes(*word));
        }
        if rest.is_empty() {
            return;
        }
        let append = |word: u64, &byte: &u8| word << 8 | u64::from(byte);
        if IS_LATEST {
            self.pack(rest.iter().rev().fold(0, append), 8 * rest.len() as u32);
        } else {
            // Starting from 1 keeps trailing zero bytes significant.
            self.write_u64(rest.iter().fold(1, append));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        match self.packed_bits {
            0 => self.state,
            _ if FOLDS => self.with_packed(GOLDEN),
            _ => self.product(self.packed, GOLDEN),
        }
    }
}

/// A quick hasher for a map whose keys come from a game. Nothing may rest on its values.
#[derive(Clone, Copy, Default)]
pub(crate) struct QuickHash;

impl std::hash::BuildHasher for QuickHash {
    type Hasher = KeyHasher<true, true>;

    #[inline]
    fn build_hasher(&self) -> Self::Hasher {
        KeyHasher { state: GOLDEN.rotate_left(32), length: 0, packed: 0, packed_bits: 0 }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    #[cfg_attr(debug_assertions, ignore = "needs --release")]
    fn sparse_pairs_of_bitboards_do_not_collide() {
        let boards: HashSet<u64> =
            (0..64).flat_map(|high| (0..=high).map(move |low| 1 << high | 1 << low)).collect();
        let hashes: [fn(u64, u64) -> u64; 2] = [|a, b| hash(&(a, b)), |a, b| hash(&[a, b])];
        for hash in hashes {
            let mut keys: Vec<u64> = boards
                .iter()
                .flat_map(|&first| boards.iter().map(move |&second| hash(first, second)))
                .collect();
            keys.sort_unstable();
            keys.dedup();
            assert_eq!(keys.len(), boards.len().pow(2));
        }
    }

    #[test]
    fn small_boards_of_integers_do_not_collide() {
        let board =
            |number: i32| [1, 3, 9, 27, 81, 243, 729, 2187, 6561].map(|it| number / it % 3 - 1);
        let keys: HashSet<u64> = (0..19_683).map(|number| hash(&board(number))).collect();
        assert_eq!(keys.len(), 19_683);
    }

    #[test]
    fn boards_of_small_cells_do_not_collide() {
        fn distinct<T: Hash>(cell: fn(u32) -> T) -> usize {
            let row = |number: u32| [1, 3, 9, 27, 81].map(|it| cell(number / it % 3));
            let board = |number: u32| ([row(number), row(number / 243)], number as usize / 59_049);
            (0..2 * 59_049).map(|number| hash(&board(number))).collect::<HashSet<_>>().len()
        }
        assert_eq!(distinct(|cell| cell as u8), 2 * 59_049);
        assert_eq!(distinct(|cell| (cell > 0).then_some(cell == 1)), 2 * 59_049);
        assert_eq!(distinct(|cell| (cell as isize * 128 - 128, 0u16)), 2 * 59_049);
    }

    #[test]
    fn trailing_zeros_change_a_key() {
        let key = |zeros: usize| {
            let mut hasher =
                KeyHasher::<true, true> { state: PI, length: 0, packed: 0, packed_bits: 0 };
            (0..zeros).for_each(|_| hasher.write_u8(0));
            hasher.finish()
        };
        assert_eq!((0..40).map(key).collect::<HashSet<_>>().len(), 40);
    }

    #[test]
    fn pointer_width_does_not_change_a_key() {
        assert_eq!(hash(&7usize), hash(&7u32));
        assert_eq!(hash(&7usize), hash(&7u64));
        assert_eq!(hash(&vec![1, u32::MAX, 3]), hash(&vec![1, u64::MAX, 3]));
        assert_eq!(rough_hash(&[[1i32, -2], [3, 4]]), rough_hash(&[[1i64, -2], [3, 4]]));
    }
}
