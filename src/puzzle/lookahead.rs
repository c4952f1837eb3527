use super::common::{self, DEFAULT_CAP, PuzzleBudget, Route, Status, Unsolved, debug_options};
use super::store::Visited;
use super::{Heuristic, PuzzleSearch, Solution};
use crate::runtime::heap::HeapSampler;
use crate::{Error, Game, Limits, Moves, Rng};

/// Without a depth limit, the player gives up after this many moves.
const DEFAULT_MOVES: u32 = 1_000_000;

/// A greedy player: it looks a few moves ahead, plays the first move towards the lowest estimate,
/// and looks again. A line that solves the puzzle beats all others, the shortest first.
///
/// It never takes a move back and ignores costs, so its solutions are **not optimal** and it may
/// find none. It gives up with [`Error::LimitReached`] at a dead end, or after as many moves as
/// the depth limit allows: a million, if there is none.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::sliding::{Manhattan, SlidingPuzzle};
/// use plywise::prelude::*;
/// use plywise::puzzle::Lookahead;
///
/// let board = SlidingPuzzle::new(3, 3, &[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// let solution = Lookahead::new(Manhattan::default()).levels(8).solve(&board, &Limits::depth(1000))?;
/// assert!(solution.cost() >= 31);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Lookahead<G, H> {
    heuristic: H,
    levels: u32,
    reversals: bool,
    revisits: bool,
    seed: Option<u64>,
    memory: usize,
    played: Visited<G, ()>,
    /// Estimates the heap memory of the positions on the line being looked at.
    sampler: HeapSampler,
}

debug_options!(Lookahead<G, H>: levels, reversals, revisits, seed, memory);

/// The best that a move leads to; lower is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LineValue {
    SolvedIn(u32),
    Estimate(u32),
    Unknown,
    DeadEnd,
}

/// A position on the line being looked at.
struct LineNode<G: Game> {
    state: Box<G>,
    estimate: u32,
    moves: Moves<G::Move>,
    moves_tried: usize,
    /// What it took from the memory budget.
    bytes: usize,
}

impl<G: Game, H> Lookahead<G, H> {
    /// A player that looks one move ahead, and avoids reversals and revisits.
    pub fn new(heuristic: H) -> Self
    where
        H: Heuristic<G>,
    {
        Self {
            heuristic,
            levels: 1,
            reversals: false,
            revisits: false,
            seed: None,
            memory: DEFAULT_CAP,
            played: Visited::new(),
            sampler: HeapSampler::default(),
        }
    }

    /// Sets how many moves it looks ahead. The default is 1; with 0, all moves tie.
    #[must_use]
    pub fn levels(mut self, levels: u32) -> Self {
        self.levels = levels;
        self
    }

    /// Whether a move may return to the position just left, in play and in the lines looked at.
    /// By default it is played only if there is no other.
    #[must_use]
    pub fn reversals(mut self, allowed: bool) -> Self {
        self.reversals = allowed;
        self
    }

    /// Whether positions already played count like new ones. By default it chooses among the moves
    /// to new positions, and if there are none, all moves tie.
    #[must_use]
    pub fn revisits(mut self, allowed: bool) -> Self {
        self.revisits = allowed;
        self
    }

    /// Breaks ties at random, from `seed` anew in each call. By default the first move wins.
    #[must_use]
    pub fn random_ties(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    common::memory_option!();
}

impl<G: Game + Eq, H: Heuristic<G>> PuzzleSearch<G> for Lookahead<G, H> {
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        common::solve(start, limits, self.memory, |budget| self.play(start, budget))
    }
}

impl<G: Game + Eq, H: Heuristic<G>> Lookahead<G, H> {
    fn play(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<Route<G::Move>, Unsolved> {
        self.played.restart(start, (), &mut budget.memory)?;
        let mut rng = self.seed.map(Rng::new);
        let (mut route, mut move_sampler) = (Route::new(), HeapSampler::default());
        self.sampler = HeapSampler::default();
        let (mut previous, mut current) = (None, boxed(start));
        for _ in 0..budget.max_depth.unwrap_or(DEFAULT_MOVES) {
            let best = self.best_moves(previous.as_deref(), &current, budget)?;
            let choice = rng.as_mut().map_or(0, |rng| rng.below(best.len()));
            let mv = best.get(choice).ok_or(Unsolved::exhausted(previous.is_some()))?;
            budget.memory.take(size_of::<G::Move>() + move_sampler.value(mv))?;
            route.push(&*current, mv.clone());
            previous = Some(boxed(&*current));
            current.play(mv);
            match Status::of(&*current)? {
                Status::Solved => return Ok(route),
                Status::DeadEnd => break,
                Status::Open if self.revisits => {}
                Status::Open => self.remember(&current, budget)?,
            }
        }
        Err(Unsolved::Limit)
    }

    fn remember(&mut self, position: &G, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        self.played.insert_new(position.clone(), (), &mut budget.memory).map(drop)
    }

    /// The moves that tie for best.
    fn best_moves(
        &mut self,
        previous: Option<&G>,
        current: &G,
        budget: &mut PuzzleBudget,
    ) -> Result<Moves<G::Move>, Unsolved> {
        let estimate = self.heuristic.estimate(current);
        let (mut best, mut tied) = (None, Moves::new());
        for mv in &current.legal_moves() {
            let child = generate(current, mv, budget)?;
            let is_reversal = !self.reversals && previous == Some(&*child);
            let is_revisit = !self.revisits && self.played.find(&child).is_ok();
            let value = if is_reversal || is_revisit || self.levels == 0 {
                LineValue::Unknown
            } else {
                let estimate = self.heuristic.after(current, mv, estimate);
                self.best_line(current, child, estimate, budget)?
            };
            let rank = (value == LineValue::DeadEnd, is_reversal, value);
            if best.is_none_or(|best| rank < best) {
                best = Some(rank);
                tied.clear();
            }
            if best == Some(rank) {
                tied.push(mv.clone());
            }
        }
        Ok(tied)
    }

    /// The best value among the lines that begin by going from `root` to `first`.
    fn best_line(
        &mut self,
        root: &G,
        first: Box<G>,
        estimate: u32,
        budget: &mut PuzzleBudget,
    ) -> Result<LineValue, Unsolved> {
        let mut best = LineValue::DeadEnd;
        let mut line: Vec<LineNode<G>> = Vec::new();
        let mut arrival = Some((first, estimate));
        loop {
            if let Some((state, estimate)) = arrival.take() {
                let depth = line.len() as u32 + 1;
                match Status::of(&*state)? {
                    Status::Solved => best = best.min(LineValue::SolvedIn(depth)),
                    Status::DeadEnd => {}
                    Status::Open if depth == self.levels => {
                        best = best.min(LineValue::Estimate(estimate));
                    }
                    Status::Open => {
                        let bytes = size_of::<(LineNode<G>, G)>() + self.sampler.position(&*state);
                        budget.memory.take(bytes)?;
                        let moves = state.legal_moves();
                        line.push(LineNode { state, estimate, moves, moves_tried: 0, bytes });
                    }
                }
            }
            let [earlier @ .., node] = &mut line[..] else { return Ok(best) };
            let Some(mv) = node.moves.get(node.moves_tried) else {
                budget.poll()?;
                budget.memory.give_back(node.bytes);
                line.pop();
                continue;
            };
            node.moves_tried += 1;
            let child = generate(&*node.state, mv, budget)?;
            if self.reversals || *child != *earlier.last().map_or(root, |before| &before.state) {
                arrival = Some((child, self.heuristic.after(&node.state, mv, node.estimate)));
            }
        }
    }
}

/// Unoptimised, each mention of a large position takes its size in stack, so they stay boxed.
fn boxed<G: Clone>(position: &G) -> Box<G> {
    Box::new(position.clone())
}

fn generate<G: Game>(
    parent: &G,
    mv: &G::Move,
    budget: &mut PuzzleBudget,
) -> Result<Box<G>, Unsolved> {
    budget.spend()?;
    let mut child = boxed(parent);
    child.play(mv);
    Ok(child)
}
