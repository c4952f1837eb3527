//! The transposition table of IDA*, and the choice of which positions are worth looking up in it.
//!
//! A look-up saves a whole subtree when it finds a duplicate. In a maze half of them do, and every
//! position is looked up. In the 15-puzzle few do. Then only the roots of large subtrees are worth the
//! table's copies and waits for memory, and the rest are only held against [nearby](super::nearby) ones.
//!
//! The roots of large subtrees are the positions that earlier iterations reached too. So the sizes of
//! those iterations tell what a limit on cost plus estimate will cost in look-ups.

use super::arrivals::{Arrival, Arrivals};
use super::iteration::{Iteration, PastIteration};
use super::nearby::NearbyIndex;
use crate::Game;
use crate::puzzle::common::MemoryBudget;

/// How much a look-up may cost, beside a node.
#[derive(Clone, Copy)]
struct Thrift {
    /// No position is looked up in a search smaller than this.
    first_nodes: u64,
    /// The share of the positions to look up is this times the share that are found.
    zeal: f32,
}

const QUICK_NODES: Thrift = Thrift { first_nodes: 1024, zeal: 1.0 };
const SLOW_NODES: Thrift = Thrift { first_nodes: 256, zeal: 4.0 };
/// Duplicates are common if more than one look-up in this many finds one.
const LOOK_UPS_PER_DUPLICATE: u64 = 7;
/// They are too rare to look for nearby if fewer than one look-up in this many finds one.
const LOOK_UPS_PER_RARE_DUPLICATE: u64 = 256;
/// To know how common duplicates are, it makes this many look-ups, and one for each so many nodes.
const FIRST_SAMPLES: u64 = 64;
const NODES_PER_SAMPLE: u64 = 512;
/// The share that are found is taken over about this many recent look-ups.
const RECENT: u64 = 1 << 14;

pub(super) struct Duplicates<G> {
    /// Positions whose cost plus estimate is below this are to be looked up.
    pub gate: u64,
    /// It is there while it pays.
    pub nearby: Option<NearbyIndex>,
    has_room_for_nearby: bool,
    table: Arrivals<G>,
    memory: MemoryBudget,
    thrift: Thrift,
    past: Vec<PastIteration>,
    /// The nodes of the search when this iteration began.
    began_at: u64,
    look_ups: u64,
    recent_look_ups: u64,
    recent_hits: u64,
}

impl<G> Duplicates<G> {
    pub fn new() -> Self {
        Self {
            gate: 0,
            nearby: None,
            has_room_for_nearby: false,
            table: Arrivals::new(),
            memory: MemoryBudget::new(0),
            thrift: SLOW_NODES,
            past: Vec::new(),
            began_at: 0,
            look_ups: 0,
            recent_look_ups: 0,
            recent_hits: 0,
        }
    }

    pub fn restart(&mut self, bytes: usize) {
        self.table.clear();
        (self.nearby, self.has_room_for_nearby) = (None, bytes / 2 >= NearbyIndex::BYTES);
        self.memory = MemoryBudget::new(bytes - NearbyIndex::BYTES.min(bytes / 2));
        (self.look_ups, self.recent_look_ups, self.recent_hits) = (0, 0, 0);
    }

    pub fn begin(&mut self, iteration: &Iteration, nodes: u64) {
        self.thrift = if iteration.has_quick_nodes { QUICK_NODES } else { SLOW_NODES };
        self.past.clone_from(&iteration.past);
        self.began_at = nodes;
    }

    /// Sets the gate, for a search that has made this many `nodes`.
    pub fn review(&mut self, nodes: u64) {
        if self.recent_look_ups > RECENT {
            self.recent_look_ups /= 2;
            self.recent_hits /= 2;
        }
        let (hits, look_ups) = (self.recent_hits + 1, self.recent_look_ups + 1);
        let is_small = nodes < self.thrift.first_nodes;
        if is_small || !self.has_room_for_nearby || hits * LOOK_UPS_PER_RARE_DUPLICATE < look_ups {
            self.nearby = None;
        } else {
            self.nearby.get_or_insert_with(NearbyIndex::new);
        }
        self.gate = if is_small {
            0
        } else if self.recent_hits * LOOK_UPS_PER_DUPLICATE > self.recent_look_ups
            || self.look_ups < FIRST_SAMPLES + nodes / NODES_PER_SAMPLE
        {
            u64::MAX
        } else {
            let size = self.expected_size().max((nodes - self.began_at) as f32);
            let wanted = size * self.thrift.zeal * hits as f32 / look_ups as f32;
            self.past
                .iter()
                .rfind(|past| past.size as f32 <= wanted)
                .map_or(0, |past| past.bound + 1)
        };
    }

    /// The nodes of this iteration, if it grows as the last one did.
    fn expected_size(&self) -> f32 {
        match self.past[..] {
            [.., before, last] => last.size as f32 * last.size as f32 / before.size.max(1) as f32,
            _ => 0.0,
        }
    }
}

impl<G: Game + Eq> Duplicates<G> {
    /// Whether a position under the gate has to be searched. It has not if it `is_nearby`.
    #[inline(never)]
    pub fn is_new(&mut self, state: &G, arrival: Arrival, is_nearby: bool) -> bool {
        let is_new = !is_nearby
            && self
                .table
                .is_new(state, arrival, &mut self.memory)
                .unwrap_or_else(|_| self.empty_table());
        self.look_ups += 1;
        self.recent_look_ups += 1;
        self.recent_hits += u64::from(!is_new);
        is_new
    }

    /// When the table is full. The position that did not fit counts as new.
    #[cold]
    fn empty_table(&mut self) -> bool {
        self.table.clear();
        self.memory.give_back_all();
        true
    }
}
