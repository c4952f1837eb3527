use std::ops::{Index, IndexMut};

use super::memory::{self, Meter};
use super::run::Halt;

const CHUNK_BYTES: usize = 64 << 10;

/// A list that grows and clears without a pause: it never moves its items, and it drops old ones
/// only as their chunk is needed again.
pub(super) struct Chunks<T> {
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
    #[inline]
    pub fn push(&mut self, item: T, meter: &mut Meter) -> Result<u32, Halt> {
        meter.take(size_of::<T>())?;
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
    fn open(&mut self, chunk: usize) -> Result<(), Halt> {
        self.len.checked_add(Self::CHUNK_LEN as u32).ok_or(Halt::Memory)?;
        match self.chunks.get_mut(chunk) {
            Some(old) => old.clear(),
            None => self.chunks.push(memory::allocate(Self::CHUNK_LEN)?),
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
