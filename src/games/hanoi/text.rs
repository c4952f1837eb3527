//! Reading and writing positions.

use std::fmt;
use std::str::FromStr;

use super::{Hanoi, letter};
use crate::games::text::{Line, Page, Result, Row, Style, Token, split_rows};
use crate::text::ParseError;
use crate::text::ParseErrorKind::{Illegal, Label, Shape, Syntax};

const STYLE: Style = Style {
    shape: None,
    labels: &["goal"],
    letters: "",
    most_packed: 0,
    is_blank: Token::is_empty,
    cells: "a disc's number or a peg's letter",
};

/// Reads a line for each peg, as in `A: 3 2`, or lists such as `[[3, 2], [], [1]]`, bottom disc
/// first. The line `goal: B` is optional: by default the goal is the last peg.
impl FromStr for Hanoi {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self> {
        Page::read(text, &STYLE, read)
    }
}

fn read(page: &Page) -> Result<Hanoi> {
    let is_lettered = page.lines.iter().flat_map(Line::words).any(|word| peg(&word.text).is_some());
    let mut pegs = match is_lettered {
        true => lettered(&page.lines)?,
        false => split_rows(&page.lines, &STYLE)?.rows,
    };
    for Row { cells, .. } in &mut pegs {
        cells.retain(|cell| !cell.is_gap());
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    }
    let disc = |cell: &Token| cell.number().ok_or_else(|| STYLE.not_a_cell(cell));
    let stack = |peg: &Row| peg.cells.iter().map(disc).collect::<Result<Vec<_>>>();
    let stacks = pegs.iter().map(stack).collect::<Result<Vec<_>>>()?;

    let position = Hanoi::from_stacks(&stacks).map_err(|error| match error.culprit {
        Some((peg, height)) => pegs[peg].cells[height].error(Illegal, error.to_string()),
        None => page.lines[0].start().error(Shape, error.to_string()),
    })?;
    let Some(goal) = page.label("goal") else { return Ok(position) };
    let name = goal.text.to_lowercase();
    let peg = peg(name.trim_start_matches("peg "))
        .ok_or_else(|| goal.error(Label, format!("the goal is a peg's letter, not {goal}")))?;
    position.with_goal(peg).map_err(|error| goal.error(Label, error.to_string()))
}

fn peg(name: &str) -> Option<usize> {
    match name.as_bytes() {
        [name] if name.is_ascii_alphabetic() => Some((name.to_ascii_lowercase() - b'a').into()),
        _ => None,
    }
}

/// The words after each peg's letter, in the order of the letters.
fn lettered(lines: &[Line]) -> Result<Vec<Row>> {
    let mut pegs: Vec<Option<Row>> = Vec::new();
    for line in lines {
        let mut current = None;
        for word in line.words().filter(|word| !word.is_any(&["peg"])) {
            if let Some(peg) = peg(&word.text) {
                pegs.resize_with(pegs.len().max(peg + 1), || None);
                if pegs[peg].is_some() {
                    return Err(word.error(Shape, format!("peg {} is given twice", letter(peg))));
                }
                pegs[peg] = Some(Row { cells: Vec::new(), start: word.place, length: 0 });
                current = Some(peg);
            } else if let Some(row) = current.and_then(|peg| pegs[peg].as_mut()) {
                row.cells.push(word.clone());
            } else {
                let message = format!("{word} is on no peg; start the line with a letter, as `A:`");
                return Err(word.error(Syntax, message));
            }
        }
    }
    let absent = |peg| {
        let message = format!("peg {0} is missing; write `{0}:` if it is empty", letter(peg));
        lines[0].start().error(Shape, message)
    };
    pegs.into_iter().enumerate().map(|(peg, row)| row.ok_or_else(|| absent(peg))).collect()
}

/// A line for each peg, bottom disc first, then `goal:` unless it is the last peg.
impl fmt::Display for Hanoi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (peg, stack) in self.stacks().iter().enumerate() {
            write!(f, "{}{}:", if peg == 0 { "" } else { "\n" }, letter(peg))?;
            stack.iter().try_for_each(|disc| write!(f, " {disc}"))?;
        }
        if self.goal() + 1 == self.pegs() {
            return Ok(());
        }
        write!(f, "\ngoal: {}", letter(self.goal()))
    }
}
