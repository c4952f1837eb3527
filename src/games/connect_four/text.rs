use std::fmt;
use std::str::FromStr;

use super::rules::{COLUMNS, ROWS, cell, has_four};
use super::{Column, ConnectFour};
use crate::games::text::{self, CellGrid, Notation, Result, Sections, blame, characters, refuse};
use crate::games::text::{
    all_words, has_words, is_any, is_vacant, number, read_marks, split_rows, words,
};
use crate::text::ParseError;
use crate::text::ParseErrorKind::{Ambiguous, Cell, Illegal};
use crate::{Game, Player, Turn};

const NOTATION: Notation = Notation {
    shape: Some((ROWS, COLUMNS)),
    labels: &["next"],
    letters: "xory",
    most_packed: ROWS * COLUMNS,
    is_blank: is_vacant,
    cells: "a column from 1 to 7, or a cell: `X` or `R`, `O` or `Y`, or `.`",
};

const CROSSES: [&[&str]; 2] = [&["x"], &["o"]];
const COLOURS: [&[&str]; 2] = [&["r", "red", "🔴"], &["y", "yellow", "🟡"]];

/// Reads the columns played, as in `4453` or `[]`, or six rows of `X`, `O` and `.`. `R` and `Y` may
/// stand for `X` and `O`, or `1`, `2` and `0` for all three.
impl FromStr for ConnectFour {
    type Err = ParseError;

    fn from_str(text: &str) -> std::result::Result<Self, ParseError> {
        text::read(text, &NOTATION, read)
    }
}

fn read(sections: &Sections) -> Result<ConnectFour> {
    let is_drawn =
        sections.lines.len() >= ROWS && sections.lines.iter().any(|line| line.contains('|'));
    let lines = without_headings(&sections.lines);
    let written = || all_words(lines);
    // Two columns hold too few discs for so many digits to be moves.
    let is_coded = written().all(|word| word.chars().all(|symbol| "012.-".contains(symbol)))
        && written().flat_map(|word| word.matches(char::is_numeric)).count() > 4 * ROWS;
    let starts_with_cell = written().next().is_some_and(|word| !word.starts_with(char::is_numeric));
    let game = match starts_with_cell || is_drawn || is_coded {
        true => read_grid(&CellGrid::read(lines, &NOTATION)?.cells, is_coded)?,
        false => read_columns(sections)?,
    };
    sections.check_turn(game.mover(), owner)?;
    Ok(game)
}

/// The lines under and above any rows that name the columns.
fn without_headings<'p, 'a>(lines: &'p [&'a str]) -> &'p [&'a str] {
    let is_written = |line: &&str| has_words(line);
    let is_heading =
        |line| is_any(&String::from_iter(words(line)), &["1234567", "0123456", "abcdefg"]);
    let first = lines.iter().position(is_written).filter(|&i| is_heading(lines[i]));
    let lines = &lines[first.map_or(0, |first| first + 1)..];
    let last = lines.iter().rposition(is_written).filter(|&i| is_heading(lines[i]));
    &lines[..last.unwrap_or(lines.len())]
}

fn read_columns(sections: &Sections) -> Result<ConnectFour> {
    let is_moves = |word: &&str| word.len() > 3 && word.chars().all(|c| ('1'..='7').contains(&c));
    if let Some(word) = words(sections.title).find(is_moves) {
        return Err(blame(word, Ambiguous, "could be moves or a title; start a comment with `#`"));
    }
    let cells = split_rows(&sections.lines, &NOTATION)?.0.into_iter().flat_map(|row| row.cells);
    let words: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
    if matches!(words[..], [columns, last] if columns.len() > 3 && last.len() < 3) {
        let complaint = "could be more moves or a score; join it on, or leave it out";
        return Err(blame(words[1], Ambiguous, complaint));
    }
    let mut game = ConnectFour::default();
    let is_float = |word: &str| word.contains('.') && number(word).is_some_and(|n| n < 10);
    // The first character of `4.0` is all that counts.
    let digits = |word| characters(word).take(if is_float(word) { 1 } else { usize::MAX });
    for digit in words.into_iter().flat_map(digits) {
        let number = number(digit).ok_or_else(|| NOTATION.not_a_cell(digit))?;
        let Some(column) = number.checked_sub(1).and_then(Column::from_index) else {
            refuse!(digit, Cell, "there is no column {number}; columns count from 1 to 7")
        };
        let ply = game.plies() + 1;
        if matches!(game.turn(), Turn::Over(_)) {
            refuse!(digit, Illegal, "the game is over before move {ply}");
        }
        if game.playable() & column.cells() == 0 {
            refuse!(digit, Illegal, "column {column} is full at move {ply}");
        }
        game.play(&column);
    }
    Ok(game)
}

fn read_grid(cells: &[&str], is_coded: bool) -> Result<ConnectFour> {
    let find = |names: [&[&str]; 2]| cells.iter().find(|cell| is_any(cell, &names.concat()));
    if let Some(colour) = find(CROSSES).and(find(COLOURS)) {
        let doubt = "with colours, `X` and `O` could be discs or empty cells";
        refuse!(colour, Ambiguous, "{doubt}; use only `X O .` or only `R Y .`");
    }
    let names = if find(COLOURS).is_some() { ["R", "Y"] } else { ["X", "O"] };
    let names = if is_coded { ["`1`", "`2`"] } else { names };
    let code = |cell: &str| number(cell).filter(|&n| is_coded && n <= 2).map(|n| n.checked_sub(1));
    let owner = |cell: &str| owner(cell).map(Some).or_else(|| code(cell));
    let is_disc = |at: usize| owner(cells[at]).flatten().is_some();
    let is_empty = |at: usize| is_vacant(cells[at]) || owner(cells[at]) == Some(None);
    if let Some(at) = (0..(ROWS - 1) * COLUMNS).find(|&at| is_disc(at) && is_empty(at + COLUMNS)) {
        let column = at % COLUMNS + 1;
        refuse!(cells[at], Illegal, "the disc in column {column} floats over an empty cell");
    }
    let bit = |index| cell(index % COLUMNS, ROWS - 1 - index / COLUMNS);
    read_marks(cells, owner, bit, has_four, names, &NOTATION).map(ConnectFour::from_bitboards)
}

fn owner(cell: &str) -> Option<Player> {
    (0..2).find(|&player| is_any(cell, CROSSES[player]) || is_any(cell, COLOURS[player]))
}

/// Six rows of `X`, `O` and `.`, above the column numbers.
impl fmt::Display for ConnectFour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in (0..ROWS).rev() {
            let symbol = |column| self.disc(column, row).map_or(".", |player| ["X", "O"][player]);
            writeln!(f, "{}", (0..COLUMNS).map(symbol).collect::<Vec<_>>().join(" "))?;
        }
        f.write_str("1 2 3 4 5 6 7")
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&(self.index() + 1), f)
    }
}

/// The same number as `Display`, so that a printed line is not off by one.
impl fmt::Debug for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Column({self})")
    }
}
