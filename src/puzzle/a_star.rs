use super::best_first::{BestFirst, Weighting};
use super::common::{self, Cost, DEFAULT_CAP, debug_options};
use super::{Heuristic, PuzzleSearch, Solution};
use crate::{Error, Game, Limits};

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
    memory: usize,
    frontier: BestFirst<G>,
}

debug_options!(AStar<G, H>: weight, memory);

impl<G: Game, H> AStar<G, H> {
    /// An A* search guided by `heuristic`.
    pub fn new(heuristic: H) -> Self
    where
        H: Heuristic<G>,
    {
        let frontier = BestFirst::new();
        Self { heuristic, weight: 1.0, memory: DEFAULT_CAP, frontier }
    }

    /// Multiplies the estimates by `weight` (weighted A*). The search is usually far quicker, and
    /// its solution costs at most `weight` times the optimum.
    ///
    /// The default is 1. Less than that, infinity or NaN makes `solve` return [`Error::Invalid`].
    #[must_use]
    pub fn weight(mut self, weight: f32) -> Self {
        self.weight = weight;
        self
    }

    common::memory_option!();

    fn weights(&self) -> Result<Weighting, Error> {
        const SCALE: f32 = 256.0;
        /// Heavier weights would saturate the priorities, and order positions no differently.
        const HEAVIEST: f32 = (1 << 20) as f32;
        if self.weight == 1.0 {
            Ok(Weighting::EQUAL)
        } else if self.weight > 1.0 && self.weight.is_finite() {
            // Rounding down keeps the promise about the cost.
            Ok(Weighting {
                cost: SCALE as u64,
                estimate: (self.weight.min(HEAVIEST) * SCALE) as u64,
            })
        } else {
            Err(Error::Invalid { name: "`AStar::weight`", expected: "finite and at least 1" })
        }
    }
}

impl<G: Game + Eq, H: Heuristic<G>> PuzzleSearch<G> for AStar<G, H> {
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        let weights = self.weights()?;
        common::solve(start, limits, self.memory, |budget| {
            self.frontier.restart(start, self.heuristic.estimate(start), weights, budget)?;
            loop {
                if let Some(route) = self.frontier.step::<Cost>(&mut self.heuristic, budget)? {
                    return Ok(route);
                }
            }
        })
    }
}
