//! Makes a rectangle of the rows.

use std::collections::BTreeSet;
use std::ops::Range;

use super::rows::{Row, widest};
use super::word::{before, is_prose, is_run, letters_outside, width};
use super::{Notation, Result, characters, count, refuse, split_rows};
use crate::text::ParseErrorKind::{Ambiguous, Empty, Shape};

/// No board has more rows or columns.
const LONGEST_SIDE: usize = 16;

/// A rectangle of cells, row by row. It has the notation's shape, if the notation has one.
pub struct CellGrid<'a> {
    pub cells: Vec<&'a str>,
    pub columns: usize,
}

impl<'a> CellGrid<'a> {
    pub fn read(lines: &[&'a str], notation: &Notation) -> Result<Self> {
        let (mut rows, is_spaced) = split_rows(lines, notation)?;
        // A stray word or letter is a clearer cause than the shape that it spoils.
        let prose = cells(&rows).find(|cell| is_prose(cell, notation.letters));
        unpack(&mut rows, is_spaced, notation);
        let letter = cells(&rows).find(|cell| letters_outside(cell, notation.letters) > 0);
        if let Some(word) = prose.or(letter) {
            return Err(notation.not_a_cell(word));
        }
        if is_spaced && may_have_gaps(&rows, lines, notation) {
            fill_gaps(&mut rows, notation);
        }
        if cells(&rows).all(|cell| cell.is_empty() && notation.shape.is_none()) {
            refuse!("", Empty, "the board has no cells");
        }
        let is_column = rows.iter().all(|row| row.cells.len() <= 1);
        if is_column && notation.shape.is_none_or(|(height, _)| rows.len() > height) {
            let cell = |row: &Row<'a>| *row.cells.first().unwrap_or(&&row.text[..0]);
            return Self::from_list(rows.iter().map(cell).collect(), notation);
        }
        drop_spare_rows(&mut rows, notation);
        if let [row] = &rows[..] {
            return Self::from_list(row.cells.clone(), notation);
        }
        drop_spare_columns(&mut rows, notation)?;
        Self::from_rows(&rows, notation)
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// All the cells in one list. Without a shape to give them, they stay one row.
    fn from_list(mut cells: Vec<&'a str>, notation: &Notation) -> Result<Self> {
        let written = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let Some((rows, columns)) = notation.shape else {
            let has_blank = cells[..written].iter().copied().any(notation.is_blank);
            cells.truncate(written + usize::from(!has_blank));
            return Ok(Self { columns: cells.len(), cells });
        };
        cells.truncate(written.max(rows * columns));
        if cells.len() != rows * columns {
            let found = count(cells.len(), "cell");
            refuse!(cells[0], Shape, "the board has {found}, but needs {rows} rows of {columns}");
        }
        Ok(Self { cells, columns })
    }

    fn from_rows(rows: &[Row<'a>], notation: &Notation) -> Result<Self> {
        // Where the second and third rows agree, an odd first row is the one to blame.
        let usual = usize::from(rows.len() > 2 && rows[1].cells.len() == rows[2].cells.len());
        let (height, columns) = notation.shape.unwrap_or((rows.len(), rows[usual].cells.len()));
        if let Some((number, row)) = (1..).zip(rows).find(|(_, row)| row.cells.len() != columns) {
            let culprit = row.cells.get(columns).or(row.cells.last()).unwrap_or(&row.text);
            let found = count(row.cells.len(), "cell");
            let remedy =
                if row.cells.len() < columns { "; write `.` for an empty one" } else { "" };
            refuse!(culprit, Shape, "row {number} has {found} instead of {columns}{remedy}");
        }
        if rows.len() != height {
            let (row, found) = (&rows[height.min(rows.len() - 1)], count(rows.len(), "row"));
            refuse!(row.text, Shape, "the board has {found} instead of {height}");
        }
        Ok(Self { cells: cells(rows).collect(), columns })
    }
}

fn cells<'a>(rows: &[Row<'a>]) -> impl Iterator<Item = &'a str> {
    rows.iter().flat_map(|row| row.cells.iter().copied())
}

/// Parts cells that are written with nothing between them: `xo./.x./..o` or `123 405 786`.
fn unpack<'a>(rows: &mut Vec<Row<'a>>, is_spaced: bool, notation: &Notation) {
    let words: Vec<_> = cells(rows).filter(|cell| !cell.is_empty()).collect();
    // A slip of a cell or a row too many deserves the error of a packed board.
    let most = notation.shape.map_or(notation.most_packed + 1, |_| 8 * notation.most_packed);
    if notation.most_packed == 0 || !(1..=most).contains(&words.iter().map(|w| width(w)).sum()) {
        return;
    }
    let written = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let is_packed = |row: &Row| written(row) == 1 && row.cells.iter().any(|cell| is_run(cell));
    if rows.len() == 1 {
        if words.iter().all(|word| is_run(word) && width(word) == width(words[0])) {
            let row = |text| Row { text, cells: characters(text).collect() };
            *rows = words.into_iter().map(row).collect();
        }
    } else if rows.iter().any(is_packed) && (is_spaced || rows.iter().all(|r| written(r) <= 1)) {
        for row in rows {
            let parted = |word: &&'a str| {
                let is_run = is_run(word);
                word.split_inclusive(move |_| is_run)
            };
            row.cells = row.cells.iter().flat_map(parted).collect();
        }
    }
}

/// A short row is a slip, unless the board marks no empty cell and its layout shows the gaps.
fn may_have_gaps(rows: &[Row], lines: &[&str], notation: &Notation) -> bool {
    let is_block = rows.iter().all(|row| width(row.text) == width(rows[0].text));
    (2..=LONGEST_SIDE).contains(&rows.len())
        && widest(rows) <= LONGEST_SIDE
        && !cells(rows).any(notation.is_blank)
        && (is_block || rows.len() <= lines.len() && notation.shape.is_none())
}

/// Puts a gap wherever a row has nothing in a column, if the words stand in clear columns.
fn fill_gaps(rows: &mut [Row], notation: &Notation) {
    let span = |row: &Row, word: &str| {
        let start = width(before(word, row.text));
        (start, start + width(word))
    };
    let spans: Vec<_> =
        rows.iter().flat_map(|row| row.cells.iter().map(move |word| span(row, word))).collect();
    // A column starts where a word starts, unless another word lies across that place.
    let is_crossed = |at: usize| spans.iter().any(|&(start, end)| start < at && at < end);
    let columns: BTreeSet<_> =
        spans.iter().map(|span| span.0).filter(|&at| !is_crossed(at)).collect();
    if columns.len() != notation.shape.map_or(widest(rows), |shape| shape.1) {
        return;
    }
    for row in rows {
        let mut cells = vec![&row.text[..0]; columns.len()];
        for word in &row.cells {
            cells[columns.range(..=span(row, word).0).count() - 1] = word;
        }
        if cells.iter().filter(|cell| !cell.is_empty()).count() == row.cells.len() {
            row.cells = cells;
        }
    }
}

/// The `size` rows or columns, of `total`, that hold all the `written` ones, if only one range does.
fn window(written: Range<usize>, size: usize, total: usize) -> Option<Range<usize>> {
    let start = written.end.saturating_sub(size);
    (start == written.start.min(total.saturating_sub(size)))
        .then_some(start..total.min(start + size))
}

/// Drops the unwritten rows that spreadsheets add, where they cannot be rows of empty cells.
fn drop_spare_rows(rows: &mut Vec<Row>, notation: &Notation) {
    let written: Vec<_> = (0..rows.len()).filter(|&index| rows[index].is_written()).collect();
    let Some((height, width)) = notation.shape.filter(|shape| shape.0 != written.len()) else {
        return rows.retain(Row::is_written);
    };
    let (Some(&first), Some(&last)) = (written.first(), written.last()) else { return };
    if first == last && rows[first].cells.len() >= height * width {
        rows.retain(Row::is_written);
    } else if let Some(kept) = window(first..last + 1, height, rows.len()) {
        *rows = rows.drain(kept).collect();
    }
}

/// Likewise for columns, such as the one that a comma at the end of each line makes.
fn drop_spare_columns(rows: &mut [Row], notation: &Notation) -> Result<()> {
    let is_written = |cell: &&str| !cell.is_empty();
    let first = rows.iter().filter_map(|row| row.cells.iter().position(is_written)).min();
    let last = rows.iter().filter_map(|row| row.cells.iter().rposition(is_written)).max();
    let (Some(first), Some(last)) = (first, last) else { return Ok(()) };
    let (width, widest) = (notation.shape.map_or(last + 1 - first, |shape| shape.1), widest(rows));
    if let Some(kept) = window(first..last + 1, width, widest) {
        for row in rows {
            row.cells = row.cells.iter().copied().take(kept.end).skip(kept.start).collect();
        }
    } else if last - first < width {
        let found = format!("rows have {widest} cells instead of {width}");
        let doubt = "the spare ones could be the first or the last";
        refuse!(rows[0].text, Ambiguous, "{found}, and {doubt}; write `.` in each empty cell");
    }
    Ok(())
}
