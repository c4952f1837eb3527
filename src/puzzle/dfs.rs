use super::memory::DEFAULT_CAP;
use super::run::{Halt, Route, Run, Status, debug_options};
use super::visited::{Link, START, Visited};
use super::{PuzzleSearch, Solution};
use crate::{Error, Game, Limits, Moves};

/// Only the deepest positions on the path keep their moves; the others list them again. A path of
/// millions then costs no memory of its own.
const KEPT_MOVE_LISTS: usize = 64;

/// Depth-first search: the first solution in the order of the moves, however long it is.
///
/// With no depth limit it enters each position once. Under [`Limits::depth`] it is depth-limited
/// search, and finds a solution whenever one that short exists: for that, it enters a position
/// again if it gets there sooner.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::hanoi::Hanoi;
/// use plywise::prelude::*;
/// use plywise::puzzle::Dfs;
///
/// let tower = Hanoi::new(3, 3)?;
/// assert_eq!(Dfs::new().solve(&tower, &Limits::depth(7))?.moves().len(), 7);
/// assert!(Dfs::new().solve(&tower, &Limits::depth(6)).is_err());
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Dfs<G> {
    memory: usize,
    visited: Visited<G, Note>,
}

debug_options!(Dfs<G>: memory);

#[derive(Clone, Copy)]
struct Note {
    parent: u32,
    depth: u32,
    moves_tried: usize,
}

impl Link for Note {
    fn parent(&self) -> u32 {
        self.parent
    }
}

impl<G> Dfs<G> {
    /// A depth-first search.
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

impl<G> Default for Dfs<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game + Eq> PuzzleSearch<G> for Dfs<G> {
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        Run::solve(start, limits, self.memory, |run| self.find_route(start, run))
    }
}

impl<G: Game + Eq> Dfs<G> {
    fn find_route(&mut self, start: &G, run: &mut Run) -> Result<Route<G::Move>, Halt> {
        if run.is_too_deep(0) {
            return Err(Halt::Limit);
        }
        let note = Note { parent: START, depth: 0, moves_tried: 0 };
        self.visited.restart(start, note, &mut run.meter)?;
        let mut lists = vec![(None, Moves::new()); KEPT_MOVE_LISTS];
        // The positions that have been reached only at the depth limit.
        let mut unexplored = 0u32;
        let mut current = START;
        loop {
            let node = &mut self.visited[current];
            let Note { parent, depth, moves_tried } = node.note;
            let (owner, moves) = &mut lists[depth as usize % KEPT_MOVE_LISTS];
            if owner.replace(current) != Some(current) {
                moves.clear();
                node.state.moves(moves);
            }
            let Some(mv) = moves.get(moves_tried) else {
                if current == START {
                    return Err(Halt::exhausted(unexplored > 0));
                }
                run.poll()?;
                current = parent;
                continue;
            };
            node.note.moves_tried += 1;
            let child = run.generate(&node.state, mv)?;
            let status = Status::of(&child)?;
            if status == Status::DeadEnd {
                continue;
            }
            let note = Note { parent: current, depth: depth + 1, moves_tried: 0 };
            let id = match self.visited.find(&child) {
                Err(vacancy) => self.visited.insert(vacancy, child, note, &mut run.meter)?,
                Ok(id) if run.max_depth.is_some() && note.depth < self.visited[id].note.depth => {
                    let earlier = std::mem::replace(&mut self.visited[id].note, note);
                    unexplored -= u32::from(run.is_too_deep(earlier.depth));
                    id
                }
                Ok(_) => continue,
            };
            if status == Status::Solved {
                return self.visited.retrace(id, run);
            } else if run.is_too_deep(note.depth) {
                unexplored += 1;
            } else {
                current = id;
            }
        }
    }
}
