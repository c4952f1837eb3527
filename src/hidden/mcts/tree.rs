//! What the search has learned below its root. A node is an information set of the player who moves
//! in it, so no choice here can depend on what that player cannot see.

use crate::core::error::require;
use crate::hidden::{MemoryCap, SetIndex};
use crate::{Error, Player, Rng};

#[derive(Clone, Default)]
pub(super) struct SetTree {
    index: SetIndex,
    nodes: Vec<SetNode>,
    edges: Vec<SetEdge>,
    /// The lowest and the highest result so far.
    range: Option<(f64, f64)>,
}

#[derive(Clone, Copy)]
struct SetNode {
    visits: u64,
    moves: usize,
    /// `None` until the tree chooses here.
    first_edge: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct SetEdge {
    playouts: u64,
    sum: f64,
}

/// A set in which the tree chooses.
pub(super) struct OpenNode {
    first: usize,
    moves: usize,
    visits: u64,
}

/// Play the move at `index`, and [credit](SetTree::credit) the result to `edge`.
pub(super) struct TreeChoice {
    pub index: usize,
    pub edge: usize,
}

impl SetTree {
    /// From the lowest result to the highest, or 1 while all are the same.
    pub fn spread(&self) -> f64 {
        self.range.map(|(low, high)| high - low).filter(|&spread| spread > 0.0).unwrap_or(1.0)
    }

    pub fn include(&mut self, value: f64) {
        let (low, high) = self.range.unwrap_or((value, value));
        self.range = Some((low.min(value), high.max(value)));
    }

    /// Counts a visit to a set, and returns its node once it has been met `patience` times for each
    /// move. Most sets of a large game never are, and so take little memory.
    pub fn visit(
        &mut self,
        player: Player,
        bytes: &[u8],
        moves: usize,
        patience: u64,
        memory: &mut MemoryCap,
    ) -> Result<Option<OpenNode>, Error> {
        let set = self.index.find(player, bytes).or_else(|| self.add(player, bytes, moves, memory));
        let Some(node) = set.map(|set| &mut self.nodes[set]) else { return Ok(None) };
        let expected = "different for positions with different moves";
        require(node.moves == moves, "`InformationSets::information_set`", expected)?;
        node.visits += 1;
        if node.first_edge.is_none()
            && node.visits > patience * moves as u64
            && let Ok(first) = u32::try_from(self.edges.len())
            && memory.reserve(&mut self.edges, moves).is_ok()
        {
            self.edges.resize(self.edges.len() + moves, SetEdge::default());
            node.first_edge = Some(first);
        }
        Ok(node.first_edge.map(|first| OpenNode {
            first: first as usize,
            moves,
            visits: node.visits,
        }))
    }

    /// The move with the highest upper confidence bound.
    pub fn choose(&self, node: OpenNode, width: f64, rng: &mut Rng) -> TreeChoice {
        let OpenNode { first, moves, visits } = node;
        let width = width * log(visits).sqrt();
        let bound = |index: usize| match self.edges[first + index] {
            SetEdge { playouts: 0, .. } => f64::INFINITY,
            SetEdge { playouts, sum } => sum / playouts as f64 + width / (playouts as f64).sqrt(),
        };
        let offset = rng.below(moves);
        let bounds = (offset..moves).chain(0..offset).map(|index| (index, bound(index)));
        let index = bounds.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(0, |it| it.0);
        TreeChoice { index, edge: first + index }
    }

    pub fn credit(&mut self, edge: usize, value: f64) {
        let edge = &mut self.edges[edge];
        (edge.playouts, edge.sum) = (edge.playouts + 1, edge.sum + value);
        self.include(value);
    }

    fn add(
        &mut self,
        player: Player,
        bytes: &[u8],
        moves: usize,
        memory: &mut MemoryCap,
    ) -> Option<usize> {
        memory.reserve(&mut self.nodes, 1).ok()?;
        let set = self.index.add(player, bytes, memory).ok()?;
        self.nodes.push(SetNode { visits: 0, moves, first_edge: None });
        Some(set)
    }
}

/// Within 0.06 of ln `count`, and unlike `f64::ln`, the same on every platform.
pub(super) fn log(count: u64) -> f64 {
    let whole = count.max(1).ilog2();
    (f64::from(whole) + count.max(1) as f64 / (1u64 << whole) as f64 - 1.0) * std::f64::consts::LN_2
}
