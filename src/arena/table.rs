//! Results as text.

use std::fmt;

use super::{Ending, Estimate, Results, Standing};

/// A heading, then a cell for each contender.
pub(super) type TextColumn = Vec<String>;

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = aligned(&self.columns());
        let label = (!self.label().is_empty()).then(|| one_line(self.label()));
        let lines: Vec<String> = label.into_iter().chain(rows).chain(self.notes()).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl Results {
    fn columns(&self) -> Vec<TextColumn> {
        let ranking = self.ranking();
        let mut columns = Vec::new();
        let mut add = |heading: &str, cell: &dyn Fn(&Standing) -> String| {
            let cells = ranking.iter().map(|standing| cell(standing));
            columns.push([heading.to_owned()].into_iter().chain(cells).collect());
        };
        add("contender", &|s| one_line(s.name()));
        add("games", &|s| s.games().to_string());
        add("wins", &|s| s.wins().to_string());
        if !self.setup.is_solo() {
            add("draws", &|s| s.draws().to_string());
            add("losses", &|s| s.losses().to_string());
            add("score %", &|s| number(100.0 * s.score().value(), 1));
            add("Elo", &|s| s.elo().map_or_else(String::new, |elo| number(elo.value(), 0)));
            add("95% interval", &|s| s.elo().map_or_else(String::new, |elo| interval(elo, 0)));
        }
        if self.has_points() {
            let largest = ranking.iter().map(|s| s.mean_points().value().abs()).fold(0.0, f64::max);
            let digits = if largest >= 1000.0 { 0 } else { 2 };
            add("mean points", &|s| number(s.mean_points().value(), digits));
            add("95% interval", &|s| interval(s.mean_points(), digits));
            add("median", &|s| number(s.median_points(), digits));
        }
        add("nodes/move", &|s| number(s.nodes_per_move(), 0));
        add("time/move", &|s| format!("{:.1?}", s.time_per_move()));
        columns
    }

    pub(super) fn has_points(&self) -> bool {
        self.standings().iter().flat_map(|standing| &standing.parts).any(|part| part.points != 0.0)
    }

    fn notes(&self) -> Vec<String> {
        let mut notes: Vec<String> = self.sprt().iter().map(ToString::to_string).collect();
        for (index, standing) in self.standings().iter().enumerate() {
            let count = standing.forfeits();
            let first = self.records().iter().find_map(|record| match record.ending() {
                Ending::Forfeit { player, reason } if record.contender(*player) == index => {
                    Some(format!("the first in game {}: {reason}", record.number()))
                }
                _ => None,
            });
            notes.extend(
                first.map(|first| format!("Forfeits by {}: {count}, {first}", standing.name())),
            );
        }
        let capped =
            self.records().iter().filter(|record| record.ending == Ending::MoveCap).count();
        if capped > 0 {
            notes
                .push(format!("Games ended by the cap of {} moves: {capped}", self.setup.move_cap));
        }
        if !self.is_complete() {
            let planned = self.shard.games(&self.setup);
            notes.push(format!("Unfinished: {} of {planned} games", self.records().len()));
        }
        if self.shard.count > 1 {
            notes.push(format!("Shard {} of {}", self.shard.index, self.shard.count));
        }
        notes.iter().chain(self.warnings()).map(|note| one_line(note)).collect()
    }
}

/// The lines of a table, with the first column to the left and the others to the right.
pub(super) fn aligned(columns: &[TextColumn]) -> Vec<String> {
    let width = |column: &TextColumn| column.iter().map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = columns.iter().filter_map(width).collect();
    let line = |row: usize| {
        let cells = columns.iter().zip(&widths).enumerate();
        let cells = cells.map(|(place, (column, &width))| match place {
            0 => format!("{:<width$}", column[row]),
            _ => format!("  {:>width$}", column[row]),
        });
        cells.collect()
    };
    (0..columns[0].len()).map(line).collect()
}

fn interval(estimate: Estimate, digits: usize) -> String {
    format!("{} to {}", number(estimate.low(), digits), number(estimate.high(), digits))
}

pub(super) fn number(value: f64, digits: usize) -> String {
    let text = format!("{value:.digits$}");
    match text.strip_prefix('-') {
        _ if value.is_nan() => "-".to_owned(),
        Some(zero) if zero.bytes().all(|byte| b"0.".contains(&byte)) => zero.to_owned(),
        _ => text,
    }
}

/// Spells out the characters that would break a row, steer a terminal or be illegal in XML.
pub(super) fn one_line(text: &str) -> String {
    let spell = |c: char| match c {
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => c.escape_default().collect(),
        _ => c.to_string(),
    };
    text.chars().map(spell).collect()
}
