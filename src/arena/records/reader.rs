//! Reads one file of records.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::Read;
use std::path::Path;

use super::format::{FORMAT, GameLine, Header, Stamp, VERSION};
use super::lines::{Encoding, LONGEST_LINE, LineError, Lines};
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
    Other(FileErrorKind, String),
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() {
            return Self::CutShort;
        }
        // The parser sees one line at a time, so only its column means anything.
        let message = error.to_string().replace(" at line 1 column ", " at column ");
        Self::Other(Corrupt, one_line(&message))
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self::Other(Corrupt, cause)
    }
}

impl Contents {
    pub fn read(source: impl Read, path: &Path) -> Result<Self, Error> {
        let mut lines = Lines::new(source).map_err(Error::io(path))?;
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
                    return Err(Corrupt.error(path, Some(number), cause));
                }
                Err(Fault::Other(kind, cause)) => {
                    return Err(kind.error(path, Some(number), cause));
                }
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
            return Err(Fault::Other(Foreign, NO_SETUP.into()));
        }
        let Stamp { format, version } = serde_json::from_str(text).map_err(|error| {
            // To the parser, a number that is cut at `1.` or `1e-` is wrong rather than short.
            let shorter =
                serde_json::from_str::<Stamp>(text.trim_end_matches(['.', 'e', '+', '-']));
            shorter.err().filter(serde_json::Error::is_eof).unwrap_or(error)
        })?;
        match (format.as_deref(), version, self.sections.last_mut()) {
            (Some(FORMAT), Some(VERSION), _) => {
                let (setup, shard) = serde_json::from_str::<Header>(text)?.open()?;
                self.sections.push(Section { setup, shard, records: BTreeMap::new() });
            }
            (Some(FORMAT), Some(version @ 1..), _) => {
                let cause = format!(
                    "these records are of format {version}; read them with a newer plywise"
                );
                return Err(Fault::Other(NewerVersion, cause));
            }
            (Some(FORMAT), ..) => {
                return Err(Fault::Other(Corrupt, "`version` must be 1 or more".into()));
            }
            (.., None) => return Err(Fault::Other(Foreign, NO_SETUP.into())),
            (.., Some(Section { setup, shard, records })) => {
                let line: GameLine = serde_json::from_str(text)?;
                let record = line.open(setup, *shard)?;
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

fn next_line(lines: &mut Lines<impl Read>, path: &Path) -> Result<Option<String>, Error> {
    lines.next().map_err(|error| match error {
        LineError::Io(cause) => Error::io(path)(cause),
        LineError::NotText => Corrupt.error(
            path,
            Some(lines.number),
            "this is not text in UTF-8 or UTF-16; save it as UTF-8",
        ),
        LineError::TooLong => Corrupt.error(
            path,
            Some(lines.number),
            format!("longer than {} MiB", LONGEST_LINE >> 20),
        ),
    })
}

impl Section {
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
