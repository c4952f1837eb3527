//! Reads one file of records.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::Read;
use std::path::Path;

use super::format::{FORMAT, GameLine, Header, Stamp, VERSION};
use super::io_error;
use super::lines::{Encoding, LONGEST_LINE, LineError, Lines};
use crate::arena::setup::{Setup, Shard};
use crate::arena::table::one_line;
use crate::arena::{Record, RecordError};

pub(super) const NO_SETUP: &str =
    "these are not arena records, which begin with a line of JSON that describes the run";

/// A set-up line and the games below it. Files that were joined end to end have several.
pub(super) struct Section {
    pub setup: Setup,
    pub shard: Shard,
    pub records: BTreeMap<u64, Record>,
}

#[derive(Default)]
pub(super) struct Contents {
    pub sections: Vec<Section>,
    pub warnings: Vec<String>,
    pub encoding: Encoding,
    /// The bytes up to the end of the last whole line, without its line end.
    pub sound_bytes: u64,
    /// The last line, if it is cut short.
    pub torn: Option<String>,
    repeats: u64,
}

enum Fault {
    CutShort,
    NewerVersion(u64),
    Other(String),
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() {
            return Self::CutShort;
        }
        // The parser sees one line at a time, so only its column means anything.
        let message = error.to_string().replace(" at line 1 column ", " at column ");
        Self::Other(one_line(&message))
    }
}

pub(super) fn malformed(path: &Path, line: u64, cause: impl Into<String>) -> RecordError {
    RecordError::Malformed { path: path.to_owned(), line, cause: cause.into() }
}

impl Contents {
    pub fn read(source: impl Read, path: &Path) -> Result<Self, RecordError> {
        let mut lines = Lines::new(source).map_err(io_error(path))?;
        let mut contents = Self { encoding: lines.encoding, ..Self::default() };
        while let Some(text) = next_line(&mut lines, path)? {
            let number = lines.number;
            match contents.add(&text) {
                Ok(()) => contents.sound_bytes = lines.end,
                Err(Fault::CutShort) if next_line(&mut lines, path)?.is_none() => {
                    let place = format!("{}, line {number}", path.display());
                    contents.warnings.push(format!("{place}: skipped a torn last line"));
                    contents.torn = Some(text);
                }
                Err(Fault::CutShort) => {
                    let cause = "the line is cut short; each record must be whole and on one line";
                    return Err(malformed(path, number, cause));
                }
                Err(Fault::NewerVersion(version)) => {
                    return Err(RecordError::NewerVersion { path: path.to_owned(), version });
                }
                Err(Fault::Other(cause)) => return Err(malformed(path, number, cause)),
            }
        }
        if contents.repeats > 0 {
            let (path, count) = (path.display(), contents.repeats);
            contents.warnings.push(format!("{path}: skipped lines that repeat a game: {count}"));
        }
        Ok(contents)
    }

    fn add(&mut self, text: &str) -> Result<(), Fault> {
        if self.sections.is_empty() && !text.starts_with('{') {
            return Err(Fault::Other(NO_SETUP.into()));
        }
        let Stamp { format, version } = serde_json::from_str(text).map_err(|error| {
            // To the parser, a number that is cut at `1.` or `1e-` is wrong rather than short.
            let shorter =
                serde_json::from_str::<Stamp>(text.trim_end_matches(['.', 'e', '+', '-']));
            shorter.err().filter(serde_json::Error::is_eof).unwrap_or(error)
        })?;
        match (format.as_deref(), version, self.sections.last_mut()) {
            (Some(FORMAT), Some(VERSION), _) => {
                let (setup, shard) =
                    serde_json::from_str::<Header>(text)?.open().map_err(Fault::Other)?;
                self.sections.push(Section { setup, shard, records: BTreeMap::new() });
            }
            (Some(FORMAT), Some(version @ 1..), _) => return Err(Fault::NewerVersion(version)),
            (Some(FORMAT), ..) => return Err(Fault::Other("`version` must be 1 or more".into())),
            (.., None) => return Err(Fault::Other(NO_SETUP.into())),
            (.., Some(Section { setup, shard, records })) => {
                let line: GameLine = serde_json::from_str(text)?;
                let record = line.open(setup, *shard).map_err(Fault::Other)?;
                match records.entry(record.number) {
                    Entry::Vacant(place) => drop(place.insert(record)),
                    // A retry that overlaps the run that it replaces plays some games again.
                    Entry::Occupied(_) => self.repeats += 1,
                }
            }
        }
        Ok(())
    }
}

fn next_line(lines: &mut Lines<impl Read>, path: &Path) -> Result<Option<String>, RecordError> {
    lines.next().map_err(|error| match error {
        LineError::Io(cause) => io_error(path)(cause),
        LineError::NotText => {
            malformed(path, lines.number, "this is not text in UTF-8 or UTF-16; save it as UTF-8")
        }
        LineError::TooLong => {
            malformed(path, lines.number, format!("longer than {} MiB", LONGEST_LINE >> 20))
        }
    })
}

impl Section {
    pub fn expect(&self, setup: &Setup, shard: Shard, path: &Path) -> Result<(), RecordError> {
        match Header::new(&self.setup, self.shard).difference(&Header::new(setup, shard)) {
            Some(difference) => Err(RecordError::OtherSetup { path: path.to_owned(), difference }),
            None => Ok(()),
        }
    }
}
