use super::PuzzleSearch;
use super::common::{self, DEFAULT_CAP, PuzzleBudget, Resumable, Route, Session, Status, Unsolved};
use super::store::{HasParent, START, Visited};
use crate::{Game, Moves};

/// Only the deepest positions on the path keep their moves; the others list them again. A path of
/// millions then costs no memory of its own.
const KEPT_MOVE_LISTS: usize = 64;

/// Depth-first search: the first solution in the order of the moves, however long it is.
///
/// With no depth limit it enters each position once. Under [one](crate::Limits::depth) it is
/// depth-limited search, and finds a solution whenever one that short exists: for that, it enters a
/// position again if it gets there sooner.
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
    session: Session<G>,
    visited: Visited<G, DfsLabel>,
    /// The end of the path.
    current: u32,
    /// The positions that have been reached only at the depth limit.
    unexplored: u32,
}

common::debug_options!(Dfs<G>: memory);

#[derive(Clone, Copy)]
struct DfsLabel {
    parent: u32,
    depth: u32,
    moves_tried: usize,
}

impl HasParent for DfsLabel {
    fn parent(&self) -> u32 {
        self.parent
    }
}

impl<G> Dfs<G> {
    /// A depth-first search.
    pub fn new() -> Self {
        Self {
            memory: DEFAULT_CAP,
            session: None,
            visited: Visited::new(),
            current: START,
            unexplored: 0,
        }
    }

    common::memory_option!();
}

impl<G> Default for Dfs<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game + Eq> PuzzleSearch<G> for Dfs<G> {
    common::puzzle_search_methods!();
}

impl<G: Game + Eq> Resumable<G> for Dfs<G> {
    fn restart(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        (self.current, self.unexplored) = (START, 0);
        let label = DfsLabel { parent: START, depth: 0, moves_tried: 0 };
        self.visited.restart(start, label, &mut budget.memory)
    }

    fn outlook(&self, _: &G) -> (Route<G::Move>, u64) {
        (Route::new(), 0)
    }

    fn search(&mut self, _: &G, budget: &mut PuzzleBudget) -> Result<Route<G::Move>, Unsolved> {
        if budget.is_too_deep(0) {
            return Err(Unsolved::GaveUp);
        }
        let mut lists = vec![(None, Moves::new()); KEPT_MOVE_LISTS];
        loop {
            let current = self.current;
            let node = &mut self.visited[current];
            let DfsLabel { parent, depth, moves_tried } = node.label;
            let (owner, moves) = &mut lists[depth as usize % KEPT_MOVE_LISTS];
            if owner.replace(current) != Some(current) {
                moves.clear();
                node.state.moves(moves);
            }
            let Some(mv) = moves.get(moves_tried) else {
                if current == START {
                    return Err(Unsolved::exhausted(self.unexplored > 0));
                }
                budget.poll()?;
                self.current = parent;
                continue;
            };
            let child = budget.generate(&node.state, mv)?;
            node.label.moves_tried += 1;
            let status = Status::of(&child)?;
            if status == Status::DeadEnd {
                continue;
            }
            let label = DfsLabel { parent: current, depth: depth + 1, moves_tried: 0 };
            let id = match self.visited.find(&child) {
                Err(vacancy) => self.visited.insert(vacancy, child, label, &mut budget.memory)?,
                Ok(id)
                    if budget.max_depth.is_some() && label.depth < self.visited[id].label.depth =>
                {
                    let earlier = std::mem::replace(&mut self.visited[id].label, label);
                    self.unexplored -= u32::from(budget.is_too_deep(earlier.depth));
                    id
                }
                Ok(_) => continue,
            };
            if status == Status::Solved {
                return self.visited.retrace(id);
            } else if budget.is_too_deep(label.depth) {
                self.unexplored += 1;
            } else {
                self.current = id;
            }
        }
    }
}
