use std::mem;

use super::memory::Meter;
use super::run::Halt;
use super::visited::Visited;
use crate::Game;

/// No bound ends a cycle of moves that cost nothing, so their ends are remembered.
pub(super) struct FreeMoves<G> {
    ends: Visited<G, Way>,
    bytes: usize,
}

#[derive(Clone, Copy)]
struct Way {
    cost: u64,
    depth: u32,
}

impl Way {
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
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        self.arrive(start, cost, depth.map_or(0, |depth| depth - 1), meter)?;
        self.arrive(end, cost, depth.unwrap_or(0), meter)
    }

    /// Records a way to `end`, and says whether no earlier one was as cheap and as short.
    fn arrive(&mut self, end: &G, cost: u64, depth: u32, meter: &mut Meter) -> Result<bool, Halt> {
        let way = Way { cost, depth };
        match self.ends.find_where(end, |old| old.covers(&way) || way.covers(old)) {
            Ok(id) if self.ends[id].note.covers(&way) => return Ok(false),
            Ok(id) => self.ends[id].note = way,
            Err(vacancy) => {
                let left = meter.left();
                self.ends.insert(vacancy, end.clone(), way, meter)?;
                self.bytes += left - meter.left();
            }
        }
        Ok(true)
    }
}
