use std::fmt;
use std::str::FromStr;

use super::rules::{COLUMNS, ROWS, cell, has_four};
use super::{Column, ConnectFour};
use crate::games::text::{Grid, Line, Marks, Page, Result, Style, Token, split_rows};
use crate::text::ParseError;
use crate::text::ParseErrorKind::{Ambiguous, Cell, Illegal, Label};
use crate::{Game, Player, Turn};

const STYLE: Style = Style {
    shape: Some((ROWS, COLUMNS)),
    labels: &["next"],
    letters: "xory",
    most_packed: ROWS * COLUMNS,
    is_blank: Token::is_empty,
    cells: "a column from 1 to 7, or a cell: `X` or `R`, `O` or `Y`, or `.`",
};

const CROSSES: [&[&str]; 2] = [&["x"], &["o"]];
const COLOURS: [&[&str]; 2] = [&["r", "red", "🔴"], &["y", "yellow", "🟡"]];

/// Reads the columns played, as in `4453` or `[]`, or six rows of `X`, `O` and `.`. `R` and `Y` may
/// stand for `X` and `O`.
impl FromStr for ConnectFour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self> {
        Page::read(text, &STYLE, read)
    }
}

fn read(page: &Page) -> Result<ConnectFour> {
    let is_drawn = page.lines.len() >= ROWS && page.lines.iter().any(|line| line.has_mark("|"));
    let lines = without_headings(&page.lines);
    let first = lines.iter().flat_map(Line::words).next();
    let starts_with_cell = first.is_some_and(|word| !word.text.starts_with(char::is_numeric));
    if starts_with_cell || is_drawn { read_grid(page, lines) } else { read_columns(page) }
}

/// The lines under and above any rows that name the columns.
fn without_headings(mut lines: &[Line]) -> &[Line] {
    let is_heading = |line: &Line| ["1234567", "0123456", "abcdefg"].contains(&&*line.joined());
    if let Some(first) = lines.iter().position(Line::has_words).filter(|&i| is_heading(&lines[i])) {
        lines = &lines[first + 1..];
    }
    if let Some(last) = lines.iter().rposition(Line::has_words).filter(|&i| is_heading(&lines[i])) {
        lines = &lines[..last];
    }
    lines
}

fn read_columns(page: &Page) -> Result<ConnectFour> {
    let rows = split_rows(&page.lines, &STYLE)?.rows;
    let words: Vec<_> = rows.iter().flat_map(|row| &row.cells).filter(|c| c.is_word()).collect();
    if let [columns, last] = words[..]
        && columns.width() > 3
        && last.width() < 3
    {
        let message = format!("{last} could be more moves or a score; join it on, or leave it out");
        return Err(last.error(Ambiguous, message));
    }
    let mut game = ConnectFour::default();
    let digits = |word: &Token| match word.number() {
        Some(..10) if word.text.contains('.') => vec![word.clone()],
        _ => word.characters().collect(),
    };
    for digit in words.into_iter().flat_map(digits) {
        let number = digit.number().ok_or_else(|| STYLE.not_a_cell(&digit))?;
        let column = number.checked_sub(1).and_then(Column::from_index).ok_or_else(|| {
            digit.error(Cell, format!("there is no column {number}; columns count from 1 to 7"))
        })?;
        let ply = game.plies() + 1;
        if matches!(game.turn(), Turn::Over(_)) {
            return Err(digit.error(Illegal, format!("the game is over before move {ply}")));
        }
        if game.playable() & column.cells() == 0 {
            return Err(digit.error(Illegal, format!("column {column} is full at move {ply}")));
        }
        game.play(&column);
    }
    match page.label("next") {
        Some(next) if owner(next) != Some(game.mover()) => {
            let mover = ["X", "O"][game.mover()];
            Err(next.error(Label, format!("after these moves {mover} is next, not {next}")))
        }
        _ => Ok(game),
    }
}

fn read_grid(page: &Page, lines: &[Line]) -> Result<ConnectFour> {
    let cells = &Grid::read(lines, &STYLE)?.cells;
    let is_among = |cell: &Token, names: [&[&str]; 2]| names.iter().any(|name| cell.is_any(name));
    let coloured = cells.iter().find(|cell| is_among(cell, COLOURS));
    if let Some(colour) = coloured.filter(|_| cells.iter().any(|cell| is_among(cell, CROSSES))) {
        let message = "with colours, `X` and `O` could be discs or empty cells; use only `X O .` or \
                       only `R Y .`";
        return Err(colour.error(Ambiguous, message));
    }
    let owner_of = |cell| match owner(cell) {
        None if !cell.is_empty() => Err(STYLE.not_a_cell(cell)),
        owner => Ok(owner),
    };
    let owners: Vec<_> = cells.iter().map(owner_of).collect::<Result<_>>()?;
    let is_floating = |&index: &usize| owners[index].is_some() && owners[index + COLUMNS].is_none();
    if let Some(index) = (0..(ROWS - 1) * COLUMNS).find(is_floating) {
        let message =
            format!("the disc in column {} floats over an empty cell", index % COLUMNS + 1);
        return Err(cells[index].error(Illegal, message));
    }

    let names = if coloured.is_some() { ["R", "Y"] } else { ["X", "O"] };
    let marks = Marks { cells, owners, names };
    let bit = |index| cell(index % COLUMNS, ROWS - 1 - index / COLUMNS);
    marks.check(bit, has_four)?;
    marks.check_next(page, owner)?;
    Ok(ConnectFour::from_bitboards(marks.bits(bit)))
}

fn owner(cell: &Token) -> Option<Player> {
    (0..2).find(|&player| cell.is_any(CROSSES[player]) || cell.is_any(COLOURS[player]))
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
