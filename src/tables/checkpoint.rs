//! The file that a long build saves to as it goes, and resumes from.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::core::clock::Instant;
use crate::runtime::disk::{self, Lock};
use crate::{Error, FileErrorKind};

pub(super) struct Checkpoint {
    path: PathBuf,
    period: Duration,
    saved_at: Instant,
    /// Where files cannot be locked, the build goes on without.
    _lock: io::Result<Lock>,
}

impl Checkpoint {
    /// Takes the file for this run, and makes sure that it can be written.
    pub(super) fn take((path, period): (PathBuf, Duration)) -> Result<Self, Error> {
        let _lock = Lock::take(&path)?;
        disk::check_writable(&path)?;
        Ok(Self { path, period, saved_at: Instant::now(), _lock })
    }

    /// The file, if an earlier run has left it.
    pub(super) fn to_resume(&self) -> Option<&Path> {
        self.path.exists().then_some(&self.path)
    }

    /// Has `write` save the work, if the period is over or the run ends.
    pub(super) fn save_if_due(
        &mut self,
        is_ending: bool,
        write: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if is_ending || self.saved_at.elapsed() >= self.period {
            write(&self.path)?;
            self.saved_at = Instant::now();
        }
        Ok(())
    }
}

/// The error for a sound file that was made for something else.
pub(super) fn other_setup(path: &Path, found: &str, expected: &str) -> Error {
    let cause = format!("the file was made for {found}, not for {expected}");
    FileErrorKind::OtherSetup.error(path, None, cause)
}
