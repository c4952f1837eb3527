//! The results beside the published ones: a table or JSON, and the files.

use std::path::Path;

use plywise::arena::{self, Chart, Results, Standing};
use serde_json::{Value, json};

use crate::common::{self, Result, Table, grouped, say};
use crate::prototypes::Prototype;

/// The thesis played ten games with each prototype.
pub const PUBLISHED_GAMES: u64 = 10;
/// Its mean score and its wins, for A to G.
const PUBLISHED: [(u64, u64); 7] =
    [(1164, 0), (9695, 0), (13_851, 1), (19_163, 4), (23_457, 6), (19_918, 5), (15_642, 1)];

pub fn report(results: &Results, chosen: &[Prototype], folder: &Path, json: bool) -> Result {
    // The standings are in the order of entry, with expectimax last.
    let rows = results.standings().iter().enumerate();
    let rows: Vec<Row> = rows
        .map(|(index, standing)| Row { standing, prototype: chosen.get(index).copied() })
        .collect();
    let warnings: String = results.warnings().iter().map(|line| format!("{line}\n")).collect();
    let table = format!("{}\n\n{}{warnings}", results.label(), table(&rows));
    write_files(results, &table, folder)?;
    if json {
        rows.iter().for_each(|row| say!("{}", row.json()));
        results.warnings().iter().for_each(common::warn);
    } else {
        say!("{table}\nThe table, every game and four charts are in {}", folder.display());
    }
    Ok(())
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
