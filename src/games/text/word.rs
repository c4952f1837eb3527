//! Words: what stands between spaces and marks.

pub const BRACKETS: [char; 6] = ['[', '(', '{', ']', ')', '}'];
const VACANT_MARKS: &str = ".-_*·•□☐⬜⚪";
const VACANT_NAMES: [&str; 5] = ["null", "none", "nil", "nan", "empty"];

pub fn is_mark(symbol: char) -> bool {
    ",;/|\t:=".contains(symbol) || BRACKETS.contains(&symbol)
}

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|symbol| symbol == ' ' || is_mark(symbol)).filter(|word| !word.is_empty())
}

pub fn all_words<'a>(lines: &[&'a str]) -> impl Iterator<Item = &'a str> + Clone {
    lines.iter().flat_map(|line| words(line))
}

pub fn has_words(text: &str) -> bool {
    words(text).next().is_some()
}

/// Each character as a word of its own.
pub fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

/// What stands before `part`, which is a slice of `text`.
pub fn before<'a>(part: &str, text: &'a str) -> &'a str {
    &text[..part.as_ptr().addr() - text.as_ptr().addr()]
}

pub fn after<'a>(part: &str, text: &'a str) -> &'a str {
    &text[before(part, text).len() + part.len()..]
}

pub fn last_line(text: &str) -> &str {
    text.rsplit('\n').next().unwrap_or(text)
}

/// From the first word of `text` to its last.
pub fn written(text: &str) -> &str {
    text.trim_matches(|symbol| symbol == ' ' || is_mark(symbol))
}

pub fn width(text: &str) -> usize {
    text.chars().count()
}

/// Whether it is one of `names`, in either case.
pub fn is_any(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| word.trim().eq_ignore_ascii_case(name))
}

/// Whether it stands for an empty cell in every game.
pub fn is_vacant(word: &str) -> bool {
    is_any(word, &VACANT_NAMES) || word.trim().chars().all(|c| VACANT_MARKS.contains(c))
}

/// Whether it could be several cells with nothing between them.
pub fn is_run(word: &str) -> bool {
    width(word) > 1 && !is_any(word, &VACANT_NAMES) && !word.starts_with("-1")
}

/// Whether at least half of its letters, of two or more, are not among `cell_letters`.
pub fn is_prose(word: &str, cell_letters: &str) -> bool {
    (2..=2 * letters_outside(word, cell_letters)).contains(&letters_outside(word, ""))
}

pub fn letters_outside(word: &str, letters: &str) -> usize {
    let is_outside = |c: &char| c.is_alphabetic() && !letters.contains(c.to_ascii_lowercase());
    if is_any(word, &VACANT_NAMES) { 0 } else { word.chars().filter(is_outside).count() }
}

/// The whole number that it spells: `1024`, `1,024`, `1 024` or `1024.0`.
pub fn number(word: &str) -> Option<usize> {
    let is_separator = |symbol: char| ",.'".contains(symbol) || symbol.is_whitespace();
    let mut groups = word.trim().strip_suffix('.').unwrap_or(word.trim()).split(is_separator);
    let first = groups.next().filter(|first| first.starts_with(|c: char| c.is_ascii_digit()))?;
    let has_fraction = [".0", ".00", "'0", "'00"].iter().any(|zero| word.trim().ends_with(zero));
    groups.by_ref().rev().take(has_fraction.into()).for_each(drop);
    groups.try_fold(first.parse().ok()?, |high: usize, group| {
        let is_group = first.len() <= 3 && group.len() == 3 && !group.starts_with('+');
        high.checked_mul(1000)?.checked_add(group.parse().ok().filter(|_| is_group)?)
    })
}

/// In backticks, cut short and with control characters escaped, so that it is safe in a message.
pub fn shown(word: &str) -> String {
    const MOST_SHOWN: usize = 24;
    let start = word.chars().take(MOST_SHOWN).map(|c| if c.is_whitespace() { ' ' } else { c });
    let cut = if width(word) > MOST_SHOWN { "…" } else { "" };
    format!("`{}{cut}`", start.collect::<String>().escape_debug())
}
