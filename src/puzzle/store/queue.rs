use std::collections::BTreeMap;
use std::hash::Hash;

use super::chunks::Chunks;
use crate::puzzle::common::{MemoryBudget, PuzzleBudget, Unsolved};
use crate::runtime::heap::HeapSampler;

/// Lower is sooner: first by the estimated total, then by the part of it that is only estimated.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Priority {
    pub total: u64,
    pub estimate: u32,
}

const END: u32 = u32::MAX;
/// A B-tree's nodes may be half empty.
const BUCKET_BYTES: usize = 2 * size_of::<(Priority, u32)>();

/// A priority queue with a stack for each priority, since puzzles have few distinct ones.
pub(crate) struct Queue<T> {
    /// The top entry of each stack.
    buckets: BTreeMap<Priority, u32>,
    entries: Chunks<QueueEntry<T>>,
    /// The top of the stack of entries that can be reused.
    free: u32,
    sampler: HeapSampler,
}

struct QueueEntry<T> {
    item: T,
    next: u32,
}

impl<T: Clone + Hash> Queue<T> {
    pub fn new() -> Self {
        Self {
            buckets: BTreeMap::new(),
            entries: Chunks::new(),
            free: END,
            sampler: HeapSampler::default(),
        }
    }

    /// There may be millions of priorities to free, so this too watches the limits.
    pub fn clear(&mut self, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        while self.buckets.pop_first().is_some() {
            budget.poll()?;
        }
        self.entries.clear();
        (self.free, self.sampler) = (END, HeapSampler::default());
        Ok(())
    }

    #[inline]
    pub fn push(
        &mut self,
        priority: Priority,
        item: T,
        memory: &mut MemoryBudget,
    ) -> Result<(), Unsolved> {
        let top = self.buckets.entry(priority).or_insert(END);
        if *top == END {
            memory.take(BUCKET_BYTES)?;
        }
        let entry = QueueEntry { item, next: *top };
        if self.free == END {
            memory.take(self.sampler.value(&entry.item))?;
            *top = self.entries.push(entry, memory)?;
        } else {
            *top = self.free;
            self.free = std::mem::replace(&mut self.entries[*top], entry).next;
        }
        Ok(())
    }

    #[inline]
    pub fn lowest(&self) -> Option<Priority> {
        self.buckets.first_key_value().map(|(priority, _)| *priority)
    }

    /// The newest item of this priority, if that is the lowest.
    #[inline]
    pub fn pop_at(&mut self, priority: Priority, memory: &mut MemoryBudget) -> Option<T> {
        let mut bucket = self.buckets.first_entry().filter(|first| *first.key() == priority)?;
        let top = *bucket.get();
        let entry = &mut self.entries[top];
        if entry.next == END {
            bucket.remove();
            memory.give_back(BUCKET_BYTES);
        } else {
            bucket.insert(entry.next);
        }
        entry.next = std::mem::replace(&mut self.free, top);
        Some(entry.item.clone())
    }
}
