//! The learning curve and the results of the test, as text or as JSON.

use plywise::arena::Results;
use plywise::games::twenty48::{Move, Twenty48};
use plywise::learn::Progress;
use serde_json::json;

use crate::cli::Args;
use crate::common::{Result, Table, percent, say};

pub fn print_json(now: &Progress) {
    let (games, moves, mean) = (now.games(), now.moves(), now.mean());
    let seconds = now.time().as_secs_f64();
    let point = json!({"games": games, "moves": moves, "seconds": seconds, "mean": mean});
    say!("{point}");
}

/// The mean score against the games played, in eighths of a line.
pub fn draw(curve: &[Progress]) {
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

pub fn print_test(results: &Results, args: &Args) -> Result {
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
