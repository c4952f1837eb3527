use crate::{Game, Score};

/// The longest line that a recursive search follows, chance included. A browser gives a worker
/// little stack, and keeps most of it where it cannot be measured.
pub(crate) const MAX_HEIGHT: usize =
    if cfg!(all(target_family = "wasm", target_os = "unknown")) { 250 } else { 1000 };

/// Where a node stands in the tree. It fits one register.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Depth(u64);

const HEIGHT: u64 = 1;
const PLY: u64 = 1 << 16;
const DEPTH: u64 = 1 << 32;

impl Depth {
    #[inline]
    pub(crate) fn root(depth: u32) -> Self {
        Self(u64::from(depth) * DEPTH)
    }

    /// Player moves still to search.
    #[inline]
    pub(crate) fn remaining(self) -> u32 {
        (self.0 / DEPTH) as u32
    }

    /// Player moves since the root.
    #[inline]
    pub(crate) fn ply(self) -> u32 {
        u32::from((self.0 / PLY) as u16)
    }

    /// The score of losing right here.
    #[inline]
    pub(crate) fn loss(self) -> Score {
        Score::loss(self.ply())
    }

    /// The worst and the best that a player who is to move here can get: to lose or to win with
    /// that move. A lone player may have none, and lose sooner.
    #[inline(always)]
    pub(crate) fn extremes<G: Game>(self, game: &G) -> (Score, Score) {
        let best = Score::win(self.ply() + 1);
        (if game.players() == 1 { self.loss() } else { -best }, best)
    }

    /// All moves since the root.
    #[inline]
    pub(crate) fn height(self) -> usize {
        usize::from(self.0 as u16)
    }

    /// Whether no chance move lies between the root and here, so that a line can reach it.
    #[inline]
    pub(crate) fn is_before_chance(self) -> bool {
        self.height() == self.ply() as usize
    }

    #[inline]
    pub(crate) fn with_remaining(self, moves: u32) -> Self {
        Self(self.0 % DEPTH + u64::from(moves) * DEPTH)
    }

    /// One player move down. The depth must be at least 1.
    #[inline]
    pub(crate) fn after_move(self) -> Self {
        Self(self.0 - DEPTH + PLY + HEIGHT)
    }

    #[inline]
    pub(crate) fn after_chance(self) -> Self {
        Self(self.0 + HEIGHT)
    }
}
