//! Strategies on disk.

use std::fs;

use plywise::Error;
use plywise::FileErrorKind::{self, Corrupt, Cut, Foreign, NewerVersion};
use plywise::equilibrium::{BestResponse, Cfr, Strategy};
use plywise::prelude::*;
use tempfile::NamedTempFile;

use crate::common::sized;
use crate::kuhn::{KUHN, exploitability, trained, trainers};

/// Kuhn's own equilibrium, as if after 1,234 iterations of CFR+. It was put together from the
/// format's description by a separate program, with zlib's checksums.
const V1: &[u8] = include_bytes!("fixtures/v1.strategy");
const FIRST_SET: usize = 48;

fn load(bytes: &[u8]) -> Result<Strategy, Error> {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Strategy::load(&file)
}

fn saved(strategy: &Strategy) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("strategy");
    strategy.save(&path).unwrap();
    fs::read(path).unwrap()
}

fn refusal(bytes: &[u8]) -> FileErrorKind {
    match load(bytes) {
        Err(Error::BadFile { kind, .. }) => kind,
        other => panic!("{other:?}"),
    }
}

/// The fixture with other bytes at `at`, and checksums to match.
fn edited(at: usize, new: &[u8]) -> Vec<u8> {
    let mut bytes = V1.to_vec();
    bytes[at..at + new.len()].copy_from_slice(new);
    for part in [0..20, 24..V1.len() - 4] {
        let crc = crc32fast::hash(&bytes[part.clone()]);
        bytes[part.end..part.end + 4].copy_from_slice(&crc.to_le_bytes());
    }
    bytes
}

#[test]
fn version_1_is_read_and_written() {
    let strategy = load(V1).unwrap();
    let assessment = BestResponse::new(KUHN).against(&strategy).unwrap();
    assert!(assessment.exploitability().abs() < 1e-12, "{assessment:?}");
    assert!((assessment.value() + 1.0 / 18.0).abs() < 1e-12, "{assessment:?}");
    assert_eq!((strategy.information_sets(), saved(&strategy)), (12, V1.to_vec()));

    let mut cfr = Cfr::plus(KUHN).resume(strategy).iterations(1235);
    cfr.train(&Limits::nodes(200)).unwrap();
    assert_eq!(cfr.iterations_so_far(), 1235);
}

#[test]
fn training_that_resumes_from_a_file_is_unbroken_training() {
    let three = || trainers(KUHN).into_iter();
    for ((first, second), whole) in three().zip(three()).zip(three()) {
        let half = load(&saved(&trained(first, 10))).unwrap();
        let (before, resumed) = (exploitability(&half), trained(second.resume(half), 100));
        assert!(
            saved(&resumed) == saved(&trained(whole, 100)) && exploitability(&resumed) < before
        );
    }
}

#[test]
fn a_cut_a_flipped_bit_and_an_added_byte_are_found() {
    for at in (0..V1.len()).step_by(sized(7, 1)) {
        assert_eq!(refusal(&V1[..at]), Cut, "{at}");
        let mut flipped = V1.to_vec();
        flipped[at] ^= 1 << (at % 8);
        assert_eq!(refusal(&flipped), if at < 8 { Foreign } else { Corrupt }, "{at}");
    }
    assert_eq!(refusal(&[V1, &[0]].concat()), Corrupt);
}

#[test]
fn sound_checksums_do_not_excuse_nonsense() {
    assert_eq!(refusal(include_bytes!("../learn/fixtures/v1.weights")), Foreign);
    assert_eq!(refusal(&edited(8, &[2])), NewerVersion);
    for (what, at, bytes) in [
        ("method", 24, &[3][..]),
        ("set count", 100, &[0xff; 8]),
        ("player", FIRST_SET, &[2]),
        ("length of a set", FIRST_SET + 4, &[0xff; 4]),
        ("a set twice", FIRST_SET + 8, b"1"),
        ("no moves", FIRST_SET + 12, &[0]),
        ("move count", FIRST_SET + 12, &[0xff; 4]),
        ("negative sum", FIRST_SET + 16, &(-1f64).to_le_bytes()),
        ("huge sum", FIRST_SET + 16, &f64::MAX.to_le_bytes()),
        ("NaN regret", FIRST_SET + 24, &f64::NAN.to_le_bytes()),
    ] {
        assert_eq!(refusal(&edited(at, bytes)), Corrupt, "{what}");
    }
}

#[test]
fn a_file_over_the_size_limit_is_refused() {
    let claiming = |length: u64| edited(12, &length.to_le_bytes());
    assert_eq!(refusal(&claiming(16 << 30)), Cut);
    let error = load(&claiming((16 << 30) + 1)).unwrap_err();
    assert!(error.to_string().contains("at most 16 GiB"), "{error}");
}
