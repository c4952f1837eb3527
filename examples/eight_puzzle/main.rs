//! The sliding puzzle, of any size: solve it, watch the solution, or play it.

mod cli;
#[path = "../common/mod.rs"]
mod common;
mod listing;
mod view;

use std::process::ExitCode;

use plywise::Error;
use plywise::games::sliding::{Direction, LinearConflict, Manhattan, SlidingPuzzle, TilePatterns};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, IdaStar, Lookahead, Solution};

use cli::{Args, HeuristicKind, SolverFlags};
use common::solitaire::Solitaire;
use common::terminal::{interact, is_interactive};
use common::{AnySolver, Result, SolverKind};

/// What a hint may spend on the fewest moves: a second or so.
const HINT_NODES: u64 = 30_000_000;

fn main() -> ExitCode {
    common::run(|args: Args| {
        let board = cli::starting_board(&args)?;
        cli::check_solvable(&board)?;
        let (flags, seed, limits) =
            (&args.solver, args.shared.seed, args.effort.or(Limits::none()));
        if args.play || (args.watch && is_interactive()) {
            let adviser =
                if flags.is_given() { solver(flags, &board, seed)? } else { Box::new(Timely) };
            let screen = Solitaire::new(view::Tiles, board, adviser, limits, args.watch);
            return interact(screen, args.shared);
        }

        let mut solver = solver(flags, &board, seed)?;
        let is_quick = flags.has_patterns() && board.tiles().len() <= 16;
        if flags.is_optimal() && !is_quick && Manhattan::default().estimate(&board) > 45 {
            common::warn(
                "note: the fewest moves may take very long; --search beam or --weight 3 is quicker",
            );
        }
        let (solution, time) = common::timed("solving", || solver.solve(&board, &limits));
        let solution = solution.map_err(|error| format!("{} gave up: {error}", flags.kind()))?;
        listing::print(&board, &solution, time, &args);
        Ok(())
    })
}

/// With no flags, this is IDA* with the Manhattan distance.
fn solver(
    flags: &SolverFlags,
    board: &SlidingPuzzle,
    seed: u64,
) -> Result<AnySolver<SlidingPuzzle>> {
    flags.check()?;
    let heuristic: Box<dyn Heuristic<SlidingPuzzle> + Send> = match flags.heuristic {
        // It takes so little time that a call through a box would show.
        None | Some(HeuristicKind::Manhattan) => {
            return Ok(search(flags, Manhattan::default(), seed));
        }
        Some(HeuristicKind::LinearConflict) => Box::new(LinearConflict::default()),
        Some(HeuristicKind::Patterns) => {
            let build = || TilePatterns::build(board, &Limits::none());
            Box::new(common::timed("building pattern databases", build).0?)
        }
    };
    Ok(search(flags, heuristic, seed))
}

fn search(
    flags: &SolverFlags,
    heuristic: impl Heuristic<SlidingPuzzle> + Send + 'static,
    seed: u64,
) -> AnySolver<SlidingPuzzle> {
    match (flags.kind(), flags.weight, flags.width) {
        (SolverKind::IdaStar, ..) => Box::new(IdaStar::new(heuristic)),
        (_, Some(weight), _) => Box::new(AStar::new(heuristic).weight(weight)),
        (_, _, Some(width)) => Box::new(Beam::new(heuristic).width(width)),
        (SolverKind::Lookahead, ..) => {
            let player = Lookahead::new(heuristic)
                .levels(flags.levels.unwrap_or(1))
                .reversals(flags.reversals)
                .revisits(flags.revisits);
            Box::new(if flags.random_ties { player.random_ties(seed) } else { player })
        }
        (other, ..) => other.build(heuristic),
    }
}

/// For a person who is waiting at the board: the fewest moves if they are soon found, and otherwise
/// a beam's solution.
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
