use std::fmt;
use std::str::FromStr;

use super::TicTacToe;
use super::rules::{CELLS, has_line};
use crate::Player;
use crate::games::text::{self, CellGrid, Notation, Result, Sections};
use crate::games::text::{is_any, is_vacant, number, read_marks, refusal, refuse};
use crate::text::ParseError;
use crate::text::ParseErrorKind::Ambiguous;

const NOTATION: Notation = Notation {
    shape: Some((3, 3)),
    labels: &["next"],
    letters: "xo",
    most_packed: CELLS,
    is_blank: |cell| is_vacant(cell) || number(cell).is_some(),
    cells: "`X`, `O` or an empty cell such as `.`",
};

/// The ways to number the cells: from 0, from 1, and as on a keypad.
const NUMBERINGS: [[usize; CELLS]; 3] =
    [[0, 1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 3, 4, 5, 6, 7, 8, 9], [7, 8, 9, 4, 5, 6, 1, 2, 3]];

/// Reads `xo..x...o`, three rows, a drawn board, or lists of marks or of `1`, `-1` and `0`.
impl FromStr for TicTacToe {
    type Err = ParseError;

    fn from_str(text: &str) -> std::result::Result<Self, ParseError> {
        text::read(text, &NOTATION, read)
    }
}

fn read(sections: &Sections) -> Result<TicTacToe> {
    let cells = &CellGrid::read(&sections.lines, &NOTATION)?.cells;
    let fits = |(cell, own): (&&str, _)| owner(cell).is_some() || number(cell) == Some(own);
    let marks = if NUMBERINGS.into_iter().any(|numbers| cells.iter().zip(numbers).all(fits)) {
        marks(cells, |_| Some(None))?
    } else if cells.iter().any(|cell| owner(cell).is_some()) {
        lettered(cells)?
    } else {
        coded(cells)?
    };
    sections.check_turn((marks[0] | marks[1]).count_ones() as usize % 2, owner)?;
    Ok(TicTacToe::from_marks(marks.map(|bits| bits as u16)))
}

fn owner(cell: &str) -> Option<Player> {
    ["x", "o"].iter().position(|mark| is_any(cell, &[mark]))
}

/// Among letters, a zero is an empty cell or a mistyped O: whichever makes the position legal.
fn lettered(cells: &[&str]) -> Result<[u64; 2]> {
    let with_zero_as = |owner| marks(cells, |cell| (number(cell) == Some(0)).then_some(owner));
    let zero = cells.iter().find(|cell| number(cell) == Some(0));
    let doubt = "`0` could be an empty cell or the letter O; write `.` or `O`";
    match (with_zero_as(None), with_zero_as(Some(1)), zero) {
        (Ok(_), Ok(_), Some(zero)) => Err(refusal(zero, Ambiguous, doubt)),
        (as_empty, as_letter, _) => as_empty.or_else(|error| as_letter.or(Err(error))),
    }
}

/// 1 for X, −1 for O and 0 for an empty cell.
fn coded(cells: &[&str]) -> Result<[u64; 2]> {
    let find = |code| cells.iter().find(|cell| number(cell) == Some(code));
    if let Some(two) = find(2) {
        refuse!(two, Ambiguous, "`2` could be X or O; write `X` and `O`, or 1 for X and -1 for O");
    }
    if let Some(zero) = find(0).filter(|_| cells.iter().any(|cell| is_vacant(cell))) {
        let doubt = "`0` could be an empty cell or a player's mark";
        refuse!(zero, Ambiguous, "{doubt}; write `.`, `X` or `O`");
    }
    marks(cells, |cell| match number(cell) {
        Some(code @ (0 | 1)) => Some(code.checked_sub(1)),
        _ => is_any(cell, &["-1", "-1.", "-1.0"]).then_some(Some(1)),
    })
}

fn marks(cells: &[&str], other: impl Fn(&str) -> Option<Option<Player>>) -> Result<[u64; 2]> {
    let owner = |cell: &str| owner(cell).map(Some).or_else(|| other(cell));
    read_marks(cells, owner, |cell| 1 << cell, |bits| has_line(bits as u16), ["X", "O"], &NOTATION)
}

/// Three rows of `X`, `O` and `.`.
impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |cell| self.mark(cell).map_or(".", |player| ["X", "O"][player]);
        let rows = [0, 3, 6].map(|first| [first, first + 1, first + 2].map(symbol).join(" "));
        f.write_str(&rows.join("\n"))
    }
}
