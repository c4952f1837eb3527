//! Splitting a run, and merging its records.

use std::fs;
use std::path::{Path, PathBuf};

use plywise::arena::{Arena, Results, Sprt};
use plywise::prelude::*;
use tempfile::TempDir;

use crate::fingerprint;
use crate::toys::{Dice, Duel};

fn split<G: Game + Sync>(
    arena: fn() -> Arena<'static, G>,
    count: u32,
    into: &Path,
) -> Vec<PathBuf> {
    let play = |index| {
        let path = into.join(format!("{index}-of-{count}.jsonl"));
        assert!(arena().shard(index, count).run_recorded(&path).unwrap().is_complete());
        path
    };
    (1..=count).map(play).collect()
}

/// The lines of the records, with every move but without the times.
fn untimed(results: &Results) -> Vec<serde_json::Value> {
    let mut bytes = Vec::new();
    results.write_records(&mut bytes).unwrap();
    let mut lines: Vec<serde_json::Value> =
        serde_json::Deserializer::from_slice(&bytes).into_iter().map(Result::unwrap).collect();
    for seat in lines[1..].iter_mut().flat_map(|game| game["seats"].as_array_mut().unwrap()) {
        seat["nanos"].take();
    }
    lines
}

fn dice() -> Arena<'static, Dice> {
    Dice::new(2).arena().games(22)
}

#[test]
fn merged_shards_are_exactly_one_run() {
    let (folder, whole) = (TempDir::new().unwrap(), dice().run().unwrap());
    // Of 16 shards, five have none of the 11 rounds.
    for count in [1, 3, 16] {
        let mut paths = split(dice, count, folder.path());
        Rng::new(1).shuffle(&mut paths);
        let merged = Results::merge(&paths).unwrap();
        assert_eq!(untimed(&merged), untimed(&whole));
        assert_eq!(fingerprint(&merged, 2), fingerprint(&whole, 2));

        let joined = folder.path().join("joined.jsonl");
        let marked = |path| format!("\u{feff}{}", fs::read_to_string(path).unwrap());
        fs::write(&joined, paths.iter().map(marked).collect::<String>()).unwrap();
        assert_eq!(untimed(&Results::read(joined).unwrap()), untimed(&whole));
    }
    let one = Results::read(folder.path().join("3-of-3.jsonl")).unwrap();
    assert!(one.records().iter().all(|game| game.round() % 3 == 2) && one.records().len() == 18);
    assert!(one.to_string().ends_with("Shard 3 of 3"));
}

#[test]
fn an_sprt_is_decided_at_the_same_game_when_merged_or_resumed() {
    let duel = || Duel::with_odds([1., 2., 4., 3., 3.]).arena().sprt(Sprt::new(0., 40.)).games(600);
    let (folder, whole) = (TempDir::new().unwrap(), duel().run().unwrap());
    assert!(whole.records().len() < 400);
    let paths = split(duel, 4, folder.path());
    drop_last_line(&paths[1]);
    assert_eq!(fingerprint(&Results::merge(&paths).unwrap(), 2), fingerprint(&whole, 2));

    let path = folder.path().join("whole.jsonl");
    for threads in [4, 1] {
        let results = duel().threads(threads).run_recorded(&path).unwrap();
        assert_eq!(fingerprint(&results, 2), fingerprint(&whole, 2));
    }
}

fn drop_last_line(path: &Path) {
    let text = fs::read_to_string(path).unwrap();
    fs::write(path, text.trim_end().rsplit_once('\n').unwrap().0).unwrap();
}

#[test]
fn missing_doubled_and_unfinished_shards_are_named() {
    let folder = TempDir::new().unwrap();
    let paths = split(dice, 8, folder.path());
    drop_last_line(&paths[7]);
    let error = Results::merge([2, 3, 3, 8].map(|index| &paths[index - 1])).unwrap_err();
    assert_eq!(error.to_string(), "cannot merge 8 shards: missing 1, 4-7; doubled 3; unfinished 8");
    assert!(
        matches!(error, plywise::Error::BadShards { cause, .. } if cause.starts_with("missing 1, 4-7"))
    );
    assert!(Results::merge(&paths[..1]).unwrap_err().to_string().ends_with("missing 2-8"));
    assert!(Results::merge(&paths[..0]).unwrap_err().to_string().contains("one or more"));

    assert!(Results::merge(&paths).unwrap_err().to_string().ends_with(": unfinished 8"));
    dice().shard(8, 8).run_recorded(&paths[7]).unwrap();
    assert!(Results::merge(&paths).unwrap().is_complete());
}

#[test]
fn a_shard_of_another_set_up_is_refused() {
    let folder = TempDir::new().unwrap();
    let first = split(dice, 2, folder.path()).remove(0);
    let strangers = [
        (dice().shard(2, 2).seed(9), "`seed`"),
        (dice().shard(2, 3), "`shards` is 3, not 2"),
        (dice().shard(2, 2).starts([Dice { turns_left: 8, ..Dice::new(2) }]), "`starts_hash`"),
    ];
    for (number, (arena, cause)) in strangers.into_iter().enumerate() {
        let path = folder.path().join(format!("stranger-{number}"));
        arena.run_recorded(&path).unwrap();
        let message = Results::merge([&first, &path]).unwrap_err().to_string();
        assert!(message.contains("stranger") && message.contains(cause), "{message}");
    }
    let text = fs::read_to_string(&first).unwrap();
    fs::write(&first, text.replace("\"shard\":1", "\"shard\":2")).unwrap();
    assert!(Results::read(first).unwrap_err().to_string().contains("belongs to another shard"));
}
