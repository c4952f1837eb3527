use super::best_first::{BestFirst, Weighting};
use super::common::{self, Cost, DEFAULT_CAP, PuzzleBudget, Resumable, Route, Session, Unsolved};
use super::{Heuristic, PuzzleSearch};
use crate::core::error::require;
use crate::{Error, Game};

/// Weights are rounded down to a multiple of one over this, which keeps the promise about the cost.
const SCALE: u64 = 256;
/// Heavier weights would saturate the priorities, and order positions no differently.
const HEAVIEST: f32 = (1 << 20) as f32;

/// A*: the lowest cost, if the heuristic never overestimates. It need not be consistent.
///
/// It stores every position it sees; [`IdaStar`](super::IdaStar) does not. Under a depth limit it
/// finds the cheapest of the solutions that are short enough.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::sliding::{Manhattan, SlidingPuzzle};
/// use plywise::prelude::*;
/// use plywise::puzzle::AStar;
///
/// let board = SlidingPuzzle::new(3, 3, &[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// assert_eq!(AStar::new(Manhattan::default()).solve(&board, &Limits::none())?.cost(), 31);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AStar<G: Game, H> {
    heuristic: H,
    weight: f32,
    anytime: bool,
    memory: usize,
    session: Session<G>,
    frontier: BestFirst<G>,
    /// The weights of the current run, the best solution of earlier runs, and what those proved.
    weights: Weighting,
    incumbent: Option<Route<G::Move>>,
    lower_bound: u64,
}

common::debug_options!(AStar<G, H>: weight, anytime, memory);

impl<G: Game, H> AStar<G, H> {
    /// An A* search guided by `heuristic`.
    pub fn new(heuristic: H) -> Self
    where
        H: Heuristic<G>,
    {
        Self {
            heuristic,
            weight: 1.0,
            anytime: false,
            memory: DEFAULT_CAP,
            session: None,
            frontier: BestFirst::new(),
            weights: Weighting::EQUAL,
            incumbent: None,
            lower_bound: 0,
        }
    }

    /// Multiplies the estimates by `weight` (weighted A*). The search is usually far quicker, and
    /// its solution costs at most `weight` times the optimum.
    ///
    /// The default is 1. Less than that, infinity or NaN makes `solve` return [`Error::Invalid`].
    #[must_use]
    pub fn weight(mut self, weight: f32) -> Self {
        (self.weight, self.session) = (weight, None);
        self
    }

    /// Whether a [weighted](Self::weight) search goes on after its first solution, with ever lower
    /// weights (restarting weighted A*). The default is `false`.
    ///
    /// At a limit or at its memory cap, `solve` then returns the best solution so far, and after a
    /// limit [`resume`](PuzzleSearch::resume) goes on improving it. The solution is optimal once
    /// nothing is left [`unfinished`](PuzzleSearch::unfinished).
    ///
    /// ```
    /// # #[cfg(feature = "games")] {
    /// use plywise::games::sliding::{Manhattan, SlidingPuzzle};
    /// use plywise::prelude::*;
    /// use plywise::puzzle::AStar;
    ///
    /// let board: SlidingPuzzle = "867/254/3_1".parse()?;
    /// let mut search = AStar::new(Manhattan::default()).weight(5.0).anytime(true);
    /// let early = search.solve(&board, &Limits::nodes(3000))?;
    /// assert!(search.unfinished().is_some_and(|report| report.lower_bound() < early.cost()));
    /// assert_eq!(search.resume(&board, &Limits::none())?.cost(), 31);
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn anytime(mut self, goes_on: bool) -> Self {
        (self.anytime, self.session) = (goes_on, None);
        self
    }

    common::memory_option!();

    /// What all the runs so far have proved.
    fn proven_bound(&self) -> u64 {
        let best = self.incumbent.as_ref().map_or(u64::MAX, |best| best.cost);
        self.lower_bound.max(self.frontier.lower_bound()).min(best)
    }
}

/// The cost counts once, and the estimate `excess` parts in [`SCALE`] more.
fn weighting(excess: u64) -> Weighting {
    if excess == 0 { Weighting::EQUAL } else { Weighting { cost: SCALE, estimate: SCALE + excess } }
}

/// The weights of the next run. Near 1 a run costs almost as much as the proof, so it goes for that.
fn lighter(weights: Weighting) -> Weighting {
    let excess = ((weights.estimate - weights.cost) * 2 / 3).min(8 * SCALE);
    weighting(if excess < SCALE / 10 { 0 } else { excess })
}

impl<G: Game + Eq, H: Heuristic<G>> PuzzleSearch<G> for AStar<G, H> {
    common::puzzle_search_methods!();
}

impl<G: Game + Eq, H: Heuristic<G>> Resumable<G> for AStar<G, H> {
    fn check_options(&self) -> Result<(), Error> {
        let is_sound = self.weight >= 1.0 && self.weight.is_finite();
        require(is_sound, "`AStar::weight`", "finite and at least 1")
    }

    fn restart(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        self.weights = weighting((self.weight.min(HEAVIEST) * SCALE as f32) as u64 - SCALE);
        (self.incumbent, self.lower_bound) = (None, 0);
        self.frontier.restart(start, &mut self.heuristic, (self.weights, u64::MAX), budget)
    }

    fn search(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<Route<G::Move>, Unsolved> {
        loop {
            let route = match self.frontier.step::<Cost>(&mut self.heuristic, budget) {
                Ok(None) => continue,
                Ok(Some(route)) => route,
                // Nothing is cheaper than the incumbent.
                Err(reason @ (Unsolved::Unsolvable | Unsolved::GaveUp)) => {
                    return self.incumbent.take().ok_or(reason);
                }
                Err(reason) => return Err(reason),
            };
            self.lower_bound = self.proven_bound();
            if !self.anytime || route.cost <= self.lower_bound {
                return Ok(route);
            }
            self.weights = lighter(self.weights);
            let aim = (self.weights, self.incumbent.insert(route).cost);
            budget.memory.give_back_all();
            self.frontier.restart(start, &mut self.heuristic, aim, budget)?;
        }
    }

    fn outlook(&self, _: &G) -> (Route<G::Move>, u64) {
        (self.incumbent.clone().unwrap_or_else(|| self.frontier.closest()), self.proven_bound())
    }

    fn has_solution(&self) -> bool {
        self.incumbent.is_some()
    }
}
