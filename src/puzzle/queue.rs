use std::collections::BTreeMap;

use super::chunks::Chunks;
use super::memory::Meter;
use super::run::Halt;

/// Lower is sooner: first by the estimated total, then by the part of it that is only estimated.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority {
    pub total: u64,
    pub estimate: u32,
}

const END: u32 = u32::MAX;
/// A B-tree's nodes may be half empty.
const BUCKET_BYTES: usize = 2 * size_of::<(Priority, u32)>();

/// A priority queue with a stack for each priority, since puzzles have few distinct ones.
pub(super) struct Queue<T> {
    /// The top entry of each stack.
    buckets: BTreeMap<Priority, u32>,
    entries: Chunks<Entry<T>>,
    /// The top of the stack of entries that can be reused.
    free: u32,
}

struct Entry<T> {
    item: T,
    next: u32,
}

impl<T: Clone> Queue<T> {
    pub fn new() -> Self {
        Self { buckets: BTreeMap::new(), entries: Chunks::new(), free: END }
    }

    pub fn clear(&mut self) {
        self.buckets.clear();
        self.entries.clear();
        self.free = END;
    }

    #[inline]
    pub fn push(&mut self, priority: Priority, item: T, meter: &mut Meter) -> Result<(), Halt> {
        let top = self.buckets.entry(priority).or_insert(END);
        if *top == END {
            meter.take(BUCKET_BYTES)?;
        }
        let entry = Entry { item, next: *top };
        if self.free == END {
            *top = self.entries.push(entry, meter)?;
        } else {
            *top = self.free;
            self.free = std::mem::replace(&mut self.entries[*top], entry).next;
        }
        Ok(())
    }

    /// The newest of the items with the lowest priority.
    #[inline]
    pub fn pop(&mut self, meter: &mut Meter) -> Option<(Priority, T)> {
        let mut bucket = self.buckets.first_entry()?;
        let (priority, top) = (*bucket.key(), *bucket.get());
        let entry = &mut self.entries[top];
        if entry.next == END {
            bucket.remove();
            meter.give_back(BUCKET_BYTES);
        } else {
            bucket.insert(entry.next);
        }
        entry.next = std::mem::replace(&mut self.free, top);
        Some((priority, entry.item.clone()))
    }
}
