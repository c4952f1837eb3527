//! Hashing that is quick, unseeded, and the same for every pointer width.

use std::hash::{Hash, Hasher};

/// 2⁶⁴ over the golden ratio: odd, with its bits spread evenly.
pub(crate) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline]
pub(crate) fn hash<T: Hash + ?Sized>(value: &T) -> u64 {
    let mut hasher = KeyHasher::<true>(GOLDEN.rotate_left(32));
    value.hash(&mut hasher);
    hasher.0
}

/// One multiplication a word. Only its top bits are good.
#[inline(always)]
pub(crate) fn rough_hash<T: Hash + ?Sized>(value: &T) -> u64 {
    let mut hasher = KeyHasher::<false>(0);
    value.hash(&mut hasher);
    hasher.0
}

/// Spreads a key over all 64 bits. It is a bijection, so distinct keys stay distinct.
#[inline]
pub(crate) fn mix(key: u64) -> u64 {
    let key = (key ^ (key >> 32)).wrapping_mul(GOLDEN);
    let key = (key ^ (key >> 29)).wrapping_mul(GOLDEN);
    key ^ (key >> 32)
}

struct KeyHasher<const FOLDS: bool>(u64);

macro_rules! write_as_word {
    ($($method:ident: $int:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $int) {
            self.write_u64(value as u64);
        }
    )*};
}

impl<const FOLDS: bool> Hasher for KeyHasher<FOLDS> {
    /// Folds the whole product: with its low half alone, changes in the top bits of two
    /// bitboards could cancel.
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * u128::from(GOLDEN);
        self.0 = product as u64 ^ if FOLDS { (product >> 64) as u64 } else { 0 };
    }

    #[inline]
    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks::<8>();
        for word in words {
            self.write_u64(u64::from_le_bytes(*word));
        }
        if !rest.is_empty() {
            // Starting from 1 keeps trailing zero bytes significant.
            self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    write_as_word!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize, write_isize: isize);

    #[inline]
    fn finish(&self) -> u64 {
        self.0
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
        let mut keys: Vec<u64> = boards
            .iter()
            .flat_map(|first| boards.iter().map(move |second| hash(&(first, second))))
            .collect();
        keys.sort_unstable();
        keys.dedup();
        assert_eq!(keys.len(), boards.len().pow(2));
    }

    #[test]
    fn pointer_width_does_not_change_a_key() {
        assert_eq!(hash(&7usize), hash(&7u32));
        assert_eq!(hash(&7usize), hash(&7u64));
    }
}
