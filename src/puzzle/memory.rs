//! Keeping a search under its memory cap.

use std::hash::{Hash, Hasher};
use std::mem;

use super::run::Halt;

pub(super) const DEFAULT_CAP: usize = 1 << 30;

/// The bytes that a search may still take.
pub(super) struct Meter {
    left: usize,
}

impl Meter {
    pub fn new(cap: usize) -> Self {
        Self { left: cap }
    }

    #[inline]
    pub fn take(&mut self, bytes: usize) -> Result<(), Halt> {
        self.left = self.left.checked_sub(bytes).ok_or(Halt::Memory)?;
        Ok(())
    }

    pub fn left(&self) -> usize {
        self.left
    }

    pub fn give_back(&mut self, bytes: usize) {
        self.left += bytes;
    }
}

/// An empty vector, or an error where the system would abort.
pub(super) fn allocate<T>(capacity: usize) -> Result<Vec<T>, Halt> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(capacity).map_err(|_| Halt::Memory)?;
    Ok(vector)
}

/// Estimates the heap memory that `value` owns: whatever it hashes that it has no room for.
pub(super) fn heap_bytes<T: Hash>(value: &T) -> usize {
    const ALLOCATOR_OVERHEAD: usize = 48;
    if !mem::needs_drop::<T>() {
        return 0;
    }
    let mut hashed = ByteCount(0);
    value.hash(&mut hashed);
    if hashed.0 >= size_of::<T>() { hashed.0 + ALLOCATOR_OVERHEAD } else { 0 }
}

struct ByteCount(usize);

impl Hasher for ByteCount {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
