use std::ops::Range;

use super::best_first::Weighting;
use super::common::{self, DEFAULT_CAP, PuzzleBudget, Resumable, Route, Session, Status, Unsolved};
use super::store::{HasParent, Queue, START, Visited};
use super::{Heuristic, PuzzleSearch};
use crate::core::error::require;
use crate::{Error, Game, Moves};

/// Beam search, for puzzles too large to solve optimally: breadth-first, but it keeps only the
/// positions of each depth with the lowest cost plus estimate.
///
/// Its solutions are **not optimal**, and it may find none. If the beam dies out after leaving
/// positions behind, the result is [`Error::LimitReached`]; try a wider one.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
/// use plywise::prelude::*;
/// use plywise::puzzle::Beam;
///
/// let mut board = SlidingPuzzle::solved(4, 4, Goal::BlankLast)?.scrambled(1);
/// let solution = Beam::new(Manhattan::default()).width(500).solve(&board, &Limits::none())?;
/// solution.moves().iter().for_each(|mv| board.play(mv));
/// assert!(board.is_solved());
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Beam<G: Game, H> {
    heuristic: H,
    width: usize,
    memory: usize,
    session: Session<G>,
    visited: Visited<G, BeamLabel>,
    /// The moves out of the current depth, each with the position that it is played in.
    candidates: Queue<(u32, G::Move)>,
    /// The positions at `depth` that are still to be expanded, and the moves tried in the first.
    layer: Range<u32>,
    depth: u32,
    moves_tried: usize,
    has_dropped_any: bool,
    /// The position with the lowest estimate.
    closest: u32,
}

common::debug_options!(Beam<G, H>: width, memory);

#[derive(Clone, Copy)]
struct BeamLabel {
    cost: u64,
    estimate: u32,
    parent: u32,
}

impl HasParent for BeamLabel {
    fn parent(&self) -> u32 {
        self.parent
    }
}

impl<G: Game, H> Beam<G, H> {
    /// A beam search guided by `heuristic`, which may overestimate.
    pub fn new(heuristic: H) -> Self
    where
        H: Heuristic<G>,
    {
        Self {
            heuristic,
            width: 1000,
            memory: DEFAULT_CAP,
            session: None,
            visited: Visited::new(),
            candidates: Queue::new(),
            layer: START..START,
            depth: 0,
            moves_tried: 0,
            has_dropped_any: false,
            closest: START,
        }
    }

    /// Sets how many positions are kept at each depth. Wider is slower, and tends to find better
    /// solutions. The default is 1000; 0 makes `solve` return [`Error::Invalid`].
    #[must_use]
    pub fn width(mut self, width: usize) -> Self {
        (self.width, self.session) = (width, None);
        self
    }

    common::memory_option!();
}

impl<G: Game + Eq, H: Heuristic<G>> PuzzleSearch<G> for Beam<G, H> {
    common::puzzle_search_methods!();
}

impl<G: Game + Eq, H: Heuristic<G>> Resumable<G> for Beam<G, H> {
    fn check_options(&self) -> Result<(), Error> {
        require(self.width > 0, "`Beam::width`", "at least 1")
    }

    fn restart(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        (self.layer, self.depth, self.moves_tried) = (START..START + 1, 0, 0);
        (self.has_dropped_any, self.closest) = (false, START);
        self.candidates.clear();
        let label = BeamLabel { cost: 0, estimate: self.heuristic.estimate(start), parent: START };
        self.visited.restart(start, label, &mut budget.memory)
    }

    fn search(&mut self, _: &G, budget: &mut PuzzleBudget) -> Result<Route<G::Move>, Unsolved> {
        let mut moves = Moves::new();
        while !budget.is_too_deep(self.depth) {
            while !self.layer.is_empty() {
                if let Some(goal) = self.queue_children(self.layer.start, &mut moves, budget)? {
                    return self.visited.retrace(goal);
                }
                (self.layer.start, self.moves_tried) = (self.layer.start + 1, 0);
            }
            self.keep_best(budget)?;
            (self.layer.end, self.depth) = (self.visited.len(), self.depth + 1);
            if self.layer.is_empty() {
                return Err(Unsolved::exhausted(self.has_dropped_any));
            }
        }
        Err(Unsolved::GaveUp)
    }

    fn outlook(&self, _: &G) -> (Route<G::Move>, u64) {
        let route = self.visited.retrace(self.closest).unwrap_or_else(|_| Route::new());
        (route, self.visited[START].label.estimate.into())
    }
}

impl<G: Game + Eq, H: Heuristic<G>> Beam<G, H> {
    /// Queues the moves from `parent` to new positions, unless one solves the puzzle.
    fn queue_children(
        &mut self,
        parent: u32,
        moves: &mut Moves<G::Move>,
        budget: &mut PuzzleBudget,
    ) -> Result<Option<u32>, Unsolved> {
        budget.poll()?;
        let node = &self.visited[parent];
        let mut child = node.state.clone();
        moves.clear();
        node.state.moves(moves);
        for mv in moves.iter().skip(self.moves_tried) {
            budget.spend()?;
            self.moves_tried += 1;
            child.clone_from(&node.state);
            child.play(mv);
            let Err(vacancy) = self.visited.find(&child) else { continue };
            let cost = node.label.cost + u64::from(node.state.cost(mv));
            match Status::of(&child)? {
                Status::Solved => {
                    let label = BeamLabel { cost, estimate: 0, parent };
                    return self
                        .visited
                        .insert(vacancy, child, label, &mut budget.memory)
                        .map(Some);
                }
                Status::Open => {
                    let estimate = self.heuristic.after(&node.state, mv, node.label.estimate);
                    let priority = Weighting::EQUAL.priority(cost, estimate);
                    self.candidates.push(priority, (parent, mv.clone()), &mut budget.memory)?;
                }
                Status::DeadEnd => {}
            }
        }
        Ok(None)
    }

    /// Stores the best candidates, and drops the rest.
    fn keep_best(&mut self, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        loop {
            budget.poll()?;
            let Some((priority, (parent, mv))) = self.candidates.pop(u64::MAX, &mut budget.memory)
            else {
                return Ok(());
            };
            if (self.visited.len() - self.layer.end) as usize == self.width {
                self.has_dropped_any = true;
                continue;
            }
            let mut child = self.visited[parent].state.clone();
            child.play(&mv);
            let estimate = priority.estimate;
            let label = BeamLabel { cost: priority.total - u64::from(estimate), estimate, parent };
            if let Some(id) = self.visited.insert_new(child, label, &mut budget.memory)?
                && estimate < self.visited[self.closest].label.estimate
            {
                self.closest = id;
            }
        }
    }
}
