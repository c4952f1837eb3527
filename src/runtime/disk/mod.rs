//! Writing files so that no kill, full disk or second run can harm what they held.

pub(crate) mod container;
mod draft;
mod lock;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub(crate) use draft::{check_writable, replace};
pub(crate) use lock::Lock;

/// The ordinary file that `path` leads to, through any links. It need not exist.
fn destination(path: &Path) -> io::Result<PathBuf> {
    /// As in Linux.
    const MOST_LINKS: usize = 40;
    let invalid = |cause| Err(io::Error::new(ErrorKind::InvalidInput, cause));
    // A rename would replace a device, and reading a pipe back would wait for ever.
    if path.file_name().is_none() || path.metadata().is_ok_and(|found| !found.is_file()) {
        return invalid("not a plain file");
    }
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        let Ok(next) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(next);
    }
    invalid("its links lead in a circle")
}
