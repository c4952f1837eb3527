//! Matches on a game clock.

use std::fs;
use std::sync::Mutex;
use std::time::Duration;

use plywise::Error;
use plywise::arena::{Arena, Ending, Results, Sprt};
use plywise::prelude::*;
use tempfile::NamedTempFile;

use crate::fingerprint;
use crate::toys::{Nim, Rule, nth};

const HOUR: Duration = Duration::from_secs(3600);
const VERSION_2: &str = include_str!("version_2/nim.jsonl");

/// Takes one stick, and notes its clock.
struct Spy<'a>(&'a Mutex<Vec<(Duration, Option<u32>)>>);

impl Search<Nim> for Spy<'_> {
    fn search(&mut self, _: &Nim, limits: &Limits) -> Result<Report<u8>, Error> {
        self.0.lock().unwrap().push((limits.time_left().unwrap(), limits.moves_to_go()));
        std::thread::sleep(Duration::from_millis(1));
        Ok(Report::new(1))
    }
}

#[test]
fn a_clock_loses_the_time_taken_and_starts_anew_in_each_game() {
    let seen = Mutex::default();
    let results = Arena::new(Nim(6, 0))
        .contender("spy", || Spy(&seen), Limits::clock(10 * HOUR, HOUR).with_moves_to_go(2))
        .contender("other", || nth(0), Limits::none())
        .random_moves(0)
        .games(2)
        .threads(1)
        .run()
        .unwrap();
    let seen = seen.into_inner().unwrap();
    assert_eq!(seen.len(), 6);
    for (player, game) in seen.chunks(3).enumerate() {
        let expected = [(10 * HOUR, Some(2)), (11 * HOUR, Some(1)), (22 * HOUR, Some(2))];
        for (moves, (&(left, moves_to_go), (unspent, expected))) in
            (0..).zip(game.iter().zip(expected))
        {
            let taken = Duration::from_millis(moves)..results.records()[player].time(player);
            assert!(taken.contains(&(unspent - left)) && moves_to_go == expected, "{game:?}");
        }
    }
}

#[test]
fn a_player_who_oversteps_forfeits_though_its_increment_would_cover_it() {
    let slow = || {
        Rule(|_: &Nim| {
            std::thread::sleep(Duration::from_millis(2));
            Ok(1)
        })
    };
    let results = Arena::new(Nim(30, 0))
        .contender("slow", slow, Limits::clock(Duration::from_millis(1), HOUR))
        .contender("timely", slow, Limits::clock(HOUR, Duration::ZERO))
        .games(2)
        .run()
        .unwrap();
    assert_eq!(results.standing("slow").unwrap().forfeits(), 2);
    for record in results.records() {
        let ending = record.ending();
        assert!(
            matches!(ending, Ending::Forfeit { reason, .. } if reason.starts_with("lost on time"))
        );
    }
}

fn arena<'a>(limits: Limits, test: Sprt) -> Arena<'a, Nim> {
    Arena::new(Nim(21, 0))
        .contender("one", || nth(0), limits)
        .contender("random", || Random::new(0), Limits::clock(HOUR, Duration::ZERO).with_depth(3))
        .sprt(test)
        .games(4)
        .threads(1)
}

fn stored_clock() -> Limits {
    Limits::clock(2 * HOUR, Duration::from_secs(30)).with_moves_to_go(40)
}

fn stored_file() -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, VERSION_2).unwrap();
    file
}

#[test]
fn a_file_of_version_2_reads_resumes_and_is_written_alike() {
    let arena = || arena(stored_clock(), Sprt::normalized(0.0, 5.0));
    let read = Results::read(stored_file()).unwrap();
    assert!(read.to_string().contains("0 against 5 normalised Elo"), "{read}");
    assert_eq!(
        fingerprint(&arena().run_recorded(stored_file()).unwrap(), 2),
        fingerprint(&read, 2)
    );

    let fresh = NamedTempFile::new().unwrap();
    assert_eq!(fingerprint(&arena().run_recorded(&fresh).unwrap(), 2), fingerprint(&read, 2));
    assert_eq!(fs::read_to_string(&fresh).unwrap().lines().next(), VERSION_2.lines().next());
}

#[test]
fn a_run_with_another_clock_or_scale_is_not_resumed() {
    let normalized = Sprt::normalized(0.0, 5.0);
    for (limits, test, field) in [
        (stored_clock().with_moves_to_go(0), normalized, "contenders[0].clock.moves_to_go"),
        (Limits::none(), normalized, "contenders[0].clock"),
        (stored_clock(), Sprt::new(0.0, 5.0), "sprt.normalized"),
    ] {
        let error = arena(limits, test).run_recorded(stored_file()).unwrap_err().to_string();
        assert!(error.contains(&format!("`{field}` is")), "{error}");
    }
}
