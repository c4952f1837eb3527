//! Reading and writing positions.

use std::fmt;
use std::str::FromStr;

use super::grid::LONGEST_SIDE;
use super::{Goal, SlidingPuzzle};
use crate::games::text::{Grid, Line, Page, Result, Style, Token, count};
use crate::text::ParseError;
use crate::text::ParseErrorKind::{Ambiguous, Illegal, Label, Shape};

const STYLE: Style = Style {
    shape: None,
    labels: &["goal"],
    letters: "x",
    most_packed: 10,
    is_blank: |cell| cell.is_empty() || cell.is_any(&["x"]) || cell.number() == Some(0),
    cells: "a tile's number or the blank (`0` or `_`)",
};

/// Reads rows of tiles or one list of them, under an optional size, and the optional line
/// `goal: spiral`. A board that cannot reach its goal is read like any other.
impl FromStr for SlidingPuzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self> {
        Page::read(text, &STYLE, read)
    }
}

fn read(page: &Page) -> Result<SlidingPuzzle> {
    // A size is also the number of a tile, so no text is right both with and without a size line.
    let board = Grid::read(&page.lines, &STYLE)
        .and_then(|grid| arrange(&infer_shape(grid)?))
        .or_else(|error| under_size_line(&page.lines).unwrap_or(Err(error)))?;
    if let Some(word) = page.title.as_ref().and_then(|title| mistyped_tile(title, &board)) {
        return Err(STYLE.not_a_cell(word));
    }
    Ok(board.with_goal(page.label("goal").map_or(Ok(Goal::default()), goal)?))
}

/// Makes a square of a plain list.
fn infer_shape(Grid { mut cells, columns }: Grid) -> Result<Grid> {
    if columns < cells.len() {
        return Ok(Grid { cells, columns });
    }
    let (start, side) = (cells[0].place, cells.len().isqrt());
    if side > 1 && cells.len() == side * side + 1 && cells[0].number() == Some(side) {
        let is_size = cells[1..].iter().any(|cell| cell.number() == Some(side));
        cells.drain(..usize::from(is_size));
    }
    let (total, most) = (cells.len(), LONGEST_SIDE);
    if side > 1 && total == side * side {
        return Ok(Grid { cells, columns: side });
    }
    tiles(&cells)?;
    let found = count(total, "cell");
    Err(match (2..=side).rfind(|rows| total % rows == 0 && total / rows <= most) {
        Some(rows) => {
            let columns = total / rows;
            let message = format!(
                "{found} make no square, and could be {rows} rows of {columns} or {columns} rows of \
                 {rows}; put `/` between the rows"
            );
            start.error(Ambiguous, message)
        }
        None => {
            let message = format!("no board from 2×2 to {most}×{most} has {found}");
            start.error(Shape, message)
        }
    })
}

/// The reading with a size on the first line, `3`, `2 3` or `2x3`, if that line looks like one.
fn under_size_line(lines: &[Line]) -> Option<Result<SlidingPuzzle>> {
    let first = lines.iter().position(Line::has_words)?;
    let (heading, rest) = (&lines[first], &lines[first + 1..]);
    let text = heading.words().map(|word| word.text.to_lowercase()).collect::<Vec<_>>().join(" ");
    let sides = text.split([' ', 'x']).filter(|side| !side.is_empty());
    let sides: Vec<u8> = sides.map(|side| side.parse().ok()).collect::<Option<_>>()?;
    let is_list = rest.len() > 2 && rest.iter().all(|line| line.words().count() == 1);
    let (rows, columns, is_clear) = match sides[..] {
        [side] => (usize::from(side), usize::from(side), !is_list && side < 100),
        [rows, columns] => (rows.into(), columns.into(), text.contains('x') && !is_list),
        _ => return None,
    };
    rest.iter().flat_map(Line::words).next()?;

    let mut grid = match Grid::read(rest, &STYLE) {
        Ok(grid) => grid,
        Err(error) => return is_clear.then_some(Err(error)),
    };
    if grid.rows() == 1 && grid.columns == rows * columns {
        grid.columns = columns;
    }
    // Rows show the shape themselves, so their size may name the width first.
    if [(rows, columns), (columns, rows)].contains(&(grid.rows(), grid.columns)) {
        return Some(arrange(&grid));
    }
    let found = format!("{} of {}", count(grid.rows(), "row"), grid.columns);
    let message = format!("the size is {rows}×{columns}, but the board has {found}");
    is_clear.then(|| Err(heading.start().error(Shape, message)))
}

fn tiles(cells: &[Token]) -> Result<Vec<usize>> {
    let tile = |cell: &Token| cell.number().or((STYLE.is_blank)(cell).then_some(0));
    cells.iter().map(|cell| tile(cell).ok_or_else(|| STYLE.not_a_cell(cell))).collect()
}

fn arrange(grid: &Grid) -> Result<SlidingPuzzle> {
    SlidingPuzzle::new(grid.rows(), grid.columns, &tiles(&grid.cells)?).map_err(|error| {
        let (kind, cell) = match error.culprit {
            Some((row, column)) => (Illegal, row * grid.columns + column),
            None => (Shape, 0),
        };
        grid.cells[cell].error(kind, error.to_string())
    })
}

/// The one odd word of a title whose others are the tiles of a further row.
fn mistyped_tile<'a>(title: &'a Line, board: &SlidingPuzzle) -> Option<&'a Token> {
    let (cells, columns) = (board.rows() * board.columns(), board.columns());
    let is_tile =
        |word: &&Token| word.number().is_some_and(|n| (cells..cells + columns).contains(&n));
    let (tiles, others): (Vec<_>, Vec<_>) = title.words().partition(is_tile);
    (columns > 2 && tiles.len() == columns - 1 && others.len() == 1).then(|| others[0])
}

fn goal(value: &Token) -> Result<Goal> {
    let letters =
        |text: &str| text.to_lowercase().replace([' ', '-', '_'], "").replace("blank", "");
    let is_named = |goal: &Goal| letters(&goal.to_string()) == letters(&value.text);
    Goal::ALL.iter().copied().find(is_named).ok_or_else(|| {
        let message = format!("the goal is `blank last`, `blank first` or `spiral`, not {value}");
        value.error(Label, message)
    })
}

/// Right-aligned columns with `_` for the blank, then `goal:` unless it is the default.
impl fmt::Display for SlidingPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiles = self.tiles();
        let width = (tiles.len() - 1).to_string().len();
        let cell = |&tile: &usize| match tile {
            0 => format!("{:>width$}", "_"),
            _ => format!("{tile:>width$}"),
        };
        let row = |row: &[usize]| row.iter().map(cell).collect::<Vec<_>>().join(" ");
        f.write_str(&tiles.chunks(self.columns()).map(row).collect::<Vec<_>>().join("\n"))?;
        if self.goal() == Goal::default() { Ok(()) } else { write!(f, "\ngoal: {}", self.goal()) }
    }
}
