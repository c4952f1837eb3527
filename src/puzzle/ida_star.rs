use super::deepening::Deepening;
use super::memory::DEFAULT_CAP;
use super::run::{Cost, Run, debug_options};
use super::team::Team;
use super::{Heuristic, PuzzleSearch, Solution};
use crate::{Error, Game, Limits};

/// IDA*: the lowest cost, if the heuristic never overestimates, in little memory.
///
/// It repeats a depth-first search under a rising bound on cost plus estimate. That is the quickest
/// way where few paths lead to each position, as in the 15-puzzle; where many do, as in a maze or
/// Hanoi, prefer [`AStar`](super::AStar). Under a depth limit it finds the cheapest of the
/// solutions that are short enough.
///
/// Besides its path it stores a few neighbours at each depth, and the ends of moves that cost
/// nothing. It also gives a small share of its nodes, and up to 1/32 of its memory cap, to a pass
/// that remembers positions, so a puzzle whose reachable positions fit there is solved or proven
/// [`Error::Unsolvable`].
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
    deepening: Deepening<G>,
    team: Option<Team<G, H>>,
}

debug_options!(IdaStar<G, H>: memory);

impl<G: Game, H> IdaStar<G, H> {
    /// An IDA* search guided by `heuristic`.
    pub fn new(heuristic: H) -> Self
    where
        H: Heuristic<G>,
    {
        Self { heuristic, memory: DEFAULT_CAP, deepening: Deepening::new(), team: None }
    }

    /// Sets the [memory cap](super#memory), in bytes. The default is 1 GiB.
    #[must_use]
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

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
        self.team = Team::new(threads);
        self
    }
}

impl<G: Game + Eq, H: Heuristic<G>> PuzzleSearch<G> for IdaStar<G, H> {
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        Run::solve(start, limits, self.memory, |run| {
            let Self { heuristic, deepening, team, .. } = self;
            let estimate = heuristic.estimate(start);
            let walks = team.as_ref().map_or(1, |team| team.threads() + 1);
            deepening.search(start, estimate, walks, run, |deepening, iteration, run| match team {
                Some(team) => team.iterate(deepening, iteration, heuristic, run),
                None => deepening.iterate::<Cost>(iteration, heuristic, run),
            })
        })
    }
}
