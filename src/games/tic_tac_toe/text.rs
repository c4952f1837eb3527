use std::fmt;
use std::str::FromStr;

use super::TicTacToe;
use super::rules::{CELLS, has_line};
use crate::Player;
use crate::games::text::{Grid, Marks, Page, Result, Style, Token};
use crate::text::ParseError;
use crate::text::ParseErrorKind::Ambiguous;

const STYLE: Style = Style {
    shape: Some((3, 3)),
    labels: &["next"],
    letters: "xo",
    most_packed: CELLS,
    is_blank: |cell| cell.is_empty() || cell.number().is_some(),
    cells: "`X`, `O` or an empty cell such as `.`",
};

/// The ways to number the cells: from 0, from 1, and as on a keypad.
const NUMBERINGS: [[usize; CELLS]; 3] =
    [[0, 1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 3, 4, 5, 6, 7, 8, 9], [7, 8, 9, 4, 5, 6, 1, 2, 3]];

/// Reads `xo..x...o`, three rows, a drawn board, or lists of marks or of `1`, `-1` and `0`.
impl FromStr for TicTacToe {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self> {
        Page::read(text, &STYLE, read)
    }
}

fn read(page: &Page) -> Result<TicTacToe> {
    let cells = Grid::read(&page.lines, &STYLE)?.cells;
    let marks = if is_numbered(&cells) {
        marks(&cells, |_| Some(None))?
    } else if cells.iter().any(|cell| owner(cell).is_some()) {
        lettered(&cells)?
    } else {
        coded(&cells)?
    };
    marks.check_next(page, owner)?;
    Ok(TicTacToe::from_marks(marks.bits(|cell| 1 << cell).map(|bits| bits as u16)))
}

fn owner(cell: &Token) -> Option<Player> {
    ["x", "o"].iter().position(|mark| cell.is_any(&[mark]))
}

/// Whether every cell without a mark shows its own number.
fn is_numbered(cells: &[Token]) -> bool {
    let fits = |(cell, number): (&Token, _)| owner(cell).is_some() || cell.number() == Some(number);
    NUMBERINGS.into_iter().any(|numbers| cells.iter().zip(numbers).all(fits))
}

/// Among letters, a zero is an empty cell or a mistyped O: whichever makes the position legal.
fn lettered(cells: &[Token]) -> Result<Marks<'_>> {
    let with_zero_as =
        |owner| marks(cells, move |cell| (cell.number() == Some(0)).then_some(owner));
    let zero = cells.iter().find(|cell| cell.number() == Some(0));
    match (with_zero_as(None), with_zero_as(Some(1)), zero) {
        (Ok(_), Ok(_), Some(zero)) => {
            Err(zero
                .error(Ambiguous, "`0` could be an empty cell or the letter O; write `.` or `O`"))
        }
        (as_empty, as_letter, _) => as_empty.or_else(|error| as_letter.or(Err(error))),
    }
}

/// 1 for X, −1 for O and 0 for an empty cell.
fn coded(cells: &[Token]) -> Result<Marks<'_>> {
    let find = |number| cells.iter().find(|cell| cell.number() == Some(number));
    if let Some(two) = find(2) {
        let message = "`2` could be X or O; write `X` and `O`, or 1 for X and -1 for O";
        return Err(two.error(Ambiguous, message));
    }
    if let Some(zero) = find(0).filter(|_| cells.iter().any(Token::is_empty)) {
        let message = "`0` could be an empty cell or a player's mark; write `.`, `X` or `O`";
        return Err(zero.error(Ambiguous, message));
    }
    marks(cells, |cell| match cell.number() {
        Some(0) => Some(None),
        Some(1) => Some(Some(0)),
        _ => cell.is_any(&["-1", "-1.", "-1.0"]).then_some(Some(1)),
    })
}

/// A legal board, where `other` gives the owner, if any, of a cell that is no letter and not empty.
fn marks(cells: &[Token], other: impl Fn(&Token) -> Option<Option<Player>>) -> Result<Marks<'_>> {
    let owner_of = |cell| match owner(cell) {
        None if !cell.is_empty() => other(cell).ok_or_else(|| STYLE.not_a_cell(cell)),
        owner => Ok(owner),
    };
    let owners = cells.iter().map(owner_of).collect::<Result<_>>()?;
    let marks = Marks { cells, owners, names: ["X", "O"] };
    marks.check(|cell| 1 << cell, |bits| has_line(bits as u16))?;
    Ok(marks)
}

/// Three rows of `X`, `O` and `.`.
impl fmt::Display for TicTacToe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |cell| self.mark(cell).map_or(".", |player| ["X", "O"][player]);
        let rows = [0, 3, 6].map(|first| [first, first + 1, first + 2].map(symbol).join(" "));
        f.write_str(&rows.join("\n"))
    }
}
