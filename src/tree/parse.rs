//! Reads a `Literal` in one pass, with a stack of its own.

use std::str::FromStr;

use super::Literal;
use crate::text::{LINE_BREAKS, ParseError, ParseErrorKind};

const MOST_NODES: usize = 200_000;
/// The most moves from the root to a leaf.
const MOST_DEPTH: usize = 200;
/// Any tree's own text fits.
const MOST_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
enum Fault {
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
    #[error("brackets are nested more than {MOST_DEPTH} deep")]
    TooDeep,
    #[error("the tree has more than {MOST_NODES} nodes")]
    TooManyNodes,
    #[error("the text is longer than {MOST_BYTES} bytes")]
    TooLong,
}

impl From<Fault> for ParseError {
    fn from(fault: Fault) -> Self {
        let kind = match fault {
            Fault::Empty => ParseErrorKind::Empty,
            Fault::BadLeaf(_) => ParseErrorKind::Cell,
            Fault::LeadingZero | Fault::MixedSeparators => ParseErrorKind::Ambiguous,
            Fault::MissingItem | Fault::Unclosed | Fault::Unmatched | Fault::Trailing => {
                ParseErrorKind::Syntax
            }
            Fault::TooDeep | Fault::TooManyNodes | Fault::TooLong => ParseErrorKind::TooLarge,
        };
        Self::new(kind, fault.to_string())
    }
}

impl FromStr for Literal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() > MOST_BYTES {
            return Err(Fault::TooLong.into());
        }
        let text = text.trim_start_matches('\u{feff}');
        read(text).map_err(|(fault, rest)| {
            ParseError::from(fault).after(&text[..text.len() - rest.len()])
        })
    }
}

const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

/// A cause, with the text from its place on.
type Failure<'t> = (Fault, &'t str);

/// A list whose closing bracket is still to come.
struct OpenList<'t> {
    start: &'t str,
    closer: char,
    children: Vec<Literal>,
    /// What separates its items, a space included, once there are two.
    separator: Option<char>,
    /// The separator read since its last item.
    pending: Option<char>,
}

impl OpenList<'_> {
    fn begin_item(&mut self) -> Result<(), Fault> {
        let separator = self.pending.take().unwrap_or(' ');
        if !self.children.is_empty() && *self.separator.get_or_insert(separator) != separator {
            return Err(Fault::MixedSeparators);
        }
        Ok(())
    }
}

fn read(text: &str) -> Result<Literal, Failure<'_>> {
    let text = skip_title(skip_blanks(text));
    let (word, after_word) = split_word(text);
    let is_min = word.eq_ignore_ascii_case("min");
    let names_mover = is_min || word.eq_ignore_ascii_case("max");
    let (tree, rest) = read_tree(if names_mover { after_word } else { text })?;
    match skip_blanks(rest) {
        "" => Ok(if is_min { tree.min_first() } else { tree }),
        rest if rest.starts_with(is_closer) => Err((Fault::Unmatched, rest)),
        rest => Err((Fault::Trailing, rest)),
    }
}

fn read_tree(mut rest: &str) -> Result<(Literal, &str), Failure<'_>> {
    let mut open: Vec<OpenList<'_>> = Vec::new();
    let mut nodes = 0;
    loop {
        let here = skip_blanks(rest);
        let Some(first) = here.chars().next() else {
            let unclosed = open.last().map(|list| (Fault::Unclosed, list.start));
            return Err(unclosed.unwrap_or((Fault::Empty, here)));
        };
        rest = &here[first.len_utf8()..];
        let item = if is_separator(first) {
            let list = open.last_mut().filter(|l| !l.children.is_empty() && l.pending.is_none());
            list.ok_or((Fault::MissingItem, here))?.pending = Some(first);
            continue;
        } else if is_closer(first) {
            let list = open.pop().filter(|list| list.closer == first);
            let children = list.ok_or((Fault::Unmatched, here))?.children;
            if children.is_empty() {
                return Err((Fault::MissingItem, here));
            }
            Literal::from_children(children)
        } else {
            nodes += 1;
            if nodes > MOST_NODES {
                return Err((Fault::TooManyNodes, here));
            }
            open.last_mut().map_or(Ok(()), OpenList::begin_item).map_err(|fault| (fault, here))?;
            if let Some(closer) = closer_of(first) {
                if open.len() == MOST_DEPTH {
                    return Err((Fault::TooDeep, here));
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
            read_leaf(word).map_err(|fault| (fault, here))?
        };
        match open.last_mut() {
            Some(list) => list.children.push(item),
            None => return Ok((item, rest)),
        }
    }
}

fn read_leaf(word: &str) -> Result<Literal, Fault> {
    if word == "?" {
        return Ok(Literal::leaf(f32::NAN));
    }
    // Typeset text has a minus sign or an en dash where code has a hyphen.
    let number = word.replace(['\u{2212}', '\u{2013}'], "-");
    if let [b'0', b'0'..=b'9', ..] = number.trim_start_matches(['+', '-']).as_bytes() {
        return Err(Fault::LeadingZero);
    }
    let value = number.parse().ok().filter(|value: &f32| value.is_finite());
    value.map(Literal::leaf).ok_or_else(|| Fault::BadLeaf(word.chars().take(20).collect()))
}

/// Skips white space and comments.
fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if !text.starts_with('#') {
            return text;
        }
        text = split_line(text).1;
    }
}

/// A title starts with a letter and has no bracket. One that speaks of MIN may be meant to say who
/// moves, so it is not skipped.
fn skip_title(text: &str) -> &str {
    let (line, rest) = split_line(text);
    let is_title = line.starts_with(char::is_alphabetic)
        && !line.contains(|c| closer_of(c).is_some())
        && !line.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case("min"));
    let rest = skip_blanks(rest);
    if is_title && !rest.is_empty() { rest } else { text }
}

fn split_line(text: &str) -> (&str, &str) {
    text.split_at(text.find(LINE_BREAKS).unwrap_or(text.len()))
}

fn split_word(text: &str) -> (&str, &str) {
    let ends_word = |c: char| {
        c.is_whitespace() || c == '#' || is_separator(c) || is_closer(c) || closer_of(c).is_some()
    };
    text.split_at(text.find(ends_word).unwrap_or(text.len()))
}

fn closer_of(opener: char) -> Option<char> {
    BRACKETS.iter().find(|pair| pair.0 == opener).map(|pair| pair.1)
}

fn is_closer(c: char) -> bool {
    BRACKETS.iter().any(|pair| pair.1 == c)
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';')
}
