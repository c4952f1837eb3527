//! Any bytes are refused or are an arena's records, which can be shown and read back once written.
#![no_main]

mod scratch;

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use plywise::arena::Results;

fn written(results: &Results) -> Vec<u8> {
    let mut bytes = Vec::new();
    results.write_records(&mut bytes).unwrap();
    bytes
}

fuzz_target!(|bytes: &[u8]| {
    if let Ok(results) = scratch::with_file(bytes, |path| Results::read(path)) {
        assert!(!results.to_string().contains('\x1b'));
        let saved = written(&results);
        let again = scratch::with_file(&saved, |path| Results::read(path)).unwrap();
        assert_eq!(written(&again), saved);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, _seed: u32| {
    scratch::mutate(include_bytes!("../../tests/arena/version_1/nim.jsonl"), data, size, most)
});
