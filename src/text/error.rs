use std::fmt;

/// Why a text is not a position. It displays the place, the cause and, where it can, the remedy.
///
/// ```
/// use plywise::text::{ParseError, ParseErrorKind};
///
/// let error = ParseError::new(ParseErrorKind::Cell, "`z` is not a piece").with_place(2, 5);
/// assert_eq!(error.to_string(), "line 2, column 5: `z` is not a piece");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    kind: ParseErrorKind,
    /// The line and the column.
    place: Option<(usize, usize)>,
    message: String,
}

/// The cause of a [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The bytes are not text.
    Encoding,
    /// The text is too long, holds too much, or has brackets that are too deep.
    TooLarge,
    /// The text holds no position.
    Empty,
    /// A bracket or a separator is out of place.
    Syntax,
    /// A row is ragged, or the board has the wrong size.
    Shape,
    /// A cell or a leaf holds something that the game does not have.
    Cell,
    /// A labelled line is unknown, repeated, or has a wrong value.
    Label,
    /// The text has two readings.
    Ambiguous,
    /// The position breaks the rules of the game.
    Illegal,
}

impl ParseError {
    /// An error in the text as a whole, for a reader of your own.
    pub fn new(kind: ParseErrorKind, message: impl Into<String>) -> Self {
        Self { kind, place: None, message: message.into() }
    }

    /// Places it at a line, and a character in it. Both count from 1.
    #[must_use]
    pub fn with_place(self, line: usize, column: usize) -> Self {
        Self { place: Some((line, column)), ..self }
    }

    /// Places it where the text `before` it ends.
    pub(crate) fn after(self, before: &str) -> Self {
        let (index, last) = super::lines(before).enumerate().last().unwrap_or_default();
        self.with_place(index + 1, last.chars().count() + 1)
    }

    /// The cause in words, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The cause.
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }

    /// The line of the text, from 1, or `None` if the fault is in the text as a whole.
    pub fn line(&self) -> Option<usize> {
        self.place.map(|(line, _)| line)
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.map(|(_, column)| column)
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for ParseError {}
