//! Hands out a node's moves, best first.

use std::cmp::Reverse;

/// Moves past this many are not ranked, and come last in the game's order.
const MOST_RANKED: usize = (1 << INDEX_BITS) - 1;
const INDEX_BITS: u32 = 12;
const HISTORY_BITS: u32 = 20;
/// Up to this many moves, finding the best each time beats sorting.
const MOST_SCANNED: usize = 12;

/// How promising a move is, and its index. Of equal moves, the first in the game's order is ahead.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(i64);

/// What each place further down the game's own order takes off a history score.
const PENALTY_PER_PLACE: i32 = 128;

impl Rank {
    /// The history score decides among equal priorities. It lies within ±2¹⁸.
    #[inline(always)]
    pub(crate) fn new(priority: i32, history_score: i32, index: usize) -> Self {
        let history_score =
            history_score - PENALTY_PER_PLACE * index as i32 + (3 << (HISTORY_BITS - 2));
        let rank = (i64::from(priority) << HISTORY_BITS) + i64::from(history_score);
        Self((rank << INDEX_BITS) + (MOST_RANKED - index) as i64)
    }

    /// The game's order only breaks ties, since in a long list it would drown the history.
    #[inline(always)]
    pub(crate) fn by_history(priority: i32, history_score: i32, index: usize) -> Self {
        Self::new(priority, history_score + PENALTY_PER_PLACE * index as i32, index)
    }

    /// Equal priorities keep the game's order.
    #[inline(always)]
    pub(crate) fn by_priority(priority: i32, index: usize) -> Self {
        Self::new(priority, 0, index)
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
pub(crate) fn rankable<M>(moves: &[M]) -> &[M] {
    &moves[..moves.len().min(MOST_RANKED)]
}

/// The ranks of every open node. Only `top` shrinks, so filling it needs no checks.
#[derive(Default)]
pub(crate) struct Ranks {
    slots: Vec<Rank>,
    top: usize,
}

impl Ranks {
    pub(crate) fn clear(&mut self) {
        self.top = 0;
    }

    #[inline(always)]
    fn add(&mut self, count: usize) -> &mut [Rank] {
        let start = self.top;
        self.top += count;
        if self.top > self.slots.len() {
            self.grow();
        }
        &mut self.slots[start..][..count]
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.resize(2 * self.top, Rank(0));
    }

    #[inline(always)]
    fn from(&mut self, start: usize) -> &mut [Rank] {
        self.slots.get_mut(start..self.top).unwrap_or_default()
    }
}

/// One node's part of the [`Ranks`].
pub(crate) struct MovePicker {
    start: usize,
    next: usize,
    /// The number of moves, or 0 before they are ranked.
    count: usize,
    is_sorted: bool,
}

impl MovePicker {
    #[inline(always)]
    pub(crate) fn unranked(ranks: &Ranks) -> Self {
        Self { start: ranks.top, next: ranks.top, count: 0, is_sorted: false }
    }

    /// It finds the best move on the way, which is often the only one needed.
    #[inline(always)]
    pub(crate) fn new<M>(
        ranks: &mut Ranks,
        moves: &[M],
        mut rank: impl FnMut(usize, &M) -> Rank,
    ) -> Self {
        let picker = Self { count: moves.len(), ..Self::unranked(ranks) };
        let moves = rankable(moves);
        let slots = ranks.add(moves.len());
        let mut best = Rank(i64::MIN);
        for (index, (slot, mv)) in slots.iter_mut().zip(moves).enumerate() {
            let rank = rank(index, mv);
            (best, *slot) = (best.max(rank), best.min(rank));
        }
        if let Some(first) = slots.first_mut() {
            *first = best;
        }
        picker
    }

    #[inline(always)]
    pub(crate) fn is_ranked(&self) -> bool {
        self.count > 0
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, ranks: &mut Ranks) -> Option<usize> {
        if self.next > self.start && !self.is_sorted {
            let untried = ranks.from(self.next);
            if untried.len() <= MOST_SCANNED {
                bring_best_forward(untried);
            } else {
                self.is_sorted = true;
                sort(untried);
            }
        }
        self.take(ranks)
    }

    /// The `chosen` best moves in order, and then the others as they lie.
    #[inline(always)]
    pub(crate) fn next_roughly(&mut self, ranks: &mut Ranks, chosen: usize) -> Option<usize> {
        if (1..chosen).contains(&(self.next - self.start)) {
            bring_best_forward(ranks.from(self.next));
        }
        self.take(ranks)
    }

    #[inline(always)]
    fn take(&mut self, ranks: &Ranks) -> Option<usize> {
        let place = self.next;
        self.next += 1;
        if place < ranks.top {
            Some(ranks.slots[place].index())
        } else {
            Some(MOST_RANKED + place - ranks.top).filter(|&index| index < self.count)
        }
    }

    /// Puts the move just handed out behind the others, unless it has been there.
    #[inline]
    pub(crate) fn defer(&mut self, ranks: &mut Ranks, index: usize) -> bool {
        let may_wait = self.next - self.start < self.count.min(MOST_RANKED);
        if may_wait {
            ranks.add(1)[0] = Rank::deferred(index);
        }
        may_wait
    }

    /// The moves handed out before the last.
    #[inline(always)]
    pub(crate) fn earlier(&self, ranks: &Ranks) -> impl Iterator<Item = usize> {
        let end = self.next.saturating_sub(1).min(ranks.top);
        ranks.slots.get(self.start..end).unwrap_or_default().iter().map(|rank| rank.index())
    }

    /// Hands out all the moves that are left, and finishes.
    pub(crate) fn drain(mut self, ranks: &mut Ranks) -> Vec<usize> {
        let rest = std::iter::from_fn(|| self.next(ranks)).collect();
        self.finish(ranks);
        rest
    }

    /// The moves that are left but for `skipped`, last first, and then `open`. It finishes.
    pub(crate) fn unfinished(
        self,
        ranks: &mut Ranks,
        skipped: Option<usize>,
        open: Option<usize>,
    ) -> Vec<usize> {
        let others = self.drain(ranks).into_iter().rev().filter(|&index| Some(index) != skipped);
        others.chain(open).collect()
    }

    #[inline(always)]
    pub(crate) fn finish(self, ranks: &mut Ranks) {
        ranks.top = self.start;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    fn picker(ranks: &mut Ranks, priorities: &[i32]) -> MovePicker {
        MovePicker::new(ranks, priorities, |index, &priority| Rank::new(priority, 0, index))
    }

    #[test]
    fn moves_come_best_first_then_in_order_above_another_nodes_ranks() {
        let (mut rng, mut ranks) = (Rng::new(1), Ranks::default());
        let _parent = picker(&mut ranks, &[1, 2, 3]);
        for count in [1, 2, MOST_SCANNED + 1, 40, MOST_RANKED + 3] {
            let priorities: Vec<i32> = (0..count).map(|_| rng.below(9) as i32 - 4).collect();
            let mut expected: Vec<usize> = (0..count).collect();
            expected[..count.min(MOST_RANKED)].sort_by_key(|&index| -priorities[index]);

            let mut exact = picker(&mut ranks, &priorities);
            assert!(std::iter::from_fn(|| exact.next(&mut ranks)).eq(expected.iter().copied()));
            exact.finish(&mut ranks);

            let mut rough = picker(&mut ranks, &priorities);
            let mut order: Vec<_> =
                std::iter::from_fn(|| rough.next_roughly(&mut ranks, 3)).collect();
            rough.finish(&mut ranks);
            assert!(order.iter().take(3).eq(expected.iter().take(3)));
            order.sort_unstable();
            assert!(order.into_iter().eq(0..count));
        }
    }

    #[test]
    fn a_move_is_put_off_once_and_the_last_never() {
        let mut ranks = Ranks::default();
        let _parent = picker(&mut ranks, &[1, 2]);
        let (mut picker, mut order) = (picker(&mut ranks, &[3, 2, 1]), Vec::new());
        while let Some(index) = picker.next(&mut ranks) {
            order.push((index, picker.defer(&mut ranks, index)));
        }
        assert_eq!(order, [(0, true), (1, true), (2, false), (0, false), (1, false)]);
    }
}
