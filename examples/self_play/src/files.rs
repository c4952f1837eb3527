//! Reading a file whole, within a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::Result;

/// Has `parse` read the bytes of `file`. Any error names the file.
pub fn read<T>(file: &Path, most_mib: u64, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let result = bytes(file, most_mib).and_then(|bytes| parse(&bytes));
    result.map_err(|error| format!("{}: {error}", file.display()).into())
}

fn bytes(file: &Path, most_mib: u64) -> Result<Vec<u8>> {
    let (file, most, mut bytes) = (File::open(file)?, most_mib << 20, Vec::new());
    // A pipe has no length until it is read.
    if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(format!("the file may take at most {most_mib} MiB").into());
    }
    Ok(bytes)
}
