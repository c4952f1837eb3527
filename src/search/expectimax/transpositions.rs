//! The positions that go through the transposition table: those after a player's move. They are far
//! fewer than those after a chance move, and lead straight to them.

use std::cmp::Ordering;

use super::likelihood::{Expected, class_of, lowest_in};
use super::resume::OpenFrame;
use super::searcher::ExpectimaxSearcher;
use crate::runtime::cpu::hot;
use crate::search::common::{
    Abort, Depth, Inexact, NodeType, RootSearcher, TableBound, TableEntry, TableKey, Value,
};
use crate::{Evaluator, Game};

/// From this many times the least probability that is searched, a subtree counts as large.
pub(super) const LARGE_MARGIN: f32 = 16.0;
/// From this depth, a chance move is worth keeping from other threads.
const CLAIM_DEPTH: u32 = 4;
/// If its line is also this many times as likely as the least that is searched.
const CLAIM_MARGIN: f32 = 100.0;

impl<G: Game, E: Evaluator<G>> ExpectimaxSearcher<'_, G, E> {
    #[inline(always)]
    pub(super) fn value_if_likely(
        &mut self,
        game: &mut G,
        kind: NodeType,
        depth: Depth,
        probability: f32,
    ) -> Result<Expected, Abort> {
        if matches!(kind, NodeType::Chance) && probability < self.min_probability {
            return Ok(Expected::skipping(self.context.estimate(game)?, probability));
        }
        hot!(self.stored_or_searched(game, depth, probability))
    }

    #[inline(always)]
    fn stored_or_searched(
        &mut self,
        game: &mut G,
        depth: Depth,
        probability: f32,
    ) -> Result<Expected, Abort> {
        let game_key = self.key_of(game);
        let key = self.table.key(game_key);
        if let Some(entry) = self.table.get(key, self.is_large(depth, probability))
            && self.trusts(entry, depth, probability)
        {
            self.context.table_hits += 1;
            return Ok(self.stored(entry, depth, probability));
        }
        let result = match self.context.kind_of(game, depth)? {
            NodeType::Leaf(value) => Ok(value.into()),
            NodeType::Chance
                if self.table.is_shared()
                    && depth.remaining() >= CLAIM_DEPTH
                    && probability >= CLAIM_MARGIN * self.min_probability =>
            {
                self.shared_mean(game, depth, probability, key)
            }
            NodeType::Chance => self.mean(game, depth, probability),
            kind => self.choice(game, matches!(kind, NodeType::Max), depth, probability),
        };
        self.store(game, key, result, depth, probability)
    }

    /// Stores the result of a node, or leaves the node open if a limit ended it.
    #[inline(always)]
    pub(super) fn store(
        &mut self,
        game: &G,
        key: TableKey,
        result: Result<Expected, Abort>,
        depth: Depth,
        probability: f32,
    ) -> Result<Expected, Abort> {
        let expected = result.inspect_err(|_| self.suspend(OpenFrame::ToStore))?;
        // Up to this probability, a line through the node would skip all the same lines.
        let reach = probability * (self.min_probability / expected.likeliest_skipped).max(1.0);
        let served = if self.table.is_exact_depth() { probability } else { reach };
        let class = class_of(served, self.min_probability);
        let entry = TableEntry::new(expected.value, TableBound::Exact, Some(class), depth);
        self.table.put(key, entry, self.is_large(depth, probability));
        if expected.value.score.is_win() {
            let key = self.key_of(game);
            self.context.past.wins.note(key, expected.value.score, depth.ply());
        }
        Ok(expected)
    }

    #[inline(always)]
    fn stored(&self, entry: TableEntry, depth: Depth, probability: f32) -> Expected {
        let value = Value { score: entry.score(depth), inexact: entry.inexact() };
        if !value.inexact.has(Inexact::SKIPPED) {
            return value.into();
        }
        let reach = lowest_in(entry.class(), self.min_probability);
        Expected { value, likeliest_skipped: probability * self.min_probability / reach }
    }

    /// A value for which lines were skipped serves only where they would be skipped again.
    #[inline(always)]
    fn trusts(&self, entry: TableEntry, depth: Depth, probability: f32) -> bool {
        let is_as_thorough =
            || match entry.class().cmp(&class_of(probability, self.min_probability)) {
                _ if entry.inexact().has(self.distrusted) => false,
                Ordering::Less => false,
                Ordering::Equal => entry.class() < TableEntry::CLASSES - 1,
                Ordering::Greater => !self.table.is_exact_depth(),
            };
        self.table.trusts(entry, depth)
            && (!entry.inexact().has(Inexact::SKIPPED) || is_as_thorough())
    }

    #[inline(always)]
    fn is_large(&self, depth: Depth, probability: f32) -> bool {
        depth.remaining() >= 2 && probability >= LARGE_MARGIN * self.min_probability
    }
}
