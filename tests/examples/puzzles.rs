use std::fs;

use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::SlidingPuzzle;
use plywise::prelude::*;
use serde_json::{Value, json};

use crate::program::{board, command, feed, finish, run};
use crate::testing::reference_data;

/// Checks that the line's moves solve `puzzle`, and gives their number.
#[track_caller]
fn replay<G: Game<Move: ToString>>(mut puzzle: G, line: &Value) -> usize {
    let moves = line["moves"].as_array().unwrap();
    for name in moves {
        let mv = puzzle.legal_moves().into_iter().find(|mv| *name == mv.to_string());
        puzzle.play(&mv.unwrap());
    }
    assert_eq!(puzzle.turn(), Turn::Over(Outcome::Win(0)));
    assert_eq!(line["length"], moves.len());
    moves.len()
}

/// The length of a solution that works, and whether it claims to be optimal.
#[track_caller]
fn solve(flags: &str) -> (usize, bool) {
    let line = run(&format!("eight_puzzle --json {flags}")).json();
    (replay(board::<SlidingPuzzle>(&line), &line), line["optimal"].as_bool().unwrap())
}

#[test]
fn a_board_comes_from_a_file_a_pipe_or_the_command_line() {
    let text = "3\r\n8 6 7\r\n2 5 4\r\n3 0 1\r\n";
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    let runs = [
        finish(command("eight_puzzle --json").arg(file.path()).spawn().unwrap()),
        feed("eight_puzzle --json", text),
        feed("eight_puzzle - --json", text),
        run("eight_puzzle 867/254/3_1 --json"),
    ];
    for line in runs.map(|ran| ran.json()) {
        assert_eq!(
            replay(SlidingPuzzle::new(3, 3, &[8, 6, 7, 2, 5, 4, 3, 0, 1]).unwrap(), &line),
            31
        );
        let deltas = line["deltas"].as_array().unwrap().iter().map(|delta| delta.as_i64().unwrap());
        assert_eq!(deltas.sum::<i64>(), -21);
    }
    assert_eq!(solve("123/456/78_"), (0, true));
}

#[test]
fn the_deltas_are_shown_for_every_tile_that_could_move() {
    let ran = run("eight_puzzle 123/456/7_8");
    let row = ran.text().lines().find(|line| line.starts_with("1 ") && line.contains("right"));
    let cells: Vec<&str> = row.unwrap().split_whitespace().collect();
    assert_eq!(cells, ["1", "right", "8", "-1", "0", "5:+1", "7:+1"]);
}

#[test]
fn unsolvable_and_bad_boards_fail_with_a_message() {
    let ran = run("eight_puzzle 123/486/7_5 --json");
    ran.fails(1, "unsolvable");
    ran.fails(1, "--goal spiral");
    assert_eq!(ran.out, "");
    assert!(solve("123/486/7_5 --goal spiral").1);
    run("eight_puzzle 123/486/7_5 --play").fails(1, "unsolvable");
    feed("eight_puzzle", "1 2 3\n4 4 6\n7 8 0\n").fails(1, "standard input");
    run("eight_puzzle --size 1").fails(1, "error");
    run("eight_puzzle --size big").fails(2, "3x5");
    run("eight_puzzle 867/254/3_1 --nodes 10").fails(1, "gave up");
    run("eight_puzzle --search bfs --width 5").fails(1, "--width is an option of beam");
}

#[test]
fn scrambles_have_any_size_and_large_ones_can_be_solved_quickly() {
    assert_eq!(solve("--size 2x4 --seed 3"), solve("--size 2x4 --seed 3 --search bfs"));
    assert_ne!(
        run("eight_puzzle --json").json()["board"],
        run("eight_puzzle --json --seed 2").json()["board"]
    );
    assert!(!solve("--size 4 --weight 3").1 && !solve("--size 5 --search beam --width 300").1);
    assert_eq!(solve("867/254/3_1 --weight 1"), (31, true));
}

#[test]
fn any_board_can_be_the_goal() {
    assert_eq!(solve("123/456/78_ --goal 123/4_5/786"), (2, true));
    let flags = "--goal 31/_2/45 --seed 2";
    assert_eq!(solve(flags), solve(&format!("{flags} --search bidirectional")));
    run("eight_puzzle 123/456/78_ --goal 12/3_").fails(1, "the goal is 2×2");
    run("eight_puzzle 123/456/78_ --goal 213/456/78_").fails(1, "unsolvable");
    run("eight_puzzle --goal spirl").fails(2, "spiral");
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn with_no_flags_a_board_of_any_size_is_solved() {
    assert!(solve("--size 4 --seed 2").1);
    for flags in [
        "--size 5",
        "--size 2x16",
        "--size 16x3 --goal spiral",
        "--size 9x7 --goal spiral",
        "--size 16",
    ] {
        assert!(!solve(flags).1, "{flags}");
    }
    run("eight_puzzle --size 8").says("perhaps not the fewest");
}

#[test]
fn an_anytime_search_says_when_it_has_proved_its_answer() {
    assert_eq!(solve("867/254/3_1 --weight 5 --anytime"), (31, true));
    assert!(!solve("867/254/3_1 --weight 5 --anytime --nodes 3000").1);
}

#[test]
fn pattern_databases_are_kept_in_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let ran = |flags: &str| {
        let mut command =
            command(&format!("eight_puzzle --json --heuristic patterns {flags} --tables"));
        finish(command.arg(folder.path().join("tables")).spawn().unwrap())
    };
    assert_eq!(ran("--size 2x3").json()["moves"], ran("--size 2x3").json()["moves"]);
    ran("--size 2x4").fails(1, "sliding 2x3");
    run("eight_puzzle --size 2 --tables none").fails(1, "--heuristic patterns");
}

#[test]
fn compare_sets_the_heuristics_side_by_side() {
    let rows = run("compare eight-puzzle --board _43/215 --heuristics --json").lines();
    assert_eq!((rows.len(), &rows[0]["search"]), (8, &json!("a-star, misplaced")));
    assert!(rows.iter().all(|row| row["length"] == solve("_43/215 --search bfs").0));
    assert!(rows[0]["nodes"].as_u64() > rows[6]["nodes"].as_u64());
    run("compare hanoi --heuristics").fails(1, "eight-puzzle");
}

#[test]
fn the_lookahead_flags_choose_the_player() {
    let flags = "867/254/3_1 --depth 1000 --levels";
    // Greedy, with nothing to stop it, goes back and forth for ever.
    run(&format!("eight_puzzle {flags} 1 --reversals --revisits")).fails(1, "lookahead gave up");
    let (careful, random) =
        (solve(&format!("{flags} 4")), solve(&format!("{flags} 4 --random-ties")));
    assert!(careful.0 > 31 && !careful.1 && careful != random);
    assert_eq!(solve("123/_56/478 --levels 3 --reversals --revisits"), (3, false));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn the_algs4_files_up_to_45_moves_have_their_lengths() {
    let Some(folder) = reference_data("algs4-8puzzle") else { return };
    let mut checked = 0;
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let ran = || finish(command("eight_puzzle --json").arg(&path).spawn().unwrap());
        let name = path.file_stem().unwrap().to_str().unwrap();
        match name.rsplit(['-', 'e']).next().unwrap().parse() {
            _ if name.contains("unsolvable") => ran().fails(1, "unsolvable"),
            Ok(length @ 0..=45) => {
                let puzzle: SlidingPuzzle = fs::read_to_string(&path).unwrap().parse().unwrap();
                assert_eq!(replay(puzzle, &ran().json()), length, "{name}");
            }
            _ => continue,
        }
        checked += 1;
    }
    assert_eq!(checked, 40);
}

#[test]
fn hanoi_has_the_known_lengths() {
    let length = |flags: &str| run(&format!("hanoi --json {flags}")).json()["length"].clone();
    for discs in [1, 2, 9, 13, 20, 64] {
        assert_eq!(length(&format!("--discs {discs}")), u64::MAX >> (64 - discs));
    }
    // The Frame-Stewart numbers.
    for (pegs, lengths) in [(4, &[1, 3, 5, 9, 13, 17, 25, 33][..]), (5, &[1, 3, 5, 7, 11, 15])] {
        for (discs, &expected) in (1..).zip(lengths) {
            let line = run(&format!("hanoi --json --discs {discs} --pegs {pegs}")).json();
            assert_eq!(replay(Hanoi::new(discs, pegs).unwrap(), &line), expected);
        }
    }
    assert_eq!(length("--board [[3],[2,1],[]]"), 4);
    assert_eq!(length("--scramble --discs 7"), length("--scramble --discs 7 --search a-star"));
}

#[test]
fn hanois_rule_and_its_search_give_the_same_moves() {
    for method in ["--rule", "--search bfs"] {
        let moves = &run(&format!("hanoi --discs 3 --json {method}")).json()["moves"];
        assert_eq!(*moves, json!(["1AC", "2AB", "1CB", "3AC", "1BA", "2BC", "1AC"]));
    }
    run(&format!("hanoi --discs 64 --move {}", 1u64 << 63)).says("disc 64 from A to C");
    assert_eq!(run("hanoi --discs 11 --all --json").lines().len(), 2047);
}

#[test]
fn hanoi_refuses_what_it_cannot_do() {
    run("hanoi --discs 65").fails(1, "64");
    run("hanoi --pegs 2").fails(1, "pegs");
    run("hanoi --rule --pegs 4").fails(1, "three pegs");
    run("hanoi --move 0").fails(1, "no move 0");
    run("hanoi --move 16").fails(1, "no move 16 in 15 moves");
    run("hanoi --discs 13 --play").fails(1, "at most 12");
    run("hanoi --discs 30 --pegs 4 --nodes 1000").fails(1, "gave up");
}

#[test]
fn a_goal_in_the_text_is_obeyed() {
    for (example, text, length) in [
        ("eight_puzzle", "Goal state: 0 1 2 3 4 5 6 7 8\n3 1 2\n0 4 5\n6 7 8", 1),
        ("eight_puzzle", "2 8 3\n1 6 4\n7 0 5\n\n1 2 3\n8 0 4\n7 6 5", 5),
        ("eight_puzzle", "1 2 3\n4 5 6\n7 8 0\n\n1 2 3\n4 0 5\n7 8 6", 2),
        ("hanoi", "Goal state: [[], [2, 1], []]\n[[1], [2], []]", 1),
    ] {
        assert_eq!(feed(&format!("{example} - --json"), text).json()["length"], length, "{text}");
    }
}
