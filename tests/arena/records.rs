//! Records on disk: writing, reading, resuming.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use plywise::Error;
use plywise::arena::{Arena, Ending, Results, Sprt, Verdict};
use plywise::prelude::*;
use tempfile::TempDir;

use crate::common::sized;
use crate::toys::{Dice, Nim, Prize, Rule, Throw, nth};
use crate::{child, fingerprint};

const VERSION_1: &str = include_str!("version_1/nim.jsonl");

struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn holding(&self, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join("run.jsonl");
        fs::write(&path, bytes).unwrap();
        path
    }
}

/// Four short games, with characters of two, three and four bytes, and a forfeit.
fn small<'a>() -> Arena<'a, Nim> {
    let fussy =
        || Rule(|game: &Nim| if game.0 == 2 { Err(Error::other("\"ü\"\n")) } else { Ok(1) });
    Arena::new(Nim(0, 0))
        .starts([Nim(2, 0), Nim(5, 0)])
        .contender("é€🎲", || nth(0), Limits::depth(3))
        .contender("fussy", fussy, Limits::time(Duration::MAX / 2))
        .seed(u64::MAX)
        .games(4)
        .threads(1)
}

fn text_of(results: &Results) -> String {
    let mut bytes = Vec::new();
    results.write_records(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn what_is_written_reads_back_and_replays() {
    let scratch = Scratch::new();
    let path = scratch.0.path().join("new.jsonl");
    let played = Dice::new(3).arena().games(12).threads(3).run_recorded(&path).unwrap();
    let read = Results::read(&path).unwrap();
    assert_eq!(fingerprint(&read, 3), fingerprint(&played, 3));
    assert_eq!((read.to_string(), read.games_csv()), (played.to_string(), played.games_csv()));
    for record in read.records() {
        let end = record.replay(&Dice::new(3)).unwrap().end().clone();
        assert_eq!((end.turns_left, end.points(2)), (0, record.points(2)));
    }
}

#[test]
fn each_game_is_on_disk_before_the_next_begins() {
    let scratch = Scratch::new();
    let (path, mut lines) = (scratch.holding(""), Vec::new());
    let count = |_: &_| lines.push(fs::read_to_string(&path).unwrap().lines().count());
    small().progress(count).run_recorded(&path).unwrap();
    assert_eq!(lines, [1, 2, 3, 4, 5]);
}

#[test]
fn a_file_of_version_1_reads_replays_and_is_written_alike() {
    let results = Results::read(Scratch::new().holding(VERSION_1)).unwrap();
    assert_eq!(text_of(&results), VERSION_1.replace('\r', ""));
    let winners = results.records().iter().map(|game| game.verdict(0) == Verdict::Win);
    assert_eq!(winners.collect::<Vec<_>>(), [false, false, true, true]);
    assert!(matches!(results.records()[1].ending(), Ending::Forfeit { player: 0, .. }));
    assert_eq!(results.records()[3].replay(&Nim(5, 0)).unwrap().moves(), [1; 5]);
    assert_eq!(fingerprint(&results, 2), fingerprint(&small().run().unwrap(), 2));
    let resumed = small().run_recorded(Scratch::new().holding(VERSION_1)).unwrap();
    assert_eq!(text_of(&resumed), text_of(&results));
}

#[test]
fn a_run_that_is_killed_resumes_and_loses_no_finished_game() {
    fn arena(on_move: &(dyn Fn() + Sync)) -> Arena<'_, Dice> {
        let keep = move |_: &Dice| {
            on_move();
            Ok(Throw::Keep)
        };
        Arena::new(Dice::new(1)).contender("keep", move || Rule(keep), Limits::none()).games(2000)
    }
    let moves = AtomicUsize::new(0);
    if let Some(path) = child::path() {
        // This is the process to be killed. It plays flat out, but never gets to the end.
        let stall = || {
            if moves.fetch_add(1, Ordering::Relaxed) > 9000 {
                std::thread::sleep(Duration::from_secs(60));
                std::process::exit(1);
            }
        };
        let report = |progress: &plywise::arena::Progress| eprintln!("{}", progress.finished());
        arena(&stall).threads(3).progress(report).run_recorded(path).unwrap();
    }

    let scratch = Scratch::new();
    let path = scratch.holding("");
    let mut child = child::command(&path).spawn().unwrap();
    let mut reports = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(reports.any(|line| line == "200"));
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
    let reported = 200 + reports.count();

    let saved = Results::read(&path).unwrap().records().len();
    assert!((reported..2000).contains(&saved), "{saved} saved of {reported}");
    let count = || _ = moves.fetch_add(1, Ordering::Relaxed);
    let resumed = arena(&count).run_recorded(&path).unwrap();
    assert_eq!(moves.into_inner(), 5 * (2000 - saved), "only the other games are played");
    let whole = fingerprint(&arena(&|| ()).run().unwrap(), 1);
    assert_eq!(fingerprint(&resumed, 1), whole);
    assert_eq!(fingerprint(&Results::read(&path).unwrap(), 1), whole);
}

#[test]
fn a_file_cut_at_any_byte_keeps_its_whole_lines_and_reports_the_torn_one() {
    let scratch = Scratch::new();
    let text = text_of(&small().run().unwrap()).replacen("0.0", "-1.5e-7", 1);
    let encodings: [fn(&str) -> Vec<u8>; 2] = [|t| t.into(), |t| utf16(t, u16::to_le_bytes)];
    for encode in encodings {
        let (bytes, width) = (encode(&text), encode("\n").len());
        let ends: Vec<_> =
            text.match_indices('\n').map(|(at, _)| encode(&text[..at]).len()).collect();
        for cut in (ends[0]..=ends[2]).step_by(sized(5, 1)) {
            let results = Results::read(scratch.holding(&bytes[..cut])).unwrap();
            let whole = ends.iter().filter(|&&end| end <= cut).count();
            assert_eq!(results.records().len(), whole - 1, "at {cut}");
            let is_torn = cut >= ends[whole - 1] + 2 * width;
            let notice = format!("line {}: skipped a torn last line", whole + 1);
            assert_eq!(results.to_string().contains(&notice), is_torn, "at {cut}");
        }
    }
}

#[test]
fn a_cut_file_resumes_in_any_encoding() {
    let scratch = Scratch::new();
    let whole = small().run().unwrap();
    let text = text_of(&whole);
    let windows = utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes);
    for (bytes, last) in [(text.as_bytes(), 3), (&windows[..], 7)] {
        let cuts = (0..bytes.len()).step_by(97).chain(bytes.len() - last..=bytes.len());
        for cut in cuts {
            let path = scratch.holding(&bytes[..cut]);
            let resumed = small().run_recorded(&path).unwrap();
            let read = Results::read(&path).unwrap();
            assert_eq!(fingerprint(&resumed, 2), fingerprint(&whole, 2), "at {cut}");
            assert_eq!((text_of(&read), read.warnings()), (text_of(&resumed), &[][..]), "at {cut}");
        }
    }
}

#[test]
fn records_read_alike_however_they_were_saved() {
    let (scratch, text) = (Scratch::new(), VERSION_1.replace('\r', ""));
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let forms = [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replace('\n', " \t\u{a0}\n\n  ").into_bytes(),
        text.replace("{\"game\"", "{\"note\": [1], \"game\"").into_bytes(),
        text.trim_end().into(),
        format!("{text}\0\0\0\0").into_bytes(),
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
    ];
    for form in forms {
        let results = Results::read(scratch.holding(form)).unwrap();
        assert_eq!((text_of(&results), results.warnings()), (text.clone(), &[][..]));
    }
}

#[test]
fn a_long_file_reads_wherever_its_first_64_kib_end() {
    let (scratch, text) = (Scratch::new(), VERSION_1.replace('\r', "").replace("é€🎲", "plain"));
    let (setup, games) = text.split_once('\n').unwrap();
    for before in 0..sized(8, 400) {
        let blank = " ".repeat((1 << 16) - setup.len() - 1 - before);
        let path = scratch.holding(format!("{setup}{blank}\n\u{feff}{games}"));
        assert_eq!(text_of(&Results::read(path).unwrap()), text);
    }
}

#[test]
fn what_overlapping_runs_left_reads_and_resumes() {
    let (scratch, text) = (Scratch::new(), VERSION_1.replace('\r', ""));
    let [setup, a, b, c, d] = text.lines().collect::<Vec<_>>()[..] else { panic!("{text}") };
    let forms = [
        format!("{setup}\n{a}{b}\n\n{c}\n{d}\n"),
        format!("{setup}{a}\n\n{b}\n{c}{d}"),
        format!("{setup}\n{setup}\n{a}\n{b}\n{c}\n{d}\n"),
        format!("{setup}\n{a}\n{setup}\n{a}\n{b}\n{c}\n{d}\n"),
        format!("{a}\n{b}\n{setup}\n{c}\n{d}\n"),
        format!("{setup}\n{a}\n\0\0\0\0\0{b}\0\0\0\0{c}\n{d}\n"),
        format!("{setup}\n{a}\n{b}\n{c}{d}{}", &a[..30]),
    ];
    for form in forms {
        let path = scratch.holding(&form);
        assert_eq!(text_of(&Results::read(&path).unwrap()), text, "{form}");
        assert_eq!(text_of(&small().run_recorded(&path).unwrap()), text, "{form}");
        assert_eq!(text_of(&Results::read(&path).unwrap()), text, "{form}");
    }
}

#[test]
fn a_game_that_was_written_twice_counts_once() {
    let twice = format!("{VERSION_1}{}\n", VERSION_1.lines().nth(2).unwrap());
    let results = Results::read(Scratch::new().holding(twice)).unwrap();
    assert_eq!(results.standings()[0].games(), 4);
    assert!(results.warnings()[0].ends_with("repeat a game: 1"));
}

/// The message with which `arena` refuses to resume `path`, having left it alone.
fn refusal<G: Game + Sync>(arena: Arena<'_, G>, path: &Path) -> String {
    let before = fs::read(path).unwrap();
    let message = arena.run_recorded(path).unwrap_err().to_string();
    assert_eq!(fs::read(path).unwrap(), before, "{message}");
    message
}

#[test]
fn damage_is_refused_with_its_line_and_cause() {
    let scratch = Scratch::new();
    let edit = |from, to| VERSION_1.replace('\r', "").replacen(from, to, 1).into_bytes();
    let cases = [
        (b"name,score\n".to_vec(), "line 1: these are not arena records"),
        (b"{\"name\": 1}\n".to_vec(), "line 1: these are not arena records"),
        (b"{\n \"name\": 1\n}\n".to_vec(), "line 1: the line is cut short"),
        (b"\r\n\r\n{\"\xc3\xa9\xe9\": 1}\n".to_vec(), "line 3: this is not text"),
        (edit("\"version\":1,\"label\":\"\"", "\"version\":3"), "format 3; read them with a newer"),
        (edit("\"version\":1", "\"version\":0"), "line 1: `version`"),
        (edit("\"shards\":1", "\"shards\":0"), "line 1: a shard's index"),
        (edit("\"starts\":2", "\"starts\":0"), "line 1: the starts"),
        (edit("\"sides\":[0,1]", "\"sides\":[0,99]"), "line 1: the sides"),
        (edit("\"rounds\":2", "\"rounds\":18446744073709551615"), "line 1: the games"),
        (edit("\"}\n{\"game\":1", "\n{\"game\":1"), "line 2: the line is cut short"),
        (edit("\"game\":3", "\"game\":4"), "line 5: game 4 lies beyond"),
        (edit("\"game\":3", "\"game\":2"), "line 5: game 2 has the wrong contenders"),
        (edit("\"round\":1", "\"round\":0"), "line 4: game 2 has the wrong round"),
        (edit("\"player\":0", "\"player\":2"), "line 3: game 1 is forfeited by a player"),
        (edit("\"points\":0.0", "\"points\":1e99"), "line 2: "),
        (edit("\"loss\"", "\"lost\""), "line 2: unknown variant `lost`"),
        (edit("\"moves\":[0", "\"moves\":[-1"), "line 2: invalid value: integer `-1`"),
    ];
    for (bytes, cause) in cases {
        let path = scratch.holding(bytes);
        let message = Results::read(&path).unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains("run.jsonl"), "{message}");
        assert!(refusal(small(), &path).contains("run.jsonl"));
    }
    assert!(refusal(small(), &scratch.holding("{\"mine\":")).contains("not arena records"));
    assert!(Results::read(scratch.holding("")).unwrap_err().to_string().contains("is empty"));
    assert!(matches!(Results::read(scratch.0.path().join("no")), Err(Error::Io { .. })));
    assert!(matches!(small().run_recorded(scratch.0.path()), Err(Error::Io { .. })));
}

#[test]
fn no_changed_byte_makes_a_reader_panic() {
    let (scratch, mut rng) = (Scratch::new(), Rng::new(1));
    let mut refused = 0;
    for _ in 0..600 {
        let mut bytes = VERSION_1.as_bytes().to_vec();
        let at = rng.below(bytes.len());
        bytes[at] = b"0123456789-,\"]}\n\xff"[rng.below(17)];
        match Results::read(scratch.holding(bytes)) {
            Ok(results) => assert!(results.to_string().contains("contender")),
            Err(_) => refused += 1,
        }
    }
    assert!((300..600).contains(&refused), "{refused}");
}

#[test]
fn the_records_of_another_run_are_not_resumed() {
    let scratch = Scratch::new();
    let text = text_of(&small().run().unwrap());
    let path = scratch.holding(&text);
    let cases = [
        (small().seed(1), "`seed` is \"18446744073709551615\", not \"1\""),
        (small().games(6), "`rounds` is 2, not 3"),
        (small().label("new"), "`label`"),
        (small().shard(1, 2), "`shards`"),
        (small().move_cap(9), "`move_cap`"),
        (small().random_moves(1), "`random_moves`"),
        (small().sprt(Sprt::new(0.0, 5.0)), "`sprt`"),
        (small().starts([Nim(2, 0), Nim(6, 0)]), "`starts_hash`"),
        (small().contender("third", || nth(0), Limits::none()), "`contenders`"),
    ];
    for (arena, cause) in cases {
        let message = refusal(arena, &path);
        assert!(message.contains("another set-up") && message.contains(cause), "{message}");
    }
    let deeper = scratch.holding(text.replace("\"depth\":3", "\"depth\":4"));
    assert!(refusal(small(), &deeper).contains("`contenders[0].depth` is 4, not 3"));
    let moved = scratch.holding(text.replace("\"moves\":[0,0]", "\"moves\":[1]"));
    assert!(refusal(small(), &moved).contains("game 0 does not replay"));

    let prizes = || Prize::arena(0..4).contender("a", || nth(0), Limits::none());
    prizes().win_if(|end| end.0 > 2).run_recorded(scratch.holding("")).unwrap();
    assert!(refusal(prizes().win_if(|end| end.0 > 1), &path).contains("its winner differs"));
}
