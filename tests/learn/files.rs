use std::fs;
use std::ops::Range;
use std::time::Duration;

use plywise::Error;
use plywise::FileErrorKind::*;
use plywise::eval::Weighted;
use plywise::games::twenty48::{Network, Twenty48};
use plywise::learn::{Cells, Learned, NTuple, Td};
use tempfile::{NamedTempFile, tempdir};

use crate::games::{Corridor, weights_of};

/// A checkpoint after one game of `Corridor` with temporal coherence. It was put together from the
/// format's description by a separate program, with zlib's checksums.
const V1: &[u8] = include_bytes!("fixtures/v1.weights");
/// The bytes under each of its checksums.
const PREAMBLE: Range<usize> = 0..20;
const MODEL: Range<usize> = 24..104;
const REST: Range<usize> = 108..V1.len() - 4;

fn load(bytes: &[u8]) -> Result<Learned<NTuple<Corridor>>, Error> {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Learned::load(Corridor::table(), &file)
}

/// The fixture with other bytes at `at`, and checksums to match.
fn edited(at: usize, new: &[u8]) -> Vec<u8> {
    let mut bytes = V1.to_vec();
    bytes[at..at + new.len()].copy_from_slice(new);
    for part in [PREAMBLE, MODEL, REST] {
        let divide = |crc: u32, _| crc >> 1 ^ ((crc & 1) * 0xedb8_8320);
        let add = |crc: u32, &byte: &u8| (0..8).fold(crc ^ u32::from(byte), divide);
        let crc = !bytes[part.clone()].iter().fold(!0, add);
        bytes[part.end..part.end + 4].copy_from_slice(&crc.to_le_bytes());
    }
    bytes
}

#[test]
fn version_1_is_read() {
    let learned = load(V1).unwrap();
    assert_eq!(weights_of(&learned), [0.0, 2.0, 4.0, 8.0, 0.0]);
    let [point] = learned.curve() else { panic!("{learned:?}") };
    assert_eq!(
        (point.games(), point.moves(), point.time().as_nanos(), point.mean()),
        (1, 4, 1500, 15.0)
    );
}

#[test]
fn version_1_is_written() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("weights");
    let mut learned = Learned::for_points(Corridor::table()).unwrap();
    let td = Td::new(Corridor::new([1, 2, 4, 8])).coherence(true).games(1);
    td.checkpoint(&path, Duration::MAX).train(&mut learned).unwrap();
    let nanos = learned.curve()[0].time().as_nanos() as u64;
    assert_eq!(fs::read(path).unwrap(), edited(REST.start + 24, &nanos.to_le_bytes()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_network_comes_back_as_it_was_saved() {
    let file = NamedTempFile::new().unwrap();
    let mut learned = Learned::for_points(Network::Small.model().optimistic(999.0)).unwrap();
    Td::new(Twenty48::default()).games(20).train(&mut learned).unwrap();
    learned.save(&file).unwrap();
    let loaded = Network::load(&file).unwrap();
    assert!(weights_of(&loaded) == weights_of(&learned));
    assert_eq!(loaded.curve(), learned.curve());
}

#[test]
fn a_file_cut_anywhere_is_called_cut() {
    for kept in 0..V1.len() {
        let error = load(&V1[..kept]).unwrap_err();
        assert!(
            matches!(&error, &Error::BadFile { kind: Cut, ref cause, .. } if cause.contains(&format!(" {kept} bytes"))),
            "{error}"
        );
    }
}

#[test]
fn any_flipped_bit_or_added_byte_is_found() {
    for bit in 0..8 * V1.len() {
        let mut bytes = V1.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        match load(&bytes).unwrap_err() {
            Error::BadFile { kind: Foreign, .. } if bit < 64 => {}
            Error::BadFile { kind: Corrupt, .. } if bit >= 64 => {}
            other => panic!("bit {bit}: {other}"),
        }
    }
    assert!(matches!(load(&[V1, b"\n"].concat()), Err(Error::BadFile { kind: Corrupt, .. })));
}

#[test]
fn foreign_newer_and_missing_files_are_told_apart() {
    for foreign in [&b"x"[..], b"{\"weights\": [0.5, 1.5, 2.5, 3.5, 4.5]}"] {
        assert!(matches!(load(foreign), Err(Error::BadFile { kind: Foreign, .. })));
    }
    assert!(matches!(load(&edited(8, &[2])), Err(Error::BadFile { kind: NewerVersion, .. })));
    let folder = tempdir().unwrap();
    for path in [folder.path().to_owned(), folder.path().join("missing")] {
        assert!(matches!(Learned::load(Corridor::table(), path), Err(Error::Io { .. })));
    }
}

#[test]
fn a_header_cannot_claim_more_than_the_file_holds() {
    let claim = |at, bytes| load(&edited(at, &[0xff; 8][..bytes])).unwrap_err();
    assert!(matches!(claim(12, 8), Error::BadFile { kind: Cut, .. }));
    assert!(matches!(claim(MODEL.start + 4, 8), Error::BadFile { kind: OtherSetup, .. }));
    for error in [claim(MODEL.start + 12, 4), claim(REST.start, 8), claim(REST.start, 4)] {
        assert!(error.to_string().ends_with("claims more than it holds"), "{error}");
    }
}

#[test]
fn weights_for_another_model_of_the_same_size_are_refused() {
    let file = NamedTempFile::new().unwrap();
    let network = |cell| NTuple::new(Cells::new(2, 5), [[cell]], |_: &Corridor, _| [0; 2]).unwrap();
    Learned::for_wins(network(0)).unwrap().save(&file).unwrap();
    assert!(Learned::load(network(0), &file).is_ok());
    assert!(matches!(
        Learned::load(network(1), &file),
        Err(Error::BadFile { kind: OtherSetup, .. })
    ));

    let linear = |name| Weighted::new().feature(name, 1.0, |_: &Corridor, _| 1.0);
    Learned::for_wins(linear("größe")).unwrap().save(&file).unwrap();
    let message = Learned::load(linear("speed"), &file).unwrap_err().to_string();
    assert!(message.contains("größe") && message.contains("speed"), "{message}");
}

#[test]
fn a_reader_never_sees_half_a_save() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("weights");
    let learned = load(V1).unwrap();
    learned.save(&path).unwrap();
    std::thread::scope(|scope| {
        let save = || (0..20).for_each(|_| learned.save(&path).unwrap());
        let writers = [scope.spawn(save), scope.spawn(save)];
        while writers.iter().any(|writer| !writer.is_finished()) {
            assert_eq!(Learned::load(Corridor::table(), &path).unwrap().curve(), learned.curve());
        }
    });
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
