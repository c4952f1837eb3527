//! Keeps two runs from writing one file.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::{Error, FileErrorKind};

/// The sole right to write a file, until this is dropped or its process ends.
///
/// The system's lock is on an empty file beside it. One on the file itself would be lost whenever
/// a save replaces that, and on Windows would shut out readers.
pub(crate) struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    /// The inner error says why no lock can be had here, as on some network drives. The file may
    /// still be writable then.
    pub fn take(guarded: &Path) -> Result<io::Result<Self>, Error> {
        let destination = super::destination(guarded).map_err(Error::io(guarded))?;
        let name = destination.file_name().unwrap_or_default();
        let name = OsString::from_iter([".".as_ref(), name, ".plywise-lock".as_ref()]);
        match Self::at(destination.with_file_name(name)) {
            Ok(lock) => Ok(Ok(lock)),
            Err(TryLockError::Error(cause)) => Ok(Err(cause)),
            Err(TryLockError::WouldBlock) => {
                let cause = "another run is using this file; let it end, or name another file";
                Err(FileErrorKind::InUse.error(guarded, None, cause))
            }
        }
    }

    fn at(path: PathBuf) -> Result<Self, TryLockError> {
        let writable = File::options().write(true).create(true).truncate(false).open(&path);
        // Another user's file may be read-only, which is enough to lock it.
        let file = writable.or_else(|cause| File::open(&path).map_err(|_| cause));
        let file = file.map_err(TryLockError::Error)?;
        file.try_lock()?;
        if file.metadata().map_err(TryLockError::Error)?.len() > 0 {
            return Err(TryLockError::WouldBlock);
        }
        Ok(Self { file, path })
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Another run may have opened the file just before its removal, and a third may then make
        // a new one. So a removed file is marked by giving it a length, and `at` refuses it.
        _ = fs::remove_file(&self.path).and_then(|()| self.file.set_len(1));
        // Closing is not enough while a child process that is being started shares the file.
        _ = self.file.unlock();
    }
}
