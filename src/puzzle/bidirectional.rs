use std::ops::Range;

use super::PuzzleSearch;
use super::common::{self, DEFAULT_CAP, PuzzleBudget, Resumable, Route, Session, Status, Unsolved};
use super::store::{START, Visited};
use crate::{Game, Moves};

/// Neighbours are looked up about this many at a time, so that their waits for memory overlap.
const BATCH: usize = 32;

/// A puzzle that can name its goal and step backwards, as [`Bidirectional`] needs.
pub trait Reversible: Game {
    /// Every solved position that this one might lead to. Most puzzles have just one.
    fn goals(&self) -> Vec<Self>;

    /// Calls `visit` with each position from which one move leads to this one, which may be solved.
    /// Where every move can be taken back, these are the positions that its moves lead to.
    fn predecessors(&self, visit: impl FnMut(Self));
}

/// Bidirectional breadth-first search: the fewest moves, whatever they cost.
///
/// It searches from the start and back from the goals, always on the side with fewer positions, until
/// the two meet. Each side goes about half as deep as [`Bfs`](super::Bfs), so it stores about the
/// square root of the positions. It makes all the neighbours of a position in one go, and no limit
/// interrupts that.
///
/// ```
/// use plywise::prelude::*;
/// use plywise::puzzle::{Bidirectional, Reversible};
///
/// /// Reach 1000 by adding one and by doubling.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Count(u64);
///
/// impl Game for Count {
///     type Move = u64;
///     fn players(&self) -> usize { 1 }
///     fn turn(&self) -> Turn {
///         if self.0 == 1000 { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
///     }
///     fn moves(&self, moves: &mut Moves<u64>) { moves.extend([self.0 + 1, 2 * self.0]) }
///     fn play(&mut self, next: &u64) { self.0 = *next }
/// }
///
/// impl Reversible for Count {
///     fn goals(&self) -> Vec<Self> { vec![Count(1000)] }
///     fn predecessors(&self, mut visit: impl FnMut(Self)) {
///         if self.0 > 0 { visit(Count(self.0 - 1)) }
///         if self.0 % 2 == 0 { visit(Count(self.0 / 2)) }
///     }
/// }
///
/// assert_eq!(Bidirectional::new().solve(&Count(1), &Limits::none())?.moves().len(), 14);
/// # Ok::<(), plywise::Error>(())
/// ```
pub struct Bidirectional<G: Game> {
    memory: usize,
    session: Session<G>,
    /// Both sides share it, so one look-up tells whether a position is new, old, or the meeting.
    visited: Visited<G, Link>,
    /// The side that is growing, and the positions of its last layer that are still to be expanded.
    side: Side,
    layer: Range<u32>,
    /// Where the layer that it is adding begins.
    new_layer: u32,
    /// The last layer of the other side.
    other_layer: Range<u32>,
    /// The depths of those two last layers, added up.
    depth: u32,
    /// The neighbours that are still to be counted and looked up, each with its hash and its origin.
    batch: Vec<(G, u32, u32)>,
    batch_size: usize,
    moves: Moves<G::Move>,
}

common::debug_options!(Bidirectional<G>: memory);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Start,
    Goal,
}

#[derive(Clone, Copy)]
struct Link {
    side: Side,
    /// The position one move nearer to that side's end. The start and the goals name themselves.
    parent: u32,
}

impl<G: Game> Bidirectional<G> {
    /// A bidirectional search.
    pub fn new() -> Self {
        Self {
            memory: DEFAULT_CAP,
            session: None,
            visited: Visited::new(),
            side: Side::Start,
            layer: START..START,
            new_layer: START,
            other_layer: START..START,
            depth: 0,
            batch: Vec::new(),
            batch_size: BATCH,
            moves: Moves::new(),
        }
    }

    common::memory_option!();
}

impl<G: Game> Default for Bidirectional<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Reversible + Eq> PuzzleSearch<G> for Bidirectional<G> {
    common::puzzle_search_methods!();
}

impl<G: Reversible + Eq> Resumable<G> for Bidirectional<G> {
    fn restart(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        self.batch.clear();
        self.batch_size = budget.memory.batch(start, BATCH);
        self.visited.restart(
            start,
            Link { side: Side::Start, parent: START },
            &mut budget.memory,
        )?;
        for goal in start.goals() {
            if Status::of(&goal)? != Status::Solved {
                return Err(Unsolved::BadReversal);
            }
            let link = Link { side: Side::Goal, parent: self.visited.len() };
            self.visited.insert_new(goal, link, &mut budget.memory)?;
        }
        (self.side, self.depth, self.new_layer) = (Side::Start, 0, self.visited.len());
        (self.layer, self.other_layer) = (START..START + 1, START + 1..self.new_layer);
        Ok(())
    }

    fn search(&mut self, _: &G, budget: &mut PuzzleBudget) -> Result<Route<G::Move>, Unsolved> {
        while !budget.is_too_deep(self.depth) {
            while !self.layer.is_empty() || !self.batch.is_empty() {
                if self.batch.is_empty() {
                    self.fill_batch(budget)?;
                }
                if let Some(meeting) = self.store_batch(budget)? {
                    return self.route(meeting).ok_or(Unsolved::BadReversal);
                }
            }
            self.layer = self.new_layer..self.visited.len();
            (self.new_layer, self.depth) = (self.visited.len(), self.depth + 1);
            if self.other_layer.len() < self.layer.len() {
                std::mem::swap(&mut self.layer, &mut self.other_layer);
                self.side = if self.side == Side::Start { Side::Goal } else { Side::Start };
            }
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

impl<G: Reversible + Eq> Bidirectional<G> {
    #[inline]
    fn fill_batch(&mut self, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        while self.batch.len() < self.batch_size && !self.layer.is_empty() {
            budget.poll()?;
            let parent = self.layer.start;
            self.layer.start += 1;
            let from = &self.visited[parent].state;
            if self.side == Side::Goal {
                from.predecessors(|state| self.batch.push((state, 0, parent)));
                continue;
            }
            self.moves.clear();
            from.moves(&mut self.moves);
            let first = self.batch.len();
            self.batch.extend(self.moves.iter().map(|_| (from.clone(), 0, parent)));
            for ((child, ..), mv) in self.batch[first..].iter_mut().zip(&self.moves) {
                child.play(mv);
            }
        }
        Ok(())
    }

    /// Empties the batch, unless the sides meet. Then it returns the last position on the start's
    /// side, and the first on the goal's.
    #[inline]
    fn store_batch(&mut self, budget: &mut PuzzleBudget) -> Result<Option<(u32, u32)>, Unsolved> {
        // A position that has just been written is slow to read, so all are hashed together.
        for (state, hash, _) in &mut self.batch {
            *hash = self.visited.prefetch(state);
        }
        while !self.batch.is_empty() {
            budget.spend()?;
            let Some((state, hash, parent)) = self.batch.pop() else { break };
            match (self.visited.find_hashed(hash, &state, |_| true), self.side) {
                (Ok(id), side) if self.visited[id].label.side == side => {}
                (Ok(id), Side::Start) => return Ok(Some((parent, id))),
                (Ok(id), Side::Goal) => return Ok(Some((id, parent))),
                (Err(vacancy), side) => match Status::of(&state)? {
                    Status::Open => {
                        self.visited.insert(
                            vacancy,
                            state,
                            Link { side, parent },
                            &mut budget.memory,
                        )?;
                    }
                    Status::Solved if side == Side::Start => return Err(Unsolved::BadReversal),
                    // No move is played in a finished game, so it precedes nothing.
                    Status::Solved | Status::DeadEnd => {}
                },
            }
        }
        Ok(None)
    }

    /// The moves through a meeting, or `None` if a step backwards was no move.
    fn route(&self, (near, far): (u32, u32)) -> Option<Route<G::Move>> {
        let to_the_end = |id| {
            std::iter::successors(Some(id), |&id| {
                Some(self.visited[id].label.parent).filter(|&parent| parent != id)
            })
        };
        let mut path: Vec<u32> = to_the_end(near).collect();
        path.reverse();
        path.extend(to_the_end(far));
        let mut route = Route::new();
        for pair in path.windows(2) {
            route.push_between(&self.visited[pair[0]].state, &self.visited[pair[1]].state)?;
        }
        Some(route)
    }
}
