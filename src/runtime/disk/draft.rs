//! Saves that are whole or absent.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::Error;

/// Has `write` fill a draft, which takes the place of `path` once it is on the disk. The file keeps
/// its mode, and links to it stay links.
pub(crate) fn replace(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Error> {
    with_draft(path, |file| write(file).map(|()| DraftAction::Commit)).map_err(Error::io(path))
}

/// Finds a mistyped folder before the work, rather than after it.
pub(crate) fn check_writable(path: &Path) -> Result<(), Error> {
    with_draft(path, |_| Ok(DraftAction::Discard)).map_err(Error::io(path))
}

enum DraftAction {
    Commit,
    Discard,
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
fn with_draft(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<DraftAction>,
) -> io::Result<()> {
    let mut draft = atomic_write_file::AtomicWriteFile::open(super::destination(path)?)?;
    match write(draft.as_file_mut())? {
        DraftAction::Commit => draft.commit(),
        DraftAction::Discard => draft.discard(),
    }
}

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
fn with_draft(_: &Path, _: impl FnOnce(&mut File) -> io::Result<DraftAction>) -> io::Result<()> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "there are no files on the web"))
}
