//! Reads a `Literal` in one pass, with a stack of its own.

use std::str::FromStr;

use super::Literal;

/// Why a text is not a [`Literal`], and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {kind}")]
pub struct ParseError {
    kind: ParseErrorKind,
    line: usize,
    column: usize,
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// There is no tree in the text.
    #[error("there is no tree; write one such as ((3,5),(2,?))")]
    Empty,
    /// This word, cut short if it is long, is not a leaf.
    #[error("{0:?} is not a leaf; write a finite number such as -2.5, or ?")]
    BadLeaf(String),
    /// A number has a leading zero, as the second half of `1,000` has.
    #[error("a number starts with 0; write it without leading zeros or thousands separators")]
    LeadingZero,
    /// A list has no item, or a separator has none before it.
    #[error("a leaf or a branch is missing here; write ? for a leaf with no value")]
    MissingItem,
    /// One list uses two kinds of separator, as it would with decimal commas.
    #[error(
        "this list mixes separators; use only commas, only semicolons or only spaces, \
         and a point for decimals"
    )]
    MixedSeparators,
    /// A bracket is never closed.
    #[error("this bracket is never closed")]
    Unclosed,
    /// A closing bracket has no opening one of its kind.
    #[error("this bracket closes none of its kind")]
    Unmatched,
    /// There is more after the tree.
    #[error("the tree has already ended; put one pair of brackets round all of it")]
    Trailing,
    /// It passes [`Literal::MAX_DEPTH`].
    #[error("brackets are nested more than {} deep", Literal::MAX_DEPTH)]
    TooDeep,
    /// It passes [`Literal::MAX_NODES`].
    #[error("the tree has more than {} nodes", Literal::MAX_NODES)]
    TooManyNodes,
    /// It passes [`Literal::MAX_TEXT`].
    #[error("the text is longer than {} bytes", Literal::MAX_TEXT)]
    TooLong,
}

impl ParseError {
    /// What is wrong.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }
}

impl FromStr for Literal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() > Self::MAX_TEXT {
            return Err(ParseError { kind: ParseErrorKind::TooLong, line: 1, column: 1 });
        }
        let text = text.trim_start_matches('\u{feff}');
        read(text).map_err(|(kind, rest)| {
            let before = text[..text.len() - rest.len()].replace("\r\n", "\n");
            let lines = before.split(LINE_ENDS);
            let column = lines.clone().next_back().map_or(0, |line| line.chars().count()) + 1;
            ParseError { kind, line: lines.count(), column }
        })
    }
}

const LINE_ENDS: [char; 2] = ['\n', '\r'];
const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

/// A cause, with the text from its place on.
type Failure<'t> = (ParseErrorKind, &'t str);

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
    fn begin_item(&mut self) -> Result<(), ParseErrorKind> {
        let separator = self.pending.take().unwrap_or(' ');
        if !self.children.is_empty() && *self.separator.get_or_insert(separator) != separator {
            return Err(ParseErrorKind::MixedSeparators);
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
        rest if rest.starts_with(is_closer) => Err((ParseErrorKind::Unmatched, rest)),
        rest => Err((ParseErrorKind::Trailing, rest)),
    }
}

fn read_tree(mut rest: &str) -> Result<(Literal, &str), Failure<'_>> {
    let mut open: Vec<OpenList<'_>> = Vec::new();
    let mut nodes = 0;
    loop {
        let here = skip_blanks(rest);
        let Some(first) = here.chars().next() else {
            let unclosed = open.last().map(|list| (ParseErrorKind::Unclosed, list.start));
            return Err(unclosed.unwrap_or((ParseErrorKind::Empty, here)));
        };
        rest = &here[first.len_utf8()..];
        let item = if is_separator(first) {
            let list = open.last_mut().filter(|l| !l.children.is_empty() && l.pending.is_none());
            list.ok_or((ParseErrorKind::MissingItem, here))?.pending = Some(first);
            continue;
        } else if is_closer(first) {
            let list = open.pop().filter(|list| list.closer == first);
            let children = list.ok_or((ParseErrorKind::Unmatched, here))?.children;
            if children.is_empty() {
                return Err((ParseErrorKind::MissingItem, here));
            }
            Literal::from_children(children)
        } else {
            nodes += 1;
            if nodes > Literal::MAX_NODES {
                return Err((ParseErrorKind::TooManyNodes, here));
            }
            open.last_mut().map_or(Ok(()), OpenList::begin_item).map_err(|kind| (kind, here))?;
            if let Some(closer) = closer_of(first) {
                if open.len() == Literal::MAX_DEPTH {
                    return Err((ParseErrorKind::TooDeep, here));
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
            read_leaf(word).map_err(|kind| (kind, here))?
        };
        match open.last_mut() {
            Some(list) => list.children.push(item),
            None => return Ok((item, rest)),
        }
    }
}

fn read_leaf(word: &str) -> Result<Literal, ParseErrorKind> {
    if word == "?" {
        return Ok(Literal::unknown());
    }
    // Typeset text has a minus sign or an en dash where code has a hyphen.
    let number = word.replace(['\u{2212}', '\u{2013}'], "-");
    if let [b'0', b'0'..=b'9', ..] = number.trim_start_matches(['+', '-']).as_bytes() {
        return Err(ParseErrorKind::LeadingZero);
    }
    let value = number.parse().ok().filter(|value: &f32| value.is_finite());
    value.map(Literal::leaf).ok_or_else(|| ParseErrorKind::BadLeaf(word.chars().take(20).collect()))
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
    text.split_at(text.find(LINE_ENDS).unwrap_or(text.len()))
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
