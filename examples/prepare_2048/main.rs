//! Makes the strongest 2048 player from nothing: it solves the crowded endings, and then teaches a
//! network the rest. Run it again after a kill, and it goes on.

#[path = "../common/mod.rs"]
mod common;
mod lessons;
#[path = "../2048/prepared/mod.rs"]
mod prepared;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use plywise::learn::{Learned, Progress};
use plywise::prelude::*;
use plywise::tables::Numbering;
use serde_json::json;

use common::{Result, Shared, grouped, progress_bar, say};
use prepared::{FULL, Formation, FormationNumbering, FormationTable, Guide, Network, Recipe, TOY};

/// Makes the files that `2048 --prepared` plays with.
#[derive(Parser)]
struct Args {
    /// The folder for them; if it holds an unfinished run, that goes on
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Train the network for this long in all [default: 12m, or 2s with --toy]
    #[arg(long, value_parser = common::values::time)]
    time: Option<Duration>,
    /// Make a weak player in seconds and a few megabytes, to try the commands out
    #[arg(long)]
    toy: bool,
    /// Threads to work on; 0 is one for each core
    #[arg(long, default_value_t = 0)]
    threads: usize,
    #[command(flatten)]
    shared: Shared,
}

const SAVE_EVERY: Duration = Duration::from_secs(180);

fn main() -> ExitCode {
    common::run(|args: Args| prepare(&args))
}

fn prepare(args: &Args) -> Result {
    let (recipe, folder) = (if args.toy { &TOY } else { &FULL }, args.out.display());
    std::fs::create_dir_all(&args.out).map_err(|error| format!("{folder}: {error}"))?;
    let tables = recipe.formations.iter().map(|formation| solve(recipe, formation, args));
    let guide = Box::leak(Box::new(Guide::new(tables.collect::<Result<_>>()?)));
    train(recipe, guide, args)?;
    if !args.shared.json {
        say!("Ready. Play with: cargo run --release --example 2048 -- --prepared {folder}");
    }
    Ok(())
}

fn solve(recipe: &Recipe, formation: &Formation, args: &Args) -> Result<FormationTable> {
    let (numbering, file) =
        (FormationNumbering::new(*formation), recipe.table_file(&args.out, formation));
    let (boards, walls, target) = (numbering.count(), formation.walls(), 1 << formation.target);
    let bar = progress_bar(boards, &format!("solving {target} beside {walls} walls"));
    let table = FormationTable::builder(numbering, *formation)
        .memory(6 << 30)
        .threads(args.threads)
        .checkpoint(file, SAVE_EVERY)
        .progress(|now| bar.set_position(now.done()))
        .build(&Limits::none())?;
    bar.finish_and_clear();
    if args.shared.json {
        say!("{}", json!({ "walls": walls, "target": target, "boards": boards }));
    } else {
        say!("Solved {} boards for {target} beside {walls} walls.", grouped(boards));
    }
    Ok(table)
}

fn train(recipe: &Recipe, guide: &'static Guide, args: &Args) -> Result {
    let time = args.time.unwrap_or(Duration::from_secs(if args.toy { 2 } else { 12 * 60 }));
    let weights = recipe.weights_file(&args.out);
    let bar = progress_bar(time.as_secs(), "learning");
    let mut learned = Learned::for_points(Network::new(recipe.tuples))?;
    for (step, share) in lessons::PHASES {
        lessons::training(guide, args.shared.seed)
            .step(step)
            .time(time.mul_f64(share))
            .threads(args.threads)
            .checkpoint(weights.with_extension("checkpoint"), SAVE_EVERY)
            .progress(|now| bar.set_position(now.time().as_secs()))
            .train(&mut learned)?;
    }
    bar.finish_and_clear();
    learned.save(&weights)?;
    let moves = learned.curve().last().map_or(0, Progress::moves);
    if args.shared.json {
        say!("{}", json!({ "training_moves": moves }));
    } else {
        say!("Learned from {} moves.", grouped(moves));
    }
    Ok(())
}
