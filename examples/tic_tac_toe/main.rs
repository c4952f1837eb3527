//! Tic-tac-toe: against a bot, against a person here or elsewhere, or the score of each move.

mod bot;
#[path = "../common/mod.rs"]
mod common;
mod levels;
mod view;

use std::process::ExitCode;

use clap::Parser;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::prelude::*;

use bot::BotFlags;
use common::duel::{self, Duel, Opponent, SIDES};
use common::peer::{DEFAULT_PORT, Peer};
use common::terminal::interact;
use common::thinker::Thinker;
use common::{Result, Shared, say};
use levels::Level;

const PROTOCOL: &str = "tic-tac-toe";

/// Plays tic-tac-toe with you, or scores each move on a board.
#[derive(Parser)]
struct Args {
    /// Score each move on this board, such as XOX/.O./X..: its text, a file, or - for standard input
    #[arg(long, allow_hyphen_values = true)]
    board: Option<String>,
    /// The same as --board
    #[arg(value_name = "BOARD", conflicts_with_all = ["board", "host", "join"])]
    words: Vec<String>,
    /// Play the bot, from --board if there is one; the default on a terminal
    #[arg(long, group = "opponent")]
    play: bool,
    /// Let the bot move first
    #[arg(long, conflicts_with_all = ["two_players", "host", "join"])]
    second: bool,
    /// Two people at this keyboard
    #[arg(long, group = "opponent")]
    two_players: bool,
    /// Wait for another player on PORT of the loopback address, or on ADDRESS:PORT; 0.0.0.0 lets
    /// other machines in [default: 7333]
    #[arg(long, value_name = "ADDRESS", group = "opponent", conflicts_with = "board")]
    host: Option<Option<String>>,
    /// Play someone who is hosting on PORT of this machine, or on HOST:PORT [default: 7333]
    #[arg(long, value_name = "ADDRESS", group = "opponent", conflicts_with = "board")]
    join: Option<Option<String>>,
    #[command(flatten)]
    bot: BotFlags,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    common::run(|mut args: Args| {
        args.board = common::board_source(&args.board, &args.words);
        let start = args.board.as_deref().map_or(Ok(TicTacToe::default()), common::read_board)?;
        let seed = args.shared.seed;
        let address = |given: &Option<String>| given.clone().unwrap_or(DEFAULT_PORT.to_string());
        let opponent = if let Some(given) = &args.host {
            Opponent::Peer(Peer::host(&address(given), PROTOCOL)?)
        } else if let Some(given) = &args.join {
            Opponent::Peer(Peer::join(&address(given), PROTOCOL)?)
        } else if args.two_players {
            Opponent::Person
        } else if args.play || args.second || duel::is_expected(&args.board, args.shared) {
            Opponent::Bot(Thinker::new(args.bot.build(seed)))
        } else {
            return analyse(start, &args);
        };
        let side = duel::opening_side(&start, args.second || args.join.is_some());
        let adviser = bot::level_bot(Level::Impossible, seed);
        interact(Duel::new(start, side, opponent, adviser, seed)?, args.shared)
    })
}

/// Prints the score of each move, and then how the bot would finish the game against itself.
fn analyse(mut game: TicTacToe, args: &Args) -> Result {
    let mover = duel::mover(&game)?;
    let Shared { seed, json } = args.shared;
    let mut bot = args.bot.build(seed);
    let reports = match args.bot.analyzer(seed) {
        Some(mut analyzer) => analyzer.analyze(&game, &bot.limits, usize::MAX)?,
        None => vec![bot.search.search(&game, &bot.limits)?],
    };
    if json {
        reports
            .iter()
            .for_each(|report| say!("{}", common::report_json(report, |&cell| cell.into())));
        return Ok(());
    }
    say!("The score of each move for {}, by {}; * marks the best\n", SIDES[mover], bot.name);
    say!("{}\n", view::scores(&game, &reports));

    let mut boards = Vec::new();
    play_out(&mut game, &mut [&mut bot.search], &bot.limits, seed, |_, game| {
        boards.push(game.to_string());
    })?;
    say!("Against itself: {}\n", duel::verdict(&game).unwrap_or_default());
    say!("{}", common::side_by_side(&boards, 3));
    Ok(())
}
