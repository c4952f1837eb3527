//! Runs that write each game as it ends, and go on from what a file already holds.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::format::{GameLine, Header, json};
use super::reader::{NO_SETUP, RecordFile};
use crate::arena::referee::Referee;
use crate::arena::scoreboard::Scoreboard;
use crate::arena::{Arena, Record, Results, save};
use crate::runtime::disk::Lock;
use crate::{Error, FileErrorKind, Game};

impl<G: Game + Sync> Arena<'_, G> {
    /// Like [`run`](Self::run), but adds each game to the file at `path` as it ends. Needs the
    /// `serde` feature.
    ///
    /// Games that the file already holds are not played again, so the same call resumes a run that
    /// was killed. A torn last line is removed, with a [warning](Results::warnings). A file in
    /// another encoding becomes UTF-8.
    ///
    /// # Errors
    ///
    /// Those of `run` and of [`Results::read`]. [`Error::BadFile`] for a file of another
    /// set-up, or one that another run is [using](FileErrorKind::InUse), and [`Error::BadReplay`] if
    /// its games do not replay under today's rules. A file that is refused is left as it was.
    pub fn run_recorded(self, path: impl AsRef<Path>) -> Result<Results, Error> {
        let path = path.as_ref();
        let (referee, runner, shard) = self.prepare()?;
        let setup = &referee.setup;
        let header = json(&Header::new(setup, shard));

        let lock = Lock::take(path)?;
        let RecordFile { sections, warnings, sound, is_verbatim, torn, .. } = match File::open(path)
        {
            Err(error) if error.kind() == io::ErrorKind::NotFound => RecordFile::default(),
            opened => RecordFile::read(opened.map_err(Error::io(path))?, path)?,
        };
        let is_new = sections.is_empty();
        // A cut inside a character leaves bytes that decode as other non-ASCII characters.
        let is_ours =
            |torn: &str| header.starts_with(torn.trim_end_matches(|c: char| !c.is_ascii()));
        if is_new && !torn.as_deref().is_none_or(is_ours) {
            return Err(FileErrorKind::Foreign.error(path, Some(1), NO_SETUP));
        }
        let mut scoreboard = Scoreboard::new(setup.clone(), shard);
        scoreboard.warnings = warnings;
        if let Err(cause) = &lock {
            let path = path.display();
            scoreboard.warnings.push(format!("{path}: not locked against a second run: {cause}"));
        }
        for section in sections {
            section.expect(setup, shard, path)?;
            for record in section.records.into_values() {
                verify(&referee, &record)?;
                scoreboard.add(record);
            }
        }

        // This also creates a new file, and syncs its folder so that the file outlives a crash.
        if !is_verbatim {
            save(path, &sound)?;
        }
        let file = open_at(path, sound.len()).map_err(Error::io(path))?;
        drop(sound);
        let failure = Mutex::new(None);
        let append = |text: &str| {
            // After a failure nothing more is written, so that only the last line can be torn.
            let mut failure = failure.lock().unwrap_or_else(PoisonError::into_inner);
            let written = match *failure {
                Some(kind) => Err(io::Error::from(kind)),
                None => (&file).write_all(text.as_bytes()),
            };
            written.inspect_err(|cause| *failure = Some(cause.kind())).map_err(Error::io(path))
        };
        append(if is_new { &header } else { "\n" })?;
        let keep = |record: &Record| append(&json(&GameLine::new(setup, record)));
        let results = runner.run(&referee, scoreboard, &keep);
        let synced = file.sync_data().map_err(Error::io(path));
        results.and_then(|results| synced.map(|()| results))
    }
}

/// Cuts the file to `length`, and opens it to add more.
fn open_at(path: &Path, length: usize) -> io::Result<File> {
    // On Windows a file that is open for appending cannot be shortened.
    File::options().write(true).open(path)?.set_len(length as u64)?;
    File::options().append(true).open(path)
}

/// The set-up line cannot hold the rules or `win_if`, so a replay checks that they are unchanged.
fn verify<G: Game>(referee: &Referee<'_, G>, record: &Record) -> Result<(), Error> {
    let replay = record.replay(&referee.starts[record.start])?;
    let seats: Vec<usize> = record.seats.iter().map(|seat| seat.contender).collect();
    let verdict = |player| referee.verdict(replay.end(), &record.ending, &seats, player);
    if (0..seats.len()).any(|player| verdict(player) != record.verdict(player)) {
        return Err(Error::BadReplay { game: record.number, cause: "its winner differs".into() });
    }
    Ok(())
}
