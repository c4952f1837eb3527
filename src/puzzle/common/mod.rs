//! What the puzzle searches share.

mod budget;
mod memory;
mod session;
mod unsolved;

pub(crate) use self::budget::PuzzleBudget;
pub(crate) use self::memory::{DEFAULT_CAP, MemoryBudget, allocate};
pub(crate) use self::session::{Call, Resumable, Session, Unfinished, puzzle_search_methods};
pub(crate) use self::unsolved::Unsolved;
use crate::{Game, Outcome, Turn};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Open,
    Solved,
    DeadEnd,
}

impl Status {
    pub fn of_start<G: Game>(start: &G) -> Result<Self, Unsolved> {
        if start.players() == 1 { Self::of(start) } else { Err(Unsolved::NotAPuzzle) }
    }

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

/// Moves from the start, and their cost.
#[derive(Clone)]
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

    /// Adds the cheapest move that leads `from` one position `to` another, if there is one.
    pub fn push_between<G: Game<Move = M> + Eq>(&mut self, from: &G, to: &G) -> Option<()>
    where
        M: Clone,
    {
        let (moves, mut cheapest) = (from.legal_moves(), None);
        for mv in &moves {
            if cheapest.is_none_or(|best| from.cost(mv) < from.cost(best)) {
                let mut reached = from.clone();
                reached.play(mv);
                cheapest = (reached == *to).then_some(mv).or(cheapest);
            }
        }
        cheapest.map(|mv| self.push(from, mv.clone()))
    }

    /// Whether the moves are legal from `start`, cost what they should, and solve it.
    pub fn solves<G: Game<Move = M>>(&self, start: &G) -> bool
    where
        M: Eq,
    {
        let (mut game, mut cost) = (start.clone(), 0u64);
        for mv in &self.moves {
            if !game.legal_moves().contains(mv) {
                return false;
            }
            cost = cost.saturating_add(game.cost(mv).into());
            game.play(mv);
        }
        cost == self.cost && Status::of(&game) == Ok(Status::Solved)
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
            (self.memory, self.session) = (bytes, None);
            self
        }
    };
}

pub(crate) use {debug_options, memory_option};
