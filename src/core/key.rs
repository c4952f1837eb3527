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

/// A slice of integers arrives as its length and then its bytes, with no sign of its type: `usize`
/// looks like `u32` on one machine and like `u64` on another. With `WIDENS`, integers of four bytes
/// are therefore hashed as those of eight.
struct KeyHasher<const FOLDS: bool, const WIDENS: bool> {
    state: u64,
    /// The last `usize`, which before a slice is its length.
    length: usize,
}

impl<const FOLDS: bool, const WIDENS: bool> KeyHasher<FOLDS, WIDENS> {
    #[inline(always)]
    fn hash<T: Hash + ?Sized>(state: u64, value: &T) -> u64 {
        let mut hasher = Self { state, length: 0 };
        value.hash(&mut hasher);
        hasher.state
    }

    /// Folds the whole product: with its low half alone, changes in the top bits of two
    /// bitboards could cancel.
    #[inline(always)]
    fn multiply(&mut self, word: u64, factor: u64) {
        let product = u128::from(self.state ^ word) * u128::from(factor);
        self.state = product as u64 ^ if FOLDS { (product >> 64) as u64 } else { 0 };
    }

    /// Two to a multiplication, so that widening them costs none.
    #[inline(always)]
    fn write_integers<T: Copy>(&mut self, integers: &[T], widen: impl Fn(T) -> u64) {
        let (pairs, last) = integers.as_chunks();
        for &[first, second] in pairs {
            self.multiply(widen(first), widen(second) ^ PI);
        }
        last.iter().for_each(|&last| self.write_u64(widen(last)));
    }
}

macro_rules! write_as_word {
    ($($method:ident: $int:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $int) {
            self.write_u64(value as u64);
        }
    )*};
}

impl<const FOLDS: bool, const WIDENS: bool> Hasher for KeyHasher<FOLDS, WIDENS> {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.multiply(word, GOLDEN);
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.length = value;
        self.write_u64(value as u64);
    }

    #[inline]
    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let length = std::mem::take(&mut self.length);
        let has_width = |width: usize| {
            WIDENS && bytes.len() != length && Some(bytes.len()) == length.checked_mul(width)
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
        if !rest.is_empty() {
            // Starting from 1 keeps trailing zero bytes significant.
            self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    write_as_word!(write_u8: u8, write_u16: u16, write_u32: u32, write_isize: isize);

    #[inline]
    fn finish(&self) -> u64 {
        self.state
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
    fn pointer_width_does_not_change_a_key() {
        assert_eq!(hash(&7usize), hash(&7u32));
        assert_eq!(hash(&7usize), hash(&7u64));
        assert_eq!(hash(&vec![1, u32::MAX, 3]), hash(&vec![1, u64::MAX, 3]));
        assert_eq!(rough_hash(&[[1i32, -2], [3, 4]]), rough_hash(&[[1i64, -2], [3, 4]]));
    }
}
