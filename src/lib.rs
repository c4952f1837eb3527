//! Game search: write the rules once as a [`Game`], plug in an [`Evaluator`], get every search.

mod budget;
mod chance;
mod cpu;
mod error;
mod evaluator;
mod game;
mod key;
mod limits;
mod moves;
mod report;
mod rng;
mod scale;
mod score;
mod searcher;

pub mod arena;
pub mod check;
pub mod eval;
#[cfg(feature = "games")]
pub mod games;
pub mod hidden;
pub mod learn;
pub mod play;
pub mod puzzle;
pub mod search;
pub mod tree;

pub use budget::Budget;
pub use error::Error;
pub use evaluator::Evaluator;
pub use game::{Game, Outcome, Player, Turn};
pub use limits::{Limits, Stop};
pub use moves::Moves;
pub use report::{Report, StopReason};
pub use rng::Rng;
pub use score::Score;
pub use searcher::{Analyze, Search};

/// What most programs need: `use plywise::prelude::*;`.
pub mod prelude {
    pub use crate::play::play_out;
    pub use crate::puzzle::{Heuristic, PuzzleSearch};
    pub use crate::search::{AlphaBeta, Engine, Expectimax, MaxN, Mcts, Minimax, Random, Solver};
    pub use crate::{
        Analyze, Evaluator, Game, Limits, Moves, Outcome, Player, Report, Rng, Score, Search, Stop,
        Turn, eval,
    };
}
