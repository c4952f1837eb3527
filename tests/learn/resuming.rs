use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use plywise::Error;
use plywise::FileErrorKind::*;
use plywise::learn::{Learned, NTuple, Td};
use tempfile::tempdir;

use crate::child;
use crate::games::{Gamble, weights_of};

fn train(games: u64, path: Option<&Path>) -> Result<Learned<NTuple<Gamble>>, Error> {
    let mut learned = Learned::for_points(Gamble::table())?;
    let td = Td::new(Gamble::new(4)).coherence(true).lambda(0.5).exploration(0.3).report_every(100);
    let td = path.into_iter().fold(td, |td, path| td.checkpoint(path, Duration::ZERO));
    td.games(games).train(&mut learned)?;
    Ok(learned)
}

#[test]
fn a_killed_run_resumes_to_the_weights_of_an_unbroken_one() {
    if let Some(path) = child::path() {
        train(1_000_000, Some(&path)).unwrap();
        return;
    }
    let folder = tempdir().unwrap();
    let path = folder.path().join("weights");
    let mut child = child::command(&path).spawn().unwrap();
    while !path.exists() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let killed = Learned::load(Gamble::table(), &path).unwrap();
    let games = killed.curve().last().unwrap().games() + 250;
    let resumed = train(games, Some(&path)).unwrap();
    assert!(resumed.curve().starts_with(killed.curve()));
    assert_eq!(weights_of(&resumed), weights_of(&train(games, None).unwrap()));
}

#[test]
fn a_second_run_cannot_save_over_the_checkpoint_of_the_first() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("weights");
    let mut learned = Learned::for_points(Gamble::table()).unwrap();
    let overlap = |_: &_| {
        let error = train(5000, Some(&path)).unwrap_err();
        assert!(error.to_string().contains("another run is using"), "{error}");
    };
    let td = Td::new(Gamble::new(4)).games(200).report_every(100).progress(overlap);
    td.checkpoint(&path, Duration::ZERO).train(&mut learned).unwrap();
    assert_eq!(child::names_in(&folder), ["weights"]);
    assert!(train(300, Some(&path)).unwrap().curve().starts_with(learned.curve()));
}

#[test]
#[cfg(unix)]
fn a_run_that_fills_the_disk_resumes_from_its_last_save() {
    if let Some(path) = child::path() {
        return assert!(matches!(train(5000, Some(&path)), Err(Error::Io { .. })));
    }
    let whole = weights_of(&train(5000, None).unwrap());
    for overflow in [child::Overflow::Fails, child::Overflow::Kills] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("weights");
        // Each point of the curve makes the file longer.
        child::run_out_of_room(&path, 2, overflow);
        let saved = Learned::load(Gamble::table(), &path).unwrap();
        let resumed = train(5000, Some(&path)).unwrap();
        assert!(saved.curve().len() > 10 && resumed.curve().starts_with(saved.curve()));
        assert_eq!(weights_of(&resumed), whole);
        if cfg!(target_os = "linux") {
            assert_eq!(child::names_in(&folder), ["weights"]);
        }
    }
}

#[test]
fn a_finished_run_trains_no_more() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("weights");
    let first = train(150, Some(&path)).unwrap();
    assert_eq!(train(150, Some(&path)).unwrap().curve(), first.curve());
}

#[test]
fn a_file_that_cannot_be_resumed_is_left_alone() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("notes");
    fs::write(&path, "my notes").unwrap();
    assert!(matches!(train(10, Some(&path)), Err(Error::BadFile { kind: Foreign, .. })));
    assert_eq!(fs::read(&path).unwrap(), b"my notes");

    Learned::for_wins(Gamble::table()).unwrap().save(&path).unwrap();
    assert!(matches!(train(10, Some(&path)), Err(Error::BadFile { kind: OtherSetup, .. })));
}

#[test]
fn a_bad_path_is_found_before_any_training() {
    let folder = tempdir().unwrap();
    for path in [folder.path().join("missing/weights"), folder.path().to_owned()] {
        let mut learned = Learned::for_points(Gamble::table()).unwrap();
        let td = Td::new(Gamble::new(4)).games(10).checkpoint(path, Duration::MAX);
        assert!(matches!(td.train(&mut learned), Err(Error::Io { .. })));
        assert_eq!(learned.curve(), []);
    }
}
