//! The other players' first guesses. In a large game an opponent holds another hand in almost every
//! world, so its information sets are never met twice. Until one has been, the opponent chooses by
//! what each move has earned after the same moves of the players, in whatever world.

use std::hash::Hash;

use super::tree::log;
use crate::core::key;
use crate::hidden::{MemoryCap, SetIndex};
use crate::{Player, Rng};

#[derive(Clone, Default)]
pub(super) struct MovePool {
    /// By the hash of the players' moves from the root, up to the edge's own.
    index: SetIndex,
    edges: Vec<PooledEdge>,
}

#[derive(Clone, Copy, Default)]
struct PooledEdge {
    playouts: u64,
    /// The playouts in which it was legal.
    chances: u64,
    sum: f64,
}

/// The hash of a line that goes on by `mv`.
pub(super) fn extended(line: u64, mv: &impl Hash) -> u64 {
    key::mix(key::hash(&(line, mv)))
}

impl MovePool {
    /// Chooses among the lines that a player's moves lead to, untried ones first. It returns the
    /// index of one and its edge, or `None` if the pool is full.
    pub fn choose(
        &mut self,
        player: Player,
        lines: &[u64],
        width: f64,
        memory: &mut MemoryCap,
        rng: &mut Rng,
    ) -> Option<(usize, usize)> {
        let (offset, mut best) = (rng.below(lines.len()), (f64::NEG_INFINITY, 0, None));
        for index in (offset..lines.len()).chain(0..offset) {
            let edge = self.index.find(player, &lines[index].to_le_bytes());
            let bound = edge.map_or(f64::INFINITY, |edge| self.edges[edge].offer(width));
            if bound > best.0 {
                best = (bound, index, edge);
            }
        }
        let (_, index, edge) = best;
        Some((index, edge.or_else(|| self.add(player, lines[index], memory))?))
    }

    pub fn is_new(&self, edge: usize) -> bool {
        self.edges[edge].playouts == 0
    }

    pub fn credit(&mut self, edge: usize, value: f64) {
        let edge = &mut self.edges[edge];
        (edge.playouts, edge.sum) = (edge.playouts + 1, edge.sum + value);
    }

    fn add(&mut self, player: Player, line: u64, memory: &mut MemoryCap) -> Option<usize> {
        memory.reserve(&mut self.edges, 1).ok()?;
        let edge = self.index.add(player, &line.to_le_bytes(), memory).ok()?;
        self.edges.push(PooledEdge { chances: 1, ..PooledEdge::default() });
        Some(edge)
    }
}

impl PooledEdge {
    /// Counts a chance to be played, and returns its upper confidence bound.
    fn offer(&mut self, width: f64) -> f64 {
        let (playouts, bonus) = (self.playouts as f64, log(self.chances));
        self.chances += 1;
        match self.playouts {
            0 => f64::INFINITY,
            _ => self.sum / playouts + width * (bonus / playouts).sqrt(),
        }
    }
}
