//! Tables and books on disk: saving, resuming, and files that cannot be used.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use plywise::prelude::*;
use plywise::tables::{Book, Tablebase};
use plywise::{Error, FileErrorKind};
use tempfile::NamedTempFile;

use crate::books::{code, small_book};
use crate::child;
use crate::graph::{Graph, Labels, chance, choice, over};
use crate::tablebases::{Nodes, RING, Ring, values};

fn kind<T: std::fmt::Debug>(result: Result<T, Error>) -> FileErrorKind {
    match result {
        Err(Error::BadFile { kind, .. }) => kind,
        other => panic!("{other:?}"),
    }
}

fn resume(path: &Path, limits: &Limits) -> Result<Tablebase<Ring, Ring>, Error> {
    Tablebase::builder(RING, eval::Blind).checkpoint(path, Duration::ZERO).build(limits)
}

/// A gambler's ruin with a fair coin, from 1 coin of 40.
fn ruin() -> Graph {
    let flip = |coins: usize| chance(&[(coins - 1, 1.0), (coins + 1, 1.0)]);
    let nodes = [over(Outcome::Loss(0))].into_iter().chain((1..40).map(flip));
    Graph::new(nodes.chain([over(Outcome::Win(0))]).collect()).at(1)
}

#[test]
fn a_build_that_is_cut_short_again_and_again_ends_with_the_same_table() {
    let folder = tempfile::tempdir().unwrap();
    let (path, whole) = (folder.path().join("resumed"), folder.path().join("whole"));
    let mut runs = 1;
    while let Err(error) = resume(&path, &Limits::nodes(23_000)) {
        assert!(matches!(error, Error::LimitReached));
        assert_eq!(kind(Tablebase::load(RING, &path)), FileErrorKind::Unfinished);
        runs += 1;
    }
    Tablebase::new(RING).unwrap().save(&whole).unwrap();
    assert!(runs > 3 && fs::read(&path).unwrap() == fs::read(&whole).unwrap());
    // A finished file is only read.
    let table = resume(&path, &Limits::nodes(0)).unwrap();
    assert_eq!(values(&table), values(&Tablebase::load(RING, &whole).unwrap()));
}

#[test]
fn expected_values_resume_but_not_on_another_scale() {
    let folder = tempfile::tempdir().unwrap();
    let build = |top: f32, nodes| {
        let builder = Tablebase::builder(Nodes::all(&ruin()), Labels::within(0.0..=top));
        builder.checkpoint(folder.path().join("ruin"), Duration::MAX).build(&Limits::nodes(nodes))
    };
    assert!(matches!(build(1.0, 1000), Err(Error::LimitReached)));
    assert_eq!(kind(build(2.0, 1000)), FileErrorKind::OtherSetup);
    let table = (0..100).find_map(|_| build(1.0, 30_000).ok()).unwrap();
    assert!((table.expected_value(&ruin(), 0).unwrap() - 1.0 / 40.0).abs() < 1e-5);
}

#[cfg(unix)]
#[test]
fn a_build_that_is_killed_while_it_saves_resumes() {
    if let Some(path) = child::path() {
        return drop(resume(&path, &Limits::none()));
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ring");
    resume(&path, &Limits::nodes(1)).unwrap_err();
    let before = fs::read(&path).unwrap();
    child::run_out_of_room(&path, 6, child::Overflow::Kills);
    assert!(fs::read(&path).unwrap().len() >= before.len());
    let table = resume(&path, &Limits::none()).unwrap();
    assert_eq!(values(&table), values(&Tablebase::new(RING).unwrap()));
}

#[test]
fn a_second_run_on_one_file_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut second) = (folder.path().join("ring"), None);
    let builder = Tablebase::builder(RING, eval::Blind).checkpoint(&path, Duration::MAX);
    let first = builder.progress(|_| second = Some(kind(resume(&path, &Limits::none()))));
    first.build(&Limits::nodes(1)).unwrap_err();
    assert_eq!(second, Some(FileErrorKind::InUse));

    // Any number may load a finished one.
    resume(&path, &Limits::none()).unwrap();
    let builder = Tablebase::builder(RING, eval::Blind).checkpoint(&path, Duration::MAX);
    builder
        .progress(|_| drop(resume(&path, &Limits::none()).unwrap()))
        .build(&Limits::none())
        .unwrap();
}

/// Checks what `load` makes of the sound file at `path` once it is damaged in every way.
fn assert_damage_is_named(path: &Path, load: impl Fn() -> Result<(), Error>) {
    let sound = fs::read(path).unwrap();
    let kind_of = |bytes: &[u8]| {
        fs::write(path, bytes).unwrap();
        kind(load())
    };
    for at in 0..sound.len() {
        assert_eq!(kind_of(&sound[..at]), FileErrorKind::Cut, "{at} bytes");
        let mut changed = sound.clone();
        changed[at] ^= 0x10;
        let expected = if at < 8 { FileErrorKind::Foreign } else { FileErrorKind::Corrupt };
        assert_eq!(kind_of(&changed), expected, "byte {at}");
    }
    let mut newer = sound.clone();
    newer[8] += 1;
    let checksum = crc32fast::hash(&newer[..20]);
    newer[20..24].copy_from_slice(&checksum.to_le_bytes());
    assert_eq!(kind_of(&newer), FileErrorKind::NewerVersion);
    fs::write(path, sound).unwrap();
    load().unwrap();
}

#[test]
fn a_cut_corrupt_foreign_or_newer_file_gets_an_error_that_says_which() {
    let folder = tempfile::tempdir().unwrap();
    let (table, book) = (folder.path().join("table"), folder.path().join("book"));
    let game = Graph::new(vec![choice(0, &[1]), choice(1, &[2]), over(Outcome::Win(0))]);
    Tablebase::new(Nodes::all(&game)).unwrap().save(&table).unwrap();
    small_book().save(&book).unwrap();
    assert_damage_is_named(&table, || Tablebase::load(Nodes::all(&game), &table).map(drop));
    assert_damage_is_named(&book, || Book::load("cells", code, &book).map(drop));

    assert_eq!(kind(Tablebase::load(RING, &book)), FileErrorKind::Foreign);
    assert_eq!(kind(Book::load("other cells", code, &book)), FileErrorKind::OtherSetup);
    let before = fs::read(&table).unwrap();
    assert_eq!(kind(resume(&table, &Limits::none())), FileErrorKind::OtherSetup);
    assert_eq!(fs::read(&table).unwrap(), before);
}

/// They were put together from the formats' descriptions by a separate program.
fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tree/fixtures")
}

fn game_of_the_fixtures() -> Graph {
    let [win, draw] = [Outcome::Win(0), Outcome::Draw].map(over);
    Graph::new(vec![
        choice(0, &[1, 4]),
        choice(1, &[2]),
        choice(0, &[3]),
        win,
        choice(1, &[5]),
        draw,
    ])
}

#[test]
fn files_of_version_1_still_open() {
    let (fixtures, game) = (fixtures(), game_of_the_fixtures());
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("table");
    fs::copy(fixtures.join("v1.unfinished"), &copy).unwrap();
    let resumed =
        Tablebase::builder(Nodes::all(&game), eval::Blind).checkpoint(&copy, Duration::MAX);
    let loaded = Tablebase::load(Nodes::all(&game), fixtures.join("v1.distances"));
    for table in [resumed.build(&Limits::none()).unwrap(), loaded.unwrap()] {
        let values = [0, 1, 2, 4].map(|at| table.value(&game.at(at), 0).unwrap());
        assert_eq!(values, [Score::win(3), Score::win(2), Score::win(1), Score::DRAW]);
    }
    assert_eq!(fs::read(copy).unwrap(), fs::read(fixtures.join("v1.distances")).unwrap());

    let table = Tablebase::load(Nodes::all(&ruin()), fixtures.join("v1.chances")).unwrap();
    for coins in 1..40 {
        let chance = table.expected_value(&ruin().at(coins), 0).unwrap();
        assert!((chance - coins as f64 / 40.0).abs() < 1e-5);
    }

    let code = |game: &Graph| 1 << 64 | game.at as u128;
    let book = Book::load("nodes", code, fixtures.join("v1.book")).unwrap();
    let values = [0, 1, 2, 4].map(|at| book.value(&game.at(at), 0));
    assert_eq!(values, [Some(Score::win(3)), Some(Score::win(2)), None, Score::estimate(-0.25)]);
}

/// A fixture with other bytes in some places, and checksums to match.
fn edited(name: &str, header_end: usize, edits: &[(usize, &[u8])]) -> NamedTempFile {
    let mut bytes = fs::read(fixtures().join(name)).unwrap();
    edits.iter().for_each(|&(at, new)| bytes[at..][..new.len()].copy_from_slice(new));
    for part in [0..20, 24..header_end, header_end + 4..bytes.len() - 4] {
        let checksum = crc32fast::hash(&bytes[part.clone()]);
        bytes[part.end..][..4].copy_from_slice(&checksum.to_le_bytes());
    }
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    file
}

#[test]
fn sound_checksums_do_not_excuse_a_book_that_is_too_large_or_makes_no_sense() {
    let refusal = |at, new: &[u8]| {
        let file = edited("v1.book", 56, &[(at, new)]);
        Book::load("nodes", code, file).unwrap_err().to_string()
    };
    for (cause, at, new) in [
        ("cut short", 12, &(1u64 << 30).to_le_bytes()[..]),
        ("at most 1 GiB", 12, &((1u64 << 30) + 1).to_le_bytes()),
        ("its range", 36, &f32::NAN.to_le_bytes()),
        ("its range", 36, &5f32.to_le_bytes()),
        ("more than it holds", 48, &[0xff; 8]),
        ("a score", 76, &[3]),
        ("twice", 84, &[0]),
    ] {
        assert!(refusal(at, new).contains(cause), "{cause}: {}", refusal(at, new));
    }
}

#[test]
fn a_checkpoint_whose_cursor_is_false_is_refused_or_finished() {
    const NEXT: usize = 68;
    const PASS: usize = 84;
    const CHANGE: usize = 88;
    const IS_OPEN: usize = 96;
    let resume = |edits| {
        let file = edited("v1.unfinished", 104, edits);
        let builder = Tablebase::builder(Nodes::all(&game_of_the_fixtures()), eval::Blind);
        builder.checkpoint(file.path(), Duration::MAX).build(&Limits::none())
    };
    // The last number has no value yet.
    assert_eq!(kind(resume(&[(NEXT, &[6])])), FileErrorKind::Corrupt);
    let after_the_last_pass = [(PASS, &[0xff; 4][..]), (CHANGE, &[1]), (IS_OPEN, &[1])];
    let table = resume(&after_the_last_pass).unwrap();
    assert_eq!(table.value(&game_of_the_fixtures().at(2), 0), Some(Score::win(1)));
}
