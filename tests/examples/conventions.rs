//! What all the examples have in common.

use std::io::{Read, pipe};

use crate::program::{EXAMPLES, command, feed, finish, run};

/// Each example with no more flags than keep it quick in an unoptimised build.
const QUICK: [&str; 7] = [
    "2048 --depth 1",
    "study_2048 --games 2 --prototypes A --depth 1",
    "tic_tac_toe",
    "eight_puzzle",
    "hanoi",
    "connect_four --depth 4",
    "compare tic-tac-toe --nodes 2000",
];

#[test]
fn each_has_help_and_refuses_unknown_flags() {
    for name in EXAMPLES {
        run(&format!("{name} --help")).says("--seed").says("--json");
        run(&format!("{name} --nonsense")).fails(2, "--nonsense");
        run(&format!("{name} --depth 0")).fails(2, "--depth");
        run(&format!("{name} --time soon")).fails(2, "--time");
    }
}

#[test]
fn each_prints_plain_text_or_json_objects_into_a_pipe() {
    for line in QUICK {
        let plain = run(line);
        assert!(plain.text().lines().count() > 5 && !plain.out.contains('\x1b'), "{plain:#?}");
        assert_eq!(plain.err, "");
        let objects = run(&format!("{line} --json --seed 7")).lines();
        assert!(!objects.is_empty() && objects.iter().all(|object| object.is_object()), "{line}");
    }
}

#[test]
fn each_ends_quietly_when_its_reader_has_gone() {
    for line in QUICK.into_iter().chain(["hanoi --play", "2048 --games 1000000 --depth 1 --json"]) {
        let (reader, writer) = pipe().unwrap();
        drop(reader);
        let ran = finish(command(line).stdout(writer).spawn().unwrap());
        assert_eq!((ran.code, &*ran.err), (Some(0), ""), "{line}");
    }
}

#[test]
fn an_endless_listing_is_streamed() {
    let mut child = command("hanoi --discs 64 --all").spawn().unwrap();
    let mut start = [0; 21];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    assert_eq!(&start, b"1: disc 1 from A to B");
    assert_eq!(finish(child).code, Some(0));
}

#[test]
fn each_names_a_bad_board() {
    for name in ["2048", "tic_tac_toe", "hanoi", "connect_four", "compare"] {
        run(&format!("{name} --board no-such-file.txt")).fails(1, "no-such-file.txt");
        feed(&format!("{name} --board -"), "").fails(1, "standard input");
    }
    run("eight_puzzle no-such-file.txt").fails(1, "no-such-file.txt");
}

#[test]
fn a_silent_open_pipe_does_not_hang_an_example_that_may_read_it() {
    let mut child = command("eight_puzzle").spawn().unwrap();
    let _open = child.stdin.take();
    assert!(finish(child).says("Solved in").err.contains("give - as the file"));
}

#[test]
fn keys_can_be_piped_in_and_the_end_of_input_ends_the_game() {
    let ran = feed("tic_tac_toe --play --level histogram-2", "\u{feff}1\r\nz\n2\n9\n");
    ran.says("The key z does nothing").says("O wins").says("You 0   Bot 1");
    assert!(!ran.out.contains('\x1b'));
    assert_eq!(feed("tic_tac_toe --two-players --json", "1 4 2 5 3").json()["wins"], 1);
    assert_eq!(feed("connect_four --two-players --json", "12121232").json()["losses"], 1);
    assert_eq!(feed("hanoi --play --discs 2 --json", "AB, AC, BC").json()["solved"], true);
    assert_eq!(
        feed("eight_puzzle --play 123/_56/478 --json", "up LEFT left").json()["solved"],
        true
    );
    assert_eq!(feed("2048 --play --depth 1 --json", b"n \xff n q n").json()["moves"], 2);
    for line in ["2048", "tic_tac_toe", "connect_four", "eight_puzzle", "hanoi"] {
        run(&format!("{line} --play")).says("q quit");
    }
}
