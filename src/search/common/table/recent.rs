//! The latest results, in a table small enough to stay in the processor's cache.
//!
//! Most subtrees take less time to search again than the large table takes to answer.

use super::{TableEntry, TableKey};
use crate::runtime::cpu;

/// One thread's own. A new entry always replaces the old one.
#[derive(Default)]
pub(super) struct RecentEntries(Vec<[u64; 2]>);

impl RecentEntries {
    pub(super) const MOST_BYTES: usize = 1 << 20;

    /// `bytes` is a power of two, or 0.
    pub(super) fn new(bytes: usize) -> Self {
        Self(vec![[0; 2]; bytes / size_of::<[u64; 2]>()])
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    #[inline(always)]
    pub(super) fn is_off(&self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub(super) fn get(&self, key: TableKey) -> Option<TableEntry> {
        let &[stored, entry] = self.0.get(self.index(key))?;
        TableEntry::from_bits(if stored == key.0 { entry } else { 0 })
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: TableKey) {
        cpu::prefetch(self.0.as_ptr().wrapping_add(self.index(key)));
    }

    #[inline(always)]
    pub(super) fn put(&mut self, key: TableKey, entry: TableEntry) {
        let index = self.index(key);
        if let Some(slot) = self.0.get_mut(index) {
            *slot = [key.0, entry.0];
        }
    }

    #[inline(always)]
    fn index(&self, key: TableKey) -> usize {
        key.0 as usize & self.0.len().wrapping_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_in_different_slots_are_kept_and_one_slot_holds_the_last() {
        let mut recent = RecentEntries::new(64);
        [0, 1, 2, 6].into_iter().for_each(|key| recent.put(TableKey(key), TableEntry(key + 10)));
        let found = [0, 1, 2, 6].map(|key| recent.get(TableKey(key)).map(|entry| entry.0));
        assert_eq!(found, [Some(10), Some(11), None, Some(16)]);
        assert_eq!((recent.bytes(), recent.is_off()), (64, false));
    }
}
