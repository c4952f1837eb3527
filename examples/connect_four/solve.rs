//! `--solve`: exact scores for a stream of positions, in the form of Pascal Pons's benchmark.

use std::io::{BufRead, Read, stdin};
use std::time::Instant;

use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::prelude::*;
use serde_json::json;

use crate::common::{Result, say};

/// Far more than 42 columns and a score.
const LONGEST_LINE: u64 = 4096;

/// Answers each line as it comes. A bad one gets a message, and fails the run at its end.
pub fn solve_lines(threads: usize, limits: &Limits, json: bool) -> Result {
    let mut solver = Solver::new(Threats::default()).threads(threads);
    let mut failures = 0;
    for (number, line) in (1..).zip(lines()?) {
        let line = line.map_err(|error| format!("line {number}: {error}"))?;
        let solved = columns(&line).and_then(|columns| match columns {
            "" => Ok(()),
            _ => solve(&mut solver, columns, limits, json),
        });
        if let Err(error) = solved {
            crate::common::warn(format_args!("error: line {number}: {error}"));
            failures += 1;
        }
    }
    if failures == 0 { Ok(()) } else { Err(format!("lines not solved: {failures}").into()) }
}

fn lines() -> Result<Box<dyn Iterator<Item = Result<String>>>> {
    // UTF-16 comes from a file, not from a keyboard, so it can be read whole.
    if stdin().lock().fill_buf()?.iter().take(2).any(|&byte| byte == 0 || byte >= 0xfe) {
        let lines: Vec<_> =
            crate::common::read_file("-")?.lines().map(|line| Ok(line.into())).collect();
        return Ok(Box::new(lines.into_iter()));
    }
    Ok(Box::new(std::iter::from_fn(|| {
        let mut bytes = Vec::new();
        match stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes) {
            Ok(0) => None,
            Ok(read) if read as u64 == LONGEST_LINE => Some(Err("the line is too long".into())),
            Ok(_) => Some(Ok(String::from_utf8_lossy(&bytes).into())),
            Err(error) => Some(Err(error.into())),
        }
    })))
}

/// The first field. A second may be the expected score, as in the benchmark's own files.
fn columns(line: &str) -> Result<&str> {
    let is_gap = |c: char| c.is_whitespace() || ",;\"\u{feff}".contains(c);
    let fields: Vec<&str> = line.split(is_gap).filter(|field| !field.is_empty()).collect();
    match fields[..] {
        [] => Ok(""),
        [columns] => Ok(columns),
        [columns, score] if score.parse().is_ok_and(|score: i8| (-21..=21).contains(&score)) => {
            Ok(columns)
        }
        _ => {
            Err("write the columns with no gaps, such as 4453, and after them at most a score"
                .into())
        }
    }
}

fn solve(
    solver: &mut impl Search<ConnectFour>,
    columns: &str,
    limits: &Limits,
    json: bool,
) -> Result {
    let game: ConnectFour = columns.parse()?;
    let began = Instant::now();
    let report = solver.search(&game, limits)?;
    let (nodes, microseconds) = (report.nodes(), began.elapsed().as_micros() as u64);
    let score = report.score().filter(|_| report.is_proven()).ok_or("the limit came first")?;
    // A win with the winner's last disc is 1, with the one before it 2, and so on.
    let discs_left = |moves: u32| (44 - game.plies() - moves) as i32 / 2;
    let score = score.win_in().map_or(0, discs_left) - score.loss_in().map_or(0, discs_left);
    if json {
        say!(
            "{}",
            json!({ "columns": columns, "score": score, "nodes": nodes, "microseconds": microseconds })
        );
    } else {
        say!("{columns} {score} {nodes} {microseconds}");
    }
    Ok(())
}
