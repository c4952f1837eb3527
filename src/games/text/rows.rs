//! Cuts the lines of a board into rows of cells, by whichever separators they use.

use super::ParseErrorKind::{Syntax, TooLarge};
use super::line::{CLOSERS, OPENERS};
use super::place::Place;
use super::{Kind, Line, Result, Style, Token};

const MOST_DEPTH: usize = 8;

pub struct Row {
    pub cells: Vec<Token>,
    pub start: Place,
    /// The characters that it spans.
    pub length: usize,
}

pub struct Rows {
    pub rows: Vec<Row>,
    /// Whether only spaces part the cells, so that their places may show a gap.
    pub is_spaced: bool,
}

impl Row {
    pub fn is_unwritten(&self) -> bool {
        self.cells.iter().all(Token::is_gap)
    }

    fn marks(&self, marks: &str) -> usize {
        self.cells.iter().filter(|token| token.is_mark(marks)).count()
    }

    fn has_frame(&self) -> bool {
        matches!(&self.cells[..], [first, .., last] if first.is_mark("|") && last.is_mark("|"))
    }

    /// The row inside the marks at its ends.
    fn between(opener: &Token, inside: &[Token], closer: &Token) -> Self {
        let start = Place { column: opener.place.column + 1, ..opener.place };
        let length = closer.place.column.saturating_sub(start.column);
        Self { cells: inside.to_vec(), start, length }
    }

    /// Leaves only cells. Where nothing stands between two `separators`, that is a gap.
    fn part_at(&mut self, separators: &str) {
        let tokens = std::mem::take(&mut self.cells);
        let is_parted = tokens.iter().any(|token| token.is_mark(separators));
        let marks = tokens.iter().filter(|token| token.is_mark(separators));
        let starts = [self.start].into_iter().chain(marks.map(|mark| mark.place));
        for (field, start) in tokens.split(|token| token.is_mark(separators)).zip(starts) {
            let words = field.iter().filter(|token| token.is_word()).cloned();
            match grouped_number(field) {
                Some(number) if is_parted => self.cells.push(number),
                _ if is_parted && words.clone().count() == 0 => self.cells.push(Token::gap(start)),
                _ => self.cells.extend(words),
            }
        }
    }
}

/// A field such as `2 048`, as one word. The only cells that large are powers of two.
fn grouped_number(field: &[Token]) -> Option<Token> {
    let mut words = field.iter().filter(|token| !token.is_mark("\t"));
    let (Some(high), Some(low), None) = (words.next(), words.next(), words.next()) else {
        return None;
    };
    let word = Token { text: format!("{} {}", high.text, low.text), ..high.clone() };
    word.number().is_some_and(|number| number > 1000 && number.is_power_of_two()).then_some(word)
}

pub fn split_rows(lines: &[Line], style: &Style) -> Result<Rows> {
    let tokens: Vec<Token> = lines.iter().flat_map(|line| &line.tokens).cloned().collect();
    if let Some(mark) = tokens.iter().find(|token| token.is_mark(":=")) {
        let prose = tokens.iter().find(|word| word.is_prose(style.letters));
        return Err(style.not_a_cell(prose.unwrap_or(mark)));
    }
    let lists = innermost_lists(&tokens)?;
    if lists.len() > 1 {
        return Ok(Rows { rows: lists, is_spaced: false });
    }

    let mut rows = cut_lines(lines, &tokens, !lists.is_empty());
    let has = |marks| rows.iter().any(|row| row.marks(marks) > 0);
    let (mut has_bars, has_commas) = (has("|"), has(",;"));
    if has_bars && is_framed(&rows, style) {
        for row in &mut rows {
            if let [opener, inside @ .., closer] = &row.cells[..] {
                *row = Row::between(opener, inside, closer);
            }
        }
        has_bars = rows.iter().any(|row| row.marks("|") > 0);
    }
    let separators = match (has_bars, has_commas) {
        (true, _) => "|",
        (_, true) => ",;",
        _ if is_tabbed(&rows, style) => "\t",
        _ => "",
    };
    if separators != "\t" && lines.len() > 1 {
        rows.retain(|row| row.cells.is_empty() || row.marks("\t") < row.cells.len());
    }
    rows.iter_mut().for_each(|row| row.part_at(separators));
    if separators == "\t" && style.shape.is_none() {
        restore_trimmed_tab(&mut rows, style);
    }
    Ok(Rows { rows, is_spaced: separators.is_empty() })
}

/// Checks the brackets, and makes a row of each list that holds no other.
fn innermost_lists(tokens: &[Token]) -> Result<Vec<Row>> {
    let (mut lists, mut open) = (Vec::new(), Vec::new());
    let (mut last_opened, mut loose_word, mut unlisted) = (None, None, 0);
    let first_word = |from: usize, to: usize| tokens[from..to].iter().find(|token| token.is_word());
    for (index, token) in tokens.iter().enumerate() {
        if token.is_mark(OPENERS) {
            if open.len() == MOST_DEPTH {
                return Err(token.error(TooLarge, format!("brackets nest over {MOST_DEPTH} deep")));
            }
            open.push(token);
            last_opened = Some(index);
        } else if token.is_mark(CLOSERS) {
            let opener = open.pop().map(|opener| OPENERS.find(&opener.text));
            if opener != Some(CLOSERS.find(&token.text)) {
                return Err(token.error(Syntax, format!("{token} has no matching bracket")));
            }
            let Some(first) = last_opened.take() else { continue };
            loose_word = loose_word.or(first_word(unlisted, first));
            unlisted = index;
            let mut list = Row::between(&tokens[first], &tokens[first + 1..index], token);
            drop_last(&mut list.cells, ",");
            list.part_at(",;");
            lists.push(list);
        }
    }
    if let Some(opener) = open.last() {
        return Err(opener.error(Syntax, format!("{opener} is never closed")));
    }
    match loose_word.or(first_word(unlisted, tokens.len())) {
        Some(word) if !lists.is_empty() => {
            Err(word.error(Syntax, format!("{word} is outside the brackets of a row")))
        }
        _ => Ok(lists),
    }
}

fn drop_last(tokens: &mut Vec<Token>, marks: &str) {
    tokens.pop_if(|token| token.is_mark(marks));
}

/// Ends a row at each line's end and at each `/`, and at `;` or `|` where those part whole rows.
fn cut_lines(lines: &[Line], tokens: &[Token], is_list: bool) -> Vec<Row> {
    let parts_rows = |mark: &str| {
        let mut pieces = lines
            .iter()
            .flat_map(|line| line.tokens.split(|token| token.is_mark(mark) || token.is_mark("/")));
        let size = |piece: &[Token]| piece.iter().filter(|t| t.is_word() || t.is_mark(",")).count();
        pieces.any(|piece| size(piece) > 1 && grouped_number(piece).is_none())
    };
    let has = |mark| tokens.iter().any(|token| token.is_mark(mark));
    let breaks = match lines.len() {
        _ if has(";") && parts_rows(";") => "/;",
        1 if !has("/") && parts_rows("|") => "|",
        _ => "/",
    };

    let mut rows = Vec::new();
    for line in lines {
        let mut row = Row { cells: Vec::new(), start: line.start(), length: 0 };
        for token in &line.tokens {
            if token.is_mark(breaks) {
                let start = Place { column: token.place.column + 1, ..token.place };
                row.length = token.place.column - row.start.column;
                rows.push(std::mem::replace(&mut row, Row { cells: Vec::new(), start, length: 0 }));
            } else if !matches!(token.kind, Kind::Mark(_)) || token.is_mark(",;|\t") {
                row.cells.push(token.clone());
            }
        }
        if is_list {
            drop_last(&mut row.cells, ",");
        }
        row.length = line.end.column - row.start.column;
        // A break may end a line, but in a board on one line the last row may be empty.
        if !row.cells.is_empty() || lines.len() == 1 && line.has_mark("/") {
            rows.push(row);
        }
    }
    if breaks == "|" {
        rows.retain(|row| !row.cells.is_empty());
    }
    if has("|") {
        rows.iter_mut().for_each(|row| row.cells.retain(|token| !token.is_mark("\t")));
        rows.retain(|row| !row.cells.is_empty());
    }
    rows
}

/// Whether the bars at the ends of the rows are a border, and not the sides of empty cells.
fn is_framed(rows: &[Row], style: &Style) -> bool {
    let is_middle_cell = |row: &Row| match &row.cells[..] {
        [left, cell, right] => 2 * cell.place.column == left.place.column + right.place.column,
        cells => cells.len() == 2,
    };
    let are_all_inner = |row: &Row| match style.shape {
        Some((_, 3)) => is_middle_cell(row) && row.cells.iter().all(|cell| !cell.is_run()),
        Some((_, columns)) => row.marks("|") == columns - 1,
        None => false,
    };
    rows.iter().all(Row::has_frame) && !rows.iter().all(are_all_inner)
}

/// Whether tabs part the cells as in a spreadsheet, so that two in a row are a gap.
fn is_tabbed(rows: &[Row], style: &Style) -> bool {
    let words = |row: &Row| row.cells.len() - row.marks("\t");
    let written = || rows.iter().filter(|row| words(row) > 0);
    let width = style.shape.map(|shape| shape.1).or(written().map(words).max()).unwrap_or(0);
    let is_complete = written().all(|row| words(row) == width)
        && style.shape.is_none_or(|(height, _)| written().count() == height);
    let is_in_fields = |row: &Row| {
        row.marks("\t") > 0 && row.cells.windows(2).all(|pair| !pair.iter().all(Token::is_word))
    };
    let is_packed =
        |row: &Row| style.most_packed > 0 && words(row) == 1 && row.cells.iter().any(Token::is_run);
    !is_complete && written().all(is_in_fields) && !written().all(is_packed)
}

/// Editors trim the tab before a blank at the end of a row.
fn restore_trimmed_tab(rows: &mut [Row], style: &Style) {
    let mut words = rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.is_word());
    if !words.any(style.is_blank) {
        let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        for row in rows.iter_mut().filter(|row| row.cells.len() + 1 == widest) {
            row.cells.push(Token::gap(row.start));
        }
    }
}
