//! Negamax by teams: a score changes sign only where the move passes between the root's team and
//! the others, so extra turns and more players need nothing special.

use std::hash::Hash;
use std::ops::Neg;

use super::Depth;
use crate::core::key;

/// Whose view a score takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Root,
    Others,
}

impl Side {
    /// Converts between the root's view and this side's, either way.
    #[inline(always)]
    pub(crate) fn view<T: Neg<Output = T>>(self, value: T) -> T {
        if self == Self::Root { value } else { -value }
    }
}

/// A short hash of a move, whatever its type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveHash(pub(crate) u16);

impl MoveHash {
    pub(crate) const BITS: u32 = 11;

    /// A null move, or none. No real move has it.
    pub(crate) const SKIP: Self = Self(u16::MAX);

    #[inline(always)]
    pub(crate) fn of(mv: &impl Hash) -> Self {
        Self((key::rough_hash(mv) >> (64 - Self::BITS)) as u16)
    }

    /// The index of the first of `moves` that has this hash.
    #[inline(always)]
    pub(crate) fn find<M: Hash>(self, moves: &[M]) -> Option<usize> {
        moves.iter().position(|mv| Self::of(mv) == self)
    }
}

/// Where a node stands, and how it was reached.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeInfo {
    pub(crate) depth: Depth,
    path: Path,
}

/// The last two moves in the high half, and two flags in the low. It fits one register.
#[derive(Clone, Copy, Debug)]
struct Path(u64);

const SIDE: u64 = 1;
const IS_EXTENDED: u64 = 2;

impl NodeInfo {
    /// For the root's side, with no move before it.
    #[inline(always)]
    pub(crate) fn at(depth: Depth) -> Self {
        Self { depth, path: Path(u64::from(u32::MAX) << 32) }
    }

    #[inline(always)]
    pub(crate) fn side(self) -> Side {
        if self.path.0 & SIDE == 0 { Side::Root } else { Side::Others }
    }

    #[inline(always)]
    pub(crate) fn last_move(self) -> MoveHash {
        MoveHash((self.path.0 >> 32) as u16)
    }

    #[inline(always)]
    pub(crate) fn move_before_last(self) -> MoveHash {
        MoveHash((self.path.0 >> 48) as u16)
    }

    #[inline(always)]
    pub(crate) fn with_side(self, side: Side) -> Self {
        Self { path: Path(self.path.0 & !SIDE | side as u64), ..self }
    }

    #[inline(always)]
    pub(crate) fn with_remaining(self, moves: u32) -> Self {
        Self { depth: self.depth.with_remaining(moves), ..self }
    }

    /// One move deeper, because the position is forcing.
    #[inline(always)]
    pub(crate) fn extended(self) -> Self {
        Self {
            path: Path(self.path.0 | IS_EXTENDED),
            ..self.with_remaining(self.depth.remaining() + 1)
        }
    }

    #[inline(always)]
    pub(crate) fn is_extended(self) -> bool {
        self.path.0 & IS_EXTENDED != 0
    }

    #[inline(always)]
    pub(crate) fn after_move(self, hash: MoveHash) -> Self {
        let moves = self.path.0 << 16 | u64::from(hash.0) << 32;
        Self { depth: self.depth.after_move(), path: Path(moves >> 32 << 32 | self.path.0 & SIDE) }
    }

    /// For the root's side.
    #[inline(always)]
    pub(crate) fn after_chance(self, hash: MoveHash) -> Self {
        let path = self.with_remaining(1).after_move(hash).with_side(Side::Root).path;
        Self { depth: self.depth.after_chance(), path }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_last_two_moves_and_the_side_but_no_extension() {
        let view = |node: NodeInfo| {
            (node.move_before_last().0, node.last_move().0, node.side() as u8, node.is_extended())
        };
        let (root, none) = (NodeInfo::at(Depth::root(5)), MoveHash::SKIP.0);
        assert_eq!(view(root), (none, none, 0, false));
        let forcing = root.after_move(MoveHash(7)).with_side(Side::Others).extended();
        assert_eq!((view(forcing), forcing.depth.remaining()), ((none, 7, 1, true), 5));
        assert_eq!(view(forcing.after_move(MoveHash(2047))), (7, 2047, 1, false));
        assert_eq!(view(forcing.after_chance(MoveHash(3))), (7, 3, 0, false));
    }
}
