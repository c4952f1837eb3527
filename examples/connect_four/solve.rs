//! `--solve`: exact scores for a stream of positions, in the form of Pascal Pons's benchmark.

use std::io::{BufRead, Read, stdin};
use std::time::Instant;

use plywise::games::connect_four::ConnectFour;
use plywise::prelude::*;
use plywise::text::Caption;
use serde_json::json;

use crate::common::{Result, say};

/// Far more than 42 columns and a score.
const LONGEST_LINE: usize = 4096;

/// Answers each line as it comes. A bad one gets a message, and fails the run at its end.
pub fn solve_lines(mut solver: impl Search<ConnectFour>, limits: &Limits, json: bool) -> Result {
    let mut failures = 0;
    let (mut has_title, mut has_position) = (false, false);
    for (number, line) in (1..).zip(lines()?) {
        let line = line.map_err(|error| format!("line {number}: {error}"))?;
        let line = without_comment(&line).trim_matches(is_gap);
        if line.is_empty() || !has_position && is_title(line) {
            has_title |= !line.is_empty();
            continue;
        }
        has_position = true;
        let solved = columns(line).and_then(|columns| solve(&mut solver, columns, limits, json));
        if let Err(error) = solved {
            crate::common::warn(format_args!("error: line {number}: {error}"));
            failures += 1;
        }
    }
    if has_title && !has_position {
        return Err("there is no position; write the columns played, such as 4453".into());
    }
    if failures == 0 { Ok(()) } else { Err(format!("lines not solved: {failures}").into()) }
}

fn lines() -> Result<Box<dyn Iterator<Item = Result<String>>>> {
    // UTF-16 comes from a file, not from a keyboard, so it can be read whole.
    if stdin().lock().fill_buf()?.iter().take(2).any(|&byte| byte == 0 || byte >= 0xfe) {
        let text = crate::common::read_file("-")?;
        let lines: Vec<_> = plywise::text::lines(&text).map(|line| Ok(line.into())).collect();
        return Ok(Box::new(lines.into_iter()));
    }
    let (mut input, mut last) = (stdin().lock().bytes(), 0);
    Ok(Box::new(std::iter::from_fn(move || {
        let mut line = Vec::new();
        for byte in input.by_ref() {
            match byte.map(|byte| (std::mem::replace(&mut last, byte), byte)) {
                Ok((b'\r', b'\n')) => {}
                Ok((_, b'\r' | b'\n')) => return Some(Ok(String::from_utf8_lossy(&line).into())),
                Ok((_, byte)) if line.len() < LONGEST_LINE => line.push(byte),
                Ok(_) => return Some(Err(format!("longer than {LONGEST_LINE} bytes").into())),
                Err(error) => return Some(Err(error.into())),
            }
        }
        (!line.is_empty()).then(|| Ok(String::from_utf8_lossy(&line).into()))
    })))
}

/// A spreadsheet's `#N/A` or `#REF!` stands for a position that was lost, and is no comment.
fn without_comment(line: &str) -> &str {
    let is_error = |rest: &str| rest.bytes().take(2).filter(u8::is_ascii_uppercase).count() == 2;
    match line.split_once('#') {
        Some((before, rest)) if !is_error(rest) && !rest.starts_with("N/A") => before,
        _ => line,
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;\"\u{feff}".contains(c)
}

/// A title or a spreadsheet's headings begin with a word. One letter may be a mistyped column.
fn is_title(line: &str) -> bool {
    let is_position = |digits: &str| digits.len() > 3 && digits.parse::<ConnectFour>().is_ok();
    line.chars().take_while(|c| c.is_alphabetic()).count() > 1
        && Caption::of(line) == Caption::Title
        && !line.split(|c: char| !c.is_ascii_digit()).any(is_position)
}

/// The first field. A second may be the expected score, as in the benchmark's own files.
fn columns(line: &str) -> Result<&str> {
    let fields: Vec<&str> = line.split(is_gap).filter(|field| !field.is_empty()).collect();
    match fields[..] {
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
