//! The board reader that all games share.
//!
//! Text becomes lines of tokens; a [`Page`] sets titles and labels aside; `rows` cuts the rest into
//! rows of cells; and a [`Grid`] makes a rectangle of them. What a cell means is up to the game.

mod grid;
mod line;
mod marks;
mod page;
mod place;
mod rows;
mod token;

pub(super) use grid::Grid;
pub(super) use line::Line;
pub(super) use marks::Marks;
pub(super) use page::Page;
pub(super) use rows::{Row, split_rows};
pub(super) use token::{Kind, Token};

use crate::text::{ParseError, ParseErrorKind};

pub(super) type Result<T> = std::result::Result<T, ParseError>;

/// What the reader needs to know about a game's boards.
pub(super) struct Style {
    /// The rows and columns, if they are always the same.
    pub shape: Option<(usize, usize)>,
    /// The names of the labelled lines.
    pub labels: &'static [&'static str],
    /// The letters that stand for cells, in lower case. Other letters make a line a title.
    pub letters: &'static str,
    /// The most cells that a board can have and be written with nothing between them.
    pub most_packed: usize,
    /// Whether a word stands for an empty cell.
    pub is_blank: fn(&Token) -> bool,
    /// What a cell may be, for error messages.
    pub cells: &'static str,
}

impl Style {
    pub fn not_a_cell(&self, word: &Token) -> ParseError {
        word.error(ParseErrorKind::Cell, format!("{word} is not {}", self.cells))
    }
}

/// `1 row`, `2 rows`.
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
