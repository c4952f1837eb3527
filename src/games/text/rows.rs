//! Cuts the lines of a board into rows of cells, by whichever separators they use.

use super::word::{BRACKETS, before, has_words, is_run, width};
use super::{Notation, Result, all_words, blame, is_vacant, number, refuse, words};
use crate::text::ParseErrorKind::{Syntax, TooLarge};

const MOST_DEPTH: usize = 8;

pub struct Row<'a> {
    pub text: &'a str,
    pub cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    /// Where nothing stands between two `separators`, that is a gap.
    fn new(text: &'a str, separators: &[char]) -> Self {
        let cells_in = |field: &'a str| match field.len() < text.len() {
            true if is_grouped_number(field) => vec![field.trim()],
            true if !has_words(field) => vec![&field[..0]],
            _ => words(field).collect(),
        };
        Self { text, cells: text.split(separators).flat_map(cells_in).collect() }
    }

    pub fn is_written(&self) -> bool {
        self.cells.iter().any(|cell| !cell.is_empty())
    }
}

pub fn widest(rows: &[Row]) -> usize {
    rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
}

/// A field such as `2 048`. The only cells that large are powers of two.
fn is_grouped_number(field: &str) -> bool {
    words(field).count() == 2 && number(field).is_some_and(|n| n > 1000 && n.is_power_of_two())
}

/// The rows, and whether only spaces part their cells, so that their places may show a gap.
pub fn split_rows<'a>(lines: &[&'a str], notation: &Notation) -> Result<(Vec<Row<'a>>, bool)> {
    if let Some(sign) = lines.iter().find_map(|line| line.matches([':', '=']).next()) {
        let prose = lines.iter().find_map(|line| notation.first_prose(line));
        return Err(notation.not_a_cell(prose.unwrap_or(sign)));
    }
    let lists = innermost_lists(lines)?;
    let mut rows = match &lists[..] {
        [] => cut_lines(lines),
        [_] => {
            let inside = lines.iter().filter_map(|line| line.split([']', ')', '}']).next());
            let is_row = |line: &&str| !line.chars().all(|symbol| " [({".contains(symbol));
            cut_lines(&inside.map(without_comma).filter(is_row).collect::<Vec<_>>())
        }
        _ => {
            let row = |list: &Vec<&'a str>| {
                let cells = list.iter().flat_map(|line| Row::new(line, &[',', ';']).cells);
                Row { text: list[0], cells: cells.collect() }
            };
            return Ok((lists.iter().map(row).collect(), false));
        }
    };
    let inside = |row: &&'a str| row.trim_ascii().strip_prefix('|')?.strip_suffix('|');
    let framed = rows.iter().map(inside).collect::<Option<Vec<_>>>();
    if let Some(framed) = framed.filter(|rows| !rows.iter().all(|row| is_middle(row, notation))) {
        rows = framed;
    }
    let has = |marks: &[char]| rows.iter().any(|row| row.contains(marks));
    let tabs: &[char] = if is_tabbed(&rows, notation) { &['\t'] } else { &[] };
    let separators = [&['|'][..], &[',', ';']].into_iter().find(|marks| has(marks)).unwrap_or(tabs);
    if separators != ['\t'] && lines.len() > 1 {
        rows.retain(|row| !row.contains('\t') || !row.trim_ascii().is_empty());
    }
    let mut rows: Vec<_> = rows.into_iter().map(|row| Row::new(row, separators)).collect();

    // Editors trim the tab before a blank at the end of a row.
    if separators == ['\t'] && notation.shape.is_none() && !all_words(lines).any(notation.is_blank)
    {
        let widest = widest(&rows);
        let trimmed = rows.iter_mut().filter(|row| row.cells.len() + 1 == widest);
        trimmed.for_each(|row| row.cells.push(&row.text[..0]));
    }
    Ok((rows, separators.is_empty()))
}

pub fn check_brackets(lines: &[&str]) -> Result<()> {
    let mut open = Vec::new();
    for bracket in lines.iter().flat_map(|line| line.matches(BRACKETS)) {
        if "[({".contains(bracket) {
            open.push(bracket);
        } else if open.pop().map(|opener| "[({".find(opener)) != Some("])}".find(bracket)) {
            refuse!(bracket, Syntax, "`{bracket}` has no matching bracket");
        }
        if open.len() > MOST_DEPTH {
            refuse!(bracket, TooLarge, "brackets nest over {MOST_DEPTH} deep");
        }
    }
    open.last().map_or(Ok(()), |opener| Err(blame(opener, Syntax, "is never closed")))
}

/// The lines within each list that holds no other, without the comma that may end one.
fn innermost_lists<'a>(lines: &[&'a str]) -> Result<Vec<Vec<&'a str>>> {
    let (mut lists, mut pieces, mut loose, mut is_open) = (vec![], vec![], vec![], false);
    let mut lacks_comma = false;
    for piece in lines.iter().flat_map(|line| line.split_inclusive(BRACKETS)) {
        let inside = piece.trim_end_matches(BRACKETS);
        // A comma may start a line instead of ending the one above.
        let rest = inside.trim_ascii_start().strip_prefix(',').filter(|_| lacks_comma);
        pieces.push(without_comma(rest.unwrap_or(inside)));
        lacks_comma = without_comma(inside) == piece;
        if inside != piece {
            let was_open = std::mem::replace(&mut is_open, piece.ends_with(['[', '(', '{']));
            match was_open && !is_open {
                true => lists.push(std::mem::take(&mut pieces)),
                false => loose.append(&mut pieces),
            }
        }
    }
    let stray = all_words(&loose).chain(all_words(&pieces)).next().filter(|_| !lists.is_empty());
    stray.map_or(Ok(lists), |word| Err(blame(word, Syntax, "is outside the brackets of a row")))
}

fn without_comma(line: &str) -> &str {
    line.trim_end_matches(' ').strip_suffix(',').unwrap_or(line)
}

/// Ends a row at each line's end and at each `/`, and at `;` or `|` where those part whole rows.
fn cut_lines<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let has = |mark| lines.iter().any(|line| line.contains(mark));
    let parts_rows = |mark| {
        let mut pieces = lines.iter().flat_map(|line| line.split([mark, '/']));
        let size = |piece: &str| words(piece).count() + piece.matches(',').count();
        has(mark) && pieces.any(|piece| size(piece) > 1 && !is_grouped_number(piece))
    };
    let mark = match lines.len() {
        _ if parts_rows(';') => ';',
        1 if !has('/') && parts_rows('|') => '|',
        _ => '/',
    };
    // A break may end a line, but in a board on one line the last row may be empty.
    let may_end_empty = lines.len() == 1 && has('/');
    let mut rows = Vec::new();
    for line in lines {
        rows.extend(line.split([mark, '/']));
        rows.pop_if(|row| !may_end_empty && row.trim_matches(' ').is_empty());
    }
    if has('|') {
        rows.retain(|row| !row.trim_ascii().is_empty());
    }
    rows
}

/// Whether the bars round `inside` are no frame, but the sides of the empty cells at a row's ends.
fn is_middle(inside: &str, notation: &Notation) -> bool {
    let is_centred =
        |cell: &str| !is_run(cell) && 2 * before(cell, inside).len() + 1 == width(inside);
    let Some((_, columns)) = notation.shape else { return false };
    inside.matches('|').count() + 3 == columns && (columns > 3 || words(inside).all(is_centred))
}

/// Whether tabs part the cells as in a spreadsheet, so that two in a row are a gap.
fn is_tabbed(rows: &[&str], notation: &Notation) -> bool {
    let written = || rows.iter().filter(|row| has_words(row));
    let counts = || written().map(|row| words(row).count());
    let (height, width) =
        notation.shape.unwrap_or((written().count(), counts().max().unwrap_or(0)));
    let is_complete = counts().all(|count| count == width) && written().count() == height;
    let is_in_fields =
        |row: &&str| row.contains('\t') && row.split('\t').all(|field| words(field).count() < 2);
    let is_packed = |row: &&str| notation.most_packed > 0 && words(row).map(is_run).eq([true]);
    !is_complete && written().all(is_in_fields) && !written().all(is_packed)
}

/// Single dashes are empty cells, so a rule needs a joint or a longer stroke.
pub fn is_rule(line: &str) -> bool {
    line.chars().all(|symbol| "-_=+|: \t".contains(symbol))
        && ["--", "-:", "__", "+", "="].iter().any(|stroke| line.contains(stroke))
}

/// Drops the rules of a drawn board, and lines of tabs, unless they can be rows of empty cells.
pub fn drop_rules(lines: &mut Vec<&str>, notation: &Notation) {
    let has_bars = lines.iter().any(|line| line.contains('|'));
    let is_row = |line: &str| {
        let Some((rows, columns)) = notation.shape.filter(|_| !has_bars) else { return false };
        let is_packed = [columns, rows * columns].contains(&words(line).map(width).sum());
        words(line).all(is_vacant)
            && (is_packed && notation.most_packed > 0 || words(line).count() == columns)
    };
    lines.retain(|line| !is_rule(line) || is_row(line));
    let has_tabs = lines.iter().any(|line| has_words(line) && line.contains('\t'));
    lines.retain(|line| has_tabs && notation.shape.is_some() || !line.trim_ascii().is_empty());
}
