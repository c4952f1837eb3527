//! What the targets for file formats share.

use std::path::Path;
use std::{env, fs, process};

pub fn with_file<T>(bytes: &[u8], read: impl FnOnce(&Path) -> T) -> T {
    let path = env::temp_dir().join(format!("plywise-fuzz-{}", process::id()));
    fs::write(&path, bytes).unwrap();
    let result = read(&path);
    fs::remove_file(path).unwrap();
    result
}

/// Starts from `sample` in place of a very short input, so that no corpus is needed.
pub fn mutate(sample: &[u8], data: &mut [u8], mut size: usize, most: usize) -> usize {
    if size < 8 && sample.len() <= most.min(data.len()) {
        size = sample.len();
        data[..size].copy_from_slice(sample);
    }
    libfuzzer_sys::fuzzer_mutate(data, size, most)
}
