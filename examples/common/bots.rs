use std::fmt;

use clap::ValueEnum;
use plywise::prelude::*;
use plywise::search::Mcts;

/// A search chosen on the command line.
#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchKind {
    Random,
    Minimax,
    #[value(aliases = ["alphabeta", "alpha_beta"])]
    AlphaBeta,
    Engine,
    Expectimax,
    #[value(aliases = ["maxn", "max_n"])]
    MaxN,
    Solver,
    Mcts,
}

impl SearchKind {
    pub fn build<G, E>(self, evaluator: E, seed: u64) -> Box<dyn Search<G> + Send>
    where
        G: Game<Move: Send> + Send + 'static,
        E: Evaluator<G> + Send + 'static,
    {
        match self.analyzer(evaluator, seed) {
            Some(search) => search,
            None => Box::new(Random::new(seed)),
        }
    }

    /// The search, unless it is one that scores no move.
    pub fn analyzer<G, E>(self, evaluator: E, seed: u64) -> Option<Box<dyn Analyze<G> + Send>>
    where
        G: Game<Move: Send> + Send + 'static,
        E: Evaluator<G> + Send + 'static,
    {
        Some(match self {
            Self::Random => return None,
            Self::Minimax => Box::new(Minimax::new(evaluator)),
            Self::AlphaBeta => Box::new(AlphaBeta::new(evaluator)),
            Self::Engine => Box::new(Engine::new(evaluator)),
            Self::Expectimax => Box::new(Expectimax::new(evaluator)),
            Self::MaxN => Box::new(MaxN::new(evaluator)),
            Self::Solver => Box::new(Solver::new(evaluator)),
            Self::Mcts => Box::new(Mcts::new(seed)),
        })
    }
}

/// The name that the command line uses.
impl fmt::Display for SearchKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value().map_or(Ok(()), |value| f.pad(value.get_name()))
    }
}
