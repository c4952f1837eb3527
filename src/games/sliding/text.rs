//! Reading and writing positions.

use std::fmt;
use std::str::FromStr;

use super::grid::LONGEST_SIDE;
use super::{Goal, SlidingPuzzle};
use crate::games::text::{self, CellGrid, Notation, Result, Sections, blame, count, refusal};
use crate::games::text::{all_words, has_words, is_any, is_vacant, number, refuse, words};
use crate::text::ParseError;
use crate::text::ParseErrorKind::{Ambiguous, Illegal, Label, Shape};

const NOTATION: Notation = Notation {
    shape: None,
    labels: &["goal"],
    letters: "x",
    most_packed: 10,
    is_blank: |cell| is_vacant(cell) || is_any(cell, &["x"]) || number(cell) == Some(0),
    cells: "a tile's number or the blank (`0` or `_`)",
};

/// Reads rows of tiles or one list of them, under an optional size. The goal is optional: `goal:`
/// and a name or a board, or a second board after an empty line. A board that cannot reach its goal
/// is read like any other.
impl FromStr for SlidingPuzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> std::result::Result<Self, ParseError> {
        text::read(text, &NOTATION, read)
    }
}

fn read(sections: &Sections) -> Result<SlidingPuzzle> {
    let (start, lines) = sections.start_and_goal(board)?;
    if let Some(word) = mistyped_tile(sections.title, &start) {
        return Err(NOTATION.not_a_cell(word));
    }
    let Some(first) = all_words(lines).next() else { return Ok(start) };
    let letters = |text: String| {
        text.to_lowercase().replace("blank", "").replace(|c: char| !c.is_alphanumeric(), "")
    };
    let name = letters(all_words(lines).collect());
    if let Some(&goal) = Goal::ALL.iter().find(|goal| letters(goal.to_string()) == name) {
        return Ok(start.with_goal(goal));
    }
    if !name.contains(char::is_numeric) {
        let complaint = "is not `blank last`, `blank first` or `spiral`, nor a board";
        return Err(blame(first, Label, complaint));
    }
    let goal = match CellGrid::read(lines, &NOTATION) {
        Ok(list) if list.columns == start.rows() * start.columns() => {
            arrange(&CellGrid { columns: start.columns(), ..list })?
        }
        _ => board(lines)?,
    };
    start.with_goal_board(&goal).map_err(|error| refusal(first, Shape, error.to_string()))
}

fn board(lines: &[&str]) -> Result<SlidingPuzzle> {
    // A size is also the number of a tile, so no text is right both with and without a size line.
    CellGrid::read(lines, &NOTATION)
        .and_then(|grid| arrange(&infer_shape(grid)?))
        .or_else(|error| under_size_line(lines).unwrap_or(Err(error)))
}

/// Makes a square of a plain list.
fn infer_shape(CellGrid { mut cells, columns }: CellGrid) -> Result<CellGrid> {
    let (total, side) = (cells.len(), cells.len().isqrt());
    if columns < total {
        return Ok(CellGrid { cells, columns });
    }
    let is_side = |cell: &&str| number(cell) == Some(side);
    if total == side * side + 1 && is_side(&cells[0]) && cells[1..].iter().any(is_side) {
        cells.remove(0);
    }
    if side > 1 && cells.len() == side * side {
        return Ok(CellGrid { cells, columns: side });
    }
    let (first, found) = (cells[0], count(total, "cell"));
    if tiles(&cells)?.iter().all(|tile| (1..=total).contains(tile)) {
        refuse!(first, Illegal, "the blank is missing from the {found}; write `0` or `_`");
    }
    let Some(rows) = (2..=side).rfind(|rows| total % rows == 0 && total / rows <= LONGEST_SIDE)
    else {
        refuse!(first, Shape, "no board from 2×2 to 16×16 has {found}");
    };
    let shapes = format!("{rows} rows of {0} or {0} rows of {rows}", total / rows);
    let remedy = "put `/` between the rows";
    refuse!(first, Ambiguous, "{found} make no square, and could be {shapes}; {remedy}")
}

/// The reading with a size on the first line, `3`, `2 3` or `2x3`, if that line looks like one.
fn under_size_line(lines: &[&str]) -> Option<Result<SlidingPuzzle>> {
    let first = lines.iter().position(|line| has_words(line))?;
    let (heading, rest) = (lines[first], &lines[first + 1..]);
    let sides =
        words(heading).flat_map(|word| word.split(['x', 'X'])).filter(|side| !side.is_empty());
    let sides: Vec<u8> = sides.map(|side| side.trim().parse().ok()).collect::<Option<_>>()?;
    let (rows, columns, is_size) = match sides[..] {
        [side] => (usize::from(side), usize::from(side), side < 100),
        [rows, columns] => (rows.into(), columns.into(), heading.contains(['x', 'X'])),
        _ => return None,
    };
    all_words(rest).next()?;
    let is_list = rest.len() > 2 && rest.iter().all(|line| words(line).count() == 1);
    let grid = CellGrid::read(rest, &NOTATION).and_then(|grid| match (grid.rows(), grid.columns) {
        (1, length) if length == rows * columns => Ok(CellGrid { columns, ..grid }),
        // Rows show the shape themselves, so their size may name the width first.
        shape if shape == (rows, columns) || shape == (columns, rows) => Ok(grid),
        (height, width) => {
            let found = format!("{} of {width}", count(height, "row"));
            refuse!(heading, Shape, "the size is {rows}×{columns}, but the board has {found}")
        }
    });
    (grid.is_ok() || is_size && !is_list).then(|| arrange(&grid?))
}

fn tiles(cells: &[&str]) -> Result<Vec<usize>> {
    let tile = |cell| number(cell).or((NOTATION.is_blank)(cell).then_some(0));
    cells.iter().map(|cell| tile(cell).ok_or_else(|| NOTATION.not_a_cell(cell))).collect()
}

fn arrange(grid: &CellGrid) -> Result<SlidingPuzzle> {
    SlidingPuzzle::new(grid.rows(), grid.columns, &tiles(&grid.cells)?).map_err(|error| {
        let cell = error.culprit.map(|(row, column)| row * grid.columns + column);
        refusal(grid.cells[cell.unwrap_or(0)], cell.map_or(Shape, |_| Illegal), error.to_string())
    })
}

/// The one odd word of a title whose others are the tiles of a further row.
fn mistyped_tile<'a>(title: &'a str, board: &SlidingPuzzle) -> Option<&'a str> {
    let (cells, columns) = (board.rows() * board.columns(), board.columns());
    let is_tile = |word: &&str| number(word).is_some_and(|n| (cells..cells + columns).contains(&n));
    let (tiles, others): (Vec<_>, Vec<_>) = words(title).partition(is_tile);
    (columns > 2 && tiles.len() == columns - 1 && others.len() == 1).then(|| others[0])
}

/// Right-aligned columns with `_` for the blank, then `goal:` unless it is the default.
impl fmt::Display for SlidingPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let draw = |tiles: Vec<usize>, width: usize, row_break| {
            let cell = |&tile: &usize| match tile {
                0 => format!("{:>width$}", "_"),
                _ => format!("{tile:>width$}"),
            };
            let row = |row: &[usize]| row.iter().map(cell).collect::<Vec<_>>().join(" ");
            tiles.chunks(self.columns()).map(row).collect::<Vec<_>>().join(row_break)
        };
        let width = (self.rows() * self.columns() - 1).to_string().len();
        f.write_str(&draw(self.tiles(), width, "\n"))?;
        match self.goal() {
            Goal::BlankLast => Ok(()),
            Goal::Custom => write!(f, "\ngoal: {}", draw(self.goal_board().tiles(), 1, " / ")),
            goal => write!(f, "\ngoal: {goal}"),
        }
    }
}
