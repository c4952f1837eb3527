//! Reference data, which is kept outside the repository.

use std::io::Write;
use std::path::PathBuf;

/// A file or folder under `../shared/data`, or `None`, with a loud notice, if it is absent.
pub fn reference_data(name: &str) -> Option<PathBuf> {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name);
    if !path.exists() {
        // Unlike `eprintln!`, this is not captured by the test harness.
        #[allow(clippy::explicit_write)]
        writeln!(std::io::stderr(), "SKIPPED: ../shared/data/{name} is absent").unwrap();
        return None;
    }
    Some(path)
}
