//! The sliding puzzle, of any size: solve it, watch the solution, or play it.

mod automatic;
mod by_lines;
mod cli;
#[path = "../common/mod.rs"]
mod common;
mod listing;
mod view;

use std::process::ExitCode;

use plywise::games::sliding::{
    LinearConflict, Manhattan, MisplacedTiles, SlidingPuzzle, TilePatterns,
};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, IdaStar, Lookahead};

use automatic::{Answer, Automatic};
use cli::{Args, HeuristicKind, SolverFlags};
use common::solitaire::Solitaire;
use common::terminal::{interact, is_interactive};
use common::{AnySolver, Result, SolverKind};

fn main() -> ExitCode {
    common::run(|args: Args| {
        let board = cli::starting_board(&args)?;
        cli::check_solvable(&board)?;
        let (flags, seed, limits) =
            (&args.solver, args.shared.seed, args.effort.or(Limits::none()));
        if args.play || (args.watch && is_interactive()) {
            let adviser = if flags.is_given() {
                solver(flags, &board, seed)?
            } else {
                Box::new(Automatic::default())
            };
            let screen = Solitaire::new(view::Tiles, board, adviser, limits, args.watch);
            return interact(screen, args.shared);
        }

        let (answer, time) = if flags.is_given() {
            let mut solver = solver(flags, &board, seed)?;
            let is_quick = flags.has_patterns() && board.tiles().len() <= 16;
            if flags.is_optimal() && !is_quick && Manhattan::default().estimate(&board) > 45 {
                common::warn(
                    "note: the fewest moves may take very long; --search beam or --weight 3 is quicker",
                );
            }
            let (solution, time) = common::timed("solving", || solver.solve(&board, &limits));
            let solution =
                solution.map_err(|error| format!("{} gave up: {error}", flags.kind()))?;
            let is_optimal = flags.is_optimal() || flags.anytime && solver.unfinished().is_none();
            (Answer { solution, search: flags.kind().to_string(), is_optimal }, time)
        } else {
            let (answer, time) =
                common::timed("solving", || Automatic::default().answer(&board, true, &limits));
            (answer.map_err(|error| format!("the search gave up: {error}"))?, time)
        };
        listing::print(&board, &answer, time, &args);
        Ok(())
    })
}

/// The search that the flags name. What they leave open is IDA* and the Manhattan distance.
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
        Some(HeuristicKind::Misplaced) => Box::new(MisplacedTiles::default()),
        Some(HeuristicKind::LinearConflict) => Box::new(LinearConflict::default()),
        Some(HeuristicKind::Patterns) => Box::new(patterns(flags, board, TilePatterns::build)?),
        Some(HeuristicKind::LargePatterns) => {
            Box::new(patterns(flags, board, TilePatterns::build_large)?)
        }
    };
    Ok(search(flags, heuristic, seed))
}

/// Loads the file that `--tables` names, or else builds the databases and saves them there.
fn patterns(
    flags: &SolverFlags,
    board: &SlidingPuzzle,
    build: fn(&SlidingPuzzle, &Limits) -> Result<TilePatterns, plywise::Error>,
) -> Result<TilePatterns> {
    if let Some(path) = flags.tables.as_ref().filter(|path| path.exists()) {
        return Ok(TilePatterns::load(board, path)?);
    }
    let patterns =
        common::timed("building pattern databases", || build(board, &Limits::none())).0?;
    flags.tables.iter().try_for_each(|path| patterns.save(path))?;
    Ok(patterns)
}

fn search(
    flags: &SolverFlags,
    heuristic: impl Heuristic<SlidingPuzzle> + Send + 'static,
    seed: u64,
) -> AnySolver<SlidingPuzzle> {
    match (flags.kind(), flags.weight, flags.width) {
        (SolverKind::IdaStar, ..) => Box::new(IdaStar::new(heuristic)),
        (_, Some(weight), _) => {
            Box::new(AStar::new(heuristic).weight(weight).anytime(flags.anytime))
        }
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
