//! What training has learned of each information set.

use std::ops::Range;

use crate::Player;
use crate::hidden::{Full, MemoryCap, SetIndex, mix};

/// The number of a move of an information set. As nobody forgets, it also stands for all the moves
/// of that player which lead there.
pub(super) type Sequence = u32;

/// Either player's sequence before its first move.
pub(super) const NO_MOVE: Sequence = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Discounted,
    Plus,
    Sampled,
}

#[derive(Clone)]
pub(super) struct RegretTable {
    pub method: Method,
    pub iterations: u64,
    /// Whether it has every set of its game.
    pub is_complete: bool,
    pub sets: SetIndex,
    /// The first sequence of each set, and then the number of sequences.
    starts: Vec<Sequence>,
    /// For each sequence, how much better its last move would have done than the mix played.
    pub regrets: Vec<f64>,
    /// For each sequence, how often it was played. It is this average that nears an equilibrium.
    pub sums: Vec<f64>,
}

impl RegretTable {
    pub fn new(method: Method) -> Self {
        Self {
            method,
            iterations: 0,
            is_complete: false,
            sets: SetIndex::default(),
            starts: vec![NO_MOVE + 1],
            regrets: vec![0.0],
            sums: vec![0.0],
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.sets.heap_bytes()
            + self.starts.capacity() * size_of::<Sequence>()
            + (self.regrets.capacity() + self.sums.capacity()) * size_of::<f64>()
    }

    #[inline]
    pub fn sequences(&self, set: usize) -> Range<usize> {
        self.starts[set] as usize..self.starts[set + 1] as usize
    }

    /// The average strategy's probabilities for these moves of one set.
    pub fn average(&self, sequences: Range<usize>) -> impl Iterator<Item = f64> {
        mix(self.sums[sequences].iter().copied())
    }

    /// Adds a set that is not there yet, and returns its number.
    pub fn add(
        &mut self,
        player: Player,
        bytes: &[u8],
        moves: usize,
        memory: &mut MemoryCap,
    ) -> Result<usize, Full> {
        let end = self.sums.len().checked_add(moves).and_then(|end| end.try_into().ok());
        let end: Sequence = end.filter(|&end| end < Sequence::MAX).ok_or(Full)?;
        memory.reserve(&mut self.starts, 1)?;
        memory.reserve(&mut self.regrets, moves)?;
        memory.reserve(&mut self.sums, moves)?;
        let set = self.sets.add(player, bytes, memory)?;
        self.starts.push(end);
        self.regrets.resize(end as usize, 0.0);
        self.sums.resize(end as usize, 0.0);
        Ok(set)
    }
}
