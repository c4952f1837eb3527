//! Reads a `Literal`, with a stack of its own.

use std::str::FromStr;

use super::Literal;
use crate::text::{Caption, LINE_BREAKS, ParseError, ParseErrorKind};

const MOST_NODES: usize = 200_000;
/// The most moves from the root to a leaf.
const MOST_DEPTH: usize = 200;
/// Any tree's own text fits.
const MOST_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
enum TextFault {
    #[error("there is no tree; write one such as ((3,5),(2,?))")]
    Empty,
    /// This word, cut short if it is long, is not a leaf.
    #[error("{0:?} is not a leaf; write a finite number such as -2.5, or ?")]
    BadLeaf(String),
    /// A number has a leading zero, as the second half of `1,000` has.
    #[error("a number starts with 0; write it without leading zeros or thousands separators")]
    LeadingZero,
    #[error("a leaf or a branch is missing here; write ? for a leaf with no value")]
    MissingItem,
    /// One list uses two kinds of separator, as it would with decimal commas.
    #[error(
        "this list mixes separators; use only commas, only semicolons or only spaces, \
         and a point for decimals"
    )]
    MixedSeparators,
    #[error("this bracket is never closed")]
    Unclosed,
    #[error("this bracket closes none of its kind")]
    Unmatched,
    #[error("the tree has already ended; put one pair of brackets round all of it")]
    Trailing,
    #[error("leaves need brackets round each branch and round the whole, as in ((3,12,8),(2,4,6))")]
    NoBrackets,
    #[error("this line holds leaves or a goal, so it is no title; start a comment with #")]
    NoTitle,
    #[error("it is not clear who moves first; write only min or max before the first bracket")]
    UnclearMover,
    #[error("brackets are nested more than {MOST_DEPTH} deep")]
    TooDeep,
    #[error("the tree has more than {MOST_NODES} nodes")]
    TooManyNodes,
    #[error("the text is longer than {MOST_BYTES} bytes")]
    TooLong,
}

impl From<TextFault> for ParseError {
    fn from(fault: TextFault) -> Self {
        let kind = match fault {
            TextFault::Empty => ParseErrorKind::Empty,
            TextFault::BadLeaf(_) => ParseErrorKind::Cell,
            TextFault::LeadingZero | TextFault::MixedSeparators => ParseErrorKind::Ambiguous,
            TextFault::MissingItem | TextFault::Unclosed | TextFault::Unmatched => {
                ParseErrorKind::Syntax
            }
            TextFault::Trailing | TextFault::NoBrackets => ParseErrorKind::Syntax,
            TextFault::NoTitle | TextFault::UnclearMover => ParseErrorKind::Label,
            TextFault::TooDeep | TextFault::TooManyNodes | TextFault::TooLong => {
                ParseErrorKind::TooLarge
            }
        };
        Self::new(kind, fault.to_string())
    }
}

impl FromStr for Literal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() > MOST_BYTES {
            return Err(TextFault::TooLong.into());
        }
        let text = text.trim_start_matches('\u{feff}');
        read(text).map_err(|(fault, rest)| {
            ParseError::from(fault).after(&text[..text.len() - rest.len()])
        })
    }
}

const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

/// A cause, with the text from its place on.
type Failure<'t> = (TextFault, &'t str);

/// A list whose closing bracket is still to come.
struct OpenList<'t, T> {
    start: &'t str,
    closer: char,
    children: Vec<T>,
    /// What separates its items, a space included, once there are two.
    separator: Option<char>,
    /// The separator read since its last item.
    pending: Option<char>,
}

impl<T> OpenList<'_, T> {
    fn begin_item(&mut self) -> Result<(), TextFault> {
        let separator = self.pending.take().unwrap_or(' ');
        if !self.children.is_empty() && *self.separator.get_or_insert(separator) != separator {
            return Err(TextFault::MixedSeparators);
        }
        Ok(())
    }
}

fn read(text: &str) -> Result<Literal, Failure<'_>> {
    let (is_min_first, text) = read_heading(text)?;
    // Nodes are far larger than their text, so none is built until all of it has been checked.
    let ((), rest) = read_tree(text, drop, drop)?;
    match skip_blanks(rest) {
        "" => {}
        rest if rest.starts_with(is_closer) => return Err((TextFault::Unmatched, rest)),
        rest if !text.starts_with(is_opener) => return Err((TextFault::NoBrackets, rest)),
        rest => return Err((TextFault::Trailing, rest)),
    }
    let (tree, _) = read_tree(text, Literal::leaf, Literal::from_children)?;
    Ok(if is_min_first { tree.min_first() } else { tree })
}

/// Reads the titles, the name and the mover that stand before the tree. Returns whether MIN moves
/// first, and the text from the tree on.
fn read_heading(mut text: &str) -> Result<(bool, &str), Failure<'_>> {
    let mut is_min_first = None;
    loop {
        text = skip_blanks(text);
        let Some((heading, rest)) = split_heading(text) else {
            return Ok((is_min_first == Some(true), text));
        };
        let mut words = heading.split(|c: char| !c.is_alphabetic());
        let side = match Caption::of(heading) {
            Caption::First(side) | Caption::Next(side) => Some(side),
            Caption::Title if is_side(heading) => Some(heading),
            Caption::Title if words.any(|word| word.eq_ignore_ascii_case("min")) => Some(""),
            Caption::Title => None,
            _ => return Err((TextFault::NoTitle, text)),
        };
        if let Some(side) = side {
            let starts = |stem: &str| side.get(..3).is_some_and(|s| s.eq_ignore_ascii_case(stem));
            let is_min = starts("min");
            if !is_min && !starts("max") || *is_min_first.get_or_insert(is_min) != is_min {
                return Err((TextFault::UnclearMover, text));
            }
        }
        text = rest;
    }
}

/// Takes a line of words that has no bracket, or the `min` or the `tree =` before one.
fn split_heading(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|c| is_opener(c) || c == '#' || LINE_BREAKS.contains(&c));
    let (heading, rest) = text.split_at(end.unwrap_or(text.len()));
    let (word, after_word) = split_word(text);
    let heading = heading.trim_end();
    let is_whole = !rest.starts_with(is_opener) || heading.ends_with(['=', ':']);
    if text.starts_with(char::is_alphabetic) && is_whole && !skip_blanks(rest).is_empty() {
        return Some((heading.trim_end_matches(['=', ':', ' ']), rest));
    }
    // Only before the tree itself, so that no line is scanned once for each of its words.
    let is_last = !skip_blanks(after_word).starts_with(char::is_alphabetic);
    (is_side(word) && is_last).then_some((word, after_word))
}

fn is_side(word: &str) -> bool {
    word.eq_ignore_ascii_case("min") || word.eq_ignore_ascii_case("max")
}

/// Builds the tree with `leaf` and `branch`, and returns the text after it.
fn read_tree<T>(
    mut rest: &str,
    leaf: fn(f32) -> T,
    branch: fn(Vec<T>) -> T,
) -> Result<(T, &str), Failure<'_>> {
    let mut open: Vec<OpenList<'_, T>> = Vec::new();
    let mut nodes = 0;
    loop {
        let here = skip_blanks(rest);
        let Some(first) = here.chars().next() else {
            let unclosed = open.last().map(|list| (TextFault::Unclosed, list.start));
            return Err(unclosed.unwrap_or((TextFault::Empty, here)));
        };
        rest = &here[first.len_utf8()..];
        let item = if is_separator(first) {
            let list = open.last_mut().filter(|l| !l.children.is_empty() && l.pending.is_none());
            list.ok_or((TextFault::MissingItem, here))?.pending = Some(first);
            continue;
        } else if is_closer(first) {
            let list = open.pop().filter(|list| list.closer == first);
            let children = list.ok_or((TextFault::Unmatched, here))?.children;
            if children.is_empty() {
                return Err((TextFault::MissingItem, here));
            }
            branch(children)
        } else {
            nodes += 1;
            if nodes > MOST_NODES {
                return Err((TextFault::TooManyNodes, here));
            }
            open.last_mut().map_or(Ok(()), OpenList::begin_item).map_err(|fault| (fault, here))?;
            if let Some(closer) = closer_of(first) {
                if open.len() == MOST_DEPTH {
                    return Err((TextFault::TooDeep, here));
                }
                let children = Vec::new();
                open.push(OpenList {
                    start: here,
                    closer,
                    children,
                    separator: None,
                    pending: None,
                });
                continue;
            }
            let word;
            (word, rest) = split_word(here);
            leaf(read_leaf(word).map_err(|fault| (fault, here))?)
        };
        match open.last_mut() {
            Some(list) => list.children.push(item),
            None => return Ok((item, rest)),
        }
    }
}

fn read_leaf(word: &str) -> Result<f32, TextFault> {
    if word == "?" {
        return Ok(f32::NAN);
    }
    // Typeset text has a minus sign or an en dash where code has a hyphen.
    let number = word.replace(['\u{2212}', '\u{2013}'], "-");
    if let [b'0', b'0'..=b'9', ..] = number.trim_start_matches(['+', '-']).as_bytes() {
        return Err(TextFault::LeadingZero);
    }
    let value = number.parse().ok().filter(|value: &f32| value.is_finite());
    value.ok_or_else(|| TextFault::BadLeaf(word.chars().take(20).collect()))
}

/// Skips white space and comments.
fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if !text.starts_with('#') {
            return text;
        }
        text = &text[text.find(LINE_BREAKS).unwrap_or(text.len())..];
    }
}

fn split_word(text: &str) -> (&str, &str) {
    let ends_word =
        |c: char| c.is_whitespace() || c == '#' || is_separator(c) || is_closer(c) || is_opener(c);
    text.split_at(text.find(ends_word).unwrap_or(text.len()))
}

fn closer_of(opener: char) -> Option<char> {
    BRACKETS.iter().find(|pair| pair.0 == opener).map(|pair| pair.1)
}

fn is_opener(c: char) -> bool {
    closer_of(c).is_some()
}

fn is_closer(c: char) -> bool {
    BRACKETS.iter().any(|pair| pair.1 == c)
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';')
}
