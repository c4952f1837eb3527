//! Connect Four: play the engine, or have it score each column.

#[path = "../common/mod.rs"]
mod common;
mod solve;
mod view;

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use plywise::games::connect_four::{Column, ConnectFour, Threats};
use plywise::prelude::*;
use plywise::search::Difficulty;

use common::duel::{self, Duel, Opponent, SIDES};
use common::terminal::interact;
use common::thinker::Thinker;
use common::{Bot, Effort, Result, SearchKind, Shared, Table, count, describe, say};

/// Plays Connect Four with you, or scores each column of a position.
#[derive(Parser)]
struct Args {
    /// Score each column after these moves, such as 4453, or on this board: its text, a file, or -
    /// for standard input
    #[arg(long, allow_hyphen_values = true)]
    board: Option<String>,
    /// The same as --board
    #[arg(value_name = "BOARD", conflicts_with_all = ["board", "solve"])]
    words: Vec<String>,
    /// Play the bot, from --board if there is one; the default on a terminal
    #[arg(long)]
    play: bool,
    /// Let the bot move first
    #[arg(long)]
    second: bool,
    /// Two people at this keyboard
    #[arg(long, conflicts_with_all = ["play", "second", "difficulty"])]
    two_players: bool,
    /// Play a weaker bot: from 0, which plays at random, to 1
    #[arg(long, value_parser = common::values::fraction)]
    difficulty: Option<f64>,
    /// Solve the positions on standard input, one a line, each as its columns. Prints `columns score
    /// nodes microseconds`; a score of n is a win with the mover's n-th last disc, and -n a loss
    #[arg(long, conflicts_with_all = ["board", "play", "second", "two_players", "difficulty", "search"])]
    solve: bool,
    /// Threads for --solve; 0 is one for each core
    #[arg(long, default_value_t = 1, requires = "solve")]
    threads: usize,
    /// The search; it has a second for each move unless it is given a limit
    #[arg(long, value_enum, default_value_t = SearchKind::Engine)]
    search: SearchKind,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    common::run(|mut args: Args| {
        args.board = common::board_source(&args.board, &args.words);
        if args.solve {
            let limits = args.effort.or(Limits::none());
            return solve::solve_lines(args.threads, &limits, args.shared.json);
        }
        let start = args.board.as_deref().map_or(Ok(ConnectFour::default()), common::read_board)?;
        let asks_for_bot = args.play || args.second || args.difficulty.is_some();
        let opponent = if args.two_players {
            Opponent::Person
        } else if asks_for_bot || duel::is_expected(&args.board, args.shared) {
            Opponent::Bot(Thinker::new(bot(&args)))
        } else {
            return analyse(&start, &args);
        };
        let search = Box::new(Engine::new(Threats::default()));
        let adviser = Bot { name: String::new(), search, limits: limits(&args) };
        let side = duel::opening_side(&start, args.second);
        interact(Duel::new(start, side, opponent, adviser, args.shared.seed)?, args.shared)
    })
}

fn limits(args: &Args) -> Limits {
    args.effort.or(Limits::time(Duration::from_secs(1)))
}

fn bot(args: &Args) -> Bot<ConnectFour> {
    let (seed, limits) = (args.shared.seed, limits(args));
    let mut name = format!("{}, {}", args.search, describe(&limits));
    let mut search = args.search.build(Threats::default(), seed);
    if let Some(level) = args.difficulty {
        name += &format!(", difficulty {level}");
        search = Box::new(Difficulty::new(search, level, seed));
    }
    Bot { name, search, limits }
}

fn analyse(game: &ConnectFour, args: &Args) -> Result {
    let mover = duel::mover(game)?;
    let analyzer = args.search.analyzer(Threats::default(), args.shared.seed);
    let mut analyzer = analyzer.ok_or_else(|| format!("{} scores no move", args.search))?;
    let (reports, time) =
        common::timed("thinking", || analyzer.analyze(game, &limits(args), usize::MAX));
    let reports = reports?;
    if args.shared.json {
        let number = |column: &Column| (column.index() + 1).into();
        reports.iter().for_each(|report| say!("{}", common::report_json(report, number)));
        return Ok(());
    }
    let mut table = Table::new(&["column", "score", "depth", "expected line"]);
    for report in &reports {
        let line: String = report.line().iter().map(Column::to_string).collect();
        table.row(&[report.best_move(), &common::score_text(report), &report.depth(), &line]);
    }
    say!("{game}\n\n{table}\n");
    let (best, nodes) = (reports[0].best_move(), count(reports[0].nodes(), "node"));
    say!("{} should play column {best}, says {}: {nodes}, {time:.1?}", SIDES[mover], args.search);
    Ok(())
}
