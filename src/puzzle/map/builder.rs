//! Making a map: forwards from the start to find the positions, and then backwards from the goals.

use std::collections::VecDeque;

use super::{DEAD, Place, PuzzleMap};
use crate::puzzle::common::{
    self, DEFAULT_CAP, PuzzleBudget, Session, Status, Unfinished, Unsolved,
};
use crate::puzzle::store::{Chunks, Edges, START, Visited};
use crate::{Error, Game, Limits, Moves};

/// Children are looked up this many at a time, so that their waits for memory overlap.
const BATCH: usize = 32;
const UNSOLVED: Place = Place { distance: DEAD, solutions: 0 };

/// Builds a [`PuzzleMap`] under limits and a memory cap, in slices if need be.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::hanoi::Hanoi;
/// use plywise::puzzle::PuzzleMap;
/// use plywise::{Error, Limits};
///
/// let (tower, mut builder) = (Hanoi::new(6, 3)?, PuzzleMap::builder().memory(1 << 20));
/// let map = loop {
///     match builder.build(&tower, &Limits::nodes(100)) {
///         Err(Error::LimitReached) => println!("{} positions so far", builder.positions()),
///         result => break result?,
///     }
/// };
/// assert_eq!(map.positions(), 729);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PuzzleMapBuilder<G: Game> {
    memory: usize,
    session: Session<G>,
    draft: Option<Draft<G>>,
}

common::debug_options!(PuzzleMapBuilder<G>: memory);

struct Draft<G: Game> {
    map: PuzzleMap<G>,
    edges: Edges<()>,
    /// The positions whose moves have been listed, and those of the last that have been played.
    listed: u32,
    moves: Moves<G::Move>,
    moves_tried: usize,
    /// Children to look up, each with its hash and its parent.
    batch: VecDeque<(G, u32, u32)>,
    batch_size: usize,
    /// The solvable positions that have passed their distance on.
    settled: u32,
}

impl<G: Game> PuzzleMapBuilder<G> {
    pub(super) fn new() -> Self {
        Self { memory: DEFAULT_CAP, session: None, draft: None }
    }

    common::memory_option!();

    /// The positions that an unfinished map has so far.
    pub fn positions(&self) -> usize {
        self.draft.as_ref().map_or(0, |draft| draft.map.positions.len() as usize)
    }
}

impl<G: Game + Eq> PuzzleMapBuilder<G> {
    /// Maps all that can be reached from `start`. Each move played counts as a node; a depth limit
    /// does not apply.
    ///
    /// # Errors
    ///
    /// [`Error::LimitReached`], after which a call with an equal start goes on from there;
    /// [`Error::OutOfMemory`]; and [`Error::Invalid`] if the game has chance or a second player.
    pub fn build(&mut self, start: &G, limits: &Limits) -> Result<PuzzleMap<G>, Error> {
        let mut budget = PuzzleBudget::new(&limits.clone().without_depth(), self.memory);
        let is_resumed =
            self.session.take().is_some_and(|last| last.carry_over(start, &mut budget));
        let draft = self.draft.take().filter(|_| is_resumed);
        let draft = draft.map_or_else(|| Draft::new(start, &mut budget), Ok);
        let mut draft = draft.map_err(|reason| reason.into_error(self.memory))?;
        match draft.finish(&mut budget) {
            Ok(()) => Ok(draft.map),
            Err(reason) => {
                (self.session, self.draft) =
                    (Some(Unfinished::new(start, budget, reason)), Some(draft));
                Err(reason.into_error(self.memory))
            }
        }
    }
}

impl<G: Game + Eq> Draft<G> {
    fn new(start: &G, budget: &mut PuzzleBudget) -> Result<Self, Unsolved> {
        Status::of_start(start)?;
        let mut positions = Visited::new();
        positions.restart(start, UNSOLVED, &mut budget.memory)?;
        Ok(Self {
            map: PuzzleMap { positions, by_distance: Chunks::new(), counts: Vec::new() },
            edges: Edges::new(),
            listed: START,
            moves: Moves::new(),
            moves_tried: 0,
            batch: VecDeque::new(),
            batch_size: budget.memory.batch(start, BATCH),
            settled: 0,
        })
    }

    fn finish(&mut self, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        while self.edges.closed() < self.map.positions.len() {
            self.fill_batch(budget)?;
            self.store_batch(budget)?;
        }
        self.edges.reverse(budget)?;
        while self.settled < self.map.by_distance.len() {
            budget.poll()?;
            self.settle(self.map.by_distance[self.settled], budget)?;
            self.settled += 1;
        }
        Ok(())
    }

    /// Plays moves until the batch is full, or no position is left.
    #[inline]
    fn fill_batch(&mut self, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        let positions = &mut self.map.positions;
        while self.batch.len() < self.batch_size {
            if let Some(mv) = self.moves.get(self.moves_tried) {
                let child = budget.generate(&positions[self.listed - 1].state, mv)?;
                self.moves_tried += 1;
                let hash = positions.prefetch(&child);
                self.batch.push_back((child, hash, self.listed - 1));
            } else if self.listed < positions.len() {
                budget.poll()?;
                let node = &mut positions[self.listed];
                self.moves.clear();
                match Status::of(&node.state)? {
                    Status::Open => node.state.moves(&mut self.moves),
                    Status::Solved => {
                        node.label = Place { distance: 0, solutions: 1 };
                        self.map.by_distance.push(self.listed, &mut budget.memory)?;
                    }
                    Status::DeadEnd => {}
                }
                (self.listed, self.moves_tried) = (self.listed + 1, 0);
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Empties the batch into the positions and the edges.
    #[inline]
    fn store_batch(&mut self, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        // Most moves lead to a known position, which is far away in memory.
        self.batch.iter().for_each(|&(_, hash, _)| self.map.positions.prefetch_match(hash));
        while let Some(&(.., parent)) = self.batch.front() {
            self.close_before(parent, budget)?;
            budget.poll()?;
            let Some((child, hash, _)) = self.batch.pop_front() else { break };
            let positions = &mut self.map.positions;
            let id = match positions.find_hashed(hash, &child, |_| true) {
                Ok(id) => id,
                Err(vacancy) => positions.insert(vacancy, child, UNSOLVED, &mut budget.memory)?,
            };
            self.edges.push(id, (), budget)?;
        }
        self.close_before(self.listed - u32::from(self.moves_tried < self.moves.len()), budget)
    }

    #[inline]
    fn close_before(&mut self, position: u32, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        while self.edges.closed() < position {
            budget.poll()?;
            self.edges.close(budget)?;
        }
        Ok(())
    }

    /// Passes the distance and the solutions of a position on to those one move earlier.
    #[inline]
    fn settle(&mut self, id: u32, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        let PuzzleMap { positions, by_distance, counts } = &mut self.map;
        let Place { distance, solutions } = positions[id].label;
        if counts.len() == distance as usize {
            budget.memory.take(2 * size_of::<usize>())?;
            counts.push(0);
        }
        counts[distance as usize] += 1;
        for &(source, ()) in self.edges.sources(id) {
            let earlier = &mut positions[source].label;
            if earlier.distance == DEAD {
                earlier.distance = distance + 1;
                by_distance.push(source, &mut budget.memory)?;
            }
            if earlier.distance == distance + 1 {
                earlier.solutions = solutions.saturating_add(earlier.solutions);
            }
        }
        Ok(())
    }
}
