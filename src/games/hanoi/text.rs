//! Reading and writing positions.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::{Hanoi, letter};
use crate::games::text::{self, Notation, Result, Sections, blame, refusal};
use crate::games::text::{all_words, is_any, is_vacant, number, refuse, split_rows};
use crate::text::ParseError;
use crate::text::ParseErrorKind::{Illegal, Label, Shape, Syntax};

const NOTATION: Notation = Notation {
    shape: None,
    labels: &["goal"],
    letters: "",
    most_packed: 0,
    is_blank: is_vacant,
    cells: "a disc's number or a peg's letter",
};

/// Reads a line for each peg, as in `A: 3 2`, or lists such as `[[3, 2], [], [1]]`, bottom disc
/// first. The goal is the last peg, unless `goal:` gives a letter, or a position with one tower.
impl FromStr for Hanoi {
    type Err = ParseError;

    fn from_str(text: &str) -> std::result::Result<Self, ParseError> {
        text::read(text, &NOTATION, read)
    }
}

fn read(sections: &Sections) -> Result<Hanoi> {
    let (start, lines) = sections.start_and_goal(position)?;
    let goal: Vec<_> = written(lines).collect();
    let peg = match goal[..] {
        [] => return Ok(start),
        [name] => peg(name).ok_or_else(|| blame(name, Label, "is not a peg's letter"))?,
        _ => {
            let stacks = position(lines)?.stacks();
            let is_alike = stacks.len() == start.pegs() && stacks.concat().len() == start.discs();
            let tower = stacks.iter().position(|stack| is_alike && stack.len() == start.discs());
            let message = "the goal must have all the discs of the start on one of its pegs";
            tower.ok_or_else(|| refusal(goal[0], Label, message))?
        }
    };
    start.with_goal(peg).map_err(|error| refusal(goal[0], Label, error.to_string()))
}

fn position(lines: &[&str]) -> Result<Hanoi> {
    let mut pegs = match written(lines).any(|word| peg(word).is_some()) {
        true => lettered(lines)?,
        false => split_rows(lines, &NOTATION)?.0.into_iter().map(|row| row.cells).collect(),
    };
    let mut stacks = Vec::new();
    for cells in &mut pegs {
        cells.retain(|cell| !cell.is_empty());
        while cells.pop_if(|cell| is_vacant(cell)).is_some() {}
        let discs = cells.iter().map(|cell| number(cell).ok_or_else(|| NOTATION.not_a_cell(cell)));
        stacks.push(discs.collect::<Result<Vec<_>>>()?);
    }
    Hanoi::from_stacks(&stacks).map_err(|error| match error.culprit {
        Some((peg, height)) => refusal(pegs[peg][height], Illegal, error.to_string()),
        None => refusal(lines[0], Shape, error.to_string()),
    })
}

fn written<'a>(lines: &[&'a str]) -> impl Iterator<Item = &'a str> {
    all_words(lines).filter(|word| !is_any(word, &["peg"]))
}

fn peg(name: &str) -> Option<usize> {
    match name.to_ascii_lowercase().trim_start_matches("peg").trim().as_bytes() {
        [name @ b'a'..=b'z'] => Some((name - b'a').into()),
        _ => None,
    }
}

/// The words after each peg's letter, in the order of the letters.
fn lettered<'a>(lines: &[&'a str]) -> Result<Vec<Vec<&'a str>>> {
    let mut pegs = BTreeMap::new();
    for line in lines {
        let words: Vec<_> = written(&[line]).collect();
        for stack in words.chunk_by(|_, next| peg(next).is_none()) {
            let complaint = "is on no peg; start the line with a letter, as `A:`";
            let peg = peg(stack[0]).ok_or_else(|| blame(stack[0], Syntax, complaint))?;
            if pegs.insert(peg, stack[1..].to_vec()).is_some() {
                refuse!(stack[0], Shape, "peg {} is given twice", letter(peg));
            }
        }
    }
    if let Some(peg) = (0..pegs.len()).find(|peg| !pegs.contains_key(peg)) {
        refuse!(lines[0], Shape, "peg {0} is missing; write `{0}:` if it is empty", letter(peg));
    }
    Ok(pegs.into_values().collect())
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
