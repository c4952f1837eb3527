//! Hands out a node's moves, best first.

use std::cmp::Reverse;

/// Moves past this many are not ranked, and come last in the game's order.
const MOST_RANKED: usize = (1 << INDEX_BITS) - 1;
const INDEX_BITS: u32 = 12;
const MERIT_BITS: u32 = 20;
/// Up to this many moves, finding the best each time beats sorting.
const MOST_SCANNED: usize = 12;

/// How promising a move is, and its index. Of equal moves, the first in the game's order is ahead.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(i64);

/// What each place further down the game's own order takes off a merit.
const MERIT_PER_PLACE: i32 = 128;

impl Rank {
    /// The merit decides among equal priorities. It lies within ±2¹⁸.
    #[inline(always)]
    pub(super) fn new(priority: i32, merit: i32, index: usize) -> Self {
        let merit = merit - MERIT_PER_PLACE * index as i32 + (3 << (MERIT_BITS - 2));
        let rank = (i64::from(priority) << MERIT_BITS) + i64::from(merit);
        Self((rank << INDEX_BITS) + (MOST_RANKED - index) as i64)
    }

    /// Behind every other.
    #[inline]
    fn deferred(index: usize) -> Self {
        Self(i64::MIN | (MOST_RANKED - index) as i64)
    }

    #[inline(always)]
    fn index(self) -> usize {
        !self.0 as usize & MOST_RANKED
    }
}

/// The moves that get a rank.
#[inline(always)]
pub(super) fn rankable<M>(moves: &[M]) -> &[M] {
    &moves[..moves.len().min(MOST_RANKED)]
}

/// One node's part of a stack of ranks that all open nodes share.
pub(super) struct Picker {
    start: usize,
    next: usize,
    /// The number of moves, or 0 before they are ranked.
    count: usize,
    is_sorted: bool,
}

impl Picker {
    #[inline(always)]
    pub(super) fn unranked(ranks: &[Rank]) -> Self {
        Self { start: ranks.len(), next: ranks.len(), count: 0, is_sorted: false }
    }

    #[inline(always)]
    pub(super) fn new<M>(
        ranks: &mut Vec<Rank>,
        moves: &[M],
        mut rank: impl FnMut(usize, &M) -> Rank,
    ) -> Self {
        let picker = Self { count: moves.len(), ..Self::unranked(ranks) };
        ranks.extend(rankable(moves).iter().enumerate().map(
            #[inline(always)]
            |(index, mv)| rank(index, mv),
        ));
        picker
    }

    #[inline(always)]
    pub(super) fn is_ranked(&self) -> bool {
        self.count > 0
    }

    #[inline(always)]
    pub(super) fn next(&mut self, ranks: &mut [Rank]) -> Option<usize> {
        let untried = ranks.get_mut(self.next..).unwrap_or_default();
        // The first move often causes a cut-off, so it is never worth a sort.
        if untried.len() <= MOST_SCANNED || self.next == self.start {
            bring_best_forward(untried);
        } else if !self.is_sorted {
            self.is_sorted = true;
            sort(untried);
        }
        self.take(ranks)
    }

    /// The `chosen` best moves in order, and then the others as they lie.
    #[inline(always)]
    pub(super) fn next_roughly(&mut self, ranks: &mut [Rank], chosen: usize) -> Option<usize> {
        if self.next < self.start + chosen {
            bring_best_forward(ranks.get_mut(self.next..).unwrap_or_default());
        }
        self.take(ranks)
    }

    #[inline(always)]
    fn take(&mut self, ranks: &[Rank]) -> Option<usize> {
        self.next += 1;
        match ranks.get(self.next - 1) {
            Some(rank) => Some(rank.index()),
            None => Some(MOST_RANKED + self.next - 1 - ranks.len()).filter(|&at| at < self.count),
        }
    }

    /// Puts the move just handed out behind the others, unless it has been there.
    #[inline]
    pub(super) fn defer(&mut self, ranks: &mut Vec<Rank>, index: usize) -> bool {
        let may_wait = self.next - self.start < self.count.min(MOST_RANKED);
        if may_wait {
            ranks.push(Rank::deferred(index));
        }
        may_wait
    }

    /// The moves handed out before the last.
    #[inline(always)]
    pub(super) fn earlier(&self, ranks: &[Rank]) -> impl Iterator<Item = usize> {
        let earlier = ranks.get(self.start..self.next.wrapping_sub(1)).unwrap_or_default();
        earlier.iter().map(|rank| rank.index())
    }

    #[inline(always)]
    pub(super) fn finish(self, ranks: &mut Vec<Rank>) {
        ranks.truncate(self.start);
    }
}

#[inline(always)]
fn bring_best_forward(ranks: &mut [Rank]) {
    if let Some((first, rest)) = ranks.split_first_mut() {
        let mut best = first.0;
        for rank in rest {
            (best, rank.0) = (best.max(rank.0), best.min(rank.0));
        }
        first.0 = best;
    }
}

#[inline(never)]
fn sort(ranks: &mut [Rank]) {
    ranks.sort_unstable_by_key(|&rank| Reverse(rank));
}
