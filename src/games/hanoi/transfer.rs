use std::fmt;

use super::letter;

/// A move: one disc, from one peg to another. [`Hanoi::transfer`](super::Hanoi::transfer) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transfer {
    disc: u8,
    from: u8,
    to: u8,
}

impl Transfer {
    #[inline]
    pub(super) fn new(disc: usize, from: usize, to: usize) -> Self {
        Self { disc: disc as u8, from: from as u8, to: to as u8 }
    }

    /// The disc that moves; 1 is the smallest.
    #[inline]
    pub fn disc(self) -> usize {
        usize::from(self.disc)
    }

    /// The peg that it leaves.
    #[inline]
    pub fn from(self) -> usize {
        usize::from(self.from)
    }

    /// The peg that it goes to.
    #[inline]
    pub fn to(self) -> usize {
        usize::from(self.to)
    }
}

/// The disc and the two pegs, as in `1AC`.
impl fmt::Display for Transfer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}{}", self.disc, letter(self.from()), letter(self.to())))
    }
}
