use std::mem;

use crate::Game;
use crate::puzzle::common::{MemoryBudget, Unsolved};
use crate::puzzle::store::Visited;

/// One way to a position.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub cost: u64,
    /// 0 unless depth is limited.
    pub depth: u32,
    pub iteration: u32,
}

impl Arrival {
    #[inline]
    fn is_as_good_as(&self, other: &Self) -> bool {
        self.cost <= other.cost && self.depth <= other.depth
    }

    /// Whether `later` need not be searched. A way from an earlier iteration is going to be taken
    /// again, so it only rules out worse ones.
    #[inline]
    pub fn covers(&self, later: &Self) -> bool {
        self.is_as_good_as(later)
            && (self.iteration == later.iteration || !later.is_as_good_as(self))
    }
}

/// The best ways so far to some positions.
pub(super) struct Arrivals<G> {
    best: Visited<G, Arrival>,
    /// Clearing waits for the next arrival, which in many searches never comes.
    is_stale: bool,
    bytes: usize,
}

impl<G> Arrivals<G> {
    pub fn new() -> Self {
        Self { best: Visited::new(), is_stale: true, bytes: 0 }
    }

    /// Forgets everything, and returns the bytes that it had taken.
    pub fn clear(&mut self) -> usize {
        self.is_stale = true;
        mem::take(&mut self.bytes)
    }
}

impl<G: Game + Eq> Arrivals<G> {
    /// Records a way to `end`, and says whether it has to be searched.
    #[inline(never)]
    pub fn is_new(
        &mut self,
        end: &G,
        arrival: Arrival,
        memory: &mut MemoryBudget,
    ) -> Result<bool, Unsolved> {
        if mem::take(&mut self.is_stale) {
            self.best.clear();
        }
        let is_comparable =
            |old: &Arrival| old.is_as_good_as(&arrival) || arrival.is_as_good_as(old);
        match self.best.find_where(end, is_comparable) {
            Ok(id) if self.best[id].label.covers(&arrival) => return Ok(false),
            Ok(id) => self.best[id].label = arrival,
            Err(vacancy) => {
                let left = memory.left();
                self.best.insert(vacancy, end.clone(), arrival, memory)?;
                self.bytes += left - memory.left();
            }
        }
        Ok(true)
    }
}
