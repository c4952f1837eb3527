use super::common::{self, DEFAULT_CAP, PuzzleBudget, Route, Status, Unsolved, debug_options};
use super::store::{HasParent, START, Visited};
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
    visited: Visited<G, DfsLabel>,
}

debug_options!(Dfs<G>: memory);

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
        Self { memory: DEFAULT_CAP, visited: Visited::new() }
    }

    common::memory_option!();
}

impl<G> Default for Dfs<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game + Eq> PuzzleSearch<G> for Dfs<G> {
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        common::solve(start, limits, self.memory, |budget| self.find_route(start, budget))
    }
}

impl<G: Game + Eq> Dfs<G> {
    fn find_route(
        &mut self,
        start: &G,
        budget: &mut PuzzleBudget,
    ) -> Result<Route<G::Move>, Unsolved> {
        if budget.is_too_deep(0) {
            return Err(Unsolved::Limit);
        }
        let label = DfsLabel { parent: START, depth: 0, moves_tried: 0 };
        self.visited.restart(start, label, &mut budget.memory)?;
        let mut lists = vec![(None, Moves::new()); KEPT_MOVE_LISTS];
        // The positions that have been reached only at the depth limit.
        let mut unexplored = 0u32;
        let mut current = START;
        loop {
            let node = &mut self.visited[current];
            let DfsLabel { parent, depth, moves_tried } = node.label;
            let (owner, moves) = &mut lists[depth as usize % KEPT_MOVE_LISTS];
            if owner.replace(current) != Some(current) {
                moves.clear();
                node.state.moves(moves);
            }
            let Some(mv) = moves.get(moves_tried) else {
                if current == START {
                    return Err(Unsolved::exhausted(unexplored > 0));
                }
                budget.poll()?;
                current = parent;
                continue;
            };
            node.label.moves_tried += 1;
            let child = budget.generate(&node.state, mv)?;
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
                    unexplored -= u32::from(budget.is_too_deep(earlier.depth));
                    id
                }
                Ok(_) => continue,
            };
            if status == Status::Solved {
                return self.visited.retrace(id, budget);
            } else if budget.is_too_deep(label.depth) {
                unexplored += 1;
            } else {
                current = id;
            }
        }
    }
}
