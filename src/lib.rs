//! Game search: write the rules once as a [`Game`], plug in an [`Evaluator`], and get every search.
//!
//! ```
#![doc = include_str!("../examples/quickstart.rs")]
//! ```
//!
//! | to | see |
//! |---|---|
//! | describe a game or a puzzle, and test its rules | [`Game`], [`check`] |
//! | say what a position is worth | [`Evaluator`], [`eval`], and [`learn`] to find the weights |
//! | choose a move | [`search`]: start with [`Engine`](search::Engine) |
//! | search with a neural network, and train it | [`Puct`](search::Puct), [`SelfPlay`](learn::SelfPlay) |
//! | solve a puzzle | [`puzzle`] |
//! | solve endgames or openings once, and keep them on disk | [`tables`] |
//! | limit a search, and read its answer | [`Limits`], [`Report`], [`Score`], [`Analyze`] |
//! | play a game out, or think in the background | [`play`] |
//! | play with hidden cards, bluff, or move at the same time | [`hidden`], [`equilibrium`], [`simultaneous`] |
//! | read a position that a person typed or saved | [`text`] |
//! | compare bots, and see what a search did | [`arena`], [`tree`] |
//!
//! The manual is in the `docs` folder of the repository and of the package.
//!
//! | feature | adds |
//! |---|---|
//! | `games`, the default | the module `games`: 2048, tic-tac-toe, Connect Four, the sliding puzzle and Hanoi |
//! | `serde` | the arena's record files |
//! | `charts` | the arena's SVG charts and CSV |

mod core;
mod runtime;

pub mod arena;
pub mod check;
pub mod equilibrium;
pub mod eval;
#[cfg(feature = "games")]
pub mod games;
pub mod hidden;
pub mod learn;
pub mod play;
pub mod puzzle;
pub mod search;
pub mod simultaneous;
pub mod tables;
pub mod text;
pub mod tree;

pub use self::core::budget::Budget;
pub use self::core::error::{Error, FileErrorKind};
pub use self::core::evaluator::Evaluator;
pub use self::core::game::{Game, Outcome, Player, Turn};
pub use self::core::limits::{Limits, Stop};
pub use self::core::moves::Moves;
pub use self::core::report::{Report, StopReason};
pub use self::core::rng::Rng;
pub use self::core::score::Score;
pub use self::core::searcher::{Analyze, Search};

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

/// Has the code in the README and the manual compiled and run with the other doctests.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)*) => {$(
            #[doc = include_str!($path)]
            mod $name {}
        )*};
    }

    pages! {
        readme: "../README.md",
        adapting: "../docs/adapting.md",
        architecture: "../docs/architecture.md",
        arena: "../docs/arena.md",
        equilibria: "../docs/equilibria.md",
        game_loop: "../docs/game-loop.md",
        games: "../docs/games.md",
        hidden_information: "../docs/hidden-information.md",
        learning: "../docs/learning.md",
        networks: "../docs/networks.md",
        puzzles: "../docs/puzzles.md",
        simultaneous: "../docs/simultaneous.md",
        solving: "../docs/solving.md",
        tables: "../docs/tables.md",
        trees: "../docs/trees.md",
        tutorial: "../docs/tutorial.md",
        web: "../docs/web.md",
        which_search: "../docs/which-search.md",
        writing_a_game: "../docs/writing-a-game.md",
        writing_an_evaluator: "../docs/writing-an-evaluator.md",
    }
}
