use std::ops::Range;

use super::PuzzleSearch;
use super::common::{self, DEFAULT_CAP, PuzzleBudget, Resumable, Route, Session, Status, Unsolved};
use super::store::{START, Visited};
use crate::{Game, Moves};

/// Children are looked up at most this many at a time, so that their waits for memory overlap.
const BATCH: usize = 32;

/// Breadth-first search: the fewest moves, whatever they cost. It stores every position it sees.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::hanoi::Hanoi;
/// use plywise::prelude::*;
/// use plywise::puzzle::Bfs;
///
/// let solution = Bfs::new().solve(&Hanoi::new(6, 4)?, &Limits::none())?;
/// assert_eq!(solution.moves().len(), 17);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Bfs<G> {
    memory: usize,
    session: Session<G>,
    /// Positions arrive in the order in which they are expanded, so this is the queue too.
    visited: Visited<G, u32>,
    /// The positions at `depth` that are still to be expanded, and the moves tried in the first.
    layer: Range<u32>,
    depth: u32,
    moves_tried: usize,
    batch: Vec<BfsChild<G>>,
    batch_size: usize,
}

common::debug_options!(Bfs<G>: memory);

struct BfsChild<G> {
    state: G,
    hash: u32,
    parent: u32,
}

impl<G> Bfs<G> {
    /// A breadth-first search.
    pub fn new() -> Self {
        Self {
            memory: DEFAULT_CAP,
            session: None,
            visited: Visited::new(),
            layer: START..START,
            depth: 0,
            moves_tried: 0,
            batch: Vec::new(),
            batch_size: BATCH,
        }
    }

    common::memory_option!();
}

impl<G> Default for Bfs<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game + Eq> PuzzleSearch<G> for Bfs<G> {
    common::puzzle_search_methods!();
}

impl<G: Game + Eq> Resumable<G> for Bfs<G> {
    fn restart(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        (self.layer, self.depth, self.moves_tried) = (START..START + 1, 0, 0);
        self.batch.clear();
        self.batch_size = budget.memory.batch(start, BATCH);
        self.visited.restart(start, START, &mut budget.memory)
    }

    fn search(&mut self, _: &G, budget: &mut PuzzleBudget) -> Result<Route<G::Move>, Unsolved> {
        let mut moves = Moves::new();
        while !budget.is_too_deep(self.depth) {
            while !self.layer.is_empty() {
                if let Some(goal) = self.expand(self.layer.start, &mut moves, budget)? {
                    return self.visited.retrace(goal);
                }
                (self.layer.start, self.moves_tried) = (self.layer.start + 1, 0);
            }
            self.store(budget)?;
            (self.layer.end, self.depth) = (self.visited.len(), self.depth + 1);
            if self.layer.is_empty() {
                return Err(Unsolved::Unsolvable);
            }
        }
        Err(Unsolved::GaveUp)
    }

    fn outlook(&self, _: &G) -> (Route<G::Move>, u64) {
        (Route::new(), u64::from(self.depth) + 1)
    }
}

impl<G: Game + Eq> Bfs<G> {
    /// Adds the children of `parent` to the batch, or stores and returns the first that is solved.
    #[inline]
    fn expand(
        &mut self,
        parent: u32,
        moves: &mut Moves<G::Move>,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<u32>, Unsolved> {
        budget.poll()?;
        moves.clear();
        self.visited[parent].state.moves(moves);
        for some_moves in moves.get(self.moves_tried..).unwrap_or(&[]).chunks(self.batch_size) {
            let node = &self.visited[parent];
            let grandparent = &self.visited[node.label].state;
            for mv in some_moves {
                let state = budget.generate(&node.state, mv)?;
                self.moves_tried += 1;
                if state == *grandparent {
                    continue;
                }
                match Status::of(&state)? {
                    Status::Open => {
                        let hash = self.visited.prefetch(&state);
                        self.batch.push(BfsChild { state, hash, parent });
                    }
                    Status::Solved => {
                        return self.visited.insert_new(state, parent, &mut budget.memory);
                    }
                    Status::DeadEnd => {}
                }
            }
            if self.batch.len() >= self.batch_size {
                self.store(budget)?;
            }
        }
        Ok(None)
    }

    /// Empties the batch, and keeps the positions that are new.
    fn store(&mut self, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        while !self.batch.is_empty() {
            let count = budget.allow(self.batch.len() as u32)? as usize;
            for BfsChild { state, hash, parent } in self.batch.drain(..count) {
                if let Err(vacancy) = self.visited.find_hashed(hash, &state, |_| true) {
                    self.visited.insert(vacancy, state, parent, &mut budget.memory)?;
                }
            }
        }
        Ok(())
    }
}
