//! Teaches an n-tuple network 2048 by self-play, draws its learning curve and tests it.

mod common;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use plywise::arena::Arena;
use plywise::games::twenty48::{Move, Network, Twenty48};
use plywise::learn::{Learned, NTuple, Progress, Td};
use plywise::prelude::*;
use serde_json::json;

use self::common::{Result, Shared, Table, progress_bar, say};

/// Learns 2048 by self-play. With no arguments, a small network trains for three seconds.
#[derive(Parser)]
struct Args {
    /// Train for this long in all, such as 10m
    #[arg(long, value_parser = common::values::time)]
    time: Option<Duration>,
    /// Train for this many games in all
    #[arg(long, value_parser = common::values::count)]
    games: Option<u64>,
    /// Save the weights here as it goes; if the file exists, resume from it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How often to save
    #[arg(long, value_parser = common::values::time, default_value = "1m")]
    save_every: Duration,
    /// The tuples [default: four-sixes with --out, and otherwise small]
    #[arg(long)]
    network: Option<Size>,
    /// Plain TD(0), instead of TD(0.5) with temporal coherence and replays
    #[arg(long)]
    plain: bool,
    /// The step size; resuming with a smaller one settles the weights [default: 1, or 0.1 with --plain]
    #[arg(long)]
    step: Option<f32>,
    /// Start every position at this value, such as 320000; it slows the early learning
    #[arg(long, default_value_t = 0.0, value_name = "POINTS")]
    optimistic: f32,
    /// Threads to play on [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
    /// Games to play with the result
    #[arg(long, default_value_t = 100)]
    test_games: u64,
    /// Search this many moves ahead in those games
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    depth: u32,
    #[command(flatten)]
    shared: Shared,
}

#[derive(ValueEnum, Clone, Copy)]
enum Size {
    Small,
    FourSixes,
    EightSixes,
}

type Evaluator = Learned<NTuple<Twenty48>>;

fn main() -> ExitCode {
    common::run(|args: Args| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = args.threads.unwrap_or(cores);
        let learned = train(&args, threads)?;
        if !args.shared.json {
            draw(learned.curve());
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
            let (games, moves, mean) = (now.games(), now.moves(), now.mean());
            let seconds = now.time().as_secs_f64();
            let point = json!({"games": games, "moves": moves, "seconds": seconds, "mean": mean});
            bar.suspend(|| say!("{point}"));
        }
    };
    td.progress(show).train(&mut learned)?;
    Ok(learned)
}

/// The mean score against the games played, in eighths of a line.
fn draw(curve: &[Progress]) {
    const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    const WIDTH: usize = 64;
    const HEIGHT: usize = 12;
    let Some(last) = curve.last() else { return };
    let mean_at = |column: usize| {
        let point = |column: usize| {
            let games = last.games() as f64 * column as f64 / WIDTH as f64;
            curve.partition_point(|point| point.games() as f64 <= games)
        };
        let points = &curve[point(column)..point(column + 1).max(point(column) + 1)];
        points.iter().map(|point| point.mean()).sum::<f64>() / points.len() as f64
    };
    let means: Vec<f64> = (0..WIDTH).map(mean_at).collect();
    let per_line = means.iter().copied().fold(1.0, f64::max) / HEIGHT as f64;

    say!("mean score in training");
    for line in (0..HEIGHT).rev() {
        let block = |mean: &f64| BLOCKS[((mean / per_line - line as f64) * 8.0).min(8.0) as usize];
        let blocks: String = means.iter().map(block).collect();
        say!("{:>8.0} │{}", per_line * (line + 1) as f64, blocks.trim_end());
    }
    say!("{:>8} └{}\n{:>9} {:>WIDTH$}", 0, "─".repeat(WIDTH), 0, format!("{} games", last.games()));
    let (millions, seconds) = (last.moves() as f64 / 1e6, last.time().as_secs_f64());
    say!(
        "{millions:.1} million moves in {seconds:.1} s: {:.2} million a second",
        millions / seconds
    );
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

    let (mut largest, mut moves) = (Vec::new(), 0);
    for record in results.records() {
        let replay = record.replay(&Twenty48::default())?;
        largest.push(replay.end().max_tile());
        moves += replay.moves().iter().filter(|mv| matches!(mv, Move::Slide(_))).count();
    }
    let top = largest.iter().copied().max().unwrap_or(0);
    let reached = [top / 4, top / 2, top].map(|tile| {
        (tile, percent(largest.iter().filter(|&&own| own >= tile).count(), largest.len()))
    });

    let (games, depth, standing) = (args.test_games, args.depth, &results.standings()[0]);
    let (mean, median) = (standing.mean_points(), standing.median_points());
    let pace = standing.time_per_move();
    if args.shared.json {
        let reached = reached.map(|(tile, [percent, low, high])| {
            json!({"tile": tile, "percent": percent, "low": low, "high": high})
        });
        let mut summary = json!({"test_games": games, "depth": depth, "median": median});
        summary["mean"] = json!({"value": mean.value(), "low": mean.low(), "high": mean.high()});
        summary["moves"] = json!(moves);
        summary["seconds_per_move"] = json!(pace.as_secs_f64());
        summary["reached"] = json!(reached);
        say!("{summary}");
        return Ok(());
    }
    say!("\n{games} games at depth {depth}: mean {mean:.0}, median {median:.0}, {pace:.1?} a move");
    let mut table = Table::new(&["tile", "reached", "95% interval"]);
    for (tile, [percent, low, high]) in reached {
        table.row(&[&tile, &format!("{percent:.1}%"), &format!("{low:.1} to {high:.1}")]);
    }
    say!("{table}");
    Ok(())
}

/// A percentage, and the ends of Wilson's 95% interval for it.
fn percent(count: usize, total: usize) -> [f64; 3] {
    const Z: f64 = 1.96;
    let (count, total) = (count as f64, total as f64);
    let margin = Z * (count * (total - count) / total + Z * Z / 4.0).sqrt();
    let end = |margin: f64| ((count + Z * Z / 2.0 + margin) / (total + Z * Z)).clamp(0.0, 1.0);
    [count / total, end(-margin), end(margin)].map(|share| 100.0 * share)
}

#[cfg(test)]
mod tests {
    /// The worked example in Newcombe's comparison of seven intervals (1998).
    #[test]
    fn the_interval_is_wilsons() {
        assert_eq!(format!("{:.2?}", super::percent(81, 263)), "[30.80, 25.53, 36.62]");
    }
}
