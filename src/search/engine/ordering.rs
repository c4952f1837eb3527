//! The order in which moves are tried.
//!
//! The table's move goes first, and often nothing else is needed. The rest go by the evaluator's
//! priority, then by what has worked before, and far from the leaves by their estimates too.

use std::hash::Hash;

use super::node::{Run, Side, Spot};
use crate::search::context::{Doubt, Step, Walk};
use crate::{Evaluator, Game, Score, Turn, key};

/// From this depth, one estimate a move costs little beside the subtrees that it orders.
const ESTIMATE_DEPTH: u32 = 3;
const HISTORY_SLOTS: usize = 1 << 12;
const HISTORY_LIMIT: i32 = 1 << 14;

/// A short hash of a move, whatever its type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tag(u16);

impl Tag {
    /// A null move. No real move has it.
    pub(super) const SKIP: Self = Self(u16::MAX);

    #[inline(always)]
    pub(super) fn of(mv: &impl Hash) -> Self {
        Self((key::hash(mv) >> 52) as u16)
    }
}

/// How well each move has done at causing cut-offs: alone, and as a reply to each other move.
#[derive(Clone, Default)]
pub(super) struct History(Vec<i16>);

impl History {
    pub(super) fn prepare(&mut self) {
        self.0.resize(2 * HISTORY_SLOTS, 0);
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    fn slots(tag: Tag, spot: Spot) -> [usize; 2] {
        let alone = usize::from(tag.0) ^ if spot.side == Side::Root { 0 } else { 0xa53 };
        let reply = alone.wrapping_add(usize::from(spot.last_move.0).wrapping_mul(0x9e5));
        [alone % HISTORY_SLOTS, HISTORY_SLOTS + reply % HISTORY_SLOTS]
    }

    #[inline(always)]
    fn get(&self, tag: Tag, spot: Spot) -> i32 {
        let [alone, reply] = Self::slots(tag, spot);
        i32::from(self.0[alone]) + i32::from(self.0[reply])
    }

    /// Each update pulls a count towards the limit, so old lessons fade and none overflows.
    #[inline(always)]
    fn update(&mut self, tag: Tag, spot: Spot, bonus: i32) {
        for slot in Self::slots(tag, spot) {
            let count = i32::from(self.0[slot]);
            self.0[slot] = (count + bonus - count * bonus.abs() / HISTORY_LIMIT) as i16;
        }
    }
}

impl std::fmt::Debug for History {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("History").finish_non_exhaustive()
    }
}

/// A move's index and how promising it is.
#[derive(Clone, Copy)]
pub(super) struct Ranked {
    rank: i64,
    index: usize,
}

/// Hands out one node's moves, best first, ranking them only when it has to.
pub(super) struct Picker {
    table_move: Option<usize>,
    stage: Stage,
    /// Where this node's moves start in `Run::ranked`, and the first that is untried.
    start: usize,
    next: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    Rank,
    Sort,
    Rest,
}

impl Picker {
    #[inline(always)]
    pub(super) fn new<G: Game, E>(
        run: &Run<'_, G, E>,
        table_move: Option<usize>,
        count: usize,
    ) -> Self {
        let table_move = table_move.filter(|&index| index < count);
        let stage = if table_move.is_some() { Stage::TableMove } else { Stage::Rank };
        Self { table_move, stage, start: run.ranked.len(), next: run.ranked.len() }
    }

    #[inline(always)]
    pub(super) fn next<G: Game, E: Evaluator<G>>(
        &mut self,
        run: &mut Run<'_, G, E>,
        game: &mut G,
        moves: &[G::Move],
        spot: Spot,
    ) -> Step<Option<usize>> {
        match self.stage {
            Stage::TableMove => {
                self.stage = Stage::Rank;
                return Ok(self.table_move);
            }
            Stage::Rank => {
                self.stage = Stage::Sort;
                run.rank(game, moves, self.table_move, spot)?;
                bring_best_forward(&mut run.ranked[self.start..]);
            }
            Stage::Sort => {
                self.stage = Stage::Rest;
                sort(&mut run.ranked[self.next..]);
            }
            Stage::Rest => {}
        }
        self.next += 1;
        Ok(run.ranked.get(self.next - 1).map(|ranked| ranked.index))
    }

    #[inline(always)]
    pub(super) fn finish<G: Game, E>(self, run: &mut Run<'_, G, E>) {
        run.ranked.truncate(self.start);
    }
}

#[inline(always)]
fn bring_best_forward(moves: &mut [Ranked]) {
    let (mut best, mut best_rank) = (0, i64::MIN);
    for (at, ranked) in moves.iter().enumerate() {
        best = if ranked.rank > best_rank { at } else { best };
        best_rank = best_rank.max(ranked.rank);
    }
    if best > 0 {
        moves.swap(0, best);
    }
}

#[inline]
fn sort(moves: &mut [Ranked]) {
    moves.sort_unstable_by_key(|ranked| std::cmp::Reverse(ranked.rank));
}

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    #[inline(always)]
    fn rank(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        skipped: Option<usize>,
        spot: Spot,
    ) -> Step<()> {
        for (index, mv) in moves.iter().enumerate() {
            if Some(index) == skipped {
                continue;
            }
            let history = self.history.get(Tag::of(mv), spot);
            let merit = if spot.level.depth() >= ESTIMATE_DEPTH {
                self.look(game, mv, spot)?.to_bits() as i32 >> 8 << 8 | (history >> 8) + 128
            } else {
                history << 8 | (255 - index.min(255) as i32)
            };
            let priority = self.context.evaluator.priority(game, mv);
            self.ranked.push(Ranked {
                rank: i64::from(priority) << 32 | i64::from(merit as u32 ^ 1 << 31),
                index,
            });
        }
        Ok(())
    }

    /// The estimate right after `mv`, for the player who makes it.
    #[inline(always)]
    fn look(&mut self, game: &mut G, mv: &G::Move, spot: Spot) -> Step<Score> {
        let score = self.after(game, mv, |run, child| {
            run.context.spend()?;
            match child.turn() {
                Turn::Over(outcome) => run.context.outcome(child, outcome, spot.level.after_move()),
                _ => run.context.estimate(child, Doubt::NONE),
            }
        })?;
        Ok(spot.side.view(score))
    }

    /// Credits the move that caused a cut-off, and debits those tried before it.
    #[inline(always)]
    pub(super) fn learn(&mut self, picker: &Picker, moves: &[G::Move], best: usize, spot: Spot) {
        let depth = spot.level.depth().min(16) as i32;
        let bonus = 16 * depth * depth;
        self.history.update(Tag::of(&moves[best]), spot, bonus);
        for failed in &self.ranked[picker.start..picker.next.saturating_sub(1).max(picker.start)] {
            self.history.update(Tag::of(&moves[failed.index]), spot, -bonus);
        }
    }
}
