//! Goofspiel: both players bid at once, so a bot that does not mix its play loses every game.

#[path = "../common/mod.rs"]
mod common;
mod rules;
#[cfg(test)]
#[path = "../../tests/common/mod.rs"]
mod testing;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use clap::{Parser, value_parser};
use common::{Effort, Shared, say};
use plywise::arena::Arena;
use plywise::equilibrium::{BestResponse, Cfr};
use plywise::prelude::*;
use plywise::simultaneous::{InTurns, SimultaneousMcts};
use rules::Goofspiel;
use serde_json::json;

/// Larger games take too long to walk whole.
const MOST_CARDS_TO_SOLVE: u8 = 5;

/// Shows how the simultaneous search and CFR open a game of Goofspiel, and how they fare against
/// random bids.
#[derive(Parser)]
struct Args {
    /// Cards in each hand; CFR joins in with at most 5
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(2..=13))]
    cards: u8,
    /// Show the players each other's bids after each turn, and not only who won it
    #[arg(long)]
    open: bool,
    /// Games against random bids
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u64).range(1..))]
    games: u64,
    /// Also measure what a perfect opponent wins, which searches every position of the game
    #[arg(long)]
    exploit: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

fn study<S>(name: &str, bot: S, start: &InTurns<Goofspiel>, args: &Args) -> common::Result
where
    S: Search<InTurns<Goofspiel>> + Clone + Sync,
{
    let limits = args.effort.or(Limits::nodes(100_000));
    let opening = bot.clone().search(start, &limits)?;
    let results = Arena::new(start.clone())
        .contender(name, || bot.clone(), limits.clone())
        .contender("random", || Random::new(0), Limits::none())
        // Its default opening of random moves would be half of the game.
        .random_moves(0)
        .games(args.games)
        .seed(args.shared.seed)
        .run()?;
    let score = results.versus(name, "random").map(|versus| versus.score().value());
    let exploit = || BestResponse::new(start.clone()).against_shares(bot.clone(), &limits);
    let exploitability = args.exploit.then(exploit).transpose()?.map(|it| it.exploitability());

    if args.shared.json {
        let opening: Vec<_> = opening.shares().collect();
        let line = json!({
            "bot": name, "opening": opening, "score": score, "exploitability": exploitability
        });
        say!("{line}");
        return Ok(());
    }
    let bids: Vec<_> =
        opening.shares().map(|(bid, share)| format!("{bid} ({:.1}%)", 100.0 * share)).collect();
    say!("{name} opens with {}", bids.join(", "));
    score.inspect(|score| say!("  it scores {:.0}% against random bids", 100.0 * score));
    exploitability.inspect(|figure| say!("  a perfect opponent wins {figure:.4} a game"));
    Ok(())
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let is_small = args.cards <= MOST_CARDS_TO_SOLVE;
        if args.exploit && !is_small {
            return Err(format!("--exploit takes at most {MOST_CARDS_TO_SOLVE} cards").into());
        }
        let start = InTurns::new(Goofspiel::new(args.cards, !args.open));
        study("mcts", SimultaneousMcts::new(args.shared.seed), &start, &args)?;
        if is_small {
            let mut cfr = Cfr::new(start.clone()).target(0.001);
            cfr.train(&Limits::none())?;
            study("cfr", cfr.strategy(), &start, &args)?;
        }
        Ok(())
    })
}
