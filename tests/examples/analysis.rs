//! The scores that `tic_tac_toe`, `connect_four` and `compare` print.

use serde_json::Value;

use crate::program::{feed, run};

/// The `field` of each move, in the order of the moves.
fn by_move(line: &str, field: &str) -> Vec<Value> {
    let mut lines = run(&format!("{line} --json")).lines();
    lines.sort_by_key(|line| line["move"].as_u64());
    lines.iter().map(|line| line[field].clone()).collect()
}

#[test]
fn tic_tac_toe_scores_each_move() {
    for search in ["minimax", "alpha-beta", "engine", "expectimax", "solver"] {
        let line = format!("tic_tac_toe --board .X...XOOX --search {search}");
        assert_eq!(by_move(&line, "loss_in"), [2, 4, 2, 2], "{search}");
    }
    let best = &run("tic_tac_toe --board XOX.O.X.. --json").lines()[0];
    assert_eq!((&best["move"], &best["win_in"]), (&7.into(), &1.into()));
    run("tic_tac_toe --board XOX.O.X..").says("win in 1*").says("Against itself: O wins");
    run("tic_tac_toe --board XXXOO....").fails(1, "over: X wins");
    run("tic_tac_toe --level medium --depth 3").fails(2, "--depth");
}

#[test]
fn the_histogram_players_give_the_worked_scores() {
    let cases: [(&str, &[f32], &[f32]); 3] = [
        (
            "X........",
            &[-23., -16., -23., -9., -31., -16., -31., -16.],
            &[-108., -101., -108., -79., -116., -101., -116., -86.],
        ),
        (
            "XX..O....",
            &[30., -25., -33., -18., -57., -50.],
            &[-64., -112., -112., -129., -144., -129.],
        ),
        ("XX.OO...X", &[47., 57., -16., -40.], &[-32., 185., -160., -160.]),
    ];
    for (board, one_ply, two_ply) in cases {
        let values = |bot| by_move(&format!("tic_tac_toe --board {board} {bot}"), "value");
        assert_eq!(values("--level histogram-1"), one_ply);
        assert_eq!(values("--level histogram-2"), two_ply);
        if board == "X........" {
            assert_eq!(values("--search minimax --evaluator histogram-2 --depth 2"), two_ply);
        }
    }
}

#[test]
fn connect_four_scores_each_column() {
    let wins = by_move("connect_four --board 4455 --depth 3", "win_in");
    let expected = [None, None, Some(3), None, None, Some(3), None];
    assert_eq!(wins.iter().map(Value::as_u64).collect::<Vec<_>>(), expected);
    run("connect_four --board 121212 --depth 2").says("X should play column 1");
    run("connect_four --board 1212121").fails(1, "over: X wins");
    run("connect_four --difficulty 2").fails(2, "from 0 to 1");
}

#[test]
fn connect_four_answers_from_a_book_as_the_solver_does() {
    let folder = tempfile::tempdir().unwrap();
    let (start, book) = ("2252576253462244111563365343", folder.path().join("book"));
    let book = format!("--book {}", book.display());
    run(&format!("connect_four {book} --board {start}")).fails(1, "book");
    run(&format!("connect_four {book} --board {start} --book-moves 2 --depth 1")).text();
    let mirrored: String = start.bytes().map(|column| char::from(b'8' + b'0' - column)).collect();
    for board in [start, &format!("{start}7"), &mirrored] {
        for field in ["win_in", "loss_in", "proven"] {
            let solved =
                by_move(&format!("connect_four --board {board} --search solver --depth 42"), field);
            for search in ["--depth 1", "--search mcts --nodes 20"] {
                let line = format!("connect_four --board {board} {book} {search}");
                assert_eq!(by_move(&line, field), solved, "{line}");
            }
            assert!(field != "proven" || solved.iter().all(|proven| proven == true));
        }
    }
}

#[test]
fn connect_four_solves_each_line_of_its_input() {
    // X has 21 discs, and wins with its fourth.
    let lines = feed("connect_four --solve --json", "4455\r\n\n121212 18\n").lines();
    assert_eq!(lines.iter().map(|line| &line["score"]).collect::<Vec<_>>(), [18, 18]);
    let saved = "\u{feff}columns,score\r# a note\r\"4455\",18\r\n,\r121212 # won";
    let utf16 = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [saved.as_bytes().to_vec(), utf16] {
        let lines = feed("connect_four --solve --json", bytes).lines();
        let columns: Vec<_> = lines.iter().map(|line| &line["columns"]).collect();
        assert_eq!(columns, ["4455", "121212"]);
    }
    for damaged in ["4455\r\nfour", "4455\n#REF!,18", "4455\n#N/A"] {
        feed("connect_four --solve", damaged).fails(1, "line 2");
    }
    feed("connect_four --solve", "four").fails(1, "there is no position");
    feed("connect_four --solve", "4".repeat(5000)).fails(1, "longer than 4096 bytes");
    let ran = feed("connect_four --solve", "48\n4455\n");
    ran.fails(1, "line 1");
    assert!(ran.out.starts_with("4455 18 "));
}

fn row<'a>(rows: &'a [Value], search: &str) -> &'a Value {
    rows.iter().find(|row| row["search"] == search).unwrap()
}

#[test]
fn compare_shows_that_exact_searches_agree_and_what_each_costs() {
    let rows = run("compare tic-tac-toe --json").lines();
    assert_eq!(row(&rows, "minimax")["nodes"], 549_946);
    assert_eq!(row(&rows, "precomputed")["nodes"], 5478);
    for search in
        ["minimax", "alpha-beta", "engine", "expectimax", "max-n", "solver", "precomputed"]
    {
        let row = row(&rows, search);
        assert_eq!((&row["value"], &row["proven"]), (&0.0.into(), &true.into()), "{search}");
        let [nodes, seconds, rate] =
            ["nodes", "seconds", "nodes_per_second"].map(|field| row[field].as_f64().unwrap());
        assert!((nodes / seconds - rate).abs() < 2.0);
    }
    let rows = run("compare connect-four --board 4455 --depth 1 --nodes 20000 --json").lines();
    assert!(row(&rows, "engine")["win_in"].is_null() && row(&rows, "solver")["win_in"] == 3);
    for game in ["connect-four --board 4453", "2048"] {
        let rows = run(&format!("compare {game} --depth 2 --nodes 20000 --json")).lines();
        assert!(
            row(&rows, "minimax")["value"].is_number() && row(&rows, "mcts")["move"].is_string()
        );
        assert_eq!(row(&rows, "minimax")["value"], row(&rows, "engine")["value"]);
    }
}

#[test]
fn compare_runs_the_puzzle_searches_and_goes_on_past_one_that_gives_up() {
    let rows = run("compare hanoi --board [[3,2,1],[],[]] --json").lines();
    for search in ["bfs", "iddfs", "a-star", "ida-star"] {
        assert_eq!(row(&rows, search)["length"], 7);
    }
    let line = "compare eight-puzzle --board 867/254/3_1 --nodes 100000";
    let rows = run(&format!("{line} --json")).lines();
    assert!(row(&rows, "bfs")["error"].is_string() && row(&rows, "a-star")["length"] == 31);
    run(line).says("gave up").says("nodes/s");
    run("compare eight-puzzle --board 123/486/7_5").fails(1, "unsolvable");
}

#[test]
fn a_line_with_a_position_or_a_turn_is_no_title_to_the_solver() {
    for line in ["Position 4453", "Yellow to move"] {
        feed("connect_four --solve", format!("{line}\n121212\n")).fails(1, "line 1");
    }
}
