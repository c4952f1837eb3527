use super::common::{self, DEFAULT_CAP, PuzzleBudget, Route, Status, Unsolved, debug_options};
use super::store::{START, Visited};
use super::{PuzzleSearch, Solution};
use crate::{Error, Game, Limits, Moves};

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
    /// Positions arrive in the order in which they are expanded, so this is the queue too.
    visited: Visited<G, u32>,
}

debug_options!(Bfs<G>: memory);

struct BfsChild<G> {
    state: G,
    hash: u32,
    parent: u32,
}

impl<G> Bfs<G> {
    /// A breadth-first search.
    pub fn new() -> Self {
        Self { memory: DEFAULT_CAP, visited: Visited::new() }
    }

    common::memory_option!();
}

impl<G> Default for Bfs<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game + Eq> PuzzleSearch<G> for Bfs<G> {
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        common::solve(start, limits, self.memory, |budget| self.find_route(start, budget))
    }
}

impl<G: Game + Eq> Bfs<G> {
    fn find_route(
        &mut self,
        start: &G,
        budget: &mut PuzzleBudget,
    ) -> Result<Route<G::Move>, Unsolved> {
        self.visited.restart(start, START, &mut budget.memory)?;
        let (mut moves, mut batch) = (Moves::new(), Vec::new());
        let size = budget.memory.batch(start, BATCH);
        let mut layer = START..self.visited.len();
        let mut depth = 0;
        while !layer.is_empty() && !budget.is_too_deep(depth) {
            for parent in layer.clone() {
                if let Some(goal) = self.expand(parent, &mut moves, &mut batch, size, budget)? {
                    return self.visited.retrace(goal, budget);
                }
            }
            self.store(&mut batch, budget)?;
            layer = layer.end..self.visited.len();
            depth += 1;
        }
        Err(Unsolved::exhausted(!layer.is_empty()))
    }

    /// Adds the children of `parent` to the batch, or stores and returns the first that is solved.
    #[inline]
    fn expand(
        &mut self,
        parent: u32,
        moves: &mut Moves<G::Move>,
        batch: &mut Vec<BfsChild<G>>,
        batch_size: usize,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<u32>, Unsolved> {
        budget.poll()?;
        moves.clear();
        self.visited[parent].state.moves(moves);
        for some_moves in moves.chunks(batch_size) {
            let node = &self.visited[parent];
            let grandparent = &self.visited[node.label].state;
            for mv in some_moves {
                let state = budget.generate(&node.state, mv)?;
                if state == *grandparent {
                    continue;
                }
                match Status::of(&state)? {
                    Status::Open => {
                        batch.push(BfsChild { hash: self.visited.prefetch(&state), state, parent });
                    }
                    Status::Solved => {
                        return self.visited.insert_new(state, parent, &mut budget.memory);
                    }
                    Status::DeadEnd => {}
                }
            }
            if batch.len() >= batch_size {
                self.store(batch, budget)?;
            }
        }
        Ok(None)
    }

    /// Empties the batch, and keeps the positions that are new.
    fn store(
        &mut self,
        batch: &mut Vec<BfsChild<G>>,
        budget: &mut PuzzleBudget,
    ) -> Result<(), Unsolved> {
        for BfsChild { state, hash, parent } in batch.drain(..) {
            budget.poll()?;
            if let Err(vacancy) = self.visited.find_hashed(hash, &state, |_| true) {
                self.visited.insert(vacancy, state, parent, &mut budget.memory)?;
            }
        }
        Ok(())
    }
}
