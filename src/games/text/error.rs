use std::fmt;

/// Why a text is not a position. It displays the place, the cause and, where it can, the remedy.
///
/// ```
/// use plywise::games::{ParseErrorKind, connect_four::ConnectFour};
///
/// let error = "4403".parse::<ConnectFour>().unwrap_err();
/// assert_eq!((error.kind(), error.column()), (ParseErrorKind::Cell, Some(3)));
/// assert_eq!(error.to_string(), "line 1, column 3: there is no column 0; columns count from 1 to 7");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    kind: ParseErrorKind,
    place: Option<Place>,
    message: String,
}

/// The cause of a [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The bytes are not text.
    Encoding,
    /// The text is too long, or its brackets are too deep.
    TooLarge,
    /// The text holds no board.
    Empty,
    /// A bracket or a separator is out of place.
    Syntax,
    /// A row is ragged, or the board has the wrong size.
    Shape,
    /// A cell holds something that the game does not have.
    Cell,
    /// A labelled line is unknown, repeated, or has a wrong value.
    Label,
    /// The text has two readings.
    Ambiguous,
    /// The position breaks the rules of the game.
    Illegal,
}

/// A line, and a character in it. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl ParseError {
    /// The cause.
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }

    /// The line of the text, from 1, or `None` if the fault is in the text as a whole.
    pub fn line(&self) -> Option<usize> {
        self.place.map(|place| place.line)
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.map(|place| place.column)
    }

    pub(super) fn anywhere(kind: ParseErrorKind, message: impl Into<String>) -> Self {
        Self { kind, place: None, message: message.into() }
    }

    pub(super) fn with_note(self, note: &str) -> Self {
        Self { message: format!("{} ({note})", self.message), ..self }
    }
}

impl Place {
    pub fn error(self, kind: ParseErrorKind, message: impl Into<String>) -> ParseError {
        ParseError { kind, place: Some(self), message: message.into() }
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Place { line, column }) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for ParseError {}
