//! What a game displays parses back, and no text makes a reader panic.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use plywise::games::connect_four::ConnectFour;
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Goal, SlidingPuzzle};
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::games::twenty48::Twenty48;
use plywise::text::{ParseError, decode};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::common::seeded;
use crate::{parse, random_game};

fn assert_round_trip<G: FromStr<Err = ParseError> + Display + Debug + Eq>(game: G) {
    assert_eq!(parse::<G>(&game.to_string()), game);
}

fn assert_read_or_placed<G: FromStr<Err = ParseError> + Display + Debug + Eq>(text: &str) {
    match text.parse::<G>() {
        Ok(game) => assert_round_trip(game),
        Err(error) => {
            let lines = 1..=text.matches(['\n', '\r']).count() + 1;
            assert!(error.line().is_none_or(|line| lines.contains(&line)), "{error}");
        }
    }
}

fn assert_every_reader_copes(text: &str) {
    assert_read_or_placed::<SlidingPuzzle>(text);
    assert_read_or_placed::<TicTacToe>(text);
    assert_read_or_placed::<Twenty48>(text);
    assert_read_or_placed::<ConnectFour>(text);
    assert_read_or_placed::<Hanoi>(text);
}

const PIECES: &[&str] = &[
    "", "0", "1", "2", "3", "4", "16", "-1", "x", "O", "A", "B:", ".", "-", "_", " ", "  ", "\t",
    "\n", "\n", "\r", ",", ";", "/", "|", "│", "─", "+", "[", "]", "(", ")", "\"", "'", "#", ":",
    "null", "é", "title", "goal:", "score:", "next:", "spawn", "2048", "1234567",
];

const BOARDS: &[&str] = &[
    "3\n1 2 3\n4   5\n7 8 6\ngoal: spiral",
    "[[1,2],[3,0]]",
    "12/3_",
    "Goal state: [[3,1],[2,0]]\nstart: 1 2 3 0",
    "1 2\n3 0\n\n3 1\n2 0",
    " X | O |\n---+---+---\n   | X |\n   |   | O",
    "| X O   |\n|   X   |\n|     O |",
    "2048\n2,,,4\n,,,\n,16,,\n,8,128,2048\nscore: 4",
    "2\t\t\t4\n\t\t\t\n\t16\t\t\n\t8\t128\t2048",
    ".......\n.......\n.......\n.......\n...o...\n..oxx..\n1234567",
    "A: 3 2\nB:\nC: 1",
];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn sliding_puzzle(rows in 2..=16usize, columns in 2..=16usize, goal in select(Goal::ALL), seed: u64) {
        for (rows, columns) in [(rows, columns), (2 + rows % 3, 2 + columns % 3)] {
            let board = SlidingPuzzle::solved(rows, columns, goal).unwrap().scrambled(seed);
            assert_round_trip(board.with_goal_board(&board.scrambled(!seed)).unwrap());
            assert_round_trip(board);
        }
    }

    #[test]
    fn hanoi(discs in 0..=64usize, pegs in 3..=8usize, goal: Index, seed: u64) {
        let start = Hanoi::new(discs, pegs).unwrap().with_goal(goal.index(pegs)).unwrap();
        random_game(start, seed, 200).step_by(40).for_each(assert_round_trip);
    }

    #[test]
    fn connect_four(seed: u64) {
        random_game(ConnectFour::default(), seed, 43).for_each(assert_round_trip);
    }

    #[test]
    fn twenty48(seed: u64, ranks in prop::array::uniform16(0..=17u8), score: u32) {
        random_game(Twenty48::default(), seed, 60).for_each(assert_round_trip);
        let tiles = ranks.map(|rank| 1u32 << rank & !1);
        assert_round_trip(parse::<Twenty48>(&format!("{tiles:?} score: {score}")));
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_text(pieces in prop::collection::vec(select(PIECES), 0..20)) {
        assert_every_reader_copes(&pieces.concat());
    }

    #[test]
    fn damaged_boards(
        board in select(BOARDS),
        edits in prop::collection::vec((any::<Index>(), 0..3usize, select(PIECES)), 1..4),
    ) {
        let mut text: Vec<char> = board.chars().collect();
        for (place, removed, piece) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + removed), piece.chars());
        }
        assert_every_reader_copes(&String::from_iter(text));
    }

    #[test]
    fn any_text_survives_saving(text in "\\PC{0,12}") {
        let marked = format!("\u{feff}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        for bytes in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            prop_assert_eq!(&decode(&bytes).unwrap(), &text);
        }
    }
}
