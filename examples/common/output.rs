use std::fmt;
use std::io::{ErrorKind, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use plywise::{Report, Score};
use serde_json::{Value, json};

/// Like `println!`, but ends the program quietly when its reader has gone, as in `… | head`.
#[allow(unused_macros)]
macro_rules! say {
    () => { $crate::common::print_line(format_args!("")) };
    ($($argument:tt)*) => { $crate::common::print_line(format_args!($($argument)*)) };
}
pub(crate) use say;

pub fn print_line(line: fmt::Arguments<'_>) {
    match writeln!(std::io::stdout(), "{line}") {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            warn(format_args!("error: cannot write the output: {error}"));
            std::process::exit(1);
        }
    }
}

/// A line on standard error. Unlike `eprintln!`, it does not panic if the terminal is gone.
pub fn warn(line: impl fmt::Display) {
    _ = writeln!(std::io::stderr(), "{line}");
}

/// A bar on standard error, drawn only on a terminal. Print through its `suspend` while it shows.
pub fn progress_bar(steps: u64, what: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len} {eta} {msg}");
    ProgressBar::new(steps)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_prefix(what.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// Like [`progress_bar`], for work of unknown length. It shows until it is dropped.
pub fn spinner(what: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {prefix} {elapsed} {msg}");
    let spinner = ProgressBar::new_spinner()
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
        .with_prefix(what.to_owned())
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// Does `work` behind a spinner, and says how long it took.
pub fn timed<T>(what: &str, work: impl FnOnce() -> T) -> (T, Duration) {
    let _spinner = spinner(what);
    let began = Instant::now();
    (work(), began.elapsed())
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 move`, `1,024 moves`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Blocks of plain text in a row.
pub fn side_by_side(blocks: &[String], gap: usize) -> String {
    let height = blocks.iter().map(|block| block.lines().count()).max().unwrap_or(0);
    let mut rows = vec![String::new(); height];
    for block in blocks {
        let width = gap + block.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        for (row, line) in rows.iter_mut().zip(block.lines().chain(std::iter::repeat(""))) {
            *row += &format!("{line:width$}");
        }
    }
    rows.iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n")
}

/// A report's score for people: `win in 3`, `draw` if that is proven, or the estimate.
pub fn score_text<M>(report: &Report<M>) -> String {
    match report.score() {
        Some(Score::DRAW) if report.is_proven() => "draw".to_owned(),
        Some(score) if score.value().fract() == 0.0 => score.to_string(),
        Some(score) => format!("{score:.2}"),
        None => "?".to_owned(),
    }
}

/// A report, with its moves as `name` writes them. A forced result has no `value`.
pub fn report_json<M>(report: &Report<M>, name: impl Fn(&M) -> Value) -> Value {
    let score = report.score();
    json!({
        "move": name(report.best_move()),
        "score": score.map(|score| score.to_string()),
        "value": score.map(Score::value),
        "win_in": score.and_then(Score::win_in),
        "loss_in": score.and_then(Score::loss_in),
        "proven": report.is_proven(),
        "depth": report.depth(),
        "nodes": report.nodes(),
        "line": report.line().iter().map(name).collect::<Value>(),
    })
}

/// Aligned columns: the first to the left, the others to the right.
pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn new(headings: &[&str]) -> Self {
        Self(vec![headings.iter().map(ToString::to_string).collect()])
    }

    pub fn row(&mut self, cells: &[&dyn fmt::Display]) {
        self.0.push(cells.iter().map(ToString::to_string).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            self.0
                .iter()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.chars().count())
                .max()
                .unwrap_or(0)
        };
        let widths: Vec<usize> = (0..self.0[0].len()).map(width).collect();
        for (number, row) in self.0.iter().enumerate() {
            if number > 0 {
                writeln!(f)?;
            }
            for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                if column == 0 {
                    write!(f, "{cell:<width$}")?
                } else {
                    write!(f, "  {cell:>width$}")?
                }
            }
        }
        Ok(())
    }
}

/// A percentage, and the ends of Wilson's 95% interval for it.
pub fn percent(count: usize, total: usize) -> [f64; 3] {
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
