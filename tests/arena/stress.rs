//! Records under overlapping runs, kills and a full disk.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::Barrier;
use std::thread;
use std::time::Duration;

use plywise::arena::{Arena, Progress, Results};
use plywise::prelude::*;
use plywise::{Error, FileErrorKind};
use tempfile::TempDir;

use crate::child::{self, names_in};
use crate::common::sized;
use crate::fingerprint;
use crate::toys::{Dice, nth};

const GAMES: usize = 200;

fn arena<'a>() -> Arena<'a, Dice> {
    let arena = Arena::new(Dice::new(1)).contender("keep", || nth(0), Limits::none());
    arena.games(GAMES as u64).threads(1)
}

/// A retry must keep every whole line, add each missing game once, and leave nothing else behind.
fn assert_a_retry_completes(path: &Path) {
    let before = fs::read_to_string(path).unwrap();
    arena().run_recorded(path).unwrap();
    let after = fs::read_to_string(path).unwrap();
    assert!(after.starts_with(&before[..before.rfind('\n').unwrap_or(0)]));
    assert_eq!(after.lines().count(), 1 + GAMES);
    let read = Results::read(path).unwrap();
    assert_eq!(fingerprint(&read, 1), fingerprint(&arena().run().unwrap(), 1));
    assert_eq!(names_in(path.parent().unwrap()), ["run.jsonl"]);
}

fn is_refusal(error: &Error) -> bool {
    matches!(error, Error::BadFile { kind: FileErrorKind::InUse, .. })
}

#[test]
fn a_second_run_is_refused_while_the_file_can_still_be_read() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.jsonl");
    let overlap = |progress: &Progress| {
        if progress.finished().is_multiple_of(100) {
            let before = fs::read(&path).unwrap();
            assert!(is_refusal(&arena().run_recorded(&path).unwrap_err()));
            assert!(is_refusal(&Results::read(&path).unwrap().save_records(&path).unwrap_err()));
            assert_eq!(fs::read(&path).unwrap(), before);
            assert_eq!(Results::read(&path).unwrap().records().len() as u64, progress.finished());
        }
    };
    arena().progress(overlap).run_recorded(&path).unwrap();
    assert_a_retry_completes(&path);
}

#[test]
#[cfg(unix)]
fn a_link_is_no_way_past_the_lock() {
    let folder = TempDir::new().unwrap();
    let (path, link) = (folder.path().join("run.jsonl"), folder.path().join("link"));
    std::os::unix::fs::symlink("run.jsonl", &link).unwrap();
    let overlap = |_: &_| assert!(is_refusal(&arena().games(1).run_recorded(&path).unwrap_err()));
    arena().games(1).progress(overlap).run_recorded(&link).unwrap();
}

#[test]
fn runs_that_race_for_one_file_write_each_game_once() {
    for _ in 0..sized(5, 50) {
        let (folder, start) = (TempDir::new().unwrap(), Barrier::new(4));
        let path = folder.path().join("run.jsonl");
        let run = || {
            start.wait();
            while let Err(error) = arena().run_recorded(&path) {
                assert!(is_refusal(&error), "{error}");
                thread::sleep(Duration::from_micros(100));
            }
        };
        thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(run)));
        assert_a_retry_completes(&path);
    }
}

#[test]
fn a_kill_at_any_moment_loses_no_game_and_frees_the_file() {
    if let Some(path) = child::path() {
        let report = |progress: &Progress| eprintln!("{}", progress.finished());
        arena().threads(2).progress(report).run_recorded(path).unwrap();
        return;
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.jsonl");
    for reports in 1..sized(6, 15) {
        let mut child = child::command(&path).spawn().unwrap();
        let lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let mut counts = lines.map_while(|line| line.ok()?.parse::<usize>().ok());
        let early = counts.by_ref().take(reports).last().expect("the run was not refused");
        child.kill().unwrap();
        child.wait().unwrap();
        let reported = counts.fold(early, usize::max);
        assert!(Results::read(&path).unwrap().records().len() >= reported);
    }
    assert_a_retry_completes(&path);
}

#[test]
#[cfg(unix)]
fn a_full_disk_loses_no_game_that_was_reported() {
    if let Some(path) = child::path() {
        let mut reported = 0;
        let result = arena().progress(|it| reported = it.finished()).run_recorded(&path);
        assert!(matches!(result, Err(Error::Io { .. })));
        let saved = Results::read(&path).map_or(0, |results| results.records().len());
        return assert!(saved as u64 >= reported);
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("run.jsonl");
    let mut lines = 0;
    // The last tries have less room than the file already takes.
    for blocks in [0, 1, 2, 7, 20, 3] {
        for overflow in [child::Overflow::Kills, child::Overflow::Fails] {
            child::run_out_of_room(&path, blocks, overflow);
            let now = fs::read_to_string(&path).unwrap().matches("\"}").count();
            assert!(now >= lines, "{now} games of {lines} are left");
            lines = now;
        }
    }
    assert!(lines > 20);
    assert_a_retry_completes(&path);
}

#[test]
#[cfg(unix)]
fn a_merge_is_whole_or_absent_and_can_be_tried_again() {
    let results = arena().run().unwrap();
    if let Some(path) = child::path() {
        return assert!(matches!(results.save_records(path), Err(Error::Io { .. })));
    }
    for overflow in [child::Overflow::Kills, child::Overflow::Fails] {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("run.jsonl");
        child::run_out_of_room(&path, 2, overflow);
        assert!(!path.exists());
        results.save_records(&path).unwrap();
        assert!(Results::read(&path).unwrap().is_complete());
    }
}

#[test]
fn a_merge_replaces_only_its_own_records() {
    let (folder, results) = (TempDir::new().unwrap(), arena().run().unwrap());
    let path = folder.path().join("run.jsonl");
    results.save_records(&path).unwrap();
    let whole = fs::read(&path).unwrap();
    for (old, is_replaced) in [
        (whole.clone(), true),
        (whole[..1000].to_vec(), true),
        ([&whole[..], b"more"].concat(), false),
        (b"a shard".to_vec(), false),
    ] {
        fs::write(&path, &old).unwrap();
        assert_eq!(results.save_records(&path).is_ok(), is_replaced);
        assert_eq!(&fs::read(&path).unwrap(), if is_replaced { &whole } else { &old });
        assert_eq!(names_in(&folder), ["run.jsonl"]);
    }
}

#[test]
#[cfg(unix)]
fn a_chart_that_does_not_fit_leaves_the_earlier_one() {
    if let Some(path) = child::path() {
        return assert!(matches!(plywise::arena::save(path, [b' '; 999]), Err(Error::Io { .. })));
    }
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("wins.svg");
    plywise::arena::save(&path, "<svg/>").unwrap();
    for overflow in [child::Overflow::Kills, child::Overflow::Fails] {
        child::run_out_of_room(&path, 1, overflow);
        assert_eq!(fs::read_to_string(&path).unwrap(), "<svg/>");
    }
}

#[test]
#[cfg(unix)]
fn a_run_that_can_have_no_lock_goes_on_and_says_so() {
    let folder = TempDir::new().unwrap();
    // The lock's name is longer, and so more than file systems allow.
    let path = folder.path().join("r".repeat(250));
    fs::write(&path, "").unwrap();
    let results = arena().games(2).run_recorded(&path).unwrap();
    assert!(results.is_complete() && results.warnings()[0].contains("not locked"), "{results}");
}
