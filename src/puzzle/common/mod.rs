//! What the puzzle searches share.

mod budget;
mod memory;
mod unsolved;

pub(crate) use self::budget::PuzzleBudget;
pub(crate) use self::memory::{DEFAULT_CAP, MemoryBudget, allocate};
pub(crate) use self::unsolved::Unsolved;
use super::Solution;
use crate::{Error, Game, Limits, Outcome, Turn};

/// Settles the starts that need no search, and calls `search` for an open one.
pub(crate) fn solve<G: Game>(
    start: &G,
    limits: &Limits,
    cap: usize,
    search: impl FnOnce(&mut PuzzleBudget) -> Result<Route<G::Move>, Unsolved>,
) -> Result<Solution<G::Move>, Error> {
    let mut budget = PuzzleBudget::new(limits, cap);
    let status = if start.players() == 1 { Status::of(start) } else { Err(Unsolved::NotAPuzzle) };
    let route = status.and_then(|status| match status {
        Status::Solved => Ok(Route::new()),
        Status::Open if start.may_be_solvable() => search(&mut budget),
        _ => Err(Unsolved::Unsolvable),
    });
    let Route { moves, cost } = route.map_err(|unsolved| unsolved.into_error(cap))?;
    Ok(Solution::new(moves, cost, budget.nodes()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Open,
    Solved,
    DeadEnd,
}

impl Status {
    #[inline]
    pub fn of<G: Game>(game: &G) -> Result<Self, Unsolved> {
        match game.turn() {
            Turn::Player(0) => Ok(Self::Open),
            Turn::Over(Outcome::Win(0)) => Ok(Self::Solved),
            Turn::Over(_) => Ok(Self::DeadEnd),
            Turn::Player(_) | Turn::Chance => Err(Unsolved::NotAPuzzle),
        }
    }
}

/// What a search minimises.
pub(crate) trait Objective {
    const COUNTS_MOVES: bool;

    #[inline(always)]
    fn price<G: Game>(game: &G, mv: &G::Move) -> u64 {
        if Self::COUNTS_MOVES { 1 } else { u64::from(game.cost(mv)) }
    }
}

pub(crate) struct Cost;
pub(crate) struct Length;

impl Objective for Cost {
    const COUNTS_MOVES: bool = false;
}

impl Objective for Length {
    const COUNTS_MOVES: bool = true;
}

/// A solution's moves and their cost.
pub(crate) struct Route<M> {
    pub moves: Vec<M>,
    pub cost: u64,
}

impl<M> Route<M> {
    pub fn new() -> Self {
        Self { moves: Vec::new(), cost: 0 }
    }

    /// Adds `mv`, which is played in `game`.
    pub fn push<G: Game<Move = M>>(&mut self, game: &G, mv: M) {
        self.cost = self.cost.saturating_add(u64::from(game.cost(&mv)));
        self.moves.push(mv);
    }
}

/// `Debug` for a search: its options, without the positions that it holds.
macro_rules! debug_options {
    ($search:ident<G $(, $heuristic:ident)?>: $($option:ident),*) => {
        impl<G: $crate::Game $(, $heuristic)?> std::fmt::Debug for $search<G $(, $heuristic)?> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($search))
                    $(.field(stringify!($option), &self.$option))*
                    .finish_non_exhaustive()
            }
        }
    };
}

/// The builder method that every search has.
macro_rules! memory_option {
    () => {
        /// Sets the [memory cap](crate::puzzle#memory), in bytes. The default is 1 GiB.
        #[must_use]
        pub fn memory(mut self, bytes: usize) -> Self {
            self.memory = bytes;
            self
        }
    };
}

pub(crate) use {debug_options, memory_option};
