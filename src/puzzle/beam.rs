use super::best_first::Weighting;
use super::common::{self, DEFAULT_CAP, PuzzleBudget, Route, Status, Unsolved, debug_options};
use super::store::{HasParent, Queue, START, Visited};
use super::{Heuristic, PuzzleSearch, Solution};
use crate::{Error, Game, Limits, Moves};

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
    visited: Visited<G, BeamLabel>,
    /// The moves out of the current depth, each with the position that it is played in.
    candidates: Queue<(u32, G::Move)>,
}

debug_options!(Beam<G, H>: width, memory);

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
        let (visited, candidates) = (Visited::new(), Queue::new());
        Self { heuristic, width: 1000, memory: DEFAULT_CAP, visited, candidates }
    }

    /// Sets how many positions are kept at each depth. Wider is slower, and tends to find better
    /// solutions. The default is 1000; 0 makes `solve` return [`Error::Invalid`].
    #[must_use]
    pub fn width(mut self, width: usize) -> Self {
        self.width = width;
        self
    }

    common::memory_option!();
}

impl<G: Game + Eq, H: Heuristic<G>> PuzzleSearch<G> for Beam<G, H> {
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        if self.width == 0 {
            return Err(Error::Invalid { name: "`Beam::width`", expected: "at least 1" });
        }
        common::solve(start, limits, self.memory, |budget| self.find_route(start, budget))
    }
}

impl<G: Game + Eq, H: Heuristic<G>> Beam<G, H> {
    fn find_route(
        &mut self,
        start: &G,
        budget: &mut PuzzleBudget,
    ) -> Result<Route<G::Move>, Unsolved> {
        let label = BeamLabel { cost: 0, estimate: self.heuristic.estimate(start), parent: START };
        self.visited.restart(start, label, &mut budget.memory)?;
        self.candidates.clear(budget)?;
        let mut moves = Moves::new();
        let mut layer = START..self.visited.len();
        let (mut depth, mut left_any) = (0, false);
        while !layer.is_empty() && !budget.is_too_deep(depth) {
            for parent in layer.clone() {
                if let Some(goal) = self.queue_children(parent, &mut moves, budget)? {
                    return self.visited.retrace(goal, budget);
                }
            }
            left_any |= self.keep_best(budget)?;
            layer = layer.end..self.visited.len();
            depth += 1;
        }
        Err(Unsolved::exhausted(left_any || !layer.is_empty()))
    }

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
        for mv in &*moves {
            budget.spend()?;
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

    /// Stores the best candidates, drops the rest, and says whether there were any to drop.
    fn keep_best(&mut self, budget: &mut PuzzleBudget) -> Result<bool, Unsolved> {
        let (mut room, mut left_any) = (self.width, false);
        while let Some(priority) = self.candidates.lowest()
            && let Some((parent, mv)) = self.candidates.pop_at(priority, &mut budget.memory)
        {
            budget.poll()?;
            if room == 0 {
                left_any = true;
                continue;
            }
            let mut child = self.visited[parent].state.clone();
            child.play(&mv);
            let estimate = priority.estimate;
            let label = BeamLabel { cost: priority.total - u64::from(estimate), estimate, parent };
            room -=
                usize::from(self.visited.insert_new(child, label, &mut budget.memory)?.is_some());
        }
        Ok(left_any)
    }
}
