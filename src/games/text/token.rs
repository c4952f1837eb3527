use std::fmt;

use super::place::Place;
use super::{ParseError, ParseErrorKind};

/// A word or a punctuation mark, and where it stands.
#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Text between spaces, marks or quotes.
    Word,
    /// A cell in which nothing is written.
    Gap,
    /// A separator or a bracket.
    Mark(char),
}

const EMPTY_MARKS: &str = ".-_* ·•□☐⬜⚪";
const EMPTY_NAMES: [&str; 5] = ["null", "none", "nil", "nan", "empty"];

impl Token {
    pub fn gap(place: Place) -> Self {
        Self { kind: Kind::Gap, text: String::new(), place }
    }

    pub fn error(&self, kind: ParseErrorKind, message: impl Into<String>) -> ParseError {
        self.place.error(kind, message)
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub fn is_gap(&self) -> bool {
        self.kind == Kind::Gap
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }

    /// Whether it is one of `words`, in either case.
    pub fn is_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.trim().eq_ignore_ascii_case(word))
    }

    /// Whether it stands for an empty cell in every game.
    pub fn is_empty(&self) -> bool {
        self.is_any(&EMPTY_NAMES) || self.text.chars().all(|symbol| EMPTY_MARKS.contains(symbol))
    }

    /// Whether it could be several cells with nothing between them.
    pub fn is_run(&self) -> bool {
        self.width() > 1 && !self.is_any(&EMPTY_NAMES) && !self.text.starts_with("-1")
    }

    /// Whether at least half of its letters, of two or more, are not among `cell_letters`.
    pub fn is_prose(&self, cell_letters: &str) -> bool {
        (2..=2 * self.letters_outside(cell_letters)).contains(&self.letters_outside(""))
    }

    pub fn has_other_letters(&self, cell_letters: &str) -> bool {
        self.letters_outside(cell_letters) > 0
    }

    fn letters_outside(&self, letters: &str) -> usize {
        let is_outside = |c: &char| c.is_alphabetic() && !letters.contains(c.to_ascii_lowercase());
        if self.is_any(&EMPTY_NAMES) { 0 } else { self.text.chars().filter(is_outside).count() }
    }

    pub fn width(&self) -> usize {
        self.text.chars().count()
    }

    /// Each character as a word of its own.
    pub fn characters(&self) -> impl Iterator<Item = Self> {
        self.text.chars().zip(self.place.column..).map(|(symbol, column)| Self {
            kind: Kind::Word,
            text: symbol.into(),
            place: Place { column, ..self.place },
        })
    }

    /// The whole number that it spells: `1024`, `1,024`, `1 024` or `1024.0`.
    pub fn number(&self) -> Option<usize> {
        let text = self.text.trim();
        let fractions = [".00", ".0", ",00", ",0", "."];
        let whole = fractions.iter().find_map(|zero| text.strip_suffix(zero)).unwrap_or(text);
        let mut groups = whole.split([',', '.', ' ', '\'']);
        let first = groups.next().filter(|first| !first.is_empty())?;
        let is_grouped_well = groups.all(|group| group.len() == 3 && first.len() <= 3);
        let digits = whole.replace([',', '.', ' ', '\''], "");
        let is_number = is_grouped_well && digits.bytes().all(|byte| byte.is_ascii_digit());
        digits.parse().ok().filter(|_| is_number)
    }
}

/// In backticks, cut short and with control characters escaped, so that it is safe in a message.
impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_SHOWN: usize = 24;
        let shown: String = self.text.chars().take(MOST_SHOWN).collect();
        write!(f, "`{}{}`", shown.escape_debug(), if self.width() > MOST_SHOWN { "…" } else { "" })
    }
}
