//! The lines of a text file, in the encodings and with the line ends that editors and shells use.

use std::io::{self, BufReader, Bytes, Chain, Cursor, Read};

/// Room for a game of the most moves that the arena allows.
pub(super) const LONGEST_LINE: usize = 64 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Encoding {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// Without a byte-order mark, UTF-16 shows in the zero half of the first character.
    fn of(start: &[u8]) -> Self {
        match start {
            [0xff, 0xfe] | [1..=0x7f, 0] => Self::Utf16Le,
            [0xfe, 0xff] | [0, 1..=0x7f] => Self::Utf16Be,
            _ => Self::Utf8,
        }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }

    /// `None` if `bytes` are not text. A character that is cut short at the end is left out.
    fn decode(self, mut bytes: Vec<u8>) -> Option<String> {
        if self == Self::Utf8 {
            if let Err(error) = str::from_utf8(&bytes) {
                bytes.truncate(error.error_len().is_none().then(|| error.valid_up_to())?);
            }
            return String::from_utf8(bytes).ok();
        }
        let mut units: Vec<u16> = bytes.chunks_exact(2).map(|pair| self.unit(pair)).collect();
        units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
        String::from_utf16(&units).ok()
    }

    fn width(self) -> usize {
        if self == Self::Utf8 { 1 } else { 2 }
    }

    fn unit(self, bytes: &[u8]) -> u16 {
        match self {
            Self::Utf8 => bytes[0].into(),
            Self::Utf16Le => u16::from_le_bytes([bytes[0], bytes[1]]),
            Self::Utf16Be => u16::from_be_bytes([bytes[0], bytes[1]]),
        }
    }
}

pub(super) enum LineError {
    Io(io::Error),
    NotText,
    TooLong,
}

pub(super) struct Lines<R> {
    bytes: Bytes<BufReader<Chain<Cursor<Vec<u8>>, R>>>,
    pub encoding: Encoding,
    /// The number of the last line read, from 1.
    pub number: u64,
    /// The bytes up to the end of that line, without its line end.
    pub end: u64,
    consumed: u64,
    follows_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(mut source: R) -> io::Result<Self> {
        let mut start = Vec::new();
        source.by_ref().take(2).read_to_end(&mut start)?;
        let encoding = Encoding::of(&start);
        let bytes = BufReader::new(Cursor::new(start).chain(source)).bytes();
        Ok(Self { bytes, encoding, number: 0, end: 0, consumed: 0, follows_return: false })
    }

    /// The next line that is not blank, trimmed.
    pub fn next(&mut self) -> Result<Option<String>, LineError> {
        // Joined files have a byte-order mark on any line, and a power cut can leave zeros.
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\0' | '\x1a');
        while let Some(bytes) = self.next_bytes()? {
            let text = self.encoding.decode(bytes).ok_or(LineError::NotText)?;
            let text = text.trim_matches(is_padding);
            if !text.is_empty() {
                return Ok(Some(text.to_owned()));
            }
        }
        Ok(None)
    }

    fn next_bytes(&mut self) -> Result<Option<Vec<u8>>, LineError> {
        let (width, mut line) = (self.encoding.width(), Vec::new());
        self.number += 1;
        for byte in self.bytes.by_ref() {
            line.push(byte.map_err(LineError::Io)?);
            self.consumed += 1;
            if line.len() > LONGEST_LINE * width {
                return Err(LineError::TooLong);
            }
            if !line.len().is_multiple_of(width) {
                continue;
            }
            let unit = self.encoding.unit(&line[line.len() - width..]);
            let follows_return = std::mem::replace(&mut self.follows_return, unit == 0x0d);
            if unit == 0x0a && follows_return {
                line.clear();
            } else if unit == 0x0a || unit == 0x0d {
                line.truncate(line.len() - width);
                self.end = self.consumed - width as u64;
                return Ok(Some(line));
            }
        }
        self.end = self.consumed - (line.len() % width) as u64;
        Ok((!line.is_empty()).then_some(line))
    }
}
