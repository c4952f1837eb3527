use super::deepening::Deepening;
use crate::Game;
use crate::puzzle::PuzzleSearch;
use crate::puzzle::common::{
    self, DEFAULT_CAP, Length, PuzzleBudget, Resumable, Route, Session, Unsolved,
};
use crate::puzzle::heuristic::ZeroHeuristic;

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
    session: Session<G>,
    deepening: Deepening<G>,
}

common::debug_options!(Iddfs<G>: memory);

impl<G: Game> Iddfs<G> {
    /// An iterative-deepening search.
    pub fn new() -> Self {
        Self { memory: DEFAULT_CAP, session: None, deepening: Deepening::new() }
    }

    common::memory_option!();
}

impl<G: Game> Default for Iddfs<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game + Eq> PuzzleSearch<G> for Iddfs<G> {
    common::puzzle_search_methods!();
}

impl<G: Game + Eq> Resumable<G> for Iddfs<G> {
    fn restart(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<(), Unsolved> {
        self.deepening.restart(start, &mut ZeroHeuristic, 1, budget)
    }

    fn search(&mut self, start: &G, budget: &mut PuzzleBudget) -> Result<Route<G::Move>, Unsolved> {
        self.deepening.resume(budget, |deepening, budget| {
            deepening.iterate::<Length>(start, &mut ZeroHeuristic, budget)
        })
    }

    fn outlook(&self, _: &G) -> (Route<G::Move>, u64) {
        self.deepening.outlook()
    }
}
