//! Tic-tac-toe: against a bot, against a person here or elsewhere, or the score of each move.

mod cli;
#[path = "../common/mod.rs"]
mod common;
mod levels;
mod view;

use std::process::ExitCode;
use std::time::Duration;

use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::prelude::*;

use cli::{Args, BotFlags, EvaluatorKind};
use common::duel::{self, Duel, Opponent};
use common::terminal::interact;
use common::thinker::Thinker;
use common::{Bot, Result, Shared, name_of};
use levels::Level;

fn main() -> ExitCode {
    common::run(|args: Args| {
        let (start, seed) = (args.start()?, args.shared.seed);
        let opponent = match args.human_opponent()? {
            Some(person) => person,
            None if args.plays_the_bot() => Opponent::Bot(Thinker::new(bot(&args.bot, seed))),
            None => return analyse(start, &args),
        };
        let search = Box::new(Engine::default().random_ties(seed));
        let adviser = Bot { name: name_of(&Level::Impossible), search, limits: Limits::none() };
        let side = duel::opening_side(&start, args.moves_second());
        interact(Duel::new(start, side, opponent, adviser, seed)?, args.shared)
    })
}

/// One of the classic players of `levels`, or any search with any evaluator. With no flags it is
/// the same as the adviser: `Engine`, searching to the end of the game.
fn bot(flags: &BotFlags, seed: u64) -> Bot<TicTacToe> {
    match flags.level() {
        Some(level) => {
            Bot { name: name_of(&level), search: level.search(seed), limits: level.limits() }
        }
        None => Bot {
            name: flags.kind().to_string(),
            search: flags.kind().build(evaluator(flags), seed),
            // Ample to finish the game, and an end for a search that has none of its own.
            limits: flags.effort.or(Limits::time(Duration::from_secs(5))),
        },
    }
}

fn evaluator(flags: &BotFlags) -> Box<dyn Evaluator<TicTacToe> + Send> {
    match flags.evaluator {
        None | Some(EvaluatorKind::Blind) => Box::new(eval::Blind),
        Some(EvaluatorKind::OnePlyHistogram) => Box::new(Histogram::one_ply()),
        Some(EvaluatorKind::TwoPlyHistogram) => Box::new(Histogram::two_ply()),
    }
}

/// Prints the score of each move, and then how the bot would finish the game against itself.
fn analyse(mut game: TicTacToe, args: &Args) -> Result {
    let mover = duel::mover(&game)?;
    let Shared { seed, json } = args.shared;
    let mut bot = bot(&args.bot, seed);
    let analyzer = match args.bot.level() {
        Some(level) => level.analyzer(seed),
        None => args.bot.kind().analyzer(evaluator(&args.bot), seed),
    };
    let reports = match analyzer {
        Some(mut analyzer) => analyzer.analyze(&game, &bot.limits, usize::MAX)?,
        None => vec![bot.search.search(&game, &bot.limits)?],
    };
    if json {
        view::print_json(&reports);
        return Ok(());
    }
    view::print_scores(&game, mover, &bot.name, &reports);

    let mut boards = Vec::new();
    play_out(&mut game, &mut [&mut bot.search], &bot.limits, seed, |_, game| {
        boards.push(game.to_string());
    })?;
    view::print_ending(&game, &boards);
    Ok(())
}
