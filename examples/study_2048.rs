//! A study of seven 2048 players from 2014, repeated in the arena beside today's expectimax.

mod common;
#[path = "2048/prototypes.rs"]
mod prototypes;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use plywise::arena::{self, Arena, Chart, Results, Standing};
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;
use serde_json::{Value, json};

use common::{Effort, Result, Shared, Table, count, describe, grouped, say};
use prototypes::Prototype;

/// The thesis played ten games with each prototype.
const PUBLISHED_GAMES: u64 = 10;
/// Its mean score and its wins, for A to G.
const PUBLISHED: [(u64, u64); 7] =
    [(1164, 0), (9695, 0), (13_851, 1), (19_163, 4), (23_457, 6), (19_918, 5), (15_642, 1)];

/// Plays the seven 2048 prototypes of Diéssica de Souza Goulart's thesis (2014) and today's
/// expectimax, and writes a table and four charts. The limits are expectimax's [default: depth 3].
#[derive(Parser)]
struct Args {
    /// The games that each one plays
    #[arg(long, value_name = "N", default_value_t = PUBLISHED_GAMES)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Play only these prototypes, such as A,B,E [default: all]
    #[arg(long, value_name = "LETTERS", value_delimiter = ',')]
    prototypes: Vec<Prototype>,
    /// Leave out expectimax, which takes most of the time
    #[arg(long, conflicts_with_all = ["depth", "time", "nodes"])]
    no_expectimax: bool,
    /// Where the tables and the charts go
    #[arg(long, value_name = "FOLDER", default_value = "target/study_2048")]
    out: PathBuf,
    /// Play this many games at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    shared: Shared,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        // First, so that a bad folder does not cost the games.
        fs::create_dir_all(&args.out)
            .map_err(|error| format!("{}: {error}", args.out.display()))?;
        let is_chosen = |one: &_| args.prototypes.is_empty() || args.prototypes.contains(one);
        let chosen: Vec<Prototype> = Prototype::ALL.into_iter().filter(is_chosen).collect();
        let results = play(&chosen, &args)?;

        // The standings are in the order of entry, with expectimax last.
        let rows = results.standings().iter().enumerate();
        let rows: Vec<Row> = rows
            .map(|(index, standing)| Row { standing, prototype: chosen.get(index).copied() })
            .collect();
        let warnings: String = results.warnings().iter().map(|line| format!("{line}\n")).collect();
        let table = format!("{}\n\n{}{warnings}", results.label(), table(&rows));
        write_files(&results, &table, &args.out)?;
        if args.shared.json {
            rows.iter().for_each(|row| say!("{}", row.json()));
            results.warnings().iter().for_each(common::warn);
        } else {
            say!("{table}\nThe table, every game and four charts are in {}", args.out.display());
        }
        Ok(())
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

struct Row<'a> {
    standing: &'a Standing,
    prototype: Option<Prototype>,
}

impl Row<'_> {
    fn published(&self) -> Option<(u64, u64)> {
        self.prototype.map(|prototype| PUBLISHED[prototype as usize])
    }

    fn json(&self) -> Value {
        let (standing, mean) = (self.standing, self.standing.mean_points());
        json!({
            "name": standing.name(),
            "prototype": self.prototype.map(|prototype| prototype.to_string()),
            "games": standing.games(),
            "wins": standing.wins(),
            "mean": mean.value(),
            "mean_low": mean.low(),
            "mean_high": mean.high(),
            "median": standing.median_points(),
            "seconds_per_game": standing.time_per_game().as_secs_f64(),
            "published_mean": self.published().map(|(mean, _)| mean),
            "published_wins": self.published().map(|(_, wins)| wins),
        })
    }
}

fn table(rows: &[Row]) -> String {
    let whole = |x: f64| if x.is_finite() { grouped(x.round() as u64) } else { "-".to_owned() };
    let share = |wins, games| format!("{:.0}%", 100.0 * wins as f64 / games as f64);
    let mut table = Table::new(&["player", "mean", "±", "won", "a game", "published", "won"]);
    for row in rows {
        let (standing, mean) = (row.standing, row.standing.mean_points());
        table.row(&[
            &standing.name(),
            &whole(mean.value()),
            &whole(mean.high() - mean.value()),
            &share(standing.wins(), standing.games()),
            &format!("{:.1?}", standing.time_per_game()),
            &row.published().map_or("-".to_owned(), |(mean, _)| grouped(mean)),
            &row.published().map_or("-".to_owned(), |(_, wins)| share(wins, PUBLISHED_GAMES)),
        ]);
    }
    format!(
        "{table}\n\n± spans the mean's 95% interval, and a game is won if it reaches 2048.\n\
         The thesis played {PUBLISHED_GAMES} games each.\n"
    )
}

fn write_files(results: &Results, table: &str, folder: &Path) -> Result {
    let files = [
        ("table.txt", table.to_owned()),
        ("standings.csv", results.standings_csv()),
        ("games.csv", results.games_csv()),
        ("score_per_run.svg", results.chart(Chart::PointsPerGame)),
        ("time_per_run.svg", results.chart(Chart::TimePerGame)),
        ("score_against_time.svg", results.chart(Chart::PointsAgainstTime)),
        ("wins.svg", results.chart(Chart::Wins)),
    ];
    Ok(files.into_iter().try_for_each(|(name, text)| arena::save(folder.join(name), text))?)
}
