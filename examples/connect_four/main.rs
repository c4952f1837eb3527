//! Connect Four: play the engine, or have it score each column.

mod book;
mod cli;
#[path = "../common/mod.rs"]
mod common;
mod solve;
mod view;

use std::process::ExitCode;
use std::time::Duration;

use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::prelude::*;
use plywise::search::Difficulty;
use plywise::tables::Consulting;

use cli::Args;
use common::duel::{self, Duel, Opponent};
use common::terminal::interact;
use common::thinker::{AnySearch, Thinker};
use common::{Bot, Result, SearchKind, describe};

fn main() -> ExitCode {
    common::run(|args: Args| {
        let book = match (&args.book, args.book_moves) {
            (None, _) => return run(Threats::default(), &args),
            (Some(path), None) => book::load(path)?,
            (Some(path), Some(moves)) => book::build(path, &args.start()?, moves, args.threads)?,
        };
        run(Consulting::new(book, Threats::default()), &args)
    })
}

/// `Threats`, with a book or without.
trait Knowledge: Evaluator<ConnectFour> + Clone + Send + 'static {}

impl<E: Evaluator<ConnectFour> + Clone + Send + 'static> Knowledge for E {}

fn run(evaluator: impl Knowledge, args: &Args) -> Result {
    if args.solve {
        let solver = Solver::new(evaluator).threads(args.threads);
        return solve::solve_lines(solver, &args.effort.or(Limits::none()), args.shared.json);
    }
    let start = args.start()?;
    let opponent = if args.two_players {
        Opponent::Person
    } else if args.plays_the_bot() {
        Opponent::Bot(Thinker::new(bot(evaluator.clone(), args)))
    } else {
        return analyse(&start, evaluator, args);
    };
    let search = Box::new(Engine::new(evaluator));
    let adviser = Bot { name: String::new(), search, limits: limits(args) };
    let side = duel::opening_side(&start, args.second);
    interact(Duel::new(start, side, opponent, adviser, args.shared.seed)?, args.shared)
}

fn limits(args: &Args) -> Limits {
    args.effort.or(Limits::time(Duration::from_secs(1)))
}

/// The search that was asked for, unless it scores no move.
fn analyzer(
    evaluator: impl Knowledge,
    args: &Args,
) -> Option<Box<dyn Analyze<ConnectFour> + Send>> {
    let seed = args.shared.seed;
    if args.search == SearchKind::Mcts && args.book.is_some() {
        // It consults the evaluator of its leaves. The cap lets each playout still reach the end.
        return Some(Box::new(Mcts::new(seed).leaves(evaluator).playout_cap(42)));
    }
    args.search.analyzer(evaluator, seed)
}

fn bot(evaluator: impl Knowledge, args: &Args) -> Bot<ConnectFour> {
    let (seed, limits) = (args.shared.seed, limits(args));
    let mut name = format!("{}, {}", args.search, describe(&limits));
    let mut search: AnySearch<ConnectFour> = match analyzer(evaluator, args) {
        Some(search) => search,
        None => Box::new(Random::new(seed)),
    };
    if let Some(level) = args.difficulty {
        name += &format!(", difficulty {level}");
        search = Box::new(Difficulty::new(search, level, seed));
    }
    Bot { name, search, limits }
}

/// Prints the score of each column.
fn analyse(game: &ConnectFour, evaluator: impl Knowledge, args: &Args) -> Result {
    let mover = duel::mover(game)?;
    let analyzer = analyzer(evaluator, args);
    let mut analyzer = analyzer.ok_or_else(|| format!("{} scores no move", args.search))?;
    let (reports, time) =
        common::timed("thinking", || analyzer.analyze(game, &limits(args), usize::MAX));
    if args.shared.json {
        view::print_json(&reports?);
    } else {
        view::print_scores(game, mover, args.search, &reports?, time);
    }
    Ok(())
}
