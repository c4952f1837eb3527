use super::ParseErrorKind::{Ambiguous, Empty, Shape};
use super::rows::Rows;
use super::{Line, ParseError, Result, Row, Style, Token, count, split_rows};

/// No board has more rows or columns, so nothing larger is worth aligning.
const MOST_ALIGNED: usize = 16;

/// A rectangle of cells, row by row. It has the style's shape, if the style has one.
pub struct Grid {
    pub cells: Vec<Token>,
    pub columns: usize,
}

impl Grid {
    pub fn read(lines: &[Line], style: &Style) -> Result<Self> {
        let Rows { mut rows, is_spaced } = split_rows(lines, style)?;
        let refuse = |rows: &[Row], is_bad: fn(&Token, &str) -> bool| {
            let mut words = rows.iter().flat_map(|row| &row.cells);
            words
                .find(|word| is_bad(word, style.letters))
                .map_or(Ok(()), |word| Err(style.not_a_cell(word)))
        };
        // A stray word or letter is a clearer cause than the shape that it spoils.
        refuse(&rows, Token::is_prose)?;
        unpack(&mut rows, is_spaced, style);
        refuse(&rows, Token::has_other_letters)?;
        if is_spaced && may_have_gaps(&rows, style) {
            fill_gaps(&mut rows, style);
        }
        let cells = rows.iter().flat_map(|row| &row.cells);
        if style.shape.is_none() && cells.clone().all(Token::is_gap) || cells.count() == 0 {
            return Err(ParseError::new(Empty, "the board has no cells"));
        }
        let is_column = rows.iter().all(|row| row.cells.len() <= 1);
        if is_column && style.shape.is_none_or(|(height, _)| rows.len() > height) {
            let cell = |mut row: Row| row.cells.pop().unwrap_or(Token::gap(row.start));
            return Self::from_list(rows.into_iter().map(cell).collect(), style);
        }
        drop_spare_rows(&mut rows, style);
        if let [row] = &mut rows[..] {
            return Self::from_list(std::mem::take(&mut row.cells), style);
        }
        drop_spare_columns(&mut rows, style)?;
        Self::from_rows(rows, style)
    }

    pub fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    /// All the cells in one list. Without a shape to give them, they stay one row.
    fn from_list(mut cells: Vec<Token>, style: &Style) -> Result<Self> {
        let start = cells[0].place;
        let written = cells.iter().rposition(|cell| !cell.is_gap()).map_or(0, |last| last + 1);
        let Some((rows, columns)) = style.shape else {
            let has_blank = cells[..written].iter().any(style.is_blank);
            cells.truncate(written + usize::from(!has_blank));
            return Ok(Self { columns: cells.len(), cells });
        };
        cells.truncate(written.max(rows * columns));
        if cells.len() != rows * columns {
            let found = count(cells.len(), "cell");
            let message = format!("the board has {found}, but needs {rows} rows of {columns}");
            return Err(start.error(Shape, message));
        }
        Ok(Self { cells, columns })
    }

    fn from_rows(rows: Vec<Row>, style: &Style) -> Result<Self> {
        let columns = style.shape.map_or_else(|| usual_width(&rows), |shape| shape.1);
        if let Some((number, row)) = (1..).zip(&rows).find(|(_, row)| row.cells.len() != columns) {
            let place = row.cells.get(columns).or(row.cells.last()).map_or(row.start, |c| c.place);
            let found = count(row.cells.len(), "cell");
            let remedy =
                if row.cells.len() < columns { "; write `.` for an empty one" } else { "" };
            let message = format!("row {number} has {found} instead of {columns}{remedy}");
            return Err(place.error(Shape, message));
        }
        if let Some((height, _)) = style.shape.filter(|shape| shape.0 != rows.len()) {
            let message = format!("the board has {} instead of {height}", count(rows.len(), "row"));
            return Err(rows[height.min(rows.len() - 1)].start.error(Shape, message));
        }
        Ok(Self { cells: rows.into_iter().flat_map(|row| row.cells).collect(), columns })
    }
}

/// The width that the first three rows agree on, so that an error blames the odd one.
fn usual_width(rows: &[Row]) -> usize {
    match rows {
        [_, second, third, ..] if second.cells.len() == third.cells.len() => second.cells.len(),
        _ => rows[0].cells.len(),
    }
}

/// Parts cells that are written with nothing between them: `xo./.x./..o` or `123 405 786`.
fn unpack(rows: &mut Vec<Row>, is_spaced: bool, style: &Style) {
    let words = || rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.is_word());
    let width = words().map(Token::width).sum::<usize>();
    // A slip of one cell too many deserves the error of a packed board.
    if style.most_packed == 0 || style.shape.is_none() && width > style.most_packed + 1 {
        return;
    }
    if let [row] = &rows[..]
        && words().all(|word| word.is_run() && word.width() == row.cells[0].width())
    {
        let row_of = |word: &Token| Row {
            cells: word.characters().collect(),
            start: word.place,
            length: word.width(),
        };
        if words().next().is_some() {
            *rows = words().map(row_of).collect();
        }
        return;
    }
    let written = |row: &Row| row.cells.iter().filter(|cell| cell.is_word()).count();
    let is_packed = |row: &Row| written(row) == 1 && row.cells.iter().any(Token::is_run);
    if rows.iter().any(is_packed) && (is_spaced || rows.iter().all(|row| written(row) <= 1)) {
        for row in rows {
            let parted = |word: &Token| match word.is_run() {
                true => word.characters().collect(),
                false => Vec::from_iter(word.is_word().then(|| word.clone())),
            };
            row.cells = row.cells.iter().flat_map(parted).collect();
        }
    }
}

/// A short row is a slip, unless the board marks no empty cell and its layout shows the gaps.
fn may_have_gaps(rows: &[Row], style: &Style) -> bool {
    let is_block = rows.iter().all(|row| row.length == rows[0].length);
    let has_own_lines = rows.windows(2).all(|pair| pair[0].start.line != pair[1].start.line);
    (2..=MOST_ALIGNED).contains(&rows.len())
        && !rows.iter().flat_map(|row| &row.cells).any(style.is_blank)
        && (is_block || has_own_lines && style.shape.is_none())
}

/// Puts a gap wherever a row has nothing in a column, if the words stand in clear columns.
fn fill_gaps(rows: &mut [Row], style: &Style) {
    let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let width = style.shape.map_or(widest, |shape| shape.1);
    if widest > MOST_ALIGNED {
        return;
    }
    let offset = |row: &Row, word: &Token| word.place.column - row.start.column;
    let span = |row: &Row, word: &Token| (offset(row, word), offset(row, word) + word.width());
    let mut spans: Vec<_> =
        rows.iter().flat_map(|row| row.cells.iter().map(move |word| span(row, word))).collect();
    spans.sort_unstable();
    let mut columns: Vec<(usize, usize)> = Vec::new();
    for (start, end) in spans {
        match columns.last_mut() {
            Some(last) if start < last.1 => last.1 = last.1.max(end),
            _ => columns.push((start, end)),
        }
    }
    if columns.len() != width {
        return;
    }
    for row in rows {
        let mut cells = vec![Token::gap(row.start); width];
        for word in &row.cells {
            let column = columns.partition_point(|column| column.0 <= offset(row, word)) - 1;
            cells[column] = word.clone();
        }
        if cells.iter().filter(|cell| cell.is_word()).count() == row.cells.len() {
            row.cells = cells;
        }
    }
}

/// Drops the unwritten rows that spreadsheets add, where they cannot be rows of empty cells.
fn drop_spare_rows(rows: &mut Vec<Row>, style: &Style) {
    let is_written = |row: &Row| !row.is_unwritten();
    let written = rows.iter().filter(|row| is_written(row)).count();
    let Some((height, width)) = style.shape.filter(|shape| shape.0 != written) else {
        return rows.retain(is_written);
    };
    if written == 1 && rows.iter().any(|row| is_written(row) && row.cells.len() >= height * width) {
        rows.retain(is_written);
    } else if let Some(first) = rows.iter().position(is_written) {
        let end = rows.iter().rposition(is_written).unwrap_or(first) + 1;
        // The board has one possible place if it fills the written part, or touches an end.
        if end - first <= height && (first == 0 || end - first == height) {
            rows.drain(..first);
            rows.truncate(height);
        }
    }
}

/// Likewise for columns, such as the one that a comma at the end of each line makes.
fn drop_spare_columns(rows: &mut [Row], style: &Style) -> Result<()> {
    let is_written = |cell: &Token| !cell.is_gap();
    let first = rows.iter().filter_map(|row| row.cells.iter().position(is_written)).min();
    let last = rows.iter().filter_map(|row| row.cells.iter().rposition(is_written)).max();
    let (Some(first), Some(last)) = (first, last) else { return Ok(()) };
    let written = last + 1 - first;
    let width = style.shape.map_or(written, |shape| shape.1);
    let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if written > width || widest <= width {
        return Ok(());
    }
    if first > 0 && written < width && last + 1 < widest {
        let message = format!(
            "rows have {widest} cells instead of {width}, and the spare ones could be the first or \
             the last; write `.` in each empty cell"
        );
        return Err(rows[0].start.error(Ambiguous, message));
    }
    let spare = (last + 1).saturating_sub(width);
    for row in rows {
        row.cells.drain(..spare.min(row.cells.len()));
        row.cells.truncate(width);
    }
    Ok(())
}
