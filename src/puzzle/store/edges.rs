use std::ops::Range;

use super::chunks::Chunks;
use crate::puzzle::common::{PuzzleBudget, Unsolved, allocate};

/// The positions that are handled between two looks at the limits.
const BLOCK: u32 = 256;

/// The moves between numbered positions, each with a `W`. They are added in the order of the
/// positions that they leave, and then [turned round](Self::reverse).
pub(crate) struct Edges<W> {
    targets: Chunks<(u32, W)>,
    /// By position, where its targets end.
    target_ends: Chunks<u32>,
    sources: Vec<(u32, W)>,
    /// By position, where its sources end. While they are filled in, where the next one goes.
    source_ends: Vec<u32>,
    /// How far the reversal has got: its pass, and the next position.
    cursor: (Pass, u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Zero,
    Count,
    Sum,
    Fill,
    Done,
}

impl<W: Copy + Default> Edges<W> {
    pub fn new() -> Self {
        Self {
            targets: Chunks::new(),
            target_ends: Chunks::new(),
            sources: Vec::new(),
            source_ends: Vec::new(),
            cursor: (Pass::Zero, 0),
        }
    }

    /// The positions that have all their moves. The next move added leaves the one after them.
    #[inline]
    pub fn closed(&self) -> u32 {
        self.target_ends.len()
    }

    /// Adds a move, and charges for it in both directions.
    #[inline]
    pub fn push(
        &mut self,
        target: u32,
        weight: W,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        budget.memory.take(size_of::<(u32, W)>())?;
        self.targets.push((target, weight), &mut budget.memory).map(drop)
    }

    /// Ends the moves of one position.
    #[inline]
    pub fn close(&mut self, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        budget.memory.take(size_of::<u32>())?;
        self.target_ends.push(self.targets.len(), &mut budget.memory).map(drop)
    }

    #[inline]
    fn span(&self, source: u32) -> Range<u32> {
        source.checked_sub(1).map_or(0, |before| self.target_ends[before])..self.target_ends[source]
    }

    /// The moves out of a closed position.
    pub fn targets(&self, source: u32) -> impl Iterator<Item = (u32, W)> {
        self.span(source).map(|edge| self.targets[edge])
    }

    /// The moves into a position, once they are reversed.
    #[inline]
    pub fn sources(&self, target: u32) -> &[(u32, W)] {
        let first = target.checked_sub(1).map_or(0, |before| self.source_ends[before as usize]);
        &self.sources[first as usize..self.source_ends[target as usize] as usize]
    }

    /// Sorts the moves by where they lead, with a counting sort. After a limit it can be called again.
    pub fn reverse(&mut self, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        if self.cursor == (Pass::Zero, 0) {
            self.source_ends = allocate(self.closed() as usize)?;
            self.sources = allocate(self.targets.len() as usize)?;
        }
        while let (pass, first) = self.cursor
            && pass != Pass::Done
        {
            budget.poll()?;
            let end = self.closed().min(first.saturating_add(BLOCK));
            let next = self.run(pass, first..end);
            self.cursor = if end == self.closed() { (next, 0) } else { (pass, end) };
        }
        Ok(())
    }

    /// Does one pass for some positions, and names the pass that follows it.
    fn run(&mut self, pass: Pass, positions: Range<u32>) -> Pass {
        match pass {
            Pass::Zero => {
                self.source_ends.resize(positions.end as usize, 0);
                Pass::Count
            }
            Pass::Count => {
                for source in positions {
                    self.span(source)
                        .for_each(|edge| self.source_ends[self.targets[edge].0 as usize] += 1);
                }
                Pass::Sum
            }
            Pass::Sum => {
                let mut total = self.sources.len() as u32;
                for end in &mut self.source_ends[positions.start as usize..positions.end as usize] {
                    (*end, total) = (total, total + *end);
                }
                self.sources.resize(total as usize, Default::default());
                Pass::Fill
            }
            Pass::Fill => {
                for source in positions {
                    for edge in self.span(source) {
                        let (target, weight) = self.targets[edge];
                        let end = &mut self.source_ends[target as usize];
                        self.sources[*end as usize] = (source, weight);
                        *end += 1;
                    }
                }
                Pass::Done
            }
            Pass::Done => Pass::Done,
        }
    }
}
