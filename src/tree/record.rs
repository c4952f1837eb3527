//! Listens to a running search, in bounded memory.

use std::cell::RefCell;

use super::Window;
use crate::Score;
use crate::search::textbook::Observer;

/// One node that the search entered.
pub(super) struct Visit<M> {
    pub(super) mv: M,
    pub(super) window: Option<Window>,
    pub(super) score: Score,
    pub(super) children: usize,
    /// Until the node is left, the count of all nodes entered up to and including it.
    pub(super) descendants: u64,
}

/// The visits below the root, level by level and left to right. When they pass the cap, the lowest
/// level goes, so that what remains is the whole top of the tree.
pub(super) struct Recording<M> {
    pub(super) levels: Vec<Vec<Visit<M>>>,
    pub(super) entered: u64,
    kept: usize,
    max_visits: usize,
    height_cap: usize,
    height: usize,
}

impl<M> Recording<M> {
    pub(super) fn new(max_visits: usize, height_cap: usize) -> Self {
        Self { levels: Vec::new(), entered: 0, kept: 0, max_visits, height_cap, height: 0 }
    }

    /// The open node at `height`, if it is recorded.
    fn open(&mut self, height: usize) -> Option<&mut Visit<M>> {
        let level = height.checked_sub(1).filter(|_| height <= self.height_cap)?;
        self.levels.get_mut(level)?.last_mut()
    }

    fn keep(&mut self, visit: Visit<M>) {
        if self.levels.len() < self.height {
            self.levels.push(Vec::new());
        }
        self.levels[self.height - 1].push(visit);
        self.kept += 1;
        if self.kept <= self.max_visits {
            return;
        }
        self.height_cap = self.levels.len() - 1;
        match &mut self.levels[..] {
            // The first of the root's moves say more than none.
            [root_moves] => root_moves.truncate(self.max_visits),
            _ => self.kept -= self.levels.pop().map_or(0, |level| level.len()),
        }
    }
}

/// In a cell, because the callback for a finished depth also needs it.
impl<M: Clone> Observer<M> for &RefCell<Recording<M>> {
    fn enter(&mut self, mv: &M, window: Option<(Score, Score)>) {
        let recording = &mut *self.borrow_mut();
        if let Some(parent) = recording.open(recording.height) {
            parent.children += 1;
        }
        recording.height += 1;
        recording.entered += 1;
        if recording.height <= recording.height_cap {
            recording.keep(Visit {
                mv: mv.clone(),
                window: window.map(|(alpha, beta)| Window { alpha, beta }),
                score: Score::DRAW,
                children: 0,
                descendants: recording.entered,
            });
        }
    }

    fn leave(&mut self, score: Score) {
        let recording = &mut *self.borrow_mut();
        let entered = recording.entered;
        if let Some(visit) = recording.open(recording.height) {
            visit.score = score;
            visit.descendants = entered - visit.descendants;
        }
        recording.height -= 1;
    }
}
