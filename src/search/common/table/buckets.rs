//! The table's memory, which is taken from the system as the table grows.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{TableEntry, TableKey};
use crate::runtime::pages::ask_for_huge_pages;

/// It holds the key XOR the entry, so halves from two threads' writes match no key.
#[derive(Default)]
pub(super) struct TableSlot {
    check: AtomicU64,
    entry: AtomicU64,
}

impl TableSlot {
    #[inline(always)]
    pub(super) fn read(&self) -> (TableKey, TableEntry) {
        let entry = self.entry.load(Relaxed);
        (TableKey(self.check.load(Relaxed) ^ entry), TableEntry(entry))
    }

    #[inline(always)]
    pub(super) fn write(&self, key: TableKey, entry: TableEntry) {
        self.check.store(key.0 ^ entry.0, Relaxed);
        self.entry.store(entry.0, Relaxed);
    }
}

#[derive(Default)]
#[repr(align(64))]
pub(super) struct Bucket(pub(super) [TableSlot; 4]);

const _: () = assert!(size_of::<Bucket>() == 64);

/// 32 MiB.
const SEGMENT: usize = 1 << 19;

/// A list in segments, because moving a large one would overrun a time limit.
// Every thread reads this at every probe, so it must share no cache line with data that one writes.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Buckets {
    segments: Vec<Vec<Bucket>>,
    len: usize,
}

impl Buckets {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<&Bucket> {
        self.segments.get(index / SEGMENT)?.get(index % SEGMENT)
    }

    /// Adds up to `count` empty buckets on the way to `most`. None if the system has no memory.
    pub(super) fn extend(&mut self, count: usize, most: usize) {
        let number = self.len / SEGMENT;
        self.segments.resize_with(self.segments.len().max(number + 1), Vec::new);
        let segment = &mut self.segments[number];
        let whole = (most - number * SEGMENT).min(SEGMENT);
        let count = count.min(whole - segment.len());
        // A small search gets a small part of the first segment, which is quick to move.
        let is_small = number == 0 && segment.len() + count <= whole / 64;
        let capacity = if is_small { whole / 64 } else { whole };
        let is_new = segment.capacity() < capacity;
        if segment.try_reserve_exact(capacity - segment.len()).is_ok() {
            if is_new {
                ask_for_huge_pages(segment);
            }
            segment.resize_with(segment.len() + count, Bucket::default);
            self.len += count;
        }
    }

    /// Keeps the memory.
    pub(super) fn clear(&mut self) {
        self.segments.iter_mut().for_each(Vec::clear);
        self.len = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buckets_keep_their_entries_as_segments_are_added() {
        let (mut buckets, most) = (Buckets::default(), SEGMENT + 100);
        while buckets.len() < most {
            let first = buckets.len();
            buckets.extend(5000, most);
            buckets.get(first).unwrap().0[0].write(TableKey(1), TableEntry(first as u64 + 1));
        }
        assert!(buckets.len() == most && buckets.get(most).is_none());
        for index in (0..SEGMENT).step_by(5000).chain([SEGMENT]) {
            assert_eq!(buckets.get(index).unwrap().0[0].read().1.0, index as u64 + 1);
        }
    }
}
