use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;
use std::mem;

use super::chunks::Chunks;
use crate::core::key::GOLDEN;
use crate::puzzle::common::{MemoryBudget, Unsolved};
use crate::runtime::heap::HeapSampler;

/// Lower is sooner: first by the estimated total, then by the part of it that is only estimated.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Priority {
    pub total: u64,
    pub estimate: u32,
}

const END: u32 = u32::MAX;
const FIRST_STACKS: usize = 32;
const RECENT_STACKS: usize = 128;
/// The heap may have as much room again to spare.
const STACK_BYTES: usize = 2 * size_of::<Stack>();

/// A priority queue that orders whole stacks of items, since puzzles have few distinct priorities.
/// Call [`clear`](Self::clear) before its first use.
pub(crate) struct Queue<T> {
    stacks: BinaryHeap<Reverse<Stack>>,
    /// By a hash of its priority, a stack to add to. One that has been displaced from here gets no
    /// more items, and its priority gets a second stack.
    recent: Vec<Stack>,
    entries: Chunks<QueueEntry<T>>,
    /// The top of the stack of entries that can be reused.
    free: u32,
    sampler: HeapSampler,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stack {
    total: u64,
    estimate: u32,
    /// The oldest entry, whose `next` is the newest. So a stack never changes while it lasts.
    bottom: u32,
}

struct QueueEntry<T> {
    item: T,
    next: u32,
}

impl Stack {
    #[inline]
    fn priority(self) -> Priority {
        Priority { total: self.total, estimate: self.estimate }
    }
}

impl Priority {
    #[inline]
    fn slot(self) -> usize {
        ((self.total.wrapping_mul(GOLDEN) >> 57) + u64::from(self.estimate)) as usize
            % RECENT_STACKS
    }
}

impl<T: Clone + Hash> Queue<T> {
    pub fn new() -> Self {
        Self {
            stacks: BinaryHeap::new(),
            recent: Vec::new(),
            entries: Chunks::new(),
            free: END,
            sampler: HeapSampler::default(),
        }
    }

    pub fn clear(&mut self) {
        self.stacks.clear();
        self.stacks.reserve(FIRST_STACKS);
        self.recent.clear();
        self.recent.resize(RECENT_STACKS, Stack { total: 0, estimate: 0, bottom: END });
        self.entries.clear();
        (self.free, self.sampler) = (END, HeapSampler::default());
    }

    #[inline(always)]
    pub fn push(
        &mut self,
        priority: Priority,
        item: T,
        memory: &mut MemoryBudget,
    ) -> Result<(), Unsolved> {
        let stack = self.recent[priority.slot()];
        if stack.priority() == priority && stack.bottom != END {
            let next = self.entries[stack.bottom].next;
            self.entries[stack.bottom].next = self.store(QueueEntry { item, next }, memory)?;
            return Ok(());
        }
        self.push_stack(priority, item, memory)
    }

    #[inline(never)]
    fn push_stack(
        &mut self,
        priority: Priority,
        item: T,
        memory: &mut MemoryBudget,
    ) -> Result<(), Unsolved> {
        memory.take(STACK_BYTES)?;
        self.stacks.try_reserve(1).map_err(|_| Unsolved::Memory)?;
        let bottom = self.store(QueueEntry { item, next: END }, memory)?;
        let stack = Stack { total: priority.total, estimate: priority.estimate, bottom };
        self.recent[priority.slot()] = stack;
        self.stacks.push(Reverse(stack));
        Ok(())
    }

    #[inline(always)]
    fn store(&mut self, entry: QueueEntry<T>, memory: &mut MemoryBudget) -> Result<u32, Unsolved> {
        let id = self.free;
        if id == END {
            memory.take(self.sampler.value(&entry.item))?;
            return self.entries.push(entry, memory);
        }
        self.free = mem::replace(&mut self.entries[id], entry).next;
        Ok(id)
    }

    #[inline]
    pub fn lowest(&self) -> Option<Priority> {
        self.stacks.peek().map(|stack| stack.0.priority())
    }

    /// The newest item of the first stack, unless its total is above `highest`.
    #[inline]
    pub fn pop(&mut self, highest: u64, memory: &mut MemoryBudget) -> Option<(Priority, T)> {
        let Reverse(stack) = *self.stacks.peek().filter(|stack| stack.0.total <= highest)?;
        let mut top = self.entries[stack.bottom].next;
        if top == END {
            top = stack.bottom;
            self.stacks.pop();
            memory.give_back(STACK_BYTES);
            let recent = &mut self.recent[stack.priority().slot()];
            if recent.bottom == top {
                recent.bottom = END;
            }
        } else {
            self.entries[stack.bottom].next = self.entries[top].next;
        }
        let entry = &mut self.entries[top];
        entry.next = mem::replace(&mut self.free, top);
        Some((stack.priority(), entry.item.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn items_leave_in_order_however_many_priorities_there_are() {
        for spread in [3, 40, 10_000] {
            let (mut rng, mut memory) = (Rng::new(1), MemoryBudget::new(1 << 30));
            let (mut queue, mut expected) = (Queue::new(), BinaryHeap::new());
            queue.clear();
            for step in 0..6000 {
                if step < 3000 && rng.below(3) > 0 {
                    let (total, estimate) = (rng.below(spread) as u64, rng.below(spread) as u32);
                    let priority = Priority { total, estimate };
                    queue.push(priority, (total, estimate), &mut memory).unwrap();
                    expected.push(Reverse((total, estimate)));
                } else {
                    let item = queue.pop(u64::MAX, &mut memory).map(|(_, item)| Reverse(item));
                    assert_eq!(item, expected.pop());
                }
            }
            assert!(queue.lowest().is_none());
        }
    }
}
