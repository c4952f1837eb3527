//! 2048: watch the bot play, measure it over many games, or play with its help.

mod bot;
#[path = "../common/mod.rs"]
mod common;
mod prototypes;
mod saved;
mod screen;
mod series;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::Parser;
use plywise::games::twenty48::{Move, Twenty48};
use plywise::prelude::*;
use serde_json::json;

use bot::BotFlags;
use common::terminal::{interact, is_interactive};
use common::{Bot, Result, Shared, count, grouped, say};
use saved::Saved;

/// Plays 2048. With no flags, the bot plays one game to its end.
#[derive(Parser)]
struct Args {
    /// Play this many games, on all cores, and sum them up
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// Play at most this many games at once; 0, the default, is one for each core
    #[arg(long, value_name = "N", requires = "games")]
    threads: Option<usize>,
    /// Play yourself, with the arrow keys
    #[arg(long, conflicts_with = "games")]
    play: bool,
    /// Start from this board, or from the original game's gameState: its text, a file, or - for standard input
    #[arg(long, allow_hyphen_values = true)]
    board: Option<String>,
    /// The same as --board
    #[arg(value_name = "BOARD", conflicts_with = "board")]
    words: Vec<String>,
    #[command(flatten)]
    bot: BotFlags,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    common::run(|mut args: Args| {
        args.board = common::board_source(&args.board, &args.words);
        let saved = args.board.as_deref().map(common::read_board).transpose()?;
        let start = saved.map_or_else(Twenty48::default, |Saved(game)| game);
        let Shared { seed, json } = args.shared;
        if args.games.is_some() || (json && !args.play) {
            series::run(start, &args)
        } else if args.play || is_interactive() {
            interact(screen::Session::new(start, args.bot.build()?, seed, !args.play)?, args.shared)
        } else {
            narrate(start, args.bot.build()?, seed)
        }
    })
}

/// Plays one game, and prints the board at each large new tile.
fn narrate(start: Twenty48, mut bot: Bot<Twenty48>, seed: u64) -> Result {
    say!("2048, played by {}\n", bot.name);
    let mut largest = start.max_tile().max(256);
    let played = play(start, &mut bot, seed, |game, moves| {
        if game.max_tile() > largest {
            largest = game.max_tile();
            say!("{largest} after {}\n{game}\n", count(moves, "move"));
        }
    })?;
    say!("{}", played.summary());
    Ok(())
}

/// Plays one game to its end. `watch` sees each position after a new tile, and the slides so far.
fn play(
    mut game: Twenty48,
    bot: &mut Bot<Twenty48>,
    seed: u64,
    mut watch: impl FnMut(&Twenty48, u64),
) -> Result<Played> {
    // Not the seed of the tiles, so that the bot's choices do not follow them.
    bot.search.reset(!seed);
    let (began, mut moves) = (Instant::now(), 0);
    play_out(&mut game, &mut [&mut bot.search], &bot.limits, seed, |mv, game| match mv {
        Move::Slide(_) => moves += 1,
        Move::Spawn { .. } => watch(game, moves),
    })?;
    Ok(Played { game, seed, moves, time: began.elapsed() })
}

/// A game, as far as it got.
struct Played {
    game: Twenty48,
    seed: u64,
    moves: u64,
    time: Duration,
}

impl Played {
    fn is_over(&self) -> bool {
        matches!(self.game.turn(), Turn::Over(_))
    }

    fn summary(&self) -> String {
        format!(
            "{}\n{}: score {}, largest tile {}, {} in {:.1} s",
            self.game,
            if self.is_over() { "Game over" } else { "Stopped" },
            grouped(self.game.score().into()),
            self.game.max_tile(),
            count(self.moves, "move"),
            self.time.as_secs_f64(),
        )
    }

    fn json(&self) -> serde_json::Value {
        json!({
            "score": self.game.score(),
            "max_tile": self.game.max_tile(),
            "moves": self.moves,
            "seconds": self.time.as_secs_f64(),
            "seed": self.seed,
            "board": self.game.to_string(),
        })
    }
}
