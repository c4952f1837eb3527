use std::io::Write;
use std::path::Path;

use crate::Error;
use crate::runtime::disk;

/// Writes a table, a chart or CSV to a file. Whatever happens, `path` holds either what it held
/// before or all of `contents`. The file keeps its mode, and a link is followed.
///
/// # Errors
///
/// [`Error::Io`].
pub fn save(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    disk::replace(path.as_ref(), |file| file.write_all(contents.as_ref()))
}
