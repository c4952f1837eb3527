//! Results as CSV.

use crate::arena::table::one_line;
use crate::arena::{Ending, Estimate, Record, Results, Standing, Verdict};

/// These need the `charts` feature.
///
/// An infinite or unknown number is an empty cell. Text that a spreadsheet would run as a formula
/// gets an apostrophe before it, and control characters are spelt out, as in `\n`.
impl Results {
    /// CSV with a row for each contender, best first. `_low` and `_high` are the ends of a 95%
    /// interval. If many games repeat, a last column, `warning`, says so.
    pub fn standings_csv(&self) -> String {
        let headings = "contender games wins draws losses forfeits score score_low score_high \
            elo elo_low elo_high mean_points mean_points_low mean_points_high median_points \
            nodes_per_move seconds_per_move seconds_per_game";
        let warning = self.repeats_warning.as_deref().map(text);
        let headings = headings.to_owned() + if warning.is_some() { " warning" } else { "" };
        let row = |s: &Standing| {
            let counts = [s.games(), s.wins(), s.draws(), s.losses(), s.forfeits()];
            let span = |it: Estimate| [it.value(), it.low(), it.high()];
            let estimates = [Some(s.score()), s.elo(), Some(s.mean_points())];
            let numbers = (estimates.into_iter().flat_map(|it| it.map_or([f64::NAN; 3], span)))
                .chain([s.median_points(), s.nodes_per_move()])
                .chain([s.time_per_move(), s.time_per_game()].map(|time| time.as_secs_f64()))
                .map(|number| if number.is_finite() { number.to_string() } else { String::new() });
            let counts = counts.map(|count| count.to_string());
            [text(s.name())]
                .into_iter()
                .chain(counts)
                .chain(numbers)
                .chain(warning.clone())
                .collect()
        };
        sheet(&headings, self.ranking().into_iter().map(row))
    }

    /// CSV with a row for each player of each game.
    pub fn games_csv(&self) -> String {
        let headings = "game round start player contender verdict points searches nodes seconds \
            length ending reason";
        let rows = self.records().iter().flat_map(|record| {
            let length = record.length();
            (0..record.seats.len()).map(move |player| self.game_row(record, player, length))
        });
        sheet(headings, rows)
    }

    fn game_row(&self, record: &Record, player: usize, length: usize) -> Vec<String> {
        let seat = &record.seats[player];
        let verdict = match seat.verdict {
            Verdict::Win => "win",
            Verdict::Draw => "draw",
            Verdict::Loss => "loss",
        };
        let (ending, reason) = match &record.ending {
            Ending::Rules => ("rules", ""),
            Ending::Repetition => ("repetition", ""),
            Ending::MoveCap => ("move_cap", ""),
            Ending::Forfeit { player: culprit, reason } => {
                ("forfeit", if *culprit == player { reason.as_str() } else { "" })
            }
        };
        vec![
            record.number.to_string(),
            record.round.to_string(),
            record.start.to_string(),
            player.to_string(),
            text(self.standings()[seat.contender].name()),
            verdict.to_owned(),
            seat.points.to_string(),
            seat.effort.searches.to_string(),
            seat.effort.nodes.to_string(),
            seat.effort.time.as_secs_f64().to_string(),
            length.to_string(),
            ending.to_owned(),
            text(reason),
        ]
    }
}

fn text(cell: &str) -> String {
    let cell = one_line(cell);
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let cell = if is_formula { format!("'{cell}") } else { cell };
    // Where the list separator is a semicolon, a spreadsheet begins a new cell after one.
    ["=", "+", "-", "@"]
        .iter()
        .fold(cell, |cell, sign| cell.replace(&format!(";{sign}"), &format!(";'{sign}")))
}

fn sheet(headings: &str, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [headings.split(' ').map(String::from).collect()].into_iter().chain(rows) {
        writer.write_record(row).expect("the rows are equally long, and memory takes any write");
    }
    let bytes = writer.into_inner().expect("memory takes any write");
    String::from_utf8_lossy(&bytes).into_owned()
}
