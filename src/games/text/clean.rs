//! Makes a text plain, and leaves each visible character in its line and column.

use super::word::is_mark;

/// White space that parts no words, so that `" "` is a cell.
const QUOTED_SPACE: char = '\u{b}';

/// The text without comments, fences and quotes, and with ASCII for what stands for it.
pub fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len() + 1);
    for line in crate::text::lines(text) {
        if !line.trim_start().starts_with("```") {
            let line: String = split_comment(line).0.chars().filter_map(plain).collect();
            unquote(&line, &mut cleaned);
        }
        cleaned.push('\n');
    }
    cleaned
}

/// What a spreadsheet writes in a broken cell starts with `#` too, and must not pass for empty.
pub fn split_comment(line: &str) -> (&str, Option<&str>) {
    let broken_cells = ["REF!", "N/A", "DIV/0!", "VALUE!", "NAME?", "NUM!"];
    let is_broken = |rest: &str| broken_cells.iter().any(|cell| rest.starts_with(cell));
    let parts = line.split_once('#').filter(|parts| !is_broken(parts.1));
    parts.map_or((line, None), |(before, comment)| (before, Some(comment)))
}

/// The ASCII character that `symbol` stands for, if there is one; `None` if it is invisible.
fn plain(symbol: char) -> Option<char> {
    Some(match symbol {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{1a}' => return None,
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(symbol) - 0xfee0) as u8),
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => '|',
        '\u{2500}'..='\u{2570}' => '+',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '×' | '✕' | '✖' | '✗' | '❌' => 'x',
        '○' | '◯' | '⭕' => 'o',
        _ if symbol != '\t' && symbol.is_whitespace() => ' ',
        _ => symbol,
    })
}

/// Appends `line` with spaces for its quotes, and with what they enclose as one word.
fn unquote(line: &str, cleaned: &mut String) {
    let (mut symbols, whole) = (line.chars(), line.trim_start_matches(' ').trim_end().len());
    while let Some(symbol) = symbols.next() {
        let may_open = "\"'".contains(symbol)
            && cleaned.chars().next_back().is_none_or(|c| c.is_whitespace() || is_mark(c));
        let Some((inside, rest)) = may_open.then(|| symbols.as_str().split_once(symbol)).flatten()
        else {
            cleaned.push(symbol);
            continue;
        };
        cleaned.push(if inside.is_empty() && whole > 2 { QUOTED_SPACE } else { ' ' });
        // Quotes around a label or a whole line, as spreadsheets write them, group nothing.
        if inside.contains(':') || inside.len() + 2 == whole {
            unquote(inside, cleaned);
        } else {
            cleaned.extend(inside.chars().map(|symbol| match symbol {
                ' ' | '\t' => QUOTED_SPACE,
                ',' => '\'',
                _ => symbol,
            }));
        }
        cleaned.push(' ');
        symbols = rest.chars();
    }
}
