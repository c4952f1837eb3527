//! What every puzzle search does before, during and after a call.

use super::Solution;
use super::memory::Meter;
use crate::{Budget, Error, Game, Limits, Outcome, Turn};

/// Why a search has no solution to give. It is one byte, so hot paths can return it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Unsolvable,
    Limit,
    Memory,
    NotAPuzzle,
    Unrepeatable,
    BadPattern,
}

impl Halt {
    /// The verdict when nothing is left to try.
    pub fn exhausted(was_cut_short: bool) -> Self {
        if was_cut_short { Self::Limit } else { Self::Unsolvable }
    }

    pub fn into_error(self, cap: usize) -> Error {
        match self {
            Self::Unsolvable => Error::Unsolvable,
            Self::Limit => Error::LimitReached,
            Self::Memory => Error::OutOfMemory { bytes: cap },
            Self::NotAPuzzle => Error::Invalid {
                name: "the game of a puzzle search",
                expected: "for player 0 alone, with no chance; use a `Search` for any other",
            },
            Self::BadPattern => Error::Invalid {
                name: "a `Pattern`",
                expected: "given a goal, and name only positions below its `size`",
            },
            Self::Unrepeatable => Error::Invalid {
                name: "`Game::moves` and `Game::play`",
                expected: "the same every time for positions that are equal",
            },
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Open,
    Solved,
    DeadEnd,
}

impl Status {
    #[inline]
    pub fn of<G: Game>(game: &G) -> Result<Self, Halt> {
        match game.turn() {
            Turn::Player(0) => Ok(Self::Open),
            Turn::Over(Outcome::Win(0)) => Ok(Self::Solved),
            Turn::Over(_) => Ok(Self::DeadEnd),
            Turn::Player(_) | Turn::Chance => Err(Halt::NotAPuzzle),
        }
    }
}

/// What a search minimises.
pub(super) trait Objective {
    const COUNTS_MOVES: bool;

    #[inline(always)]
    fn price<G: Game>(game: &G, mv: &G::Move) -> u64 {
        if Self::COUNTS_MOVES { 1 } else { u64::from(game.cost(mv)) }
    }
}

pub(super) struct Cost;
pub(super) struct Length;

impl Objective for Cost {
    const COUNTS_MOVES: bool = false;
}

impl Objective for Length {
    const COUNTS_MOVES: bool = true;
}

/// A solution's moves and their cost.
pub(super) struct Route<M> {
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

/// The limits of one call.
pub(super) struct Run {
    /// Watches the clock and the stops. It counts polls, since not all work makes positions.
    watch: Budget,
    is_watched: bool,
    nodes: u64,
    max_nodes: u64,
    pub max_depth: Option<u32>,
    pub meter: Meter,
}

impl Run {
    pub fn new(limits: &Limits, cap: usize) -> Self {
        Self {
            is_watched: limits.max_time().is_some() || !limits.stops().is_empty(),
            nodes: 0,
            max_nodes: limits.max_nodes().unwrap_or(u64::MAX),
            watch: limits.clone().with_nodes(u64::MAX).start(),
            max_depth: limits.max_depth(),
            meter: Meter::new(cap),
        }
    }

    /// The limits of one of `threads`, whose nodes are to be [counted](Self::count) afterwards.
    pub fn fork(&self, threads: usize) -> Self {
        Self::new(&self.watch.remaining().with_nodes(self.nodes_left() / threads as u64), 0)
    }

    pub fn nodes_left(&self) -> u64 {
        self.max_nodes - self.nodes
    }

    /// Settles the starts that need no search, and calls `search` for an open one.
    pub fn solve<G: Game>(
        start: &G,
        limits: &Limits,
        cap: usize,
        search: impl FnOnce(&mut Self) -> Result<Route<G::Move>, Halt>,
    ) -> Result<Solution<G::Move>, Error> {
        let mut run = Self::new(limits, cap);
        let status = if start.players() == 1 { Status::of(start) } else { Err(Halt::NotAPuzzle) };
        let route = status.and_then(|status| match status {
            Status::Solved => Ok(Route::new()),
            Status::Open if start.may_be_solvable() => search(&mut run),
            _ => Err(Halt::Unsolvable),
        });
        let Route { moves, cost } = route.map_err(|halt| halt.into_error(cap))?;
        Ok(Solution::new(moves, cost, run.nodes()))
    }

    /// Counts one generated position.
    #[inline]
    pub fn spend(&mut self) -> Result<(), Halt> {
        self.poll()?;
        self.count(1)
    }

    /// Counts generated positions, without a look at the clock.
    #[inline]
    pub fn count(&mut self, nodes: u64) -> Result<(), Halt> {
        if self.nodes + nodes > self.max_nodes {
            return Err(Halt::Limit);
        }
        self.nodes += nodes;
        Ok(())
    }

    /// Counts a position, and makes it.
    #[inline]
    pub fn generate<G: Game>(&mut self, parent: &G, mv: &G::Move) -> Result<G, Halt> {
        self.spend()?;
        let mut child = parent.clone();
        child.play(mv);
        Ok(child)
    }

    /// Looks at the clock and the stops, and counts nothing.
    #[inline]
    pub fn poll(&mut self) -> Result<(), Halt> {
        if self.watch.try_spend() { Ok(()) } else { Err(Halt::Limit) }
    }

    /// Whether a [`poll`](Self::poll) can fail.
    #[inline]
    pub fn is_watched(&self) -> bool {
        self.is_watched
    }

    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the depth limit forbids a move after `depth` others.
    #[inline]
    pub fn is_too_deep(&self, depth: u32) -> bool {
        self.max_depth.is_some_and(|max_depth| depth >= max_depth)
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

pub(super) use debug_options;
