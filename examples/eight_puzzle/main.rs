//! The sliding puzzle, of any size: solve it, watch the solution, or play it.

#[path = "../common/mod.rs"]
mod common;
mod solver;
mod view;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use plywise::games::sliding::{Direction, Goal, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use serde_json::json;

use common::solitaire::Solitaire;
use common::terminal::{interact, is_interactive};
use common::{Effort, Result, Shared, Table, count, say};
use solver::SolverFlags;

/// Solves a sliding puzzle in the fewest moves. A move is where the blank goes.
#[derive(Parser)]
struct Args {
    /// A file, a board such as 867/254/3_1 or 1 2 3 4 0 5 7 8 6, or - for standard input [default:
    /// what is piped in, or else a scramble]
    file: Vec<String>,
    /// The same, as a flag
    #[arg(long, allow_hyphen_values = true, conflicts_with = "file")]
    board: Option<String>,
    /// Solve a scramble of this size, such as 4 or 3x5 (rows by columns)
    #[arg(long, value_parser = common::values::size, conflicts_with_all = ["file", "board"])]
    size: Option<(usize, usize)>,
    /// The arrangement to reach [default: the one that the file names, or else blank-last]
    #[arg(long, value_enum)]
    goal: Option<GoalKind>,
    /// Play it yourself, with hints
    #[arg(long)]
    play: bool,
    /// Watch the solution being played
    #[arg(long, conflicts_with = "play")]
    watch: bool,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

#[derive(ValueEnum, Clone, Copy)]
enum GoalKind {
    BlankLast,
    BlankFirst,
    Spiral,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let board = starting_board(&args)?;
        check_solvable(&board)?;
        let limits = args.effort.or(Limits::none());
        if args.play || (args.watch && is_interactive()) {
            let adviser = args.solver.adviser(&board, args.shared.seed)?;
            let screen = Solitaire::new(view::Tiles, board, adviser, limits, args.watch);
            return interact(screen, args.shared);
        }

        let mut solver = args.solver.build(&board, args.shared.seed)?;
        let (name, is_optimal) = (args.solver.kind(), args.solver.is_optimal());
        let is_quick = args.solver.has_patterns() && board.tiles().len() <= 16;
        if is_optimal && !is_quick && Manhattan::default().estimate(&board) > 45 {
            common::warn(
                "note: the fewest moves may take very long; --search beam or --weight 3 is quicker",
            );
        }
        let (solution, time) = common::timed("solving", || solver.solve(&board, &limits));
        let solution = solution.map_err(|error| format!("{name} gave up: {error}"))?;
        let steps = steps(&board, solution.moves());

        if args.shared.json {
            let line = json!({
                "length": steps.len(),
                "moves": steps.iter().map(|step| step.mv.to_string()).collect::<Vec<_>>(),
                "tiles": steps.iter().map(|step| step.tile).collect::<Vec<_>>(),
                "deltas": steps.iter().map(|step| step.delta).collect::<Vec<_>>(),
                "optimal": is_optimal,
                "nodes": solution.nodes(),
                "seconds": time.as_secs_f64(),
                "board": board.to_string(),
            });
            say!("{line}");
        } else {
            print_steps(&board, &steps);
            say!(
                "Solved in {} ({}) by {name}: {}, {time:.1?}",
                count(steps.len() as u64, "move"),
                if is_optimal { "optimal" } else { "perhaps not the fewest" },
                count(solution.nodes(), "node"),
            );
        }
        Ok(())
    })
}

fn starting_board(args: &Args) -> Result<SlidingPuzzle> {
    let goal = args.goal.map(|goal| match goal {
        GoalKind::BlankLast => Goal::BlankLast,
        GoalKind::BlankFirst => Goal::BlankFirst,
        GoalKind::Spiral => Goal::Spiral,
    });
    // In play, what is piped in is keys.
    let may_be_piped = args.size.is_none() && !args.play;
    let board: SlidingPuzzle = match &common::board_source(&args.board, &args.file) {
        Some(source) => common::read_board(source)?,
        None if may_be_piped && common::has_piped_input("give - as the file") => {
            common::read_board("-")?
        }
        None => {
            let (rows, columns) = args.size.unwrap_or((3, 3));
            let solved = SlidingPuzzle::solved(rows, columns, goal.unwrap_or_default())?;
            solved.scrambled(args.shared.seed)
        }
    };
    Ok(board.with_goal(goal.unwrap_or(board.goal())))
}

fn check_solvable(board: &SlidingPuzzle) -> Result {
    if board.may_be_solvable() {
        return Ok(());
    }
    let mut message = match board.goal() {
        Goal::Custom => "unsolvable: no moves lead to the goal that the text gives".to_owned(),
        goal => format!("unsolvable: no moves lead to the goal \"{goal}\""),
    };
    for other in Goal::ALL.iter().filter(|&&goal| board.can_reach(goal)) {
        let flag = other.to_string().replace(' ', "-");
        message += &format!("; it can be solved with --goal {flag}");
    }
    Err(message.into())
}

/// A move, and what it does to the Manhattan distance.
#[derive(Clone, Copy)]
struct Step {
    mv: Direction,
    tile: usize,
    delta: i64,
    distance: u32,
}

impl Step {
    fn new(board: &SlidingPuzzle, mv: Direction) -> Self {
        let before = Manhattan::default().estimate(board);
        let distance = Manhattan::default().after(board, &mv, before);
        let delta = i64::from(distance) - i64::from(before);
        Self { mv, tile: board.tile_towards(mv).unwrap_or_default(), delta, distance }
    }
}

fn steps(start: &SlidingPuzzle, moves: &[Direction]) -> Vec<Step> {
    let mut board = start.clone();
    let step = |mv: &Direction| {
        let step = Step::new(&board, *mv);
        board.play(mv);
        step
    };
    moves.iter().map(step).collect()
}

fn print_steps(start: &SlidingPuzzle, steps: &[Step]) {
    say!("{start}\nManhattan distance {}\n", Manhattan::default().estimate(start));
    if steps.is_empty() {
        return;
    }
    let mut board = start.clone();
    let mut table = Table::new(&["move", "blank", "tile", "delta", "distance", "other tiles"]);
    for (number, Step { mv, tile, delta, distance }) in (1..).zip(steps) {
        let others = board.legal_moves().into_iter().filter(|other| other != mv);
        let others = others.map(|other| Step::new(&board, other));
        let others: Vec<String> =
            others.map(|step| format!("{}:{:+}", step.tile, step.delta)).collect();
        table.row(&[&number, mv, tile, &format!("{delta:+}"), distance, &others.join(" ")]);
        board.play(mv);
    }
    say!("{table}\n\n{board}");
}
