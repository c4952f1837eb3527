use std::mem;
use std::ops::{Index, IndexMut};

use super::chunks::Chunks;
use super::index::{self, Vacancy};
use super::memory::Meter;
use super::run::{Halt, Route, Run};
use crate::core::key;
use crate::runtime::heap::{self, Gauge};
use crate::{Game, Moves};

/// The id of the first position stored, which is its own parent.
pub(super) const START: u32 = 0;

/// The positions that a search has seen, numbered in order of arrival, each with a note of type
/// `T`. Call [`clear`](Self::clear) or [`restart`](Self::restart) before its first use.
pub(super) struct Visited<G, T> {
    nodes: Chunks<Node<G, T>>,
    index: index::Index,
    gauge: Gauge,
}

pub(super) struct Node<G, T> {
    pub state: G,
    pub note: T,
}

/// A note that says how its position was reached.
pub(super) trait Link {
    fn parent(&self) -> u32;
}

impl Link for u32 {
    fn parent(&self) -> u32 {
        *self
    }
}

impl<G, T> Visited<G, T> {
    pub fn new() -> Self {
        Self { nodes: Chunks::new(), index: index::Index::default(), gauge: Gauge::default() }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.nodes.len()
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.index.clear();
        self.gauge = Gauge::default();
    }
}

impl<G: Game + Eq, T> Visited<G, T> {
    /// Forgets everything, and stores `start` as [`START`].
    pub fn restart(&mut self, start: &G, note: T, meter: &mut Meter) -> Result<(), Halt> {
        self.clear();
        self.insert_new(start.clone(), note, meter).map(|_| ())
    }

    #[inline]
    pub fn find(&self, state: &G) -> Result<u32, Vacancy> {
        self.find_where(state, |_| true)
    }

    /// Finds a copy of `state` whose note `accepts` likes.
    #[inline]
    pub fn find_where(&self, state: &G, accepts: impl Fn(&T) -> bool) -> Result<u32, Vacancy> {
        self.find_hashed(hash(state), state, accepts)
    }

    /// Prepares to find `state` a little later, and returns the hash to do it with.
    #[inline]
    pub fn announce(&self, state: &G) -> u32 {
        let hash = hash(state);
        self.index.prefetch(hash);
        hash
    }

    #[inline]
    pub fn find_hashed(
        &self,
        hash: u32,
        state: &G,
        accepts: impl Fn(&T) -> bool,
    ) -> Result<u32, Vacancy> {
        self.index.find(hash, |id| {
            let node = &self.nodes[id];
            node.state == *state && accepts(&node.note)
        })
    }

    /// Stores a position that a `find` has just missed, and returns its id.
    #[inline(always)]
    pub fn insert(
        &mut self,
        vacancy: Vacancy,
        state: G,
        note: T,
        meter: &mut Meter,
    ) -> Result<u32, Halt> {
        let may_own_heap = state.heap_bytes().map_or(mem::needs_drop::<G>(), |bytes| bytes > 0);
        let id = self.nodes.push(Node { state, note }, meter)?;
        self.index.fill(vacancy, id, meter)?;
        if may_own_heap {
            self.charge_heap(id, meter)?;
        }
        Ok(id)
    }

    #[inline(never)]
    fn charge_heap(&mut self, id: u32, meter: &mut Meter) -> Result<(), Halt> {
        let state = &mut self.nodes[id].state;
        let bytes = self.gauge.position(state);
        if bytes > 0 && meter.is_tight() {
            heap::trim(state);
        }
        meter.take(bytes)
    }

    /// Stores `state` unless it is there already.
    #[inline]
    pub fn insert_new(
        &mut self,
        state: G,
        note: T,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Halt> {
        match self.find(&state) {
            Ok(_) => Ok(None),
            Err(vacancy) => self.insert(vacancy, state, note, meter).map(Some),
        }
    }

    /// The way from the start to `goal`. Moves are not stored, so each is found again.
    pub fn retrace(&self, goal: u32, run: &mut Run) -> Result<Route<G::Move>, Halt>
    where
        T: Link,
    {
        let mut route = Route::new();
        let mut moves = Moves::new();
        let mut child = goal;
        while child != START {
            let parent = self[child].note.parent();
            let from = &self[parent].state;
            moves.clear();
            from.moves(&mut moves);
            let mut cheapest: Option<&G::Move> = None;
            for mv in &moves {
                run.poll()?;
                if cheapest.is_none_or(|best| from.cost(mv) < from.cost(best)) {
                    let mut reached = from.clone();
                    reached.play(mv);
                    cheapest = (reached == self[child].state).then_some(mv).or(cheapest);
                }
            }
            route.push(from, cheapest.ok_or(Halt::Unrepeatable)?.clone());
            child = parent;
        }
        route.moves.reverse();
        Ok(route)
    }
}

/// `Game::key` may be narrow or constant; `Hash` is what goes with `Eq`.
#[inline]
fn hash<G: Game>(state: &G) -> u32 {
    (key::hash(state).wrapping_mul(key::GOLDEN) >> 32) as u32
}

impl<G, T> Index<u32> for Visited<G, T> {
    type Output = Node<G, T>;

    #[inline]
    fn index(&self, id: u32) -> &Node<G, T> {
        &self.nodes[id]
    }
}

impl<G, T> IndexMut<u32> for Visited<G, T> {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut Node<G, T> {
        &mut self.nodes[id]
    }
}
