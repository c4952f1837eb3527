//! Pattern databases that were stored in the first version of the format, and damaged ones.

use std::fs;

use plywise::Error;
use plywise::FileErrorKind::{self, Corrupt, Cut, Foreign, NewerVersion, OtherSetup};
use plywise::puzzle::{BlurredDatabase, PatternDatabase};
use tempfile::NamedTempFile;

/// A dial with ten digits, which turns either way and must show 0. Both were put together from the
/// format's description by a separate program, with zlib's checksums.
const NUMBERED: &[u8] = include_bytes!("fixtures/v1.patterns");
const BLURRED: &[u8] = include_bytes!("fixtures/v1.blurred");
const TURNS: [u32; 10] = [0, 1, 2, 3, 4, 5, 4, 3, 2, 1];
/// Where the table's length, the name's checksum and the table are.
const LENGTH: usize = 32;
const NAME_END: usize = 40;
const TABLE: usize = 44;

fn blur(digit: &u8) -> [u8; 1] {
    [*digit]
}

fn file_of(bytes: &[u8]) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

fn refusal<T: std::fmt::Debug>(result: Result<T, Error>) -> FileErrorKind {
    match result {
        Err(Error::BadFile { kind, .. }) => kind,
        other => panic!("{other:?}"),
    }
}

/// With `new` written `at` some place, and the checksums made right.
fn edited(bytes: &[u8], at: usize, new: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[at..][..new.len()].copy_from_slice(new);
    for part in [0..20, 24..NAME_END, TABLE..bytes.len() - 4] {
        let checksum = crc32fast::hash(&bytes[part.clone()]);
        bytes[part.end..][..4].copy_from_slice(&checksum.to_le_bytes());
    }
    bytes
}

#[test]
fn the_first_version_loads_and_is_saved_as_it_was() {
    let file = file_of(NUMBERED);
    let numbered = PatternDatabase::load(&file, "dial").unwrap();
    assert!((0..numbered.size()).map(|digit| numbered.cost(digit)).eq(TURNS));
    numbered.save(&file, "dial").unwrap();
    assert_eq!(fs::read(&file).unwrap(), NUMBERED);

    let file = file_of(BLURRED);
    let blurred = BlurredDatabase::load(&file, "dial", blur).unwrap();
    assert!((0..blurred.size() as u8).map(|digit| blurred.cost(&digit)).eq(TURNS));
    blurred.save(&file, "dial").unwrap();
    assert_eq!(fs::read(&file).unwrap(), BLURRED);
}

#[test]
fn another_name_or_kind_and_any_damage_are_refused() {
    let load = |bytes: &[u8], name| refusal(PatternDatabase::load(file_of(bytes), name));
    assert_eq!(load(NUMBERED, "ring"), OtherSetup);
    assert_eq!(load(BLURRED, "dial"), Foreign);
    for at in 0..NUMBERED.len() {
        let mut changed = NUMBERED.to_vec();
        changed[at] ^= 0x40;
        assert_eq!(load(&changed, "dial"), if at < 8 { Foreign } else { Corrupt });
        assert_eq!(load(&NUMBERED[..at], "dial"), Cut);
    }
}

#[test]
fn sound_checksums_do_not_excuse_nonsense() {
    let load =
        |at, new: &[u8]| BlurredDatabase::load(file_of(&edited(BLURRED, at, new)), "dial", blur);
    assert_eq!(refusal(load(8, &[2])), NewerVersion);
    for (what, at, new) in [
        ("a table longer than the file", LENGTH, &[200][..]),
        ("a table that ends within a record", LENGTH, &[39]),
        ("a key longer than the table", TABLE + 1, &[0xff; 2]),
        ("a key twice", TABLE + 3, &[1]),
    ] {
        assert_eq!(refusal(load(at, new)), Corrupt, "{what}");
    }
    let error = load(LENGTH + 4, &[9]).unwrap_err();
    assert!(error.to_string().contains("at most 16 GiB"), "{error}");
}
