//! Keeps the vectors of a table under one cap.

use crate::Error;

/// The cap is reached, or the system gives no more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Full;

#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryCap {
    pub cap: usize,
    used: usize,
}

impl MemoryCap {
    pub fn new(cap: usize) -> Self {
        Self { cap, used: 0 }
    }

    pub fn error(self) -> Error {
        Error::OutOfMemory { bytes: self.cap }
    }

    #[inline]
    pub fn take(&mut self, bytes: usize) -> Result<(), Full> {
        self.used = self.used.checked_add(bytes).filter(|&used| used <= self.cap).ok_or(Full)?;
        Ok(())
    }

    pub fn give_back(&mut self, bytes: usize) {
        self.used = self.used.saturating_sub(bytes);
    }

    /// Makes room in `list` for `more` items.
    #[inline]
    pub fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Full> {
        if list.capacity() - list.len() >= more { Ok(()) } else { self.grow(list, more) }
    }

    /// The old block counts until the items have moved. Near the cap, a list grows by an eighth.
    #[cold]
    fn grow<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Full> {
        let (len, old) = (list.len(), list.capacity());
        let fits = |more: &usize| {
            let bytes = len.saturating_add(*more).saturating_mul(size_of::<T>());
            bytes <= self.cap.saturating_sub(self.used)
        };
        let more = [more.max(len), more.max(len / 8)].into_iter().find(fits).ok_or(Full)?;
        list.try_reserve_exact(more).map_err(|_| Full)?;
        self.used += (list.capacity() - old) * size_of::<T>();
        Ok(())
    }
}
