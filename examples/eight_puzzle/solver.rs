//! The choice of search.

use plywise::Error;
use plywise::games::sliding::{Direction, LinearConflict, Manhattan, SlidingPuzzle, TilePatterns};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, IdaStar, Lookahead, Solution};

use crate::common::{AnySolver, Result, SolverKind};

/// What a hint may spend on the fewest moves: a second or so.
const HINT_NODES: u64 = 30_000_000;

#[derive(clap::Args)]
pub struct SolverFlags {
    /// The search [default: ida-star, or the one that an option below belongs to]
    #[arg(long, value_enum)]
    search: Option<SolverKind>,
    /// The estimate that guides the search [default: manhattan]
    #[arg(long, value_enum)]
    heuristic: Option<HeuristicKind>,
    /// a-star: be quicker, and at most this many times longer than the best
    #[arg(long)]
    weight: Option<f32>,
    /// beam: keep this many positions at each depth [default: 1000]
    #[arg(long)]
    width: Option<usize>,
    /// lookahead: look this many moves ahead; 1 is the greedy player [default: 1]
    #[arg(long, visible_alias = "lookahead", value_name = "N")]
    levels: Option<u32>,
    /// lookahead: allow a move that takes back the last one
    #[arg(long)]
    reversals: bool,
    /// lookahead: do not prefer positions that are new
    #[arg(long)]
    revisits: bool,
    /// lookahead: break ties at random, not by the order of the moves
    #[arg(long)]
    random_ties: bool,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum HeuristicKind {
    Manhattan,
    LinearConflict,
    /// Pattern databases: seconds to build, and then by far the quickest on 4x4
    Patterns,
}

impl SolverFlags {
    /// Each option that was given, with the search that it belongs to.
    fn options(&self) -> impl Iterator<Item = (&'static str, SolverKind)> {
        let options = [
            (self.weight.is_some(), "--weight", SolverKind::AStar),
            (self.width.is_some(), "--width", SolverKind::Beam),
            (self.levels.is_some(), "--levels", SolverKind::Lookahead),
            (self.reversals, "--reversals", SolverKind::Lookahead),
            (self.revisits, "--revisits", SolverKind::Lookahead),
            (self.random_ties, "--random-ties", SolverKind::Lookahead),
        ];
        options.into_iter().filter_map(|(is_given, flag, kind)| is_given.then_some((flag, kind)))
    }

    pub fn kind(&self) -> SolverKind {
        self.search.or(self.options().next().map(|(_, kind)| kind)).unwrap_or(SolverKind::IdaStar)
    }

    pub fn is_optimal(&self) -> bool {
        self.kind().is_optimal() && self.weight.is_none_or(|weight| weight == 1.0)
    }

    /// Like [`build`](Self::build), for a person who is waiting at the board.
    pub fn adviser(&self, board: &SlidingPuzzle, seed: u64) -> Result<AnySolver<SlidingPuzzle>> {
        let is_chosen =
            self.search.is_some() || self.heuristic.is_some() || self.options().next().is_some();
        if is_chosen { self.build(board, seed) } else { Ok(Box::new(Timely)) }
    }

    pub fn has_patterns(&self) -> bool {
        matches!(self.heuristic, Some(HeuristicKind::Patterns))
    }

    pub fn build(&self, board: &SlidingPuzzle, seed: u64) -> Result<AnySolver<SlidingPuzzle>> {
        let heuristic: Box<dyn Heuristic<SlidingPuzzle> + Send> = match self.heuristic {
            // It takes so little time that a call through a box would show.
            None | Some(HeuristicKind::Manhattan) => {
                return self.guided_by(Manhattan::default(), seed);
            }
            Some(HeuristicKind::LinearConflict) => Box::new(LinearConflict::default()),
            Some(HeuristicKind::Patterns) => {
                let build = || TilePatterns::build(board, &Limits::none());
                Box::new(crate::common::timed("building pattern databases", build).0?)
            }
        };
        self.guided_by(heuristic, seed)
    }

    fn guided_by(
        &self,
        heuristic: impl Heuristic<SlidingPuzzle> + Send + 'static,
        seed: u64,
    ) -> Result<AnySolver<SlidingPuzzle>> {
        let kind = self.kind();
        if let Some((flag, owner)) = self.options().find(|&(_, owner)| owner != kind) {
            return Err(format!("{flag} is an option of {owner}, and the search is {kind}").into());
        }
        Ok(match (kind, self.weight, self.width) {
            (_, Some(weight), _) => Box::new(AStar::new(heuristic).weight(weight)),
            (_, _, Some(width)) => Box::new(Beam::new(heuristic).width(width)),
            (SolverKind::Lookahead, ..) => {
                let player = Lookahead::new(heuristic)
                    .levels(self.levels.unwrap_or(1))
                    .reversals(self.reversals)
                    .revisits(self.revisits);
                Box::new(if self.random_ties { player.random_ties(seed) } else { player })
            }
            _ => kind.build(heuristic),
        })
    }
}

/// The fewest moves if they are soon found, and otherwise a beam's solution.
struct Timely;

impl PuzzleSearch<SlidingPuzzle> for Timely {
    fn solve(
        &mut self,
        board: &SlidingPuzzle,
        limits: &Limits,
    ) -> Result<Solution<Direction>, Error> {
        let brief = limits.clone().with_nodes(limits.max_nodes().unwrap_or(HINT_NODES));
        match IdaStar::new(Manhattan::default()).solve(board, &brief) {
            Err(Error::LimitReached) => Beam::new(Manhattan::default()).solve(board, limits),
            result => result,
        }
    }
}
