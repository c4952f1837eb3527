//! Keeping the way to the position with the lowest estimate.

use super::BoundedDfs;
use crate::Game;
use crate::puzzle::common::Route;

pub(super) struct Closest<M> {
    /// The lowest estimate so far.
    pub estimate: u32,
    /// The frame that has it, or 0 once its path has been copied.
    pub frame: u32,
    /// The last copy, and its estimate.
    copy: (Route<M>, u32),
    /// The moves in all the copies so far.
    copied: u64,
}

impl<M> Closest<M> {
    pub fn new(estimate: u32) -> Self {
        Self { estimate, frame: 0, copy: (Route::new(), estimate), copied: 0 }
    }
}

impl<G: Game + Eq> BoundedDfs<G> {
    pub fn closest(&self) -> Route<G::Move> {
        match self.closest.frame {
            0 => self.closest.copy.0.clone(),
            frame => self.route_to(frame),
        }
    }

    /// Call it before the frames from `first` on are overwritten.
    #[inline]
    pub(super) fn save_closest(&mut self, first: u32) {
        if self.closest.frame >= first {
            self.copy_closest();
        }
    }

    /// On a very long path the copies would take quadratic time, so they never outrun the nodes.
    #[cold]
    fn copy_closest(&mut self) {
        if self.closest.copied <= self.nodes {
            self.closest.copy = (self.closest(), self.closest.estimate);
            self.closest.copied += self.closest.copy.0.moves.len() as u64;
        }
        (self.closest.estimate, self.closest.frame) = (self.closest.copy.1, 0);
    }
}
