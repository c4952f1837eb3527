//! The values of flags.

use std::time::Duration;

use plywise::Limits;
use proptest::prelude::*;

use crate::common::{Contender, Effort, SearchKind, describe, grouped, values};
use crate::program::run;
use crate::testing::seeded;

#[test]
fn a_bot_reads_as_people_type_it() {
    let bot: Contender =
        " Alpha-Beta: depth = 3,\u{a0}time=2ms, nodes=70, level=.5".parse().unwrap();
    assert_eq!((bot.kind, bot.level), (SearchKind::AlphaBeta, 0.5));
    let Effort { depth, time, nodes } = bot.limits.effort;
    assert_eq!((depth, time, nodes), (Some(3), Some(Duration::from_millis(2)), Some(70)));
}

#[test]
fn a_bad_bot_is_refused_with_the_cause() {
    let cases = [
        ("stockfish", "one of random"),
        ("engine:6", "`6` is not like"),
        ("engine:depth=x", "`x`"),
        ("engine:depth=0", "1 or more"),
        ("engine:level=nan", "from 0 to 1"),
        ("mcts:nodes=5,000", "`000` is not like"),
    ];
    for (text, cause) in cases {
        assert!(text.parse::<Contender>().err().unwrap().contains(cause), "{text}");
    }
}

#[test]
fn a_clock_reads_as_in_fastchess_or_with_units() {
    let read = |text| {
        let clock = values::clock(text)?;
        let millis = [clock.time_left().unwrap(), clock.increment()].map(|time| time.as_millis());
        Ok::<_, String>((clock.moves_to_go(), millis))
    };
    assert_eq!(read("10+0.1"), Ok((None, [10_000, 100])));
    assert_eq!(read("40/60"), Ok((Some(40), [60_000, 0])));
    assert_eq!(read(" 20 / 1m + 500ms"), Ok((Some(20), [60_000, 500])));
    for text in ["", "-1", "nan", "1+", "1+2+3", "x/1", "1,5"] {
        assert!(read(text).is_err(), "{text}");
    }
}

#[test]
fn a_choice_may_have_capitals_and_a_count_may_have_groups() {
    let line = run("eight_puzzle 867/254/3_1 --search A-Star --nodes 1,000,000 --json").json();
    assert_eq!(line["length"], 31);
}

#[test]
fn a_decimal_comma_is_no_group() {
    for text in ["1,5", "1,0000", "1234,567", ",000", "1,000,", ""] {
        assert!(values::count(text).is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn what_is_shown_reads_back(count: u64, shift in 0..64u32, rows: usize, columns: usize, level in 0.0..=1.0) {
        let count = count >> shift;
        prop_assert_eq!(values::count(&grouped(count)), Ok(count));
        let time = Duration::from_nanos(count >> 4);
        prop_assert_eq!(values::time(&describe(&Limits::time(time))), Ok(time));
        prop_assert_eq!(values::size(&format!("{rows} × {columns}")), Ok((rows, columns)));
        prop_assert_eq!(values::pair(&format!("{rows}/{columns}")), Ok((rows, columns)));
        let bot: Contender = format!("MCTS: nodes={count}, level={level}").parse().unwrap();
        let again: Contender = bot.name.parse().unwrap();
        prop_assert_eq!((again.kind, again.limits.effort.nodes, again.level), (SearchKind::Mcts, Some(count), level));
    }
}

#[test]
fn a_board_may_come_with_its_flag_or_without() {
    for board in ["--board 123405786", "1 2 3 4 0 5 7 8 6", "start: 1 2 3 4 0 5 7 8 6"] {
        assert_eq!(run(&format!("eight_puzzle {board} --json")).json()["length"], 2, "{board}");
    }
    for (example, board) in [
        ("tic_tac_toe", "X...O...X"),
        ("connect_four --depth 2", "4453"),
        ("hanoi", "[[3,2],[],[1]]"),
    ] {
        let lines = |board: &str| run(&format!("{example} --json {board}")).lines();
        assert_eq!(lines(board), lines(&format!("--board {board}")));
        assert_ne!(lines(board), lines(""));
    }
    run("compare eight-puzzle 123/405/786").says("4 _ 5");
    run("eight_puzzle 123405786 --board 123405786").fails(2, "--board");
    assert_eq!(run("hanoi 5 --json").json()["length"], 31);
    assert_eq!(run("hanoi 5 --pegs 4 --json").json()["length"], 13);
}

#[test]
fn a_choice_may_have_its_everyday_name() {
    run("tic_tac_toe XOX.O.X.. --level easy").says("by simple");
    run("tic_tac_toe XOX.O.X.. --level hard").says("by impossible");
    run("tic_tac_toe XOX.O.X.. --search alphabeta").says("by alpha-beta");
    run("eight_puzzle 123405786 --search A*").says("by a-star");
    run("hanoi 2 --search IDA*").says("by ida-star");
}
