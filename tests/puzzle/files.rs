//! Pattern databases that were stored in the first version of the format, and damaged ones.

use std::fs;

use plywise::Error;
use plywise::FileErrorKind::{self, Corrupt, Cut, Foreign, NewerVersion, OtherSetup};
use plywise::games::sliding::{Goal, SlidingPuzzle, TilePatterns};
use plywise::prelude::*;
use plywise::puzzle::{BlurredDatabase, PatternDatabase};
use tempfile::NamedTempFile;

use crate::{assert_sound, distances_from};

/// A dial with ten digits, which turns either way and must show 0. Both were put together from the
/// format's description by a separate program, with zlib's checksums.
const NUMBERED: &[u8] = include_bytes!("fixtures/v1.patterns");
const BLURRED: &[u8] = include_bytes!("fixtures/v1.blurred");
const TURNS: [u32; 10] = [0, 1, 2, 3, 4, 5, 4, 3, 2, 1];
/// For boards of two by three, as the library first saved them.
const TILES: &[u8] = include_bytes!("fixtures/v1.tiles");
/// Where the file's length, the table's length, the name's checksum and the table are.
const FILE_LENGTH: usize = 12;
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
    let numbered = PatternDatabase::load("dial", &file).unwrap();
    assert!((0..numbered.size()).map(|digit| numbered.cost(digit)).eq(TURNS));
    numbered.save("dial", &file).unwrap();
    assert_eq!(fs::read(&file).unwrap(), NUMBERED);

    let file = file_of(BLURRED);
    let blurred = BlurredDatabase::load("dial", blur, &file).unwrap();
    assert!((0..blurred.size() as u8).map(|digit| blurred.cost(&digit)).eq(TURNS));
    blurred.save("dial", &file).unwrap();
    assert_eq!(fs::read(&file).unwrap(), BLURRED);
}

#[test]
fn another_name_or_kind_and_any_damage_are_refused() {
    let load = |bytes: &[u8], name| refusal(PatternDatabase::load(name, file_of(bytes)));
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
        |at, new: &[u8]| BlurredDatabase::load("dial", blur, file_of(&edited(BLURRED, at, new)));
    assert_eq!(refusal(load(8, &[2])), NewerVersion);
    for (what, at, new) in [
        ("a table longer than the file", LENGTH, &[200][..]),
        ("a table that ends within a record", LENGTH, &[39]),
        ("a key longer than the table", TABLE + 1, &[0xff; 2]),
        ("a key twice", TABLE + 3, &[1]),
    ] {
        assert_eq!(refusal(load(at, new)), Corrupt, "{what}");
    }
}

#[test]
fn a_file_over_the_size_limit_is_refused() {
    let claiming = |bytes, length: u64| file_of(&edited(bytes, FILE_LENGTH, &length.to_le_bytes()));
    let numbered = |length| PatternDatabase::load("dial", claiming(NUMBERED, length));
    let blurred = |length| BlurredDatabase::load("dial", blur, claiming(BLURRED, length));
    assert_eq!([refusal(numbered(16 << 30)), refusal(blurred(4 << 30))], [Cut; 2]);
    assert!(numbered((16 << 30) + 1).unwrap_err().to_string().contains("at most 16 GiB"));
    assert!(blurred((4 << 30) + 1).unwrap_err().to_string().contains("at most 4 GiB"));
}

#[test]
fn a_long_name_is_compared_to_its_end() {
    let (file, name) = (file_of(NUMBERED), "dial".repeat(1000));
    PatternDatabase::load("dial", &file).unwrap().save(&name, &file).unwrap();
    assert_eq!(PatternDatabase::load(&name, &file).unwrap().size(), 10);
    for other in [&name[..3996], &format!("{}s", &name[..3999]), &format!("{name}s")] {
        assert_eq!(refusal(PatternDatabase::load(other, &file)), OtherSetup);
    }
}

/// How `TilePatterns` numbers the placements of its tiles is part of its format.
#[test]
fn stored_tile_patterns_estimate_as_new_ones_do() {
    let solved = SlidingPuzzle::solved(2, 3, Goal::BlankLast).unwrap();
    let mut stored = TilePatterns::load(&solved, file_of(TILES)).unwrap();
    let mut new = TilePatterns::build(&solved, &Limits::none()).unwrap();
    let boards = distances_from(&solved);
    assert!(boards.iter().all(|(board, _)| stored.estimate(board) == new.estimate(board)));
    assert_sound(stored, &boards);
}
