//! A study of seven 2048 players from 2014, repeated in the arena beside today's expectimax.

mod cli;
#[path = "../common/mod.rs"]
mod common;
#[path = "../2048/prototypes.rs"]
mod prototypes;
mod view;

use std::fs;
use std::process::ExitCode;

use plywise::arena::{Arena, Results};
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;

use cli::Args;
use common::{Result, count, describe};
use prototypes::Prototype;

fn main() -> ExitCode {
    common::run(|args: Args| {
        // First, so that a bad folder does not cost the games.
        fs::create_dir_all(&args.out)
            .map_err(|error| format!("{}: {error}", args.out.display()))?;
        let is_chosen = |one: &_| args.prototypes.is_empty() || args.prototypes.contains(one);
        let chosen: Vec<Prototype> = Prototype::ALL.into_iter().filter(is_chosen).collect();
        let results = play(&chosen, &args)?;
        view::report(&results, &chosen, &args.out, args.shared.json)
    })
}

fn play(prototypes: &[Prototype], args: &Args) -> Result<Results> {
    let bar = common::progress_bar(0, "games");
    let mut arena = Arena::new(Twenty48::default())
        .label(format!("2048: {} each, seed {}", count(args.games, "game"), args.shared.seed))
        .games(args.games)
        .seed(args.shared.seed)
        .win_if(|game| game.max_tile() >= 2048)
        .progress(|progress| {
            bar.set_length(progress.planned());
            bar.set_position(progress.finished());
        });
    for &prototype in prototypes {
        let name = format!("{prototype}: {}", prototype.description());
        arena = arena.contender(name, move || prototype.search(0), Limits::none());
    }
    if !args.no_expectimax {
        let limits = args.effort.or(Limits::depth(3));
        let name = format!("expectimax, {}", describe(&limits));
        arena = arena.contender(name, || Expectimax::new(Monotone::default()), limits);
    }
    Ok(args.threads.into_iter().fold(arena, Arena::threads).run()?)
}
