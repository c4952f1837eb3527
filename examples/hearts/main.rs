//! Hearts: a large game with secret hands and four players, played by information-set MCTS.

#[path = "../common/mod.rs"]
mod common;
mod ducker;
mod rules;
#[cfg(test)]
#[path = "../../tests/common/mod.rs"]
mod testing;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use clap::{Parser, ValueEnum, value_parser};
use common::{Effort, Shared, Table, name_of, progress_bar, say};
use ducker::{Ducker, duck};
use plywise::Error;
use plywise::arena::Estimate;
use plywise::hidden::{InformationSetMcts, Sampling};
use plywise::prelude::*;
use rules::{Card, Hearts};
use serde_json::json;

#[derive(Clone, Copy, ValueEnum)]
enum Bot {
    /// The rule of thumb that the other three follow
    Ducker,
    /// Information-set MCTS with random playouts
    RandomPlayouts,
    /// Information-set MCTS with random playouts that end early
    ShortPlayouts,
    /// Information-set MCTS with duckers' playouts
    DuckerPlayouts,
    /// Plain MCTS with duckers' playouts, in sampled worlds
    Sampling,
}

impl Bot {
    fn build(self) -> Box<dyn Search<Hearts>> {
        // A hand is one of many, so what counts is the mean penalty, and not who has the least.
        let search = InformationSetMcts::new(0).expected_points(true);
        let duckers = |game: &Hearts, moves: &[Card], _: &mut Rng| duck(game, moves);
        match self {
            Self::Ducker => Box::new(Ducker),
            Self::RandomPlayouts => Box::new(search),
            // Random play says little about the later tricks.
            Self::ShortPlayouts => Box::new(search.playout_cap(6)),
            Self::DuckerPlayouts => Box::new(search.rollout(duckers)),
            Self::Sampling => {
                Box::new(Sampling::new(Mcts::new(0).expected_points(true).rollout(duckers), 0))
            }
        }
    }
}

/// What `search` takes in one hand against three duckers.
fn penalty(search: &mut dyn Search<Hearts>, limits: &Limits, deal: u64) -> Result<u8, Error> {
    let mut game = Hearts::START;
    search.reset(!deal);
    let seats: &mut [&mut dyn Search<Hearts>] =
        &mut [search, &mut Ducker, &mut Ducker, &mut Ducker];
    play_out(&mut game, seats, limits, deal, |_, _| {})?;
    Ok(game.penalties[0])
}

/// Seats each bot with three duckers, on the same deals, and compares their mean penalties.
#[derive(Parser)]
struct Args {
    /// The bots to compare [default: all]
    bots: Vec<Bot>,
    /// Hands for each bot
    #[arg(long, default_value_t = 50, value_parser = value_parser!(u32).range(2..))]
    deals: u32,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let limits = args.effort.or(Limits::nodes(20_000));
        let bots = if args.bots.is_empty() { Bot::value_variants() } else { &args.bots };
        let bar = progress_bar(u64::from(args.deals) * bots.len() as u64, "hands");
        let mut table = Table::new(&["bot", "mean penalty", "95% margin"]);
        for bot in bots {
            let (mut search, mut deals) = (bot.build(), Rng::new(args.shared.seed));
            let mut penalties = Vec::new();
            for _ in 0..args.deals {
                penalties.push(penalty(&mut search, &limits, deals.next_u64())?.into());
                bar.inc(1);
            }
            let estimate = Estimate::mean(&penalties);
            let (mean, margin) = (estimate.value(), estimate.high() - estimate.value());
            table.row(&[&name_of(bot), &format!("{mean:.2}"), &format!("{margin:.2}")]);
            if args.shared.json {
                let row = json!({
                    "bot": name_of(bot), "deals": args.deals, "penalty": mean, "margin": margin
                });
                bar.suspend(|| say!("{row}"));
            }
        }
        bar.finish_and_clear();
        if !args.shared.json {
            say!("{} deals against three duckers\n\n{table}", args.deals);
        }
        Ok(())
    })
}
