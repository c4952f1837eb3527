use std::fmt;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

const INLINE: usize = 16;

type Storage<M> = SmallVec<[M; INLINE]>;

/// A growable list of moves, which reads as a slice. Short lists need no allocation.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Moves<M>(Storage<M>);

impl<M> Moves<M> {
    /// An empty list.
    #[inline]
    pub fn new() -> Self {
        Self(Storage::new())
    }

    /// For a buffer that is reused. The inline bytes overlap the heap pointer, so reading a list of
    /// small moves that was just written inline stalls the processor.
    pub(crate) fn on_heap() -> Self {
        Self(Storage::with_capacity(2 * INLINE))
    }

    /// The first `len` of `moves`, or all if there are fewer. It takes no branch on `len`, so for
    /// moves from a table it is quicker than pushing each.
    #[inline]
    pub fn from_prefix<const N: usize>(moves: [M; N], len: usize) -> Self
    where
        M: Copy,
    {
        const { assert!(0 < N && N <= INLINE, "the array must have from 1 to 16 moves") };
        let mut buffer = [moves[0]; INLINE];
        buffer[..N].copy_from_slice(&moves);
        Self(Storage::from_buf_and_len(buffer, len.min(N)))
    }

    /// Adds a move at the end.
    #[inline]
    pub fn push(&mut self, mv: M) {
        self.0.push(mv);
    }

    /// Keeps the moves that `keep` accepts, in order.
    #[inline]
    pub fn retain(&mut self, mut keep: impl FnMut(&M) -> bool) {
        self.0.retain(|mv| keep(mv));
    }

    /// Removes every move, and keeps the memory.
    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl<M> Default for Moves<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: fmt::Debug> fmt::Debug for Moves<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<M> Deref for Moves<M> {
    type Target = [M];

    #[inline]
    fn deref(&self) -> &[M] {
        &self.0
    }
}

impl<M> DerefMut for Moves<M> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [M] {
        &mut self.0
    }
}

impl<M> Extend<M> for Moves<M> {
    #[inline]
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        self.0.extend(moves);
    }
}

impl<M> FromIterator<M> for Moves<M> {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        Self(Storage::from_iter(moves))
    }
}

impl<M> IntoIterator for Moves<M> {
    type Item = M;
    type IntoIter = std::vec::IntoIter<M>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_vec().into_iter()
    }
}

impl<'a, M> IntoIterator for &'a Moves<M> {
    type Item = &'a M;
    type IntoIter = std::slice::Iter<'a, M>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, M> IntoIterator for &'a mut Moves<M> {
    type Item = &'a mut M;
    type IntoIter = std::slice::IterMut<'a, M>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}
