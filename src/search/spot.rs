//! Negamax by teams: a score changes sign only where the move passes between the root's team and
//! the others, so extra turns and more players need nothing special.

use std::hash::Hash;
use std::ops::Neg;

use super::level::Level;
use crate::core::key;

/// Whose view a score takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Root,
    Others,
}

impl Side {
    /// Converts between the root's view and this side's, either way.
    #[inline(always)]
    pub(super) fn view<T: Neg<Output = T>>(self, value: T) -> T {
        if self == Self::Root { value } else { -value }
    }
}

/// A short hash of a move, whatever its type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tag(pub(super) u16);

impl Tag {
    pub(super) const BITS: u32 = 11;

    /// A null move, or none. No real move has it.
    pub(super) const SKIP: Self = Self(u16::MAX);

    #[inline(always)]
    pub(super) fn of(mv: &impl Hash) -> Self {
        Self((key::rough_hash(mv) >> (64 - Self::BITS)) as u16)
    }
}

/// Where a node stands, and how it was reached.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub(super) level: Level,
    path: Path,
}

/// The last two moves in the high half, and two flags in the low. It fits one register.
#[derive(Clone, Copy, Debug)]
struct Path(u64);

const SIDE: u64 = 1;
const IS_EXTENDED: u64 = 2;

impl Spot {
    /// For the root's side, with no move before it.
    #[inline(always)]
    pub(super) fn at(level: Level) -> Self {
        Self { level, path: Path(u64::from(u32::MAX) << 32) }
    }

    #[inline(always)]
    pub(super) fn side(self) -> Side {
        if self.path.0 & SIDE == 0 { Side::Root } else { Side::Others }
    }

    #[inline(always)]
    pub(super) fn last_move(self) -> Tag {
        Tag((self.path.0 >> 32) as u16)
    }

    #[inline(always)]
    pub(super) fn move_before_last(self) -> Tag {
        Tag((self.path.0 >> 48) as u16)
    }

    #[inline(always)]
    pub(super) fn with_side(self, side: Side) -> Self {
        Self { path: Path(self.path.0 & !SIDE | side as u64), ..self }
    }

    #[inline(always)]
    pub(super) fn with_depth(self, depth: u32) -> Self {
        Self { level: self.level.with_depth(depth), ..self }
    }

    /// One move deeper, because the position is forcing.
    #[inline(always)]
    pub(super) fn extended(self) -> Self {
        Self { path: Path(self.path.0 | IS_EXTENDED), ..self.with_depth(self.level.depth() + 1) }
    }

    #[inline(always)]
    pub(super) fn is_extended(self) -> bool {
        self.path.0 & IS_EXTENDED != 0
    }

    #[inline(always)]
    pub(super) fn after_move(self, tag: Tag) -> Self {
        let moves = self.path.0 << 16 | u64::from(tag.0) << 32;
        Self { level: self.level.after_move(), path: Path(moves >> 32 << 32 | self.path.0 & SIDE) }
    }

    /// For the root's side.
    #[inline(always)]
    pub(super) fn after_chance(self, tag: Tag) -> Self {
        let path = self.with_depth(1).after_move(tag).with_side(Side::Root).path;
        Self { level: self.level.after_chance(), path }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_last_two_moves_and_the_side_but_no_extension() {
        let view = |spot: Spot| {
            (spot.move_before_last().0, spot.last_move().0, spot.side() as u8, spot.is_extended())
        };
        let (root, none) = (Spot::at(Level::root(5)), Tag::SKIP.0);
        assert_eq!(view(root), (none, none, 0, false));
        let forcing = root.after_move(Tag(7)).with_side(Side::Others).extended();
        assert_eq!((view(forcing), forcing.level.depth()), ((none, 7, 1, true), 5));
        assert_eq!(view(forcing.after_move(Tag(2047))), (7, 2047, 1, false));
        assert_eq!(view(forcing.after_chance(Tag(3))), (7, 3, 0, false));
    }
}
