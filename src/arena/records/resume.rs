//! Runs that write each game as it ends, and go on from what a file already holds.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::format::{GameLine, Header, json};
use super::lines::Encoding;
use super::reader::{Contents, NO_SETUP};
use crate::arena::ledger::Ledger;
use crate::arena::referee::Referee;
use crate::arena::{Arena, Record, Results};
use crate::{Error, FileErrorKind, Game};

impl<G: Game + Sync> Arena<'_, G> {
    /// Like [`run`](Self::run), but adds each game to the file at `path` as it ends. Needs the
    /// `serde` feature.
    ///
    /// Games that the file already holds are not played again, so the same call resumes a run that
    /// was killed. A torn last line is removed, with a [warning](Results::warnings).
    ///
    /// # Errors
    ///
    /// Those of `run` and of [`Results::read`]. [`Error::BadFile`] for a file of another
    /// run, and [`Error::BadReplay`] if its games do not replay under today's rules. A file
    /// that is refused is left as it was.
    pub fn run_recorded(self, path: impl AsRef<Path>) -> Result<Results, Error> {
        let path = path.as_ref();
        let (referee, runner, shard) = self.prepare()?;
        let setup = &referee.setup;
        let header = json(&Header::new(setup, shard));

        let file = open(path).map_err(Error::io(path))?;
        let Contents { sections, warnings, encoding, sound_bytes, torn, .. } =
            Contents::read(&file, path)?;
        let is_new = sections.is_empty();
        if is_new && torn.is_some_and(|start| !header.starts_with(&start)) {
            return Err(FileErrorKind::Foreign.error(path, Some(1), NO_SETUP));
        }
        let mut ledger = Ledger::new(setup.clone(), shard);
        ledger.warnings = warnings;
        for section in sections {
            section.expect(setup, shard, path)?;
            for record in section.records.into_values() {
                verify(&referee, &record)?;
                ledger.add(record);
            }
        }

        // Appending needs no right to shorten a file on Unix, and lacks it on Windows.
        let shortened = File::options().write(true).open(path).and_then(|f| f.set_len(sound_bytes));
        shortened.map_err(Error::io(path))?;
        let encoding = if is_new { Encoding::Utf8 } else { encoding };
        let writer = Mutex::new(Some(&file));
        let append = |text: &str| {
            let mut writer = writer.lock().unwrap_or_else(PoisonError::into_inner);
            // After a failure nothing more is written, so that only the last line can be torn.
            let Some(mut file) = writer.take() else { return Ok(()) };
            file.write_all(&encoding.encode(text)).map_err(Error::io(path))?;
            *writer = Some(file);
            Ok(())
        };
        append(if is_new { &header } else { "\n" })?;
        let save = |record: &Record| append(&json(&GameLine::new(setup, record)));
        let results = runner.run(&referee, ledger, &save)?;
        file.sync_data().map_err(Error::io(path))?;
        Ok(results)
    }
}

fn open(path: &Path) -> io::Result<File> {
    // Reading a pipe or a terminal back would wait for ever.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "records need an ordinary file"));
    }
    File::options().read(true).append(true).create(true).open(path)
}

/// Rules and tests of winning are code, which the set-up cannot hold.
fn verify<G: Game>(referee: &Referee<'_, G>, record: &Record) -> Result<(), Error> {
    let replay = record.replay(&referee.starts[record.start])?;
    let seats: Vec<usize> = record.seats.iter().map(|seat| seat.contender).collect();
    let verdict = |player| referee.verdict(replay.end(), &record.ending, &seats, player);
    if (0..seats.len()).any(|player| verdict(player) != record.verdict(player)) {
        return Err(Error::BadReplay { game: record.number, cause: "its winner differs".into() });
    }
    Ok(())
}
