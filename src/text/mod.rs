//! Positions as text: what the bundled games and [`Literal`](crate::tree::Literal) read with, and
//! your own `FromStr` can too.
//!
//! ```
//! use plywise::text::{self, ParseErrorKind};
//! use plywise::tree::Literal;
//!
//! let saved_by_notepad = b"\xff\xfe(\x003\x00,\x00x\x00)\x00";
//! let error = text::decode(saved_by_notepad)?.parse::<Literal>().unwrap_err();
//! assert_eq!((error.kind(), error.column()), (ParseErrorKind::Cell, Some(4)));
//! # Ok::<(), text::ParseError>(())
//! ```

mod caption;
mod decode;
mod error;

pub use caption::Caption;
pub use decode::decode;
pub use error::{ParseError, ParseErrorKind};

pub(crate) const LINE_BREAKS: [char; 5] = ['\r', '\n', '\u{85}', '\u{2028}', '\u{2029}'];

/// Splits at every kind of line break, where [`str::lines`] knows only two. A break at the end is
/// followed by an empty line.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split("\r\n").flat_map(|part| part.split(LINE_BREAKS))
}
