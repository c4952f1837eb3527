//! A line that holds a board, a goal or a turn is obeyed or refused, and never skipped.

use plywise::text::Caption;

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

const GOALS: [&str; 5] = [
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
