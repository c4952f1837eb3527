//! The board reader that all games share.
//!
//! `clean` makes the text plain; [`Sections`] sets aside the titles and what `label` finds; `rows`
//! cuts the rest into rows of cells; and a [`CellGrid`] makes a rectangle of them. What a cell means
//! is up to the game.
//!
//! Lines, rows and cells are all slices of the cleaned text, so each can be blamed in a [`Refusal`].
//! A cell in which nothing is written, a *gap*, is an empty slice.

mod clean;
mod grid;
mod label;
mod marks;
mod rows;
mod sections;
mod word;

pub(super) use grid::CellGrid;
pub(super) use marks::read_marks;
pub(super) use rows::split_rows;
pub(super) use sections::{Sections, read};
pub(super) use word::{all_words, characters, has_words, is_any, is_vacant, number, shown, words};

use crate::text::{ParseError, ParseErrorKind};

pub(super) type Result<T> = std::result::Result<T, Refusal>;

/// An error whose line and column are yet to be counted.
pub(super) struct Refusal {
    /// The address of the slice to blame. One outside the text blames all of it.
    address: usize,
    kind: ParseErrorKind,
    message: String,
}

impl Refusal {
    fn placed_in(self, text: &str) -> ParseError {
        let error = ParseError::new(self.kind, self.message);
        let offset = self.address.checked_sub(text.as_ptr().addr());
        let Some(above) = offset.and_then(|offset| text.get(..offset)) else { return error };
        error.with_place(above.split('\n').count(), word::width(word::last_line(above)) + 1)
    }
}

pub(super) fn refusal(culprit: &str, kind: ParseErrorKind, message: impl Into<String>) -> Refusal {
    Refusal { address: culprit.as_ptr().addr(), kind, message: message.into() }
}

/// A refusal whose message starts with the word to blame.
pub(super) fn blame(word: &str, kind: ParseErrorKind, complaint: &str) -> Refusal {
    refusal(word, kind, format!("{} {complaint}", shown(word)))
}

/// Returns a refusal, with a message as `format!` takes it.
macro_rules! refuse {
    ($culprit:expr, $kind:expr, $($message:tt)+) => {
        return Err($crate::games::text::refusal($culprit, $kind, format!($($message)+)))
    };
}
pub(super) use refuse;

/// What the reader needs to know about a game's boards.
pub(super) struct Notation {
    /// The rows and columns, if they are always the same.
    pub shape: Option<(usize, usize)>,
    /// The names of the labelled lines.
    pub labels: &'static [&'static str],
    /// The letters that stand for cells, in lower case. Other letters make a word prose.
    pub letters: &'static str,
    /// The most cells that a board can have and be written with nothing between them.
    pub most_packed: usize,
    /// Whether a word stands for an empty cell.
    pub is_blank: fn(&str) -> bool,
    /// What a cell may be, for error messages.
    pub cells: &'static str,
}

impl Notation {
    pub fn not_a_cell(&self, word: &str) -> Refusal {
        blame(word, ParseErrorKind::Cell, &format!("is not {}", self.cells))
    }

    fn first_prose<'a>(&self, text: &'a str) -> Option<&'a str> {
        words(text).find(|word| word::is_prose(word, self.letters) && !is_any(word, &["peg"]))
    }
}

/// `1 row`, `2 rows`.
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
