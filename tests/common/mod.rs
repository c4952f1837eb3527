//! What the tests share: their size, their seed, and reference data from outside the repository.

// Each test uses a part of it.
#![allow(dead_code)]

use std::io::Write;
use std::path::{Path, PathBuf};

use plywise::check::Checker;
use proptest::test_runner::{Config, RngSeed};

/// Unoptimised code is ten times slower, so there a test does the `quick` amount of its work, unless
/// `PLYWISE_FULL_TESTS` is set.
pub fn sized<T>(quick: T, full: T) -> T {
    let is_quick = cfg!(debug_assertions) && std::env::var_os("PLYWISE_FULL_TESTS").is_none();
    if is_quick { quick } else { full }
}

/// The options of a property test with this many `cases` at full size.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases: sized(cases / 5, cases),
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Config::default()
    }
}

pub fn checker() -> Checker {
    sized(Checker::new().nodes(12_000), Checker::new())
}

/// A file or folder under `../shared/data`, or `None`, with a loud notice, if it is absent.
pub fn reference_data(name: &str) -> Option<PathBuf> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"));
    // The benchmarks' package is a folder of the checkout.
    let checkout = if env!("CARGO_PKG_NAME") == "plywise" { package } else { package.parent()? };
    let path = checkout.join("../shared/data").join(name);
    if !path.exists() {
        // Unlike `eprintln!`, this is not captured by the test harness.
        #[allow(clippy::explicit_write)]
        writeln!(std::io::stderr(), "SKIPPED: ../shared/data/{name} is absent").unwrap();
        return None;
    }
    Some(path)
}
