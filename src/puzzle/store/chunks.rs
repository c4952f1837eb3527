use std::ops::{Index, IndexMut};

use crate::puzzle::common::{MemoryBudget, Unsolved, allocate};

const CHUNK_BYTES: usize = 64 << 10;
/// The first chunk starts at this part of its size, since a small search is mostly its allocations.
const FIRST_SHARE: usize = 16;

/// A list that grows and clears without a pause: it moves at most one chunk of items, and it
/// drops old ones only as their chunk is needed again.
pub(crate) struct Chunks<T> {
    chunks: Vec<Vec<T>>,
    len: u32,
}

impl<T> Chunks<T> {
    const CHUNK_LEN: usize = (CHUNK_BYTES / (size_of::<T>() + 1) / 2 + 1).next_power_of_two();

    pub fn new() -> Self {
        Self { chunks: Vec::new(), len: 0 }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.len
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds `item` and returns its index, which is below `u32::MAX`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn push(&mut self, item: T, memory: &mut MemoryBudget) -> Result<u32, Unsolved> {
        memory.take(size_of::<T>())?;
        let index = self.len;
        let (chunk, offset) = Self::locate(index);
        if offset == 0 {
            self.open(chunk)?;
        }
        self.chunks[chunk].push(item);
        self.len += 1;
        Ok(index)
    }

    #[cold]
    fn open(&mut self, chunk: usize) -> Result<(), Unsolved> {
        self.len.checked_add(Self::CHUNK_LEN as u32).ok_or(Unsolved::Memory)?;
        match self.chunks.get_mut(chunk) {
            Some(old) => old.clear(),
            None if chunk == 0 => self.chunks.push(allocate(Self::CHUNK_LEN / FIRST_SHARE)?),
            None => self.chunks.push(allocate(Self::CHUNK_LEN)?),
        }
        Ok(())
    }

    #[inline]
    fn locate(index: u32) -> (usize, usize) {
        (index as usize / Self::CHUNK_LEN, index as usize % Self::CHUNK_LEN)
    }
}

impl<T> Index<u32> for Chunks<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        debug_assert!(index < self.len);
        let (chunk, offset) = Self::locate(index);
        &self.chunks[chunk][offset]
    }
}

impl<T> IndexMut<u32> for Chunks<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        debug_assert!(index < self.len);
        let (chunk, offset) = Self::locate(index);
        &mut self.chunks[chunk][offset]
    }
}
