//! Draws by repetition, inside a search.

use std::sync::Arc;

use super::played::{Occurrences, Played, drawing_count, mark};
use crate::search::common::Inexact;
use crate::{Game, Turn};

/// What a search makes of a position that comes back within one line below the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CycleRule {
    /// It counts the occurrences, as the referee does.
    Counted,
    /// The first return is a draw. Without chance that gives the same value, much sooner: whoever
    /// can do better than a draw the second time can do so the first time.
    Drawn,
    /// It searches on. The quickest win never returns, so wins and losses stay right.
    Ignored,
}

#[derive(Clone, Debug)]
pub(crate) struct Repetition {
    before_root: Arc<Occurrences>,
    root: u64,
    /// The occurrence that draws.
    limit: u32,
    /// The positions between the root and the open node; `None` where chance moves.
    line: Vec<Option<u64>>,
}

impl Played {
    /// The rule as it stands for a search of `root`, if the game has it.
    pub(crate) fn repetition<G: Game>(&self, root: &G) -> Option<Repetition> {
        root.repetition_draws().then(|| {
            let limit = drawing_count(root);
            let before_root = self.occurrences_of_first(self.count_before(root), limit);
            Repetition { before_root, root: root.repetition_key(), limit, line: Vec::new() }
        })
    }
}

impl Repetition {
    /// Makes `game` the open node, `height` moves below the root. If it is a draw, says whether
    /// that depends on the line.
    #[inline]
    pub(crate) fn enter<G: Game>(
        &mut self,
        game: &G,
        height: usize,
        cycles: CycleRule,
    ) -> Option<Inexact> {
        self.line.truncate(height.saturating_sub(1));
        if game.turn() == Turn::Chance {
            self.line.push(None);
            return None;
        }
        let key = game.repetition_key();
        let played = self.before_root.of(key) + u32::from(key == self.root);
        let in_line = self.line.iter().filter(|&&other| other == Some(key)).count() as u32;
        self.line.push(Some(key));
        let is_cycle = match cycles {
            CycleRule::Counted => played + in_line + 1 >= self.limit,
            CycleRule::Drawn => in_line > 0,
            CycleRule::Ignored => false,
        };
        if played + 1 >= self.limit {
            Some(Inexact::NONE)
        } else {
            is_cycle.then_some(Inexact::PATH)
        }
    }

    /// Whether the game is drawn as soon as this position comes up. The root's own occurrence
    /// counts only `with_root`.
    pub(crate) fn is_drawn(&self, repetition_key: u64, with_root: bool) -> bool {
        let is_root = with_root && repetition_key == self.root;
        self.before_root.of(repetition_key) + u32::from(is_root) + 1 >= self.limit
    }

    /// Identifies the positions that [are drawn](Self::is_drawn), and is 0 for none. A value found
    /// under one digest may be wrong under another.
    pub(crate) fn drawn_digest(&self, with_root: bool) -> u64 {
        let is_new = self.is_drawn(self.root, with_root) && !self.is_drawn(self.root, false);
        self.before_root.drawn_digest ^ if is_new { mark(self.root) } else { 0 }
    }

    /// Identifies everything that was played before the root.
    pub(crate) fn history_digest(&self) -> u64 {
        self.before_root.digest
    }
}
