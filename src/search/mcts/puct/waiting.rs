//! Playouts that wait for the network, and how they steer the next ones aside.

use std::ops::Range;

use super::cache::AnswerId;
use crate::search::mcts::node::{MctsNode, NodeId};
use crate::search::mcts::playout::PathStep;

/// What a playout waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// The values of its leaf.
    Values(AnswerId),
    /// The policy of a position that is to get its children: the root, or one whose answer has been
    /// forgotten. It records no result.
    Policy(AnswerId),
    /// Nothing, as it has run into a leaf that waits already. It only stands in the way of the next.
    Nothing,
    /// An answer for a later playout. It leaves no trace in the tree.
    Foreseen(AnswerId),
}

#[derive(Clone)]
pub(super) struct WaitingPlayout {
    pub(super) need: Need,
    pub(super) steps: Range<usize>,
    pub(super) beyond: Range<usize>,
}

/// The lines of the playouts that wait, and after them that of the one under way.
pub(super) struct PlayoutLines<M> {
    pub(super) waiting: Vec<WaitingPlayout>,
    pub(super) steps: Vec<PathStep>,
    /// The moves beyond the tree.
    pub(super) beyond: Vec<M>,
    /// Where the playout under way starts, in each of those two.
    open: (usize, usize),
}

impl<M> PlayoutLines<M> {
    pub(super) fn new() -> Self {
        Self { waiting: Vec::new(), steps: Vec::new(), beyond: Vec::new(), open: (0, 0) }
    }

    /// Begins another playout.
    #[inline]
    pub(super) fn rewind(&mut self) {
        self.steps.truncate(self.open.0);
        self.beyond.truncate(self.open.1);
    }

    #[inline]
    pub(super) fn open_steps(&self) -> Range<usize> {
        self.open.0..self.steps.len()
    }

    #[inline]
    pub(super) fn open_beyond(&self) -> Range<usize> {
        self.open.1..self.beyond.len()
    }

    /// Sets the playout under way aside.
    #[inline]
    pub(super) fn wait(&mut self, need: Need) {
        let (steps, beyond) = (self.open_steps(), self.open_beyond());
        self.open = (steps.end, beyond.end);
        self.waiting.push(WaitingPlayout { need, steps, beyond });
    }

    pub(super) fn clear(&mut self) {
        self.waiting.clear();
        self.open = (0, 0);
        self.rewind();
    }
}

/// How many waiting playouts go through each node. Between batches, none do.
#[derive(Clone, Default)]
pub(super) struct VirtualVisits(Vec<u32>);

impl VirtualVisits {
    #[inline]
    pub(super) fn of(&self, id: NodeId) -> u32 {
        self.0.get(id as usize).copied().unwrap_or(0)
    }

    /// Returns the new count.
    #[inline]
    pub(super) fn change(&mut self, id: NodeId, by: i32) -> u32 {
        if id as usize >= self.0.len() {
            self.reach(id);
        }
        let count = &mut self.0[id as usize];
        *count = count.wrapping_add_signed(by);
        *count
    }

    #[cold]
    fn reach(&mut self, id: NodeId) {
        self.0.resize((id as usize + 1).next_multiple_of(256), 0);
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }
}

impl<M> MctsNode<M> {
    /// Works out the terms of PUCT's bound, with `waiting` playouts counted as visits that went badly.
    #[inline]
    pub(super) fn weigh(&mut self, waiting: u32) {
        let share = (1.0 + self.visits as f32 + waiting as f32).recip();
        self.uncertainty = self.prior * share;
        self.bonus = -(waiting as f32) * share;
    }
}
