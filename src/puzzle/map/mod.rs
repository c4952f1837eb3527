//! Every position of a puzzle, with its distance from the goal.

mod builder;

use std::{fmt, iter};

pub use self::builder::PuzzleMapBuilder;
use super::common::Route;
use super::store::{Chunks, Visited};
use super::{PuzzleSearch, Solution};
use crate::{Error, Game, Limits};

/// The distance of a position that no moves solve.
const DEAD: u32 = u32::MAX;

/// Every position that can be reached from a start, with its distance from the goal and its number
/// of shortest solutions.
///
/// A distance is a number of moves, whatever they cost. Two solutions differ if any of their moves
/// do. The game ends at a solved position, so what lies only behind one is not on the map. As a
/// [`PuzzleSearch`], the map gives a shortest solution for any of its positions at once.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::hanoi::Hanoi;
/// use plywise::puzzle::PuzzleMap;
///
/// let tower = Hanoi::new(3, 3)?;
/// let map = PuzzleMap::new(&tower)?;
/// assert_eq!(map.counts(), [1, 2, 2, 4, 2, 4, 4, 8]);
/// assert!(map.hardest().any(|position| *position == tower));
/// assert_eq!(map.distance(&tower)?, Some(7));
/// assert_eq!(map.solution_count(&tower)?, 1);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PuzzleMap<G> {
    positions: Visited<G, Place>,
    /// The positions that can be solved, nearest first.
    by_distance: Chunks<u32>,
    counts: Vec<usize>,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Place {
    distance: u32,
    solutions: u64,
}

impl<G: Game + Eq> PuzzleMap<G> {
    /// Maps all that can be reached from `start`, in at most 1 GiB. The [`builder`](Self::builder) takes limits
    /// and another cap.
    ///
    /// # Errors
    ///
    /// Those of [`PuzzleMapBuilder::build`].
    pub fn new(start: &G) -> Result<Self, Error> {
        Self::builder().build(start, &Limits::none())
    }

    /// Makes a map under limits and a memory cap.
    pub fn builder() -> PuzzleMapBuilder<G> {
        PuzzleMapBuilder::new()
    }

    /// The number of positions.
    pub fn positions(&self) -> usize {
        self.iter().len()
    }

    /// Every position, in order of the moves that it takes to get there from the start.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &G> {
        (0..self.positions.len()).map(|id| &self.positions[id].state)
    }

    /// The number of positions at each distance, from 0. It is empty if none is solved.
    pub fn counts(&self) -> &[usize] {
        &self.counts
    }

    /// The positions whose shortest solutions have this many moves.
    pub fn at_distance(&self, distance: u32) -> impl ExactSizeIterator<Item = &G> {
        let first: usize = self.counts.iter().take(distance as usize).sum();
        let count = self.counts.get(distance as usize).copied().unwrap_or(0);
        (first..first + count).map(|rank| &self.positions[self.by_distance[rank as u32]].state)
    }

    /// The positions at the greatest distance, of those that can be solved.
    pub fn hardest(&self) -> impl ExactSizeIterator<Item = &G> {
        self.at_distance(self.counts.len().saturating_sub(1) as u32)
    }

    /// The positions that can no longer be solved, whether or not the game has ended there.
    pub fn dead(&self) -> impl Iterator<Item = &G> {
        let nodes = (0..self.positions.len()).map(|id| &self.positions[id]);
        nodes.filter(|node| node.label.distance == DEAD).map(|node| &node.state)
    }

    /// The fewest moves that solve `position`, or `None` if it is dead.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownPosition`] if it is not on the map.
    pub fn distance(&self, position: &G) -> Result<Option<u32>, Error> {
        Ok(Some(self.place(position)?.distance).filter(|&distance| distance != DEAD))
    }

    /// The number of shortest solutions of `position`. `u64::MAX` stands for that many or more.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownPosition`] if it is not on the map.
    pub fn solution_count(&self, position: &G) -> Result<u64, Error> {
        Ok(self.place(position)?.solutions)
    }

    /// The shortest solutions of `position`, in the order of the moves. Each is found only when it
    /// is asked for.
    ///
    /// # Errors
    ///
    /// [`Error::UnknownPosition`] if it is not on the map.
    pub fn solutions(
        &self,
        position: &G,
    ) -> Result<impl Iterator<Item = Vec<G::Move>> + use<'_, G>, Error> {
        let first = self.id(position)?;
        // The steps from each position on the path, of which the last is the one taken.
        let mut path: Vec<Vec<(G::Move, u32)>> = Vec::new();
        let mut is_over = self.positions[first].label.distance == DEAD;
        Ok(iter::from_fn(move || {
            if is_over {
                return None;
            }
            let mut end = path.last().and_then(|steps| steps.last()).map_or(first, |step| step.1);
            while self.positions[end].label.distance > 0 {
                let steps = self.steps(end);
                end = steps.last()?.1;
                path.push(steps);
            }
            let moves = path.iter().filter_map(|steps| Some(steps.last()?.0.clone())).collect();
            while path.pop_if(|steps| steps.len() == 1).is_some() {}
            is_over = path.last_mut().and_then(Vec::pop).is_none();
            Some(moves)
        }))
    }

    /// The moves that lead one step nearer and where they lead, last move first.
    fn steps(&self, id: u32) -> Vec<(G::Move, u32)> {
        let node = &self.positions[id];
        let step = |mv: &G::Move| {
            let mut child = node.state.clone();
            child.play(mv);
            let child = self.id(&child).ok()?;
            (self.positions[child].label.distance < node.label.distance)
                .then(|| (mv.clone(), child))
        };
        node.state.legal_moves().iter().rev().filter_map(step).collect()
    }

    fn id(&self, position: &G) -> Result<u32, Error> {
        self.positions.find(position).map_err(|_| Error::UnknownPosition)
    }

    fn place(&self, position: &G) -> Result<Place, Error> {
        Ok(self.positions[self.id(position)?].label)
    }
}

/// It generates no nodes, so only a depth limit applies. A position that is not on the map is
/// [`Error::UnknownPosition`].
impl<G: Game + Eq> PuzzleSearch<G> for PuzzleMap<G> {
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        let distance = self.distance(start)?.ok_or(Error::Unsolvable)?;
        if limits.max_depth().is_some_and(|depth| depth < distance) {
            return Err(Error::LimitReached);
        }
        let (mut game, mut route) = (start.clone(), Route::new());
        let unrepeatable = || super::common::Unsolved::Unrepeatable.into_error(0);
        for mv in self.solutions(start)?.next().ok_or_else(unrepeatable)? {
            route.push(&game, mv.clone());
            game.play(&mv);
        }
        Ok(Solution::new(route.moves, route.cost, 0))
    }
}

impl<G> fmt::Debug for PuzzleMap<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PuzzleMap")
            .field("positions", &self.positions.len())
            .finish_non_exhaustive()
    }
}
