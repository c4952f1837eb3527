//! The information sets that a simultaneous search has met, and their regrets.
//!
//! The players take turns to be the *learner* of a playout. The learner explores and updates its
//! regrets, while the others play their present mix and add it to their average. That is outcome
//! sampling, with each move's recent mean as a baseline to take most of the noise out.

use std::ops::Range;

use crate::core::error::require;
use crate::hidden::{MemoryCap, SetIndex, draw, mix};
use crate::{Error, Player, Rng};

/// The share of the learner's moves that are made at random.
const EXPLORATION: f64 = 0.4;
/// A baseline is the mean of about this many of the latest playouts.
const BASELINE_PLAYOUTS: u32 = 16;

#[derive(Clone)]
pub(super) struct RegretTree {
    index: SetIndex,
    nodes: Vec<Range<usize>>,
    edges: Vec<RegretEdge>,
    memory: MemoryCap,
    /// The learner's choices in this playout.
    path: Vec<LearnerChoice>,
    pub playouts: u64,
}

#[derive(Clone, Copy, Default)]
struct RegretEdge {
    regret: f64,
    /// How often it was played, with later playouts counting for more.
    sum: f64,
    baseline: f64,
    tries: u32,
}

#[derive(Clone)]
struct LearnerChoice {
    edges: Range<usize>,
    taken: usize,
    probability: f64,
}

impl RegretTree {
    pub fn new(memory: usize) -> Self {
        Self {
            index: SetIndex::default(),
            nodes: Vec::new(),
            edges: Vec::new(),
            memory: MemoryCap::new(memory),
            path: Vec::new(),
            playouts: 0,
        }
    }

    /// The edges of a set that has this many moves, if it is in the tree.
    pub fn find(
        &self,
        player: Player,
        bytes: &[u8],
        moves: usize,
    ) -> Result<Option<Range<usize>>, Error> {
        let edges = self.index.find(player, bytes).map(|set| self.nodes[set].clone());
        let fits = edges.as_ref().is_none_or(|edges| edges.len() == moves);
        let expected = "different for positions with different moves";
        require(fits, "`Simultaneous::information_set`", expected).map(|()| edges)
    }

    /// `None` if the tree is full. The sets of the first turn are kept whatever the cap.
    pub fn add(
        &mut self,
        player: Player,
        bytes: &[u8],
        moves: usize,
        is_root: bool,
    ) -> Option<Range<usize>> {
        let cap = self.memory.cap;
        self.memory.cap = if is_root { usize::MAX } else { cap };
        let room = self.memory.reserve(&mut self.nodes, 1);
        let room = room.and_then(|()| self.memory.reserve(&mut self.edges, moves));
        let added = room.and_then(|()| self.index.add(player, bytes, &mut self.memory));
        self.memory.cap = cap;
        added.ok()?;
        let edges = self.edges.len()..self.edges.len() + moves;
        self.edges.resize(edges.end, RegretEdge::default());
        self.nodes.push(edges.clone());
        Some(edges)
    }

    pub fn start_playout(&mut self) {
        self.path.clear();
    }

    /// Draws the index of a move.
    pub fn choose(&mut self, edges: Range<usize>, is_learner: bool, rng: &mut Rng) -> usize {
        let (own, weight) = (&mut self.edges[edges.clone()], self.playouts as f64 + 1.0);
        let shares: Shares = mix(own.iter().map(|edge| edge.regret)).collect();
        if !is_learner {
            own.iter_mut().zip(&shares).for_each(|(edge, share)| edge.sum += weight * share);
            return draw(shares.iter().copied(), rng.fraction());
        }
        let explored = |share: &f64| (1.0 - EXPLORATION) * share + EXPLORATION / own.len() as f64;
        let taken = draw(shares.iter().map(explored), rng.fraction());
        self.path.push(LearnerChoice { edges, taken, probability: explored(&shares[taken]) });
        taken
    }

    /// Ends a playout that was worth `value` to the learner.
    pub fn learn(&mut self, mut value: f64) {
        self.playouts += 1;
        for LearnerChoice { edges, taken, probability } in self.path.drain(..).rev() {
            let edges = &mut self.edges[edges];
            let surprise = value - edges[taken].baseline;
            let mut estimates: Shares = edges.iter().map(|edge| edge.baseline).collect();
            estimates[taken] += surprise / probability;
            let shares = mix(edges.iter().map(|edge| edge.regret));
            value = shares.zip(&estimates).map(|(share, estimate)| share * estimate).sum();
            for (edge, estimate) in edges.iter_mut().zip(estimates) {
                edge.regret += self.playouts as f64 * (estimate - value);
            }
            let edge = &mut edges[taken];
            edge.tries = BASELINE_PLAYOUTS.min(edge.tries + 1);
            edge.baseline += surprise / f64::from(edge.tries);
        }
    }

    /// The average mix of a set, and what it has lately been worth, if it has been tried.
    pub fn strategy(&self, edges: Range<usize>) -> (Vec<f64>, Option<f64>) {
        let edges = &self.edges[edges];
        // Only the others' playouts add to the average, and a lone player has no others.
        let has_average = edges.iter().any(|edge| edge.sum > 0.0);
        let weights = edges.iter().map(|edge| if has_average { edge.sum } else { edge.regret });
        let shares: Vec<f64> = mix(weights).collect();
        let value = shares.iter().zip(edges).map(|(share, edge)| share * edge.baseline).sum();
        (shares, edges.iter().any(|edge| edge.tries > 0).then_some(value))
    }
}

/// A number for each move of a set.
type Shares = smallvec::SmallVec<[f64; 16]>;
