//! What the targets for file formats share.

use std::ops::Range;
use std::path::Path;
use std::{env, fs, process};

pub fn with_file<T>(bytes: &[u8], read: impl FnOnce(&Path) -> T) -> T {
    let path = env::temp_dir().join(format!("plywise-fuzz-{}", process::id()));
    fs::write(&path, bytes).unwrap();
    let result = read(&path);
    fs::remove_file(path).unwrap();
    result
}

/// A stored table with its length made right, and the checksums of its preamble and of `parts`.
#[allow(dead_code)]
pub fn sealed(bytes: &[u8], parts: impl IntoIterator<Item = Range<usize>>) -> Option<Vec<u8>> {
    let (mut bytes, length) = (bytes.to_vec(), bytes.len() as u64);
    bytes.get_mut(12..20)?.copy_from_slice(&length.to_le_bytes());
    for part in std::iter::once(0..20).chain(parts) {
        let divide = |crc: u32, _| crc >> 1 ^ ((crc & 1) * 0xedb8_8320);
        let add = |crc: u32, &byte: &u8| (0..8).fold(crc ^ u32::from(byte), divide);
        let crc = !bytes.get(part.clone())?.iter().fold(!0, add);
        bytes.get_mut(part.end..part.end + 4)?.copy_from_slice(&crc.to_le_bytes());
    }
    Some(bytes)
}

/// Starts from `sample` in place of a very short input, so that no corpus is needed.
pub fn mutate(sample: &[u8], data: &mut [u8], mut size: usize, most: usize) -> usize {
    if size < 8 && sample.len() <= most.min(data.len()) {
        size = sample.len();
        data[..size].copy_from_slice(sample);
    }
    libfuzzer_sys::fuzzer_mutate(data, size, most)
}
