//! Results as charts, as one game's moves, or as JSON.

use std::fmt::Display;
use std::fs;
use std::path::Path;

use plywise::arena::{self, Chart, Estimate, Results};
use plywise::prelude::*;
use serde_json::json;

use crate::common::{Result, say};

pub fn write_charts(results: &Results, folder: &Path, is_scored: bool) -> Result {
    let mut files = vec![
        ("standings.csv", results.standings_csv()),
        ("games.csv", results.games_csv()),
        ("wins.svg", results.chart(Chart::Wins)),
        ("time.svg", results.chart(Chart::TimePerGame)),
    ];
    if is_scored {
        files.push(("points.svg", results.chart(Chart::PointsPerGame)));
        files.push(("points_against_time.svg", results.chart(Chart::PointsAgainstTime)));
    } else {
        files.push(("elo.svg", results.chart(Chart::Elo)));
    }
    fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    Ok(files.into_iter().try_for_each(|(name, text)| arena::save(folder.join(name), text))?)
}

pub fn show_game<G>(results: &Results, number: u64, starts: &[G], as_json: bool) -> Result
where
    G: Game<Move: Display> + Display,
{
    let record = results.records().iter().find(|record| record.number() == number);
    let record =
        record.ok_or(format!("these results have no game {number}; games count from 0"))?;
    let start = starts.get(record.start()).ok_or("give each --start that the run was given")?;
    let replay = record.replay(start)?;
    let moves: Vec<_> = replay.moves().iter().map(ToString::to_string).collect();
    let seat = |player| {
        let name = results.standings()[record.contender(player)].name();
        format!("{name}: {:?}", record.verdict(player))
    };
    let seats: Vec<_> = (0..start.players()).map(seat).collect();
    if as_json {
        let end = replay.end().to_string();
        say!("{}", json!({ "game": number, "seats": seats, "moves": moves, "end": end }));
    } else {
        say!("{}\n{}\n{}", seats.join("\n"), moves.join(" "), replay.end());
    }
    Ok(())
}

pub fn show_json(results: &Results) {
    let span = |it: Estimate| json!({ "value": it.value(), "low": it.low(), "high": it.high() });
    for s in results.standings() {
        let row = json!({
            "contender": s.name(), "wins": s.wins(), "draws": s.draws(), "losses": s.losses(),
            "forfeits": s.forfeits(), "score": span(s.score()), "elo": s.elo().map(span),
            "mean_points": span(s.mean_points()), "median_points": s.median_points(),
            "nodes_per_move": s.nodes_per_move(),
            "seconds_per_move": s.time_per_move().as_secs_f64(),
        });
        say!("{row}");
    }
    let sprt = results.sprt().map(|status| {
        json!({
            "llr": status.llr(), "decision": status.decision().map(|it| format!("{it:?}")),
            "rests_on_repeats": status.rests_on_repeats(),
        })
    });
    let (games, complete) = (results.records().len(), results.is_complete());
    let warnings = results.warnings();
    say!("{}", json!({ "games": games, "complete": complete, "sprt": sprt, "warnings": warnings }));
}
