//! 2048: watch the bot play, measure it over many games, or play with its help.

mod cli;
#[path = "../common/mod.rs"]
mod common;
mod prepared;
mod prototypes;
mod saved;
mod screen;
mod series;
mod view;

use std::process::ExitCode;
use std::time::Instant;

use plywise::games::twenty48::{CornerWeights, Monotone, Move, SumOfSquares, Twenty48};
use plywise::prelude::*;

use cli::{Args, BotFlags, EvaluatorKind};
use common::terminal::{interact, is_interactive};
use common::thinker::AnySearch;
use common::{Bot, Result, SearchKind, Shared};
use view::Played;

fn main() -> ExitCode {
    common::run(|args: Args| {
        let start = args.start()?;
        let Shared { seed, json } = args.shared;
        if args.games.is_some() || (json && !args.play) {
            series::run(start, &args)
        } else if args.play || is_interactive() {
            interact(screen::Session::new(start, bot(&args.bot)?, seed, !args.play)?, args.shared)
        } else {
            view::narrate(start, bot(&args.bot)?, seed)
        }
    })
}

/// A bot for one thread. With no flags it is expectimax with `Monotone`, three moves ahead.
fn bot(flags: &BotFlags) -> Result<Bot<Twenty48>> {
    if let Some(prototype) = flags.prototype {
        let name = format!("prototype {prototype}: {}", prototype.description());
        return Ok(Bot { name, search: prototype.search(0), limits: Limits::none() });
    }
    if let Some(prepared) = flags.prepared()? {
        let (name, search) =
            ("the prepared player".into(), Box::new(prepared.player(flags.factor)));
        return Ok(Bot { name, search, limits: flags.effort.or(Limits::none()) });
    }
    // Only the strong evaluator is worth compiling into each search.
    let boxed = |evaluator: Box<dyn Evaluator<Twenty48> + Send>| flags.search.build(evaluator, 0);
    let search: AnySearch<Twenty48> = match (flags.learned()?, flags.evaluator) {
        (Some(learned), _) => boxed(Box::new(learned)),
        (None, EvaluatorKind::Monotone) => match flags.search {
            SearchKind::Expectimax => Box::new(Expectimax::new(Monotone::default())),
            other => other.build(Monotone::default(), 0),
        },
        (None, EvaluatorKind::CornerWeights) => boxed(Box::<CornerWeights>::default()),
        (None, EvaluatorKind::SumOfSquares) => boxed(Box::<SumOfSquares>::default()),
        (None, EvaluatorKind::Points) => boxed(Box::new(eval::Points)),
    };
    let limits = flags.effort.or(match flags.search {
        SearchKind::Mcts => Limits::nodes(20_000),
        _ => Limits::depth(3),
    });
    Ok(Bot { name: flags.name(&limits), search, limits })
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
