//! Every way to write a position gives the same one, however the text was then typed or saved.

use std::fmt::Debug;
use std::str::FromStr;

use plywise::games::connect_four::{Column, ConnectFour};
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Goal, SlidingPuzzle};
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::games::twenty48::Twenty48;
use plywise::prelude::*;
use plywise::text::ParseError;

use crate::{after, parse};

fn untidy_versions(text: &str) -> Vec<String> {
    let each_line = |edit: fn(&str) -> String| text.lines().map(edit).collect::<String>();
    let titles =
        ["My board", "Puzzle 3", "Level: hard (no. 2)", "Tabuleiro nº 1\n========\n", "盤面"];
    let versions = [
        text.to_owned(),
        text.to_uppercase(),
        text.to_lowercase(),
        text.replace(' ', "\u{a0}"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        format!("# 1 2 3, it's a comment\n{text}\n# score: 5"),
        format!("```text\n{text}\n```"),
        format!("\n \t\n{text}\n\t\n  \n"),
        each_line(|line| format!("{line}\r\n")),
        each_line(|line| format!("{line}  \n")),
        each_line(|line| format!("{line}\t\n")),
        each_line(|line| format!("    {line}\n")),
        each_line(|line| format!("\t{line}\n")),
        each_line(|line| format!("{line}\n\n")),
        each_line(|line| format!("{line} # x 1\n")),
    ];
    versions.into_iter().chain(titles.map(|title| format!("{title}\n{text}"))).collect()
}

fn assert_read_as<G>(expected: &G, texts: impl Iterator<Item = String>)
where
    G: FromStr<Err = ParseError> + PartialEq + Debug,
{
    let misread = |text: String| match text.parse::<G>() {
        Ok(game) => (game != *expected).then(|| format!("{text:?} gave {game:?}")),
        Err(error) => Some(format!("{text:?}: {error}")),
    };
    let failures: Vec<_> = texts.filter_map(misread).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn assert_forms<G: FromStr<Err = ParseError> + PartialEq + Debug>(expected: &G, forms: &[&str]) {
    assert_read_as(expected, forms.iter().flat_map(|form| untidy_versions(form)));
}

/// For forms in which the tabs or spaces at the ends of the lines are cells.
fn assert_exact_forms<G>(expected: &G, forms: &[&str])
where
    G: FromStr<Err = ParseError> + PartialEq + Debug,
{
    let versions =
        |form: &&str| [form.to_string(), format!("A title\n{form}\n").replace('\n', "\r\n")];
    assert_read_as(expected, forms.iter().flat_map(versions));
}

#[test]
fn sliding_puzzle() {
    let board = SlidingPuzzle::new(3, 3, &[1, 2, 3, 4, 0, 5, 7, 8, 6]).unwrap();
    let forms = [
        "1 2 3\n4 0 5\n7 8 6",
        "3\n1 2 3\n4 0 5\n7 8 6",
        "3 3\n1 2 3\n4 0 5\n7 8 6",
        "3x3\n1 2 3 4 0 5 7 8 6",
        "3 × 3\n123\n405\n786",
        "3\n123405786",
        "3 1 2 3 4 0 5 7 8 6",
        "1 2 3 4 0 5 7 8 6",
        "1\n2\n3\n4\n0\n5\n7\n8\n6",
        "3\n1\n2\n3\n4\n0\n5\n7\n8\n6",
        "123405786",
        "\"123405786\"",
        "123 405 786",
        "123/4_5/786",
        "123|4x5|786",
        "1 2 3 / 4 . 5 / 7 8 6",
        "1 2 3 | 4 - 5 | 7 8 6",
        "1,2,3;4,0,5;7,8,6",
        "1,2,3,4,,5,7,8,6",
        "1,2,3,4,0,5,7,8,6,",
        "1;2;3\n4;;5\n7;8;6",
        "3,,,\n,,,\n1,2,3,\n4,0,5,\n7,8,6,\n,,,",
        "\"1\",\"2\",\"3\"\n\"4\",\"\",\"5\"\n\"7\",\"8\",\"6\"",
        "1\t2\t3\n4\t0\t5\n7\t8\t6",
        "1\t2\t3\n4\t\t5\n7\t8\t6",
        "[[1, 2, 3], [4, 0, 5], [7, 8, 6]]",
        "start = [\n  [1, 2, 3],\n  [4, None, 5],\n  [7, 8, 6],\n]",
        "[[1 2 3]\n [4 0 5]\n [7 8 6]]",
        "[[1, 2\n, 3], [4, 0, 5], [7, 8, 6]]",
        "[1 2 3; 4 0 5; 7 8 6]",
        "[1 2 3\n 4   5\n 7 8 6]",
        "start: 1 2 3 4 0 5 7 8 6",
        "Initial state: 1 2 3\n4 0 5\n7 8 6",
        "initial_state = (1, 2, 3, 4, 0, 5, 7, 8, 6)",
        "123405786\n\n123456780",
        "[1, 2, 3,\n 4, 0, 5,\n 7, 8, 6]",
        "((1, 2, 3), (4, 0, 5), (7, 8, 6))",
        "(1, 2, 3, 4, 0, 5, 7, 8, 6)",
        "{{1,2,3},{4,0,5},{7,8,6}};",
        "1 | 2 | 3\n--+---+--\n4 |   | 5\n--+---+--\n7 | 8 | 6",
        "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 |   | 5 |\n| 7 | 8 | 6 |\n+---+---+---+",
        "┌───┬───┬───┐\n│ 1 │ 2 │ 3 │\n├───┼───┼───┤\n│ 4 │   │ 5 │\n│ 7 │ 8 │ 6 │\n└───┴───┴───┘",
        "| 1 | 2 | 3 |\n|:-:|:-:|:-:|\n| 4 | - | 5 |\n| 7 | 8 | 6 |",
        "| 1 2 3 |\n| 4   5 |\n| 7 8 6 |",
        "1 2 3\n4 * 5\n7 8 6",
        "1 2 3\n4 x 5\n7 8 6",
        "1 2 3\n4   5\n7 8 6",
        "123\n4 5\n786",
        "01 02 03\n04 __ 05\n07 08 06",
        "１ ２ ３\n４ ０ ５\n７ ８ ６",
        "1 2 3\n4 0 5\n7 8 6\ngoal: blank last",
    ];
    assert_forms(&board, &forms);
    assert_exact_forms(&board, &["123/4 5/786"]);
    assert_forms(
        &board.with_goal(Goal::Spiral),
        &[
            "goal: spiral\n123\n405\n786",
            "3\nGoal = Spiral\n123405786",
            "123405786\ngoal,spiral",
            "123/405/786; goal: spiral",
            r#"{"tiles": [[1, 2, 3], [4, 0, 5], [7, 8, 6]], "goal": "spiral"}"#,
        ],
    );
    assert_forms(&board.with_goal(Goal::BlankFirst), &["123405786\ngoal: blank-first"]);
}

#[test]
fn sliding_goal_boards() {
    let start = SlidingPuzzle::new(3, 3, &[2, 8, 3, 1, 6, 4, 7, 0, 5]).unwrap();
    let goal = SlidingPuzzle::new(3, 3, &[8, 7, 6, 5, 4, 3, 2, 0, 1]).unwrap();
    let puzzle = start.with_goal_board(&goal).unwrap();
    let forms = [
        "283/164/705\ngoal: 876/543/201",
        "Goal state: 8 7 6 5 4 3 2 0 1\n2 8 3\n1 6 4\n7 0 5",
        "2 8 3\n1 6 4\n7 0 5\n\n8 7 6\n5 4 3\n2 0 1",
        "3\n2 8 3\n1 6 4\n7 0 5\n\n8 7 6\n5 4 3\n2 0 1",
        "Initial state\n2 8 3\n1 6 4\n7 0 5\nFinal state\n8 7 6\n5 4 3\n2 0 1",
        "Goal:\n8 7 6\n5 4 3\n2 0 1\nStart:\n2 8 3\n1 6 4\n7 0 5",
        "start: 283164705, target: 876543201",
        "goal_state = [[8, 7, 6],\n [5, 4, 3],\n [2, 0, 1]]\nstart = [2, 8, 3, 1, 6, 4, 7, 0, 5]",
        r#"{"start": [[2, 8, 3], [1, 6, 4], [7, 0, 5]], "goal": [[8, 7, 6], [5, 4, 3], [2, 0, 1]]}"#,
    ];
    assert_forms(&puzzle, &forms);
    assert_forms(&start.with_goal(Goal::Spiral), &["283164705\ngoal: 123804765"]);
    assert_eq!(parse::<SlidingPuzzle>("1,2\n3,0\n,\n0,1\n2,3").goal(), Goal::BlankFirst);
    assert_eq!(parse::<SlidingPuzzle>("1 2 3 _ goal: spiral").tiles(), [1, 2, 3, 0]);
    assert_eq!(parse::<SlidingPuzzle>("123/405\ngoal: 0 1 2 3 4 5").goal(), Goal::BlankFirst);
}

#[test]
fn sliding_gaps_at_the_edges() {
    let first = SlidingPuzzle::new(3, 3, &[0, 1, 2, 3, 4, 5, 6, 7, 8]).unwrap();
    assert_forms(&first, &["  1 2\n3 4 5\n6 7 8", " |1|2\n3|4|5\n6|7|8", ",1,2\n3,4,5\n6,7,8"]);
    let last = SlidingPuzzle::solved(3, 3, Goal::BlankLast).unwrap();
    assert_forms(&last, &["1 2 3\n4 5 6\n7 8", "1,2,3\n4,5,6\n7,8,", "1,2,3,4,5,6,7,8,"]);
    assert_forms(&last, &["1\t2\t3\n4\t5\t6\n7\t8\t", "1\t2\t3\n4\t5\t6\n7\t8"]);

    let tiles = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 10, 11, 12, 13, 14, 15];
    let forms = [
        "1 2 3 4 5 6 7 8 9 0 10 11 12 13 14 15",
        " 1  2  3  4\n 5  6  7  8\n 9    10 11\n12 13 14 15",
        "1  2  3  4\n5  6  7  8\n9     10 11\n12 13 14 15",
    ];
    assert_forms(&SlidingPuzzle::new(4, 4, &tiles).unwrap(), &forms);
}

#[test]
fn sliding_rectangles_and_rows_that_look_like_a_size() {
    let wide = SlidingPuzzle::new(2, 3, &[1, 2, 3, 4, 0, 5]).unwrap();
    assert_forms(&wide, &["123/405", "2 3\n1 2 3\n4 0 5", "3x2\n1 2 3\n4 0 5", "2x3\n1 2 3 4 0 5"]);
    let tall = SlidingPuzzle::new(3, 2, &[1, 0, 4, 5, 3, 2]).unwrap();
    assert_forms(&tall, &["3 2\n1 0\n4 5\n3 2"]);
    let taller = SlidingPuzzle::new(4, 2, &[3, 2, 1, 0, 4, 5, 6, 7]).unwrap();
    assert_forms(&taller, &["3 2\n1 0\n4 5\n6 7"]);
}

fn tic_tac_toe_after(cells: &[u8]) -> TicTacToe {
    cells.iter().fold(TicTacToe::default(), |game, cell| after(&game, cell))
}

#[test]
fn tic_tac_toe() {
    let game = tic_tac_toe_after(&[0, 1, 4, 8]);
    let forms = [
        "xo..x...o",
        "xo.\n.x.\n..o",
        "XO-\n-X-\n--O",
        "X O .\n. X .\n. . O\nnext: X",
        ",xo..x...o",
        "X to move\nxo..x...o",
        "xo..x...o\nIt is X's turn",
        "X\tO\t.\n.\tX\t.\n.\t.\tO",
        "XO_/_X_/__O",
        "XO. .X. ..O",
        "x o . . x . . . o",
        "X,O,\n,X,\n,,O",
        "X,O,,,X,,,,O",
        " X │ O │   \n───┼───┼───\n   │ X │   \n───┼───┼───\n   │   │ O ",
        " X | O |\n---+---+---\n   | X |\n---+---+---\n   |   | O",
        "X|O| \n-----\n |X| \n-----\n | |O",
        "X|O|_\n_|X|_\n_|_|O",
        "-------------\n| X | O |   |\n|   | X |   |\n|   |   | O |\n-------------",
        "---------\n| X O   |\n|   X   |\n|     O |\n---------",
        " X | O | 3\n 4 | X | 6\n 7 | 8 | O",
        "X O 2\n3 X 5\n6 7 O",
        "X O 9\n4 X 6\n1 2 O",
        "XO34X678O",
        r#"["X","O","","","X","","","","O"]"#,
        "[['X', 'O', ' '], [' ', 'X', ' '], [' ', ' ', 'O']]",
        r#"["X", "O", null, null, "X", null, null, null, "O"]"#,
        r#"["XO ", " X ", "  O"]"#,
        "[X][O][ ]\n[ ][X][ ]\n[ ][ ][O]",
        "[[1,-1,0],[0,1,0],[0,0,-1]]",
        "[[ 1. -1.  0.]\n [ 0.  1.  0.]\n [ 0.  0. -1.]]",
        "1 −1 0\n0 1 0\n0 0 −1",
        "X O 0\n0 X 0\n0 0 O",
        "x0..x...0",
        "❌⭕⬜\n⬜❌⬜\n⬜⬜⭕",
    ];
    assert_forms(&game, &forms);
    assert_exact_forms(&game, &["XO \n X \n  O", "XO / X /  O", "X\tO\t\n\tX\t\n\t\tO"]);
}

#[test]
fn tic_tac_toe_empty_rows_are_not_rules() {
    let centre = [
        "---\n-X-\n---",
        "___\n_X_\n___",
        "- - -\n- X -\n- - -",
        "   |   |\n---+---+---\n   | X |\n---+---+---\n   |   |",
        ",,\n,X,\n,,",
    ];
    assert_forms(&tic_tac_toe_after(&[4]), &centre);
    assert_exact_forms(&tic_tac_toe_after(&[4]), &["\t\t\n\tX\t\n\t\t"]);
    let empty =
        ["---------", "_________", "123456789", " | | \n | | \n | | ", "[0,0,0,0,0,0,0,0,0]"];
    assert_forms(&TicTacToe::default(), &empty);
}

#[test]
fn twenty48() {
    let game: Twenty48 = parse("2 0 0 4\n0 0 0 0\n0 16 0 0\n0 8 128 2048");
    assert_eq!(game.tiles(), [2, 0, 0, 4, 0, 0, 0, 0, 0, 16, 0, 0, 0, 8, 128, 2048]);
    assert_eq!((game.score(), game.turn()), (0, Turn::Player(0)));
    let forms = [
        "   2    .    .    4\n   .    .    .    .\n   .   16    .    .\n   .    8  128 2048",
        "2 - - 4\n- - - -\n- 16 - -\n- 8 128 2048",
        "2 __ __ 4\n__ __ __ __\n__ 16 __ __\n__ 8 128 2048",
        "2048\n2 _ _ 4\n_ _ _ _\n_ 16 _ _\n_ 8 128 2048",
        "2\t0\t0\t4\n0\t0\t0\t0\n0\t16\t0\t0\n0\t8\t128\t2048",
        "2,0,0,4\n0,0,0,0\n0,16,0,0\n0,8,128,\"2,048\"",
        "2;0;0;4\n0;0;0;0\n0;16;0;0\n0;8;128;2 048",
        "2,,,4\n,,,\n,16,,\n,8,128,2048",
        "Saved game;;;\n;;;\n2;;;4\n;;;\n;16;;\n;8;128;2048\n;;;",
        "2,0,0,4;0,0,0,0;0,16,0,0;0,8,128,2048",
        "2 0 0 4 0 0 0 0 0 16 0 0 0 8 128 2048\nnext: slide",
        "[[2,0,0,4],[0,0,0,0],[0,16,0,0],[0,8,128,2048]]",
        "array([[2, 0, 0, 4],\n [0, 0, 0, 0],\n [0, 16, 0, 0],\n [0, 8, 128, 2048]])",
        "board = np.array([[2,0,0,4],[0,0,0,0],[0,16,0,0],[0,8,128,2048]], dtype=np.int32)",
        "[[2,null,null,4],[null,null,null,null],[null,16,null,null],[null,8,128,2048]]",
        "+--+--+---+----+\n| 2|  |   |   4|\n+--+--+---+----+\n|  |  |   |    |\n\
         |  |16|   |    |\n|  | 8|128|2048|\n+--+--+---+----+",
        "╔═════════════╗\n║2           4║\n║             ║\n║  16         ║\n\
         ║   8 128 2048║\n╚═════════════╝",
    ];
    assert_forms(&game, &forms);
    assert_exact_forms(&game, &["2\t\t\t4\n\t\t\t\n\t16\t\t\n\t8\t128\t2048"]);
    assert_forms(&Twenty48::default(), &[&"0 0 0 0\n".repeat(4), &"| | | | |\n".repeat(4)]);
}

#[test]
fn twenty48_labels() {
    let rows = "2 0 0 4\n0 0 0 0\n0 16 0 0\n0 8 128 2048";
    let game: Twenty48 = parse(&format!("{rows}\nscore: 20120\nnext: spawn"));
    assert_eq!((game.score(), game.turn()), (20120, Turn::Chance));
    let forms = [
        format!("score: 20120\nnext: spawn\n{rows}"),
        format!("Score: 20,120   Next: spawn\n{rows}"),
        format!("Score 20,120\nChance to move\n{rows}"),
        format!("Score 20120\n{rows}\n\"next: spawn\""),
    ];
    assert_forms(&game, &forms.each_ref().map(String::as_str));
}

#[test]
fn connect_four() {
    let columns = [3, 3, 4, 2].map(|index| Column::from_index(index).unwrap());
    let game = columns.iter().fold(ConnectFour::default(), |game, column| after(&game, column));
    let moves = [
        "4453",
        "4 4 5 3",
        "4,4,5,3",
        "[4, 4, 5, 3]",
        "4\n4\n5\n3",
        "4\t4\t5\t3",
        "44 53",
        "4.0 4.0 5.0 3.0",
    ];
    assert_forms(&game, &moves);

    let spaced = format!("{}. . . o . . .\n. . o x x . .", ". . . . . . .\n".repeat(4));
    let barred = spaced.lines().map(|row| format!("|{}|\n", row.replace(' ', "|")));
    let barred = barred.collect::<String>().replace('.', " ");
    let grids = [
        spaced.clone(),
        spaced.replace(' ', ""),
        spaced.replace(' ', "").replace('.', "-"),
        spaced.replace(' ', "").replace('\n', "/"),
        spaced.replace(' ', ",").replace('.', ""),
        spaced.replace('.', "0").replace('x', "1").replace('o', "2"),
        spaced.replace('x', "R").replace('o', "Y"),
        spaced.replace(' ', "").replace('x', "🔴").replace('o', "🟡").replace('.', "⚪"),
        format!("{spaced}\n1 2 3 4 5 6 7\nnext: x"),
        format!("{spaced}\n-------------\n1 2 3 4 5 6 7"),
        format!("0 1 2 3 4 5 6\n{spaced}"),
        format!(" 1 2 3 4 5 6 7\n{barred}+-------------+"),
    ];
    assert_forms(&game, &grids.each_ref().map(String::as_str));
    assert_forms(&ConnectFour::default(), &["[]"]);
    assert_eq!(parse::<ConnectFour>("1 2 3 4 5 6 7").plies(), 7);
}

#[test]
fn hanoi() {
    let position = Hanoi::from_stacks(&[&[3, 2][..], &[], &[1]]).unwrap();
    let forms = [
        "A: 3 2\nB:\nC: 1",
        "C: 1\nA: 3, 2\nB: -",
        "A:\t3\t2\nB:\t\t\nC:\t1\t",
        "Peg A: [3, 2]\nPeg B: []\nPeg C: [1]",
        "A,3,2\nB,,\nC,1,",
        "A: 3 2 / B: / C: 1",
        "A: 3 2\nB: (empty)\nC: 1\ngoal: C",
        "[[3, 2], [], [1]]",
        "((3, 2), (), (1,))",
        r#"{"A": [3, 2], "B": [], "C": [1]}"#,
        "3 2\n-\n1",
        "3 2//1",
    ];
    assert_forms(&position, &forms);
    let to_b = [
        "goal: B\nA: 3 2\nB:\nC: 1",
        "[[3, 2], [], [1]]\ngoal: peg B",
        "Target peg: B\n3 2//1",
        "Goal state: [[], [3, 2, 1], []]\n[[3, 2], [], [1]]",
        "Start:\nA: 3 2\nB:\nC: 1\nGoal:\nA:\nB: 3 2 1\nC:",
        "A: 3 2\nB:\nC: 1\n\nA:\nB: 3 2 1\nC:",
    ];
    assert_forms(&position.with_goal(1).unwrap(), &to_b);
    assert_forms(&Hanoi::new(2, 4).unwrap(), &["A: 2 1\nB:\nC:\nD:", "[[2,1],[],[],[]]", "2 1///"]);
}
