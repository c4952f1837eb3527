use std::hash::Hash;
use std::mem;
use std::ops::{Index, IndexMut};

use super::chunks::Chunks;
use super::index::{HashIndex, Vacancy};
use crate::Game;
use crate::core::key;
use crate::puzzle::common::{MemoryBudget, Route, Unsolved};
use crate::runtime::cpu;
use crate::runtime::heap::{self, HeapSampler};

/// The id of the first position stored, which is its own parent.
pub(crate) const START: u32 = 0;

/// The positions that a search has seen, numbered in order of arrival, each with a label of type
/// `T`. Call [`clear`](Self::clear) or [`restart`](Self::restart) before its first use.
pub(crate) struct Visited<G, T> {
    nodes: Chunks<StoredNode<G, T>>,
    index: HashIndex,
    sampler: HeapSampler,
}

pub(crate) struct StoredNode<G, T> {
    pub state: G,
    pub label: T,
}

/// A label that says how its position was reached.
pub(crate) trait HasParent {
    fn parent(&self) -> u32;
}

impl HasParent for u32 {
    fn parent(&self) -> u32 {
        *self
    }
}

impl<G, T> Visited<G, T> {
    pub fn new() -> Self {
        Self { nodes: Chunks::new(), index: HashIndex::default(), sampler: HeapSampler::default() }
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.nodes.len()
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.index.clear();
        self.sampler = HeapSampler::default();
    }
}

impl<G: Game + Eq, T> Visited<G, T> {
    /// Forgets everything, and stores `start` as [`START`].
    pub fn restart(
        &mut self,
        start: &G,
        label: T,
        memory: &mut MemoryBudget,
    ) -> Result<(), Unsolved> {
        self.clear();
        self.insert_new(start.clone(), label, memory).map(|_| ())
    }

    #[inline]
    pub fn find(&self, state: &G) -> Result<u32, Vacancy> {
        self.find_where(state, |_| true)
    }

    /// Finds a copy of `state` whose label `accepts` returns true for.
    #[inline]
    pub fn find_where(&self, state: &G, accepts: impl Fn(&T) -> bool) -> Result<u32, Vacancy> {
        self.find_hashed(hash(state), state, accepts)
    }

    /// Prepares to find `state` a little later, and returns the hash to do it with.
    #[inline]
    pub fn prefetch(&self, state: &G) -> u32 {
        let hash = hash(state);
        self.index.prefetch(hash);
        hash
    }

    /// Goes on from [`prefetch`](Self::prefetch) to the position that it will be compared with.
    #[inline]
    pub fn prefetch_match(&self, hash: u32) {
        if let Ok(id) = self.index.find(hash, |_| true) {
            cpu::prefetch(&self.nodes[id]);
        }
    }

    #[inline(always)]
    pub fn find_hashed(
        &self,
        hash: u32,
        state: &G,
        accepts: impl Fn(&T) -> bool,
    ) -> Result<u32, Vacancy> {
        self.index.find(hash, |id| {
            let node = &self.nodes[id];
            node.state == *state && accepts(&node.label)
        })
    }

    /// Stores a position that a `find` has just missed, and returns its id.
    #[inline(always)]
    pub fn insert(
        &mut self,
        vacancy: Vacancy,
        state: G,
        label: T,
        memory: &mut MemoryBudget,
    ) -> Result<u32, Unsolved> {
        let may_own_heap = state.heap_bytes().map_or(mem::needs_drop::<G>(), |bytes| bytes > 0);
        let id = self.nodes.push(StoredNode { state, label }, memory)?;
        self.index.fill(vacancy, id, memory)?;
        if may_own_heap {
            self.charge_heap(id, memory)?;
        }
        Ok(id)
    }

    #[inline]
    fn charge_heap(&mut self, id: u32, memory: &mut MemoryBudget) -> Result<(), Unsolved> {
        let state = &mut self.nodes[id].state;
        let bytes = self.sampler.position(state);
        if bytes > 0 && memory.is_tight() {
            heap::trim(state);
        }
        memory.take(bytes)
    }

    /// Stores `state` unless it is there already.
    #[inline]
    pub fn insert_new(
        &mut self,
        state: G,
        label: T,
        memory: &mut MemoryBudget,
    ) -> Result<Option<u32>, Unsolved> {
        match self.find(&state) {
            Ok(_) => Ok(None),
            Err(vacancy) => self.insert(vacancy, state, label, memory).map(Some),
        }
    }

    /// The way from the start to `end`. Moves are not stored, so each is found again.
    pub fn retrace(&self, mut end: u32) -> Result<Route<G::Move>, Unsolved>
    where
        T: HasParent,
    {
        let mut route = Route::new();
        while end != START {
            let parent = self[end].label.parent();
            let step = route.push_between(&self[parent].state, &self[end].state);
            step.ok_or(Unsolved::Unrepeatable)?;
            end = parent;
        }
        route.moves.reverse();
        Ok(route)
    }
}

/// `Game::key` may be narrow or constant; `Hash` is what goes with `Eq`.
#[inline]
pub(crate) fn hash<T: Hash + ?Sized>(state: &T) -> u32 {
    (key::hash(state).wrapping_mul(key::GOLDEN) >> 32) as u32
}

impl<G, T> Index<u32> for Visited<G, T> {
    type Output = StoredNode<G, T>;

    #[inline]
    fn index(&self, id: u32) -> &StoredNode<G, T> {
        &self.nodes[id]
    }
}

impl<G, T> IndexMut<u32> for Visited<G, T> {
    #[inline]
    fn index_mut(&mut self, id: u32) -> &mut StoredNode<G, T> {
        &mut self.nodes[id]
    }
}
