use super::{ParseError, ParseErrorKind};

/// A line, and a character in it. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn error(self, kind: ParseErrorKind, message: impl Into<String>) -> ParseError {
        ParseError::new(kind, message).with_place(self.line, self.column)
    }
}
