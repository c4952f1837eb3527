//! Every search that applies to one game, side by side.

mod cli;
#[path = "../common/mod.rs"]
mod common;
mod view;

use std::fmt::Display;
use std::process::ExitCode;
use std::str::FromStr;

use plywise::arena::{Comparison, compare, compare_puzzle};
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{
    Direction, Goal, LinearConflict, Manhattan, MisplacedTiles, SlidingPuzzle, TilePatterns,
};
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Bidirectional, IdaStar, Reversible, Solution};
use plywise::search::Precomputed;

use cli::{Args, GameKind};
use common::Result;

/// Where a puzzle search gives up, unless it is given a limit.
const PUZZLE_NODES: u64 = 20_000_000;

fn main() -> ExitCode {
    common::run(|mut args: Args| {
        args.board = common::board_source(&args.board, &args.words);
        if args.heuristics && !matches!(args.game, GameKind::EightPuzzle) {
            return Err("--heuristics is for eight-puzzle".into());
        }
        match args.game {
            GameKind::ConnectFour => game(&args, ConnectFour::default(), Threats::default(), 8),
            GameKind::TicTacToe => game(&args, TicTacToe::default(), eval::Blind, 9),
            GameKind::Twenty48 => game(&args, Twenty48::default(), Monotone::default(), 4),
            GameKind::EightPuzzle => {
                let solved = SlidingPuzzle::solved(3, 3, Goal::BlankLast)?;
                let start = solved.scrambled(args.shared.seed);
                if args.heuristics {
                    return puzzle(&args, start, heuristics);
                }
                puzzle(&args, start, |board, limits| searches(board, Manhattan::default(), limits))
            }
            GameKind::Hanoi => puzzle(&args, Hanoi::new(6, 3)?, |tower, limits| {
                searches(tower, common::discs_astray, limits)
            }),
        }
    })
}

fn game<G, E>(args: &Args, start: G, evaluator: E, depth: u32) -> Result
where
    G: Game<Move: Display> + Display + FromStr<Err: Display>,
    E: Evaluator<G> + Clone,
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
    view::heading(args, &game, &limits);
    let spinner = common::spinner("searching");
    let mut table = compare(&game, evaluator, &limits, args.shared.seed)?;
    if matches!(args.game, GameKind::TicTacToe) {
        // The other games have too many positions. All its work is in making the table.
        table.add("precomputed", || {
            let mut solved = Precomputed::new(&game)?;
            Ok(solved.search(&game, &limits)?.with_nodes(solved.positions() as u64))
        });
    }
    drop(spinner);
    view::reports(args, &table);
    Ok(())
}

fn puzzle<G>(
    args: &Args,
    start: G,
    measure: fn(&G, &Limits) -> Comparison<Solution<G::Move>>,
) -> Result
where
    G: Game + Display + FromStr<Err: Display>,
{
    let puzzle = args.board.as_deref().map_or(Ok(start), common::read_board)?;
    if !puzzle.may_be_solvable() {
        return Err(format!("unsolvable: {}", plywise::Error::Unsolvable).into());
    }
    let limits = args.effort.or(Limits::nodes(PUZZLE_NODES));
    view::heading(args, &puzzle, &limits);
    let spinner = common::spinner("searching");
    let table = measure(&puzzle, &limits);
    drop(spinner);
    view::solutions(args, &table);
    Ok(())
}

fn searches<G: Reversible + Eq>(
    start: &G,
    heuristic: impl Heuristic<G> + Clone,
    limits: &Limits,
) -> Comparison<Solution<G::Move>> {
    let mut table = compare_puzzle(start, heuristic, limits);
    table.add("bidirectional", true, || Bidirectional::new().solve(start, limits));
    table
}

/// The same two searches under each heuristic, weakest first. No row includes building the databases.
fn heuristics(board: &SlidingPuzzle, limits: &Limits) -> Comparison<Solution<Direction>> {
    fn add(
        table: &mut Comparison<Solution<Direction>>,
        name: &str,
        heuristic: impl Heuristic<SlidingPuzzle> + Clone,
        (board, limits): (&SlidingPuzzle, &Limits),
    ) {
        table.add(format!("a-star, {name}"), true, || {
            AStar::new(heuristic.clone()).solve(board, limits)
        });
        table.add(format!("ida-star, {name}"), true, || {
            IdaStar::new(heuristic).solve(board, limits)
        });
    }
    let (mut table, task) = (Comparison::default(), (board, limits));
    add(&mut table, "misplaced", MisplacedTiles::default(), task);
    add(&mut table, "manhattan", Manhattan::default(), task);
    add(&mut table, "linear-conflict", LinearConflict::default(), task);
    match TilePatterns::build(board, &Limits::none()) {
        Ok(patterns) => add(&mut table, "patterns", patterns, task),
        Err(error) => table.add("patterns", true, || Err(error)),
    }
    table
}
