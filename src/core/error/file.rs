use std::io;
use std::path::Path;

use super::Error;

/// The cause of an [`Error::BadFile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The file is something else.
    Foreign,
    /// It has a format from a later release.
    NewerVersion,
    /// It lacks its end.
    Cut,
    /// It is not as it was written.
    Corrupt,
    /// It is sound, but belongs to another run or another model.
    OtherSetup,
    /// Another run is writing it.
    InUse,
    /// It is the checkpoint of a build that has not ended.
    Unfinished,
}

impl FileErrorKind {
    #[cold]
    pub(crate) fn error(self, path: &Path, line: Option<u64>, cause: impl Into<String>) -> Error {
        Error::BadFile { path: path.to_owned(), line, kind: self, cause: cause.into() }
    }
}

impl Error {
    /// For `map_err`.
    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        |cause| Self::Io { path: path.to_owned(), cause }
    }
}

pub(super) fn place(path: &Path, line: Option<u64>) -> String {
    match line {
        Some(line) => format!("{}, line {line}", path.display()),
        None => path.display().to_string(),
    }
}
