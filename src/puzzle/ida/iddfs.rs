use super::deepening::Deepening;
use crate::puzzle::common::{self, DEFAULT_CAP, Length, debug_options};
use crate::puzzle::heuristic::ZeroHeuristic;
use crate::puzzle::{PuzzleSearch, Solution};
use crate::{Error, Game, Limits};

/// Iterative deepening: the fewest moves, whatever they cost, in little memory.
///
/// It is [`IdaStar`](super::IdaStar) with no heuristic and every move counted as 1, and it proves
/// small puzzles unsolvable in the same way. Where memory allows, [`Bfs`](crate::puzzle::Bfs) is quicker.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::hanoi::Hanoi;
/// use plywise::prelude::*;
/// use plywise::puzzle::Iddfs;
///
/// assert_eq!(Iddfs::new().solve(&Hanoi::new(3, 3)?, &Limits::none())?.moves().len(), 7);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Iddfs<G: Game> {
    memory: usize,
    deepening: Deepening<G>,
}

debug_options!(Iddfs<G>: memory);

impl<G: Game> Iddfs<G> {
    /// An iterative-deepening search.
    pub fn new() -> Self {
        Self { memory: DEFAULT_CAP, deepening: Deepening::new() }
    }

    common::memory_option!();
}

impl<G: Game> Default for Iddfs<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game + Eq> PuzzleSearch<G> for Iddfs<G> {
    fn solve(&mut self, start: &G, limits: &Limits) -> Result<Solution<G::Move>, Error> {
        common::solve(start, limits, self.memory, |budget| {
            self.deepening.search(start, 0, 1, budget, |deepening, iteration, budget| {
                deepening.iterate::<Length>(iteration, &mut ZeroHeuristic, budget)
            })
        })
    }
}
