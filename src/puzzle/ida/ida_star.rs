use super::deepening::Deepening;
use super::parallel::ParallelIda;
use crate::Game;
use crate::puzzle::common::{
    self, Cost, DEFAULT_CAP, PuzzleBudget, Resumable, Route, Session, Unsolved,
};
use crate::puzzle::{Heuristic, PuzzleSearch};

/// IDA*: the lowest cost, if the heuristic never overestimates, in little memory.
///
/// It repeats a depth-first search under a rising bound on cost plus estimate. That is the quickest
/// way where few paths lead to each position, as in the 15-puzzle; where many do, as in a maze or
/// Hanoi, prefer [`AStar`](crate::puzzle::AStar). Under a depth limit it finds the cheapest of the
/// solutions that are short enough.
///
/// It drops a move that leads straight back, with no help from the heuristic. In up to 1/32 of its
/// memory cap it keeps positions that it has searched, and skips them when another path leads there.
/// It looks up only as many positions as the duplicates that it finds will pay for.
///
/// Besides its path it stores a few neighbours at each depth, and the ends of moves that cost
/// nothing. It also gives a small share of its nodes, and another 1/32 of its cap, to a pass that
/// remembers every position, so a puzzle whose reachable positions fit there is solved or proven
/// [`Unsolvable`](crate::Error::Unsolvable).
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::sliding::{Manhattan, SlidingPuzzle};
/// use plywise::prelude::*;
/// use plywise::puzzle::IdaStar;
///
/// let board = SlidingPuzzle::new(3, 3, &[6, 4, 7, 8, 5, 0, 3, 2, 1])?;
/// assert_eq!(IdaStar::new(Manhattan::default()).solve(&board, &Limits::none())?.cost(), 31);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct IdaStar<G: Game, H> {
    heuristic: H,
    memory: usize,
    session: Session<G>,
    deepening: Deepening<G>,
    parallel: Option<ParallelIda<G, H>>,
}

common::debug_options!(IdaStar<G, H>: memory);

impl<G: Game, H> IdaStar<G, H> {
    /// An IDA* search guided by `heuristic`.
    pub fn new(heuristic: H) -> Self
    where
        H: Heuristic<G>,
    {
        Self {
            heuristic,
            memory: DEFAULT_CAP,
            session: None,
            deepening: Deepening::new(),
            parallel: None,
        }
    }

    common::memory_option!();

    /// Searches on this many threads, the caller's included; 0 means one for each core. Each has
    /// its own clone of the heuristic, and an equal part of the memory cap and of a node limit.
    ///
    /// The cost stays optimal, but which of the optimal solutions is found, and the node count,
    /// vary from run to run. No thread outlives `solve`. Where none can be started, as on the web,
    /// the caller's thread does all the work.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self
    where
        G: Eq + Send,
        G::Move: Send,
        H: Heuristic<G> + Clone + Send,
    {
        (self.parallel, self.session) = (ParallelIda::new(threads), None);
        self
    }
}

impl<G: Game + Eq, H: Heuristic<G>> PuzzleSearch<G> for IdaStar<G, H> {
    common::puzzle_search_methods!();
}

impl<G: Game + Eq, H: Heuristic<G>> Resumable<G> for IdaStar<G, H> {
    fn restart(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        let searches = self.parallel.as_mut().map_or(1, ParallelIda::restart);
        self.deepening.restart(start, &mut self.heuristic, searches, budget)
    }

    fn search(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<Route<G::Move>, Unsolved> {
        let Self { heuristic, deepening, parallel, .. } = self;
        deepening.resume(budget, |deepening, budget| match parallel {
            Some(parallel) => {
                (parallel.hand_over.function)(parallel, deepening, start, heuristic, budget)
            }
            None => deepening.iterate::<Cost>(start, heuristic, budget),
        })
    }

    fn outlook(&self, _: &G) -> (Route<G::Move>, u64) {
        self.deepening.outlook()
    }
}
