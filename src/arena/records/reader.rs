//! Reads one file of records.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::Read;
use std::path::Path;

use super::bytes::{decode, is_padding, read_rest};
use super::format::{FORMAT, FormatTag, GameLine, Header, NEWEST_VERSION};
use crate::Error;
use crate::FileErrorKind::{self, Corrupt, Foreign, NewerVersion, OtherSetup};
use crate::arena::Record;
use crate::arena::setup::{Setup, Shard};
use crate::arena::table::one_line;

pub(super) const NO_SETUP: &str =
    "these are not arena records, which begin with a line of JSON that describes the run";

/// A set-up line and the games below it. Files that were joined end to end have several.
pub(super) struct Section {
    pub setup: Setup,
    pub shard: Shard,
    pub records: BTreeMap<u64, Record>,
}

#[derive(Default)]
pub(super) struct RecordFile {
    pub sections: Vec<Section>,
    pub warnings: Vec<String>,
    /// The text up to the end of the last whole record.
    pub sound: String,
    /// Whether the file begins with just these bytes, so that UTF-8 can be added to it.
    pub is_verbatim: bool,
    /// The last record, if it is cut short.
    pub torn: Option<String>,
    /// Games above the first set-up line.
    early: Vec<GameLine>,
    repeats: u64,
}

enum LineError {
    CutShort,
    Other(FileErrorKind, String),
}

impl From<serde_json::Error> for LineError {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() {
            return Self::CutShort;
        }
        // The parser sees one line at a time, so only its column means anything.
        let message = error.to_string().replace(" at line 1 column ", " at column ");
        Self::Other(Corrupt, one_line(&message))
    }
}

impl From<String> for LineError {
    fn from(cause: String) -> Self {
        Self::Other(Corrupt, cause)
    }
}

impl RecordFile {
    pub fn read(mut source: impl Read, path: &Path) -> Result<Self, Error> {
        /// A large file of something else is refused after this many bytes.
        const SAMPLE: usize = 1 << 16;
        let mut bytes = Vec::new();
        source.by_ref().take(SAMPLE as u64).read_to_end(&mut bytes).map_err(Error::io(path))?;
        if bytes.len() == SAMPLE {
            let between_characters = bytes.iter().rposition(u8::is_ascii).unwrap_or(SAMPLE);
            Self::parse(&bytes[..between_characters], path)?;
            read_rest(source, &mut bytes, path)?;
        }
        let contents = Self::parse(&bytes, path)?;
        if contents.early.is_empty() {
            Ok(contents)
        } else {
            Err(Foreign.error(path, Some(1), NO_SETUP))
        }
    }

    fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        let (mut text, mut contents, mut sound) = (decode(bytes, path)?, Self::default(), 0);
        let mut lines = filled_lines(&text).peekable();
        while let Some((number, mut rest, end)) = lines.next() {
            // Runs that overlapped, with no lock, can leave several records on one line.
            while !rest.is_empty() {
                match contents.add_first(rest) {
                    Ok(after) => {
                        sound = end - after.len();
                        rest = after.trim_start_matches(is_padding);
                    }
                    Err(LineError::CutShort) if lines.peek().is_none() => {
                        let place = format!("{}, line {number}", path.display());
                        contents.warnings.push(format!("{place}: skipped a torn last line"));
                        contents.torn = Some(rest.to_owned());
                        break;
                    }
                    Err(LineError::CutShort) => {
                        let cause =
                            "the line is cut short; each record must be whole and on one line";
                        return Err(Corrupt.error(path, Some(number), cause));
                    }
                    Err(LineError::Other(kind, cause)) => {
                        return Err(kind.error(path, Some(number), cause));
                    }
                }
            }
        }
        drop(lines);
        if contents.repeats > 0 {
            let (path, count) = (path.display(), contents.repeats);
            contents.warnings.push(format!("{path}: skipped lines that repeat a game: {count}"));
        }
        text.truncate(sound);
        Ok(Self { is_verbatim: bytes.starts_with(text.as_bytes()), sound: text, ..contents })
    }

    /// Adds the record that `line` begins with, and gives what follows it.
    fn add_first<'a>(&mut self, line: &'a str) -> Result<&'a str, LineError> {
        let foreign = || LineError::Other(Foreign, NO_SETUP.into());
        if self.sections.is_empty() && !line.starts_with('{') {
            return Err(foreign());
        }
        let (FormatTag { format, version }, length) = first_stamp(line).map_err(|error| {
            // To the parser, a number that is cut at `1.` or `1e-` is wrong rather than short.
            let shorter = first_stamp(line.trim_end_matches(['.', 'e', '+', '-']));
            shorter.err().filter(serde_json::Error::is_eof).unwrap_or(error)
        })?;
        let (text, rest) = line.split_at(length);
        match (format.as_deref(), version) {
            (Some(FORMAT), Some(1..=NEWEST_VERSION)) => {
                self.add_header(serde_json::from_str(text)?)?
            }
            (Some(FORMAT), Some(version @ 1..)) => {
                let cause = format!(
                    "these records are of format {version}; read them with a newer plywise"
                );
                return Err(LineError::Other(NewerVersion, cause));
            }
            (Some(FORMAT), _) => {
                return Err(LineError::Other(Corrupt, "`version` must be 1 or more".into()));
            }
            _ if self.sections.is_empty() => {
                self.add_game(serde_json::from_str(text).map_err(|_| foreign())?)?;
            }
            _ => self.add_game(serde_json::from_str(text)?)?,
        }
        Ok(rest)
    }

    /// Two runs that began one file together each wrote its set-up, perhaps after the other's games.
    fn add_header(&mut self, header: Header) -> Result<(), String> {
        let (setup, shard) = header.open()?;
        let goes_on = self.sections.last().is_some_and(|last| {
            (&last.setup, last.shard) == (&setup, shard) && !last.is_finished()
        });
        if !goes_on {
            self.sections.push(Section { setup, shard, records: BTreeMap::new() });
        }
        std::mem::take(&mut self.early).into_iter().try_for_each(|line| self.add_game(line))
    }

    fn add_game(&mut self, line: GameLine) -> Result<(), String> {
        let Some(Section { setup, shard, records }) = self.sections.last_mut() else {
            self.early.push(line);
            return Ok(());
        };
        let record = line.open(setup, *shard)?;
        match records.entry(record.number) {
            Entry::Vacant(place) => drop(place.insert(record)),
            Entry::Occupied(_) => self.repeats += 1,
        }
        Ok(())
    }
}

/// Each line that is not blank, trimmed, between its number and the place where it then ends.
fn filled_lines(text: &str) -> impl Iterator<Item = (u64, &str, usize)> {
    // Unicode's other line breaks can be part of a name.
    let lines = text.split("\r\n").flat_map(|part| part.split(['\r', '\n']));
    let trimmed = (1..).zip(lines.map(|line| line.trim_matches(is_padding)));
    let end_of = |line: &str| line.as_ptr().addr() - text.as_ptr().addr() + line.len();
    trimmed
        .filter(|(_, line)| !line.is_empty())
        .map(move |(number, line)| (number, line, end_of(line)))
}

/// The stamp of the JSON value that `line` begins with, and that value's length.
fn first_stamp(line: &str) -> serde_json::Result<(FormatTag, usize)> {
    let mut values = serde_json::Deserializer::from_str(line).into_iter();
    let stamp =
        values.next().unwrap_or_else(|| Err(serde::de::Error::custom("this is no record")))?;
    Ok((stamp, values.byte_offset()))
}

impl Section {
    pub fn is_finished(&self) -> bool {
        self.records.len() as u64 == self.shard.games(&self.setup)
    }

    pub fn expect(&self, setup: &Setup, shard: Shard, path: &Path) -> Result<(), Error> {
        match Header::new(&self.setup, self.shard).difference(&Header::new(setup, shard)) {
            Some(difference) => {
                let cause = format!("these records are of another set-up: {difference}");
                Err(OtherSetup.error(path, None, cause))
            }
            None => Ok(()),
        }
    }
}
