//! What solves a board when no flag names a search: the first of a few that is quick enough.

use plywise::games::sliding::{Direction, LinearConflict, Manhattan, SlidingPuzzle, TilePatterns};
use plywise::prelude::*;
use plywise::puzzle::{Beam, IdaStar, Solution};
use plywise::{Budget, Error};

use crate::by_lines::ByLines;

/// What may be tried with the Manhattan distance, which needs no tables, and on a larger board.
const SMALL_BOARD_NODES: u64 = 20_000_000;
const LARGE_BOARD_NODES: u64 = 1_000_000;
/// What one thread may spend with pattern databases, which is all that a hint gets.
const HINT_NODES: u64 = 30_000_000;
/// A beam finds far shorter solutions than going line by line, but loses its way on a wide board.
const BEAM_CELLS: usize = 36;
const BEAM_NODES: u64 = 3_000_000;

/// A solution, and what found it.
pub struct Answer {
    pub solution: Solution<Direction>,
    pub search: String,
    pub is_optimal: bool,
}

#[derive(Default)]
pub struct Automatic {
    patterns: Option<TilePatterns>,
}

impl Automatic {
    /// The fewest moves on up to 16 cells, unless they take long and the caller is not
    /// patient. On a larger board, the fewest only if they are found at once.
    pub fn answer(
        &mut self,
        board: &SlidingPuzzle,
        is_patient: bool,
        limits: &Limits,
    ) -> Result<Answer, Error> {
        let (cells, mut attempts) =
            (board.rows() * board.columns(), Attempts(board, limits.start()));
        let mut optimal;
        if cells <= 16 {
            optimal = attempts.run(IdaStar::new(Manhattan::default()), SMALL_BOARD_NODES)?;
            if optimal.is_none() {
                let patterns =
                    self.patterns(board, &attempts.1.remaining().with_nodes(u64::MAX))?;
                optimal = attempts.run(IdaStar::new(patterns.clone()), HINT_NODES)?;
                if optimal.is_none() && is_patient {
                    optimal = attempts.run(IdaStar::new(patterns).threads(0), u64::MAX)?;
                }
            }
        } else {
            optimal = attempts.run(IdaStar::new(LinearConflict::default()), LARGE_BOARD_NODES)?;
        }
        if let Some(solution) = optimal {
            return Ok(Answer { solution, search: "ida-star".into(), is_optimal: true });
        }
        if cells <= BEAM_CELLS
            && let Some(solution) =
                attempts.run(Beam::new(LinearConflict::default()), BEAM_NODES)?
        {
            return Ok(Answer { solution, search: "beam".into(), is_optimal: false });
        }
        let solution = attempts.run(ByLines, u64::MAX)?.ok_or(Error::LimitReached)?;
        Ok(Answer { solution, search: "a-star, line by line".into(), is_optimal: false })
    }

    fn patterns(&mut self, board: &SlidingPuzzle, limits: &Limits) -> Result<TilePatterns, Error> {
        let patterns =
            self.patterns.take().map_or_else(|| TilePatterns::build(board, limits), Ok)?;
        Ok(self.patterns.insert(patterns).clone())
    }
}

/// For a person who is waiting at the board.
impl PuzzleSearch<SlidingPuzzle> for Automatic {
    fn solve(
        &mut self,
        board: &SlidingPuzzle,
        limits: &Limits,
    ) -> Result<Solution<Direction>, Error> {
        Ok(self.answer(board, false, limits)?.solution)
    }
}

/// Searches of one board that share the user's limits.
struct Attempts<'a>(&'a SlidingPuzzle, Budget);

impl Attempts<'_> {
    /// `None` if `nodes` are too few, or the search has no more to try but another might.
    fn run(
        &mut self,
        mut search: impl PuzzleSearch<SlidingPuzzle>,
        nodes: u64,
    ) -> Result<Option<Solution<Direction>>, Error> {
        let Self(board, budget) = self;
        let left = budget.remaining();
        let nodes = left.max_nodes().map_or(nodes, |left| left.min(nodes));
        match search.solve(board, &left.with_nodes(nodes)) {
            Ok(found) => Ok(Some(Solution::new(
                found.moves().to_vec(),
                found.cost(),
                budget.nodes() + found.nodes(),
            ))),
            Err(Error::LimitReached) => {
                budget.charge(search.unfinished().map_or(0, |report| report.nodes()));
                budget.spend().map(|()| None)
            }
            Err(error) => Err(error),
        }
    }
}
