use super::memory::DEFAULT_CAP;
use super::run::{Halt, Route, Run, Status, debug_options};
use super::visited::{START, Visited};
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

struct Child<G> {
    state: G,
    hash: u32,
    parent: u32,
}

impl<G> Bfs<G> {
    /// A breadth-first search.
    pub fn new() -> Self {
        Self { memory: DEFAULT_CAP, visited: Visited::new() }
    }

    /// Sets the [memory cap](super#memory), in bytes. The default is 1 GiB.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }
}

impl<G> Default for Bfs<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game + Eq> PuzzleSearch<G> for Bfs<G> {
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        Run::solve(start, limits, self.memory, |run| self.find_route(start, run))
    }
}

impl<G: Game + Eq> Bfs<G> {
    fn find_route(&mut self, start: &G, run: &mut Run) -> Result<Route<G::Move>, Halt> {
        self.visited.restart(start, START, &mut run.meter)?;
        let (mut moves, mut batch) = (Moves::new(), Vec::new());
        let size = run.meter.batch(start, BATCH);
        let mut layer = START..self.visited.len();
        let mut depth = 0;
        while !layer.is_empty() && !run.is_too_deep(depth) {
            for parent in layer.clone() {
                if let Some(goal) = self.expand(parent, &mut moves, &mut batch, size, run)? {
                    return self.visited.retrace(goal, run);
                }
            }
            self.store(&mut batch, run)?;
            layer = layer.end..self.visited.len();
            depth += 1;
        }
        Err(Halt::exhausted(!layer.is_empty()))
    }

    /// Adds the children of `parent` to the batch, or stores and returns the first that is solved.
    #[inline]
    fn expand(
        &mut self,
        parent: u32,
        moves: &mut Moves<G::Move>,
        batch: &mut Vec<Child<G>>,
        batch_size: usize,
        run: &mut Run,
    ) -> Result<Option<u32>, Halt> {
        run.poll()?;
        moves.clear();
        self.visited[parent].state.moves(moves);
        for some_moves in moves.chunks(batch_size) {
            let node = &self.visited[parent];
            let grandparent = &self.visited[node.note].state;
            for mv in some_moves {
                let state = run.generate(&node.state, mv)?;
                if state == *grandparent {
                    continue;
                }
                match Status::of(&state)? {
                    Status::Open => {
                        batch.push(Child { hash: self.visited.announce(&state), state, parent });
                    }
                    Status::Solved => {
                        return self.visited.insert_new(state, parent, &mut run.meter);
                    }
                    Status::DeadEnd => {}
                }
            }
            if batch.len() >= batch_size {
                self.store(batch, run)?;
            }
        }
        Ok(None)
    }

    /// Empties the batch, and keeps the positions that are new.
    fn store(&mut self, batch: &mut Vec<Child<G>>, run: &mut Run) -> Result<(), Halt> {
        for Child { state, hash, parent } in batch.drain(..) {
            run.poll()?;
            if let Err(vacancy) = self.visited.find_hashed(hash, &state, |_| true) {
                self.visited.insert(vacancy, state, parent, &mut run.meter)?;
            }
        }
        Ok(())
    }
}
