//! Each refusal names its cause and its place.

use std::fmt::Debug;
use std::str::FromStr;

use plywise::games::connect_four::ConnectFour;
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::SlidingPuzzle;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::games::twenty48::Twenty48;
use plywise::text::ParseError;
use plywise::text::ParseErrorKind::{self, *};

use crate::common::sized;

/// A text, the cause, the line and column, and a part of the message.
type Refusal<'a> = (&'a str, ParseErrorKind, (usize, usize), &'a str);

fn assert_refused<G: FromStr<Err = ParseError> + Debug>(refusals: &[Refusal]) {
    let failure = |&(text, kind, place, part): &Refusal| match text.parse::<G>() {
        Ok(game) => Some(format!("{text:?} gave {game:?}")),
        Err(error) => {
            let is_right = (error.kind(), error.line().zip(error.column())) == (kind, Some(place));
            let message = error.to_string();
            (!is_right || !message.contains(part)).then(|| format!("{text:?}: {error:?}"))
        }
    };
    let failures: Vec<_> = refusals.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn sliding_puzzle() {
    assert_refused::<SlidingPuzzle>(&[
        ("1 2 3\n4 0 5\n7 8 5", Illegal, (3, 5), "tile 5 appears twice"),
        ("3\n1 2 3\n4 0 5\n7 8 5", Illegal, (4, 5), "tile 6 is missing"),
        ("2 3\n1 2 3\n4 0 4", Illegal, (3, 5), "tile 4 appears twice"),
        ("123405789", Illegal, (1, 9), "tile 6 is missing"),
        ("1 2 3\n4 5 6\n7 8 9", Illegal, (3, 5), "the blank is missing"),
        ("1 2 3\n4 0\n7 8 6", Shape, (2, 3), "row 2 has 2 cells instead of 3"),
        ("1 2 3 9\n4 0 5\n7 8 6", Shape, (1, 7), "row 1 has 4 cells instead of 3"),
        ("1 2\n4 0 5\n7 8 6", Shape, (1, 3), "row 1 has 2 cells instead of 3"),
        ("1 2 3/4 5/7 8 6", Shape, (1, 9), "row 2 has 2 cells"),
        ("[[1,2,3],[4,5],[7,8,6]]", Shape, (1, 13), "row 2 has 2 cells"),
        ("4\n1 2 3\n4 0 5\n7 8 6", Shape, (1, 1), "size is 4×4, but the board has 3 rows of 3"),
        ("1 2 3 4 0 5", Ambiguous, (1, 1), "2 rows of 3 or 3 rows of 2; put `/`"),
        ("1 2 3 4 0 5 6", Shape, (1, 1), "7 cells"),
        (&"1 2\n".repeat(17), Shape, (1, 1), "from 2 to 16"),
        ("1 2 3\n4 q 5\n7 8 6", Cell, (2, 3), "`q` is not a tile"),
        ("1 2 3\n4 0 5\n7 8 -6", Cell, (3, 5), "`-6`"),
        ("1 2 3\n4 0 5\n7 8 99999999999999999999999999", Cell, (3, 5), "…`"),
        ("1 two 3\n4 0 5\n7 8 6", Cell, (1, 3), "`two`"),
        ("1,n/a,3\n4,0,5\n7,8,6", Cell, (1, 3), "`n`"),
        ("6 7 ate\n1 2 3\n4 5 0", Cell, (1, 5), "`ate`"),
        ("123405786\n123456780", Shape, (1, 1), "has 2 cells"),
        ("12345678", Illegal, (1, 1), "the blank is missing"),
        ("1 2 3\n4 # 5\n7 8 6", Illegal, (2, 1), "`#` starts a comment in line 2"),
        ("12/30\ngoal: 123/450", Shape, (2, 7), "the goal is 2×3, but the start is 2×2"),
        ("12/30\n\n12/20", Illegal, (3, 4), "tile 2 appears twice"),
        ("12/30\ngoal:", Label, (2, 1), "no value"),
        ("Goal:\n12/30", Empty, (2, 1), "only a goal"),
        ("solved = [[1,2],[3,0]]\n\nmine = [[1,2],[0,3]]", Illegal, (3, 10), "twice"),
        ("[[1,2],[3,0]", Syntax, (1, 1), "`[` is never closed"),
        ("[[1,2),[3,0]]", Syntax, (1, 6), "`)` has no matching"),
        ("[[1,2],4,[3,0]]", Syntax, (1, 8), "`4` is outside"),
        ("goal: snake\n12/30", Label, (1, 7), "`blank last`, `blank first` or `spiral`"),
        ("gaol: spiral\n12/30", Label, (1, 1), "which has `goal:`"),
        ("goal: spiral\n12/30\ngoal: spiral", Label, (3, 1), "twice"),
        ("score: 3\n12/30", Label, (1, 1), "not a label of this game"),
    ]);
}

#[test]
fn tic_tac_toe() {
    assert_refused::<TicTacToe>(&[
        ("xxo.xx..x", Illegal, (1, 9), "5 X against 1 O"),
        ("...\n.o.\n...", Illegal, (2, 2), "X starts"),
        ("xxx\nooo\n...", Illegal, (2, 3), "two winners"),
        ("xxx\noo.\no..", Illegal, (3, 1), "O has moved after X won"),
        ("xo.\n.x\n..o", Shape, (2, 2), "row 2 has 2 cells instead of 3"),
        ("xo..x...", Shape, (1, 1), "8 cells"),
        ("xo.\n.x.", Shape, (2, 1), "2 rows instead of 3"),
        ("qqo\n.x.\n...", Shape, (3, 1), "line 1 was read as a title"),
        ("[[1,-1],[0,0,0],[0,0,0]]", Shape, (1, 5), "row 1 has 2 cells"),
        (r#"["XO","","","X","","","",""]"#, Shape, (1, 3), "8 cells"),
        ("xq..x...o", Cell, (1, 2), "`q` is not `X`, `O` or an empty cell"),
        ("xo..x...o\nyour move", Cell, (2, 1), "`your`"),
        ("X O 3\n4 X 7\n6 8 O", Cell, (1, 5), "`3`"),
        ("x0.......", Ambiguous, (1, 2), "an empty cell or the letter O; write `.` or `O`"),
        ("120/000/000", Ambiguous, (1, 2), "could be X or O"),
        ("[0,1,null,null,null,null,null,null,null]", Ambiguous, (1, 2), "empty cell or a player"),
        ("xo.......\nnext: O", Label, (2, 7), "X is next"),
    ]);
}

#[test]
fn twenty48() {
    let under = |first: &str| format!("{first}\n0 0 0 0\n0 0 0 0\n0 0 0 2");
    assert_refused::<Twenty48>(&[
        (&under("2 3 0 0"), Cell, (1, 3), "`3` is not a tile (a power of two"),
        (&under("1 0 0 0"), Cell, (1, 1), "`1`"),
        (&under("0 0 0 262144"), Cell, (1, 7), "to 131072"),
        (&under("0 -2 0 0"), Cell, (1, 3), "`-2`"),
        (&under("2.5 0 0 0"), Cell, (1, 1), "`2.5`"),
        (&under("2 four 0 0"), Cell, (1, 3), "`four`"),
        ("2,0,0,0\n2,0,0,#REF!\n0,0,0,0\n0,0,0,0", Cell, (2, 7), "`#REF!`"),
        (&under("2 0 0"), Shape, (1, 5), "row 1 has 3 cells instead of 4"),
        (&under("2 0 0 0\n2 0 0 0"), Shape, (5, 1), "5 rows instead of 4"),
        ("2 4 2 4\n4 2 4\n2 4 2 4\n4 2 4 2", Shape, (2, 5), "row 2 has 3 cells"),
        (",2,,,\n,,4,,\n,,,,\n,,,,", Ambiguous, (1, 1), "the first or the last"),
        (&under("score: -4\n0 0 0 0"), Label, (1, 8), "not a whole number"),
        (&under("score: 4294967296\n0 0 0 0"), Label, (1, 8), "up to 4294967295"),
        (&under("score: 12,5\n0 0 0 0"), Label, (1, 8), "not a whole number"),
        (&under("score:\n0 0 0 0"), Label, (1, 1), "no value"),
        (&under("scor: 4\n0 0 0 0"), Label, (1, 1), "`score:` and `next:`"),
        (&under("Best score: 4\n0 0 0 0"), Label, (1, 1), "`Best`"),
        (&under("next: left\n0 0 0 0"), Label, (1, 7), "`spawn` or `slide`"),
        (&format!("{}next: spawn", "2 4 2 4\n".repeat(4)), Label, (5, 7), "no cell is free"),
        (&format!("{}next: slide", "0 0 0 0\n".repeat(4)), Label, (5, 7), "nothing to slide"),
    ]);
}

#[test]
fn connect_four() {
    let grid = |rows: &str| ".......\n".repeat(6 - rows.lines().count()) + rows;
    assert_refused::<ConnectFour>(&[
        ("[3, 3, 0]", Cell, (1, 8), "no column 0; columns count from 1"),
        ("448", Cell, (1, 3), "no column 8"),
        ("44a3", Cell, (1, 3), "`a`"),
        ("4444444", Illegal, (1, 7), "column 4 is full"),
        ("12121212", Illegal, (1, 8), "over before move 8"),
        ("44536 2", Ambiguous, (1, 7), "more moves or a score"),
        ("4453\nnext: O", Label, (2, 7), "X is next"),
        (&grid("..o....\n...x..."), Illegal, (5, 3), "column 3 floats"),
        (&grid("rr.rrry"), Illegal, (6, 6), "5 R against 1 Y"),
        (&grid("oooo...\nxxxx..."), Illegal, (5, 4), "two winners"),
        (&grid("ooo....\nxxxx..o"), Illegal, (6, 7), "O has moved after X won"),
        (&grid("...ro.."), Ambiguous, (6, 4), "only `R Y .`"),
        (&grid("...x.."), Shape, (6, 6), "row 6 has 6 cells instead of 7"),
        (".......\n...x...", Shape, (2, 1), "2 rows instead of 6"),
        (&"0 0 0 1 0 0 0\n".repeat(6), Illegal, (6, 7), "6 `1` against 0 `2`"),
        (&"0 0 0 1 0 0 0\n".repeat(5), Shape, (5, 1), "5 rows instead of 6"),
        ("Opening 4453\n44", Ambiguous, (1, 9), "moves or a title"),
    ]);
}

#[test]
fn hanoi() {
    assert_refused::<Hanoi>(&[
        ("A: 2 3\nB:\nC: 1", Illegal, (1, 6), "disc 3 lies on the smaller disc 2"),
        ("[[3, 2], [], [2]]", Illegal, (1, 15), "disc 2 appears twice"),
        ("A: 4 2\nB:\nC: 1", Illegal, (1, 4), "disc 3 is missing"),
        ("[[null, 2], [], [1]]", Cell, (1, 3), "`null`"),
        ("A: 2 1\nB:", Shape, (1, 1), "from 3 to 8 pegs"),
        ("A: 2\nC: 1", Shape, (1, 1), "peg B is missing"),
        ("A: 2\nB:\nA: 1", Shape, (3, 1), "peg A is given twice"),
        ("A: 3\n2\nB:\nC: 1", Syntax, (2, 1), "on no peg"),
        ("A: 3\nB: two\nC: 1", Cell, (2, 4), "`two`"),
        ("A: 1\nB:\nC:\ngoal: D", Label, (4, 7), "from A to C"),
        ("2 1//\nGoal state: 2//1", Label, (2, 13), "on one of its pegs"),
        ("2 1//\nGoal state: //3 2 1", Label, (2, 15), "all the discs of the start"),
        ("A: 1\nB:\nC:\ngoal: 2", Label, (4, 7), "a peg's letter"),
    ]);
}

fn kinds(text: &str) -> [Option<ParseErrorKind>; 5] {
    [
        text.parse::<SlidingPuzzle>().err(),
        text.parse::<TicTacToe>().err(),
        text.parse::<Twenty48>().err(),
        text.parse::<ConnectFour>().err(),
        text.parse::<Hanoi>().err(),
    ]
    .map(|error| error.map(|error| error.kind()))
}

#[test]
fn no_board_is_no_position() {
    for text in ["", " \n\t\n", "\u{feff}# nothing", "+---+"] {
        assert_eq!(kinds(text), [Some(Empty); 5], "{text:?}");
    }
    assert_eq!(kinds("hello"), [Some(Cell); 5]);
}

#[test]
fn size_and_depth_have_limits() {
    let padded = |length: usize| format!("4453 #{}", "-".repeat(length - 6));
    assert!(padded(1 << 20).parse::<ConnectFour>().is_ok());
    assert_eq!(kinds(&padded((1 << 20) + 1)), [Some(TooLarge); 5]);

    let nested = |depth| format!("{}4{}", "[".repeat(depth), "]".repeat(depth));
    assert!(nested(8).parse::<ConnectFour>().is_ok());
    assert_eq!(kinds(&nested(9)), [Some(TooLarge); 5]);
}

#[test]
fn a_long_text_is_refused_in_little_memory() {
    let pieces = ["1 ", "[1]", "1\n", "1", "x", ",", "\"1\"", "title\n", "O to move\n"];
    for piece in pieces.into_iter().take(sized(2, pieces.len())) {
        let text = piece.repeat(sized(1 << 18, 1 << 20) / piece.len());
        let used = allocation_counter::measure(|| assert!(!kinds(&text).contains(&None)));
        assert!(used.bytes_max < 4 * text.len() as u64, "{piece:?}: {} bytes", used.bytes_max);
    }
}

#[test]
fn a_spreadsheet_may_add_any_number_of_empty_rows() {
    let sheet = format!("1,2,\n3,0,\n{}", ",,\n".repeat(20_000));
    assert_eq!(sheet.parse(), Ok(SlidingPuzzle::new(2, 2, &[1, 2, 3, 0]).unwrap()));
}

#[test]
#[ignore = "reads many texts of 1 MiB; one that took quadratic time would not finish"]
fn the_longest_texts_are_refused() {
    let pieces = [
        "1", "1 ", "1\n", ",", ",\n", "/", "1/", "|", "|\n", "[", "[]", "[1],", "\"", "' \"",
        "\":", "\t", "\t\n", "x", "x.\n", "goal:", "ab\n", "a:1 ", "-", "1,2;", "\"1\" ", "title ",
        "x turn ", "a=\n", "goal: ",
    ];
    for piece in pieces {
        let body = piece.repeat((1 << 19) / piece.len());
        for text in [format!("9{body}{body}"), format!("9 {body}\n{}", "1\n".repeat(1 << 17))] {
            let kinds = kinds(&text[..text.len().min(1 << 20)]);
            assert!(!kinds.contains(&None), "{piece:?}: {kinds:?}");
        }
    }
}

#[test]
fn messages_hold_no_control_characters() {
    let message = "1 2\n3 \u{1b}c".parse::<SlidingPuzzle>().unwrap_err().to_string();
    assert!(message.contains("`\\u{1b}c`"), "{message}");
}
