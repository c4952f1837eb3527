//! Solves Kuhn poker, Leduc poker or liar's dice with CFR, and plays the result against you.

mod cards;
#[path = "../common/mod.rs"]
mod common;
mod liars_dice;
#[cfg(test)]
#[path = "../../tests/common/mod.rs"]
mod testing;
#[cfg(test)]
mod tests;
mod view;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use cards::Poker;
use clap::{Parser, ValueEnum};
use common::{Result, Shared, values};
use liars_dice::LiarsDice;
use plywise::equilibrium::{BestResponse, Cfr, Strategy};
use plywise::prelude::*;
use view::Shown;

#[derive(Clone, Copy, ValueEnum)]
enum GameName {
    Kuhn,
    Leduc,
    LiarsDice,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    Discounted,
    Plus,
    Sampled,
}

/// Finds an equilibrium of a small poker game, and says how far it can still be exploited.
#[derive(Parser)]
struct Args {
    /// The game
    #[arg(long, default_value = "kuhn")]
    game: GameName,
    /// The kind of CFR
    #[arg(long, default_value = "discounted")]
    method: Method,
    /// Iterations in all, those of a loaded strategy included
    #[arg(long, default_value = "1000", value_parser = values::count)]
    iterations: u64,
    /// Train for at most this long, such as 2ms or 1.5s
    #[arg(long, value_parser = values::time)]
    time: Option<Duration>,
    /// Go on from the strategy in this file
    #[arg(long)]
    load: Option<PathBuf>,
    /// Save the strategy in this file
    #[arg(long)]
    save: Option<PathBuf>,
    /// List the probabilities of the moves in every information set
    #[arg(long)]
    show: bool,
    /// Play against the strategy, by typing moves
    #[arg(long, conflicts_with = "json")]
    play: bool,
    #[command(flatten)]
    shared: Shared,
}

fn solve<G: Shown>(start: G, args: &Args) -> Result {
    let mut cfr = match args.method {
        Method::Discounted => Cfr::new(start.clone()),
        Method::Plus => Cfr::plus(start.clone()),
        Method::Sampled => Cfr::sampled(start.clone(), args.shared.seed),
    };
    if let Some(path) = &args.load {
        cfr = cfr.resume(Strategy::load(path)?);
    }
    let mut cfr = cfr.iterations(args.iterations);
    let limits = args.time.map_or(Limits::none(), Limits::time);
    cfr.train_with_progress(&limits, &mut |cfr| {
        let iterations = cfr.iterations_so_far();
        if iterations.is_power_of_two()
            && let Some(assessment) = cfr.assess()
        {
            view::progress(iterations, &assessment, args.shared.json);
        }
    })?;

    let mut strategy = cfr.strategy().seed(args.shared.seed);
    if let Some(path) = &args.save {
        strategy.save(path)?;
    }
    if args.show {
        view::list(&start, &mut strategy, args.shared.json)?;
    }
    let assessment = BestResponse::new(start.clone()).against(&strategy)?;
    view::result(cfr.iterations_so_far(), &assessment, args.shared.json);
    if args.play {
        view::play(&start, &mut strategy, args.shared.seed, std::io::stdin().lock())?;
    }
    Ok(())
}

fn main() -> ExitCode {
    common::run(|args: Args| match args.game {
        GameName::Kuhn => solve(Poker::KUHN, &args),
        GameName::Leduc => solve(Poker::LEDUC, &args),
        GameName::LiarsDice => solve(LiarsDice::default(), &args),
    })
}
