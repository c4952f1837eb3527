use std::fmt;

use clap::ValueEnum;
use plywise::games::hanoi::Hanoi;
use plywise::prelude::*;
use plywise::puzzle::{
    AStar, Beam, Bfs, Bidirectional, Dfs, IdaStar, Iddfs, Lookahead, Reversible,
};

use super::thinker::Sendable;

pub type AnySolver<G> = Box<dyn PuzzleSearch<G> + Send>;

/// A puzzle search chosen on the command line.
#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolverKind {
    Bfs,
    Dfs,
    Iddfs,
    Bidirectional,
    #[value(aliases = ["astar", "a_star", "a*"])]
    AStar,
    #[value(aliases = ["idastar", "ida_star", "ida*"])]
    IdaStar,
    Beam,
    Lookahead,
}

impl SolverKind {
    /// The search with its default options.
    pub fn build<G, H>(self, heuristic: H) -> AnySolver<G>
    where
        G: Sendable + Reversible + Eq,
        H: Heuristic<G> + Send + 'static,
    {
        match self {
            Self::Bfs => Box::new(Bfs::new()),
            Self::Dfs => Box::new(Dfs::new()),
            Self::Iddfs => Box::new(Iddfs::new()),
            Self::Bidirectional => Box::new(Bidirectional::new()),
            Self::AStar => Box::new(AStar::new(heuristic)),
            Self::IdaStar => Box::new(IdaStar::new(heuristic)),
            Self::Beam => Box::new(Beam::new(heuristic)),
            Self::Lookahead => Box::new(Lookahead::new(heuristic)),
        }
    }

    /// Whether it finds the fewest moves, given a heuristic that never overestimates.
    pub fn is_optimal(self) -> bool {
        !matches!(self, Self::Dfs | Self::Beam | Self::Lookahead)
    }
}

impl fmt::Display for SolverKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&super::name_of(self))
    }
}

/// A heuristic for Hanoi: each disc that is not on the goal peg must move at least once.
pub fn discs_astray(tower: &Hanoi) -> u32 {
    (1..=tower.discs()).filter(|&disc| tower.peg_of(disc) != Some(tower.goal())).count() as u32
}
