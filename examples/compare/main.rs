//! Every search that applies to one game, side by side.

mod cli;
#[path = "../common/mod.rs"]
mod common;
mod view;

use std::fmt::Display;
use std::process::ExitCode;
use std::str::FromStr;

use clap::ValueEnum;
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;
use plywise::search::Precomputed;

use cli::{Args, GameKind};
use common::thinker::Sendable;
use common::{Effort, Result, SearchKind, SolverKind};
use view::{Finding, Sheet};

/// What Mcts and Solver, which search to the end of the game, get in place of a depth.
const DEPTHLESS_NODES: u64 = 1_000_000;
/// Where a puzzle search gives up, unless it is given a limit.
const PUZZLE_NODES: u64 = 20_000_000;

fn main() -> ExitCode {
    common::run(|mut args: Args| {
        args.board = common::board_source(&args.board, &args.words);
        match args.game {
            GameKind::ConnectFour => game(&args, ConnectFour::default(), Threats::default(), 8),
            GameKind::TicTacToe => game(&args, TicTacToe::default(), eval::Blind, 9),
            GameKind::Twenty48 => game(&args, Twenty48::default(), Monotone::default(), 4),
            GameKind::EightPuzzle => {
                let solved = SlidingPuzzle::solved(3, 3, Goal::BlankLast)?;
                puzzle(&args, solved.scrambled(args.shared.seed), Manhattan::default())
            }
            GameKind::Hanoi => puzzle(&args, Hanoi::new(6, 3)?, common::discs_astray),
        }
    })
}

fn game<G, E>(args: &Args, start: G, evaluator: E, depth: u32) -> Result
where
    G: Sendable<Move: Display> + Display + FromStr<Err: Display>,
    E: Evaluator<G> + Clone + Send + 'static,
{
    let mut game = args.board.as_deref().map_or(Ok(start), common::read_board)?;
    let mut dice = Rng::new(args.shared.seed);
    while game.turn() == Turn::Chance {
        game.play(&dice.roll(&game)?);
    }
    if matches!(game.turn(), Turn::Over(_)) {
        return Err("that game is over, so there is nothing to search".into());
    }
    let limits = args.effort.or(Limits::depth(depth));
    let mut sheet = Sheet::new(args, &game, &limits, &["move", "value", "depth"]);
    for &kind in SearchKind::value_variants() {
        let limits = match kind {
            // With chance it would only repeat the engine's row.
            SearchKind::Solver if matches!(args.game, GameKind::Twenty48) => continue,
            SearchKind::Solver | SearchKind::Mcts => {
                Effort { depth: None, ..args.effort }.or(Limits::nodes(DEPTHLESS_NODES))
            }
            _ => limits.clone(),
        };
        let mut search = kind.build(evaluator.clone(), args.shared.seed);
        let (report, time) = common::timed(&kind.to_string(), || search.search(&game, &limits));
        sheet.add(&kind, report.map(|report| Finding::of_report(&report)), time);
    }
    if matches!(args.game, GameKind::TicTacToe) {
        // The other games have too many positions. All its work is in making the table.
        let (finding, time) = common::timed("precomputed", || {
            let mut table = Precomputed::new(&game)?;
            let report = table.search(&game, &limits)?;
            Ok(Finding::of_report(&report.with_nodes(table.positions() as u64)))
        });
        sheet.add(&"precomputed", finding, time);
    }
    sheet.print(
        "mcts and solver take no depth. The value of mcts is the mean result of random games;\n\
         solver gives the exact result, or else a shallow estimate.",
    );
    Ok(())
}

fn puzzle<G, H>(args: &Args, start: G, heuristic: H) -> Result
where
    G: Sendable + Eq + Display + FromStr<Err: Display>,
    H: Heuristic<G> + Clone + Send + 'static,
{
    let puzzle = args.board.as_deref().map_or(Ok(start), common::read_board)?;
    if !puzzle.may_be_solvable() {
        return Err(format!("unsolvable: {}", plywise::Error::Unsolvable).into());
    }
    let limits = args.effort.or(Limits::nodes(PUZZLE_NODES));
    let mut sheet = Sheet::new(args, &puzzle, &limits, &["length", "optimal"]);
    for &kind in SolverKind::value_variants() {
        let mut search = kind.build(heuristic.clone());
        let (solution, time) = common::timed(&kind.to_string(), || search.solve(&puzzle, &limits));
        let finding = solution.map(|solution| Finding::of_solution(&solution, kind.is_optimal()));
        sheet.add(&kind, finding, time);
    }
    sheet.print("optimal: whether the search promises the fewest moves.");
    Ok(())
}
