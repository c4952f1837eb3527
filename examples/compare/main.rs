//! Every search that applies to one game, side by side.

mod cli;
#[path = "../common/mod.rs"]
mod common;
mod view;

use std::fmt::Display;
use std::process::ExitCode;
use std::str::FromStr;

use plywise::arena::{compare, compare_puzzle};
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;
use plywise::search::Precomputed;

use cli::{Args, GameKind};
use common::Result;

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

fn puzzle<G, H>(args: &Args, start: G, heuristic: H) -> Result
where
    G: Game + Eq + Display + FromStr<Err: Display>,
    H: Heuristic<G> + Clone,
{
    let puzzle = args.board.as_deref().map_or(Ok(start), common::read_board)?;
    if !puzzle.may_be_solvable() {
        return Err(format!("unsolvable: {}", plywise::Error::Unsolvable).into());
    }
    let limits = args.effort.or(Limits::nodes(PUZZLE_NODES));
    view::heading(args, &puzzle, &limits);
    let spinner = common::spinner("searching");
    let table = compare_puzzle(&puzzle, heuristic, &limits);
    drop(spinner);
    view::solutions(args, &table);
    Ok(())
}
