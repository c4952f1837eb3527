//! Teaches an n-tuple network 2048 by self-play, draws its learning curve and tests it.

mod cli;
#[path = "../common/mod.rs"]
mod common;
mod view;

use std::process::ExitCode;
use std::time::Duration;

use plywise::arena::Arena;
use plywise::games::twenty48::{Network, Twenty48};
use plywise::learn::{Learned, NTuple, Progress, Td};
use plywise::prelude::*;

use cli::{Args, Size};
use common::{Result, progress_bar};

type Evaluator = Learned<NTuple<Twenty48>>;

fn main() -> ExitCode {
    common::run(|args: Args| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = args.threads.unwrap_or(cores);
        let learned = train(&args, threads)?;
        if !args.shared.json {
            view::draw(learned.curve());
        }
        if args.test_games > 0 { test(&learned, &args, threads) } else { Ok(()) }
    })
}

fn train(args: &Args, threads: usize) -> Result<Evaluator> {
    let network = match (args.network, &args.out) {
        (Some(Size::Small), _) | (None, None) => Network::Small,
        (Some(Size::FourSixes), _) | (None, Some(_)) => Network::FourSixes,
        (Some(Size::EightSixes), _) => Network::EightSixes,
    };
    let mut learned = Learned::for_points(network.model().optimistic(args.optimistic))?;

    let time = args.time.or(args.games.is_none().then_some(Duration::from_secs(3)));
    let (time, games) = (time.unwrap_or(Duration::MAX), args.games.unwrap_or(u64::MAX));
    let is_brief = time < Duration::from_secs(60) || games < 10_000;
    let mut td = Td::new(Twenty48::default())
        .time(time)
        .games(games)
        .seed(args.shared.seed)
        .threads(threads)
        .report_every(if is_brief { 50 } else { 1000 });
    if !args.plain {
        td = td.coherence(true).lambda(0.5).replays(true);
    }
    if let Some(step) = args.step {
        td = td.step(step);
    }
    if let Some(path) = &args.out {
        td = td.checkpoint(path, args.save_every);
    }

    let bar = progress_bar(100, "training");
    let show = |now: &Progress| {
        let share = now.time().div_duration_f64(time).max(now.games() as f64 / games as f64);
        bar.set_position((100.0 * share) as u64);
        bar.set_message(format!("{} games, mean {:.0}", now.games(), now.mean()));
        if args.shared.json {
            bar.suspend(|| view::print_json(now));
        }
    };
    td.progress(show).train(&mut learned)?;
    Ok(learned)
}

fn test(learned: &Evaluator, args: &Args, threads: usize) -> Result {
    let bar = progress_bar(args.test_games, "testing");
    let results = Arena::new(Twenty48::default())
        .contender("learned", || Expectimax::new(learned.clone()), Limits::depth(args.depth))
        .games(args.test_games)
        .seed(args.shared.seed)
        .threads(threads)
        .progress(|progress| bar.set_position(progress.finished()))
        .run()?;
    bar.finish_and_clear();
    results.warnings().iter().for_each(common::warn);
    view::print_test(&results, args)
}
