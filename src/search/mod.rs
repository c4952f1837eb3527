//! Searches that choose a move. None knows any game.
//!
//! ```
//! # #[cfg(feature = "games")] {
//! use plywise::games::tic_tac_toe::TicTacToe;
//! use plywise::prelude::*;
//!
//! let game: TicTacToe = "XOX.O.X..".parse()?;
//! let searches: [Box<dyn Search<TicTacToe>>; 2] = [Box::new(Engine::default()), Box::new(Mcts::new(1))];
//! for mut search in searches {
//!     assert!(search.search(&game, &Limits::nodes(10_000))?.is_proven());
//! }
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The value of a position
//!
//! Every exact search computes the same number as [`Minimax`].
//!
//! - The evaluator is always asked for the view of the root player, whoever moves at the root. That
//!   player's team maximises, and everyone else minimises.
//! - Depth counts player moves; chance moves are free. At depth 0 a position is evaluated as it is.
//! - A win outranks any estimate, a nearer win and a farther loss are better, and a draw is 0. At
//!   [`Outcome::Points`](crate::Outcome::Points) the value is
//!   [`Evaluator::finished`](crate::Evaluator::finished).
//! - A lone player with no move has lost. A position that [repeats](crate::Game::repetition_draws)
//!   too often is a draw.
//! - A chance position whose children are all forced wins, or all forced losses, is that too, at the
//!   longest distance. Otherwise it is their weighted mean, with a win as the top of
//!   [the evaluator's range](crate::Evaluator::range) and a loss as its bottom.
//!
//! A line is followed for at most 1,000 moves, or 250 on the web, chance included. It also ends
//! where it would take 1.5 MB of stack, or three quarters of what the thread has free, which
//! unoptimised may be after only 50 moves. A search that deepens step by step stops there; one that
//! goes straight to its depth returns [`Error::TooDeep`](crate::Error::TooDeep).

pub(crate) mod common;
mod difficulty;
mod engine;
mod expectimax;
mod mcts;
mod policy_value;
mod precomputed;
mod random;
mod rollout;
mod solver;
pub(crate) mod textbook;

pub use difficulty::Difficulty;
pub use engine::Engine;
pub use expectimax::Expectimax;
pub use mcts::Mcts;
pub use mcts::puct::Puct;
pub(crate) use mcts::puct::{Culprit, Predictor, PuctCall, PuctOptions, PuctTree};
pub use policy_value::{PolicyValue, Positions, Predictions};
pub use precomputed::{Precomputed, PrecomputedBuilder};
pub use random::Random;
pub(crate) use rollout::DEFAULT_PLAYOUT_CAP;
pub use rollout::Rollout;
pub use solver::Solver;
pub use textbook::{AlphaBeta, MaxN, Minimax};
