//! A line that holds a board, a goal or a turn is obeyed or refused, and never skipped.

use plywise::games::connect_four::ConnectFour;
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::SlidingPuzzle;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::games::twenty48::Twenty48;
use plywise::text::{Caption, ParseError};
use plywise::tree::Literal;

const TITLES: [&str; 16] = [
    "My first puzzle",
    "Saved 2024-12-27 11:36:03",
    "Game 7, 27/12/2024",
    "Exported Dec 27, 2024 11:36",
    "Puzzle 3 x 3, 20 moves",
    "2048 - 4 x 4 - easy",
    "Player X against player O",
    "X wins in 3 moves",
    "Turn 12",
    "How to play",
    "Seed 123456789",
    "Took 12.345 s",
    "Min-max test",
    "---------- Puzzle 3 ----------",
    "col1,col2,col3",
    "Level: hard (no. 2) [new]",
];

const BOARDS: [&str; 10] = [
    "Before 1 2 3 4 0 5 7 8 6",
    "Before 1 2 3/4 0 5/7 8 6",
    "Before:123/4_5/786",
    "Before 1234.5786",
    "Before xo..x...o",
    "Before X O ./. X ./. . O",
    "Before 2 . . 4 . . . . . 16 . . . . . .",
    r#"Before ["X", "O", "", "", "X", "", "", "", "O"]"#,
    "Before [[2, 1], [], []]",
    "Before A: 2 B: C: 1",
];

const GOALS: [&str; 6] = [
    "Move everything to the middle peg",
    "The goal has the blank in the middle",
    "Solve it to the final state below",
    "Spiral puzzle",
    "Korf's, blank first",
    "Move all discs to B",
];

#[test]
fn captions_are_sorted() {
    let kinds = [(&TITLES[..], Caption::Title), (&BOARDS, Caption::Board), (&GOALS, Caption::Goal)];
    for (lines, kind) in kinds {
        lines.iter().for_each(|line| assert_eq!(Caption::of(line), kind, "{line}"));
    }
    for (line, turn) in [
        ("O to move", Caption::Next("O")),
        ("It is Yellow's turn", Caption::Next("Yellow")),
        ("Current player: o", Caption::Next("o")),
        ("X starts, O to move", Caption::Next("O")),
        ("Player 2 to move", Caption::Next("Player")),
        ("Last move: O", Caption::Next("Last")),
        ("Minimizer moves first", Caption::First("Minimizer")),
        ("MAX moves first, then MIN", Caption::First("MAX")),
        ("MIN does not go first", Caption::First("not")),
    ] {
        assert_eq!(Caption::of(line), turn, "{line}");
    }
}

/// What each reader makes of one of its positions under `line`. X, the player and MAX are to move.
fn under(line: &str) -> [Result<String, ParseError>; 6] {
    fn read<G: std::str::FromStr + ToString>(line: &str, board: &str) -> Result<String, G::Err> {
        format!("{line}\n{board}").parse().map(|game: G| game.to_string())
    }
    [
        read::<TicTacToe>(line, "xo.\n...\n..."),
        read::<ConnectFour>(line, &format!("{}..xo...", ".......\n".repeat(5))),
        read::<Twenty48>(line, &"2 0 0 4\n".repeat(4)),
        read::<Literal>(line, "[[3, 5], [2, 9]]"),
        read::<SlidingPuzzle>(line, "3 1 2\n0 4 5\n6 7 8"),
        read::<Hanoi>(line, "A: 2 1\nB:\nC:"),
    ]
}

#[test]
fn every_reader_skips_a_title() {
    for title in TITLES {
        // To a tree, a title starts with a letter, and has no bracket and no MIN.
        let is_plain = title.starts_with(char::is_alphabetic) && !title.contains(['(', '-']);
        for (reader, (bare, titled)) in under("").into_iter().zip(under(title)).enumerate() {
            assert!(reader == 3 && !is_plain || titled == Ok(bare.unwrap()), "{title}: {titled:?}");
        }
    }
}

#[test]
fn no_reader_skips_a_board_or_a_goal() {
    for line in BOARDS.iter().chain(&GOALS) {
        assert!(under(line).iter().all(Result::is_err), "{line}: {:?}", under(line));
    }
}

#[test]
fn no_reader_of_a_game_with_turns_skips_a_turn_that_is_not_its_own() {
    for line in ["O to move", "O moves first", "Yellow's turn", "The opponent plays next"] {
        assert!(under(line)[..4].iter().all(Result::is_err), "{line}: {:?}", under(line));
    }
    assert_eq!(under("X to move")[..2], under("")[..2]);
    assert!("X starts\nx........".parse::<TicTacToe>().is_ok());
}
