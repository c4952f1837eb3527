use std::mem;

use crate::Game;
use crate::puzzle::common::{MemoryBudget, Unsolved};
use crate::puzzle::store::Visited;

/// The positions at both ends of moves that cost nothing. A cycle of such moves never passes the
/// bound, so it has to be recognised.
pub(super) struct FreeMoves<G> {
    ends: Visited<G, Arrival>,
    bytes: usize,
}

#[derive(Clone, Copy)]
struct Arrival {
    cost: u64,
    depth: u32,
}

impl Arrival {
    fn covers(&self, other: &Self) -> bool {
        self.cost <= other.cost && self.depth <= other.depth
    }
}

impl<G> FreeMoves<G> {
    pub fn new() -> Self {
        Self { ends: Visited::new(), bytes: 0 }
    }

    /// Forgets everything, and returns the bytes that it had taken.
    pub fn clear(&mut self) -> usize {
        self.ends.clear();
        mem::take(&mut self.bytes)
    }
}

impl<G: Game + Eq> FreeMoves<G> {
    /// Whether a free move from `start` to `end` is the best way there yet. `depth` is that of
    /// `end`, if depth is limited.
    #[inline(never)]
    pub fn is_new(
        &mut self,
        start: &G,
        end: &G,
        cost: u64,
        depth: Option<u32>,
        memory: &mut MemoryBudget,
    ) -> Result<bool, Unsolved> {
        self.arrive(start, cost, depth.map_or(0, |depth| depth - 1), memory)?;
        self.arrive(end, cost, depth.unwrap_or(0), memory)
    }

    /// Records a way to `end`, and says whether no earlier one was as cheap and as short.
    fn arrive(
        &mut self,
        end: &G,
        cost: u64,
        depth: u32,
        memory: &mut MemoryBudget,
    ) -> Result<bool, Unsolved> {
        let arrival = Arrival { cost, depth };
        match self.ends.find_where(end, |old| old.covers(&arrival) || arrival.covers(old)) {
            Ok(id) if self.ends[id].label.covers(&arrival) => return Ok(false),
            Ok(id) => self.ends[id].label = arrival,
            Err(vacancy) => {
                let left = memory.left();
                self.ends.insert(vacancy, end.clone(), arrival, memory)?;
                self.bytes += left - memory.left();
            }
        }
        Ok(true)
    }
}
