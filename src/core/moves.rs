use std::fmt;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

const INLINE: usize = 16;

type Storage<M> = SmallVec<[M; INLINE]>;

/// A growable list of moves, which reads as a slice. Short lists need no allocation.
///
/// ```
/// let mut moves = plywise::Moves::new();
/// moves.push(1);
/// moves.extend(2..=4);
/// moves.retain(|&mv| mv != 3);
/// assert_eq!(*moves, [1, 2, 4]);
/// ```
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
    /// Move generation spends most of its time here, and `SmallVec`'s own is never inlined.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn extend<I: IntoIterator<Item = M>>(&mut self, moves: I) {
        let moves = moves.into_iter();
        let (len, room) = (self.0.len(), self.0.capacity() - self.0.len());
        let Some(most) = moves.size_hint().1.filter(|&most| most <= room) else {
            return self.0.extend(moves);
        };
        let (free, mut added) = (self.0.as_mut_ptr().wrapping_add(len), 0);
        for mv in moves {
            assert!(added < most, "the iterator is longer than its `size_hint` says");
            // SAFETY: the slot is within the capacity, as `added < most <= room`.
            unsafe { free.add(added).write(mv) };
            added += 1;
        }
        // SAFETY: that many slots past the old length have just been written.
        unsafe { self.0.set_len(len + added) };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extending_keeps_every_move_on_either_side_of_the_capacity() {
        for (first, second) in (0..40).flat_map(|first| (0..40).map(move |second| (first, second)))
        {
            let mut moves = if second % 2 == 0 { Moves::new() } else { Moves::on_heap() };
            moves.extend((0..first).map(Box::new));
            moves.extend(
                (first..first + 2 * second).filter(|&mv| mv < first + second).map(Box::new),
            );
            assert!(moves.iter().map(|mv| **mv).eq(0..first + second));
        }
    }

    #[test]
    fn an_iterator_that_understates_its_length_is_stopped() {
        struct Liar;
        impl Iterator for Liar {
            type Item = u8;
            fn next(&mut self) -> Option<u8> {
                Some(1)
            }
            fn size_hint(&self) -> (usize, Option<usize>) {
                (0, Some(2))
            }
        }
        assert!(std::panic::catch_unwind(|| Moves::new().extend(Liar)).is_err());
    }
}
