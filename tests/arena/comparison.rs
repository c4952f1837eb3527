//! `compare` and its table.

use plywise::arena::{compare, compare_puzzle};
use plywise::eval::Blind;
use plywise::games::hanoi::Hanoi;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::prelude::*;
use plywise::{Error, StopReason};

fn cells(table: &str, line: usize) -> Vec<&str> {
    table.lines().nth(line).unwrap().split_whitespace().collect()
}

#[test]
fn each_search_has_a_row_with_its_value_and_its_cost() {
    let game = TicTacToe::default();
    let mut table = compare(&game, Blind, &Limits::depth(4).with_nodes(5000), 1).unwrap();
    table.add("mine\n", || Err(Error::LimitReached));
    let names: Vec<_> = table.rows().iter().map(|row| row.name()).collect();
    assert_eq!(
        names.join(" "),
        "random minimax alpha-beta engine expectimax max-n solver mcts mine\n"
    );
    let minimax = table.row("minimax").unwrap();
    // Under a node limit it deepens, and so visits each layer again at every depth.
    assert_eq!(minimax.nodes(), 4 + 4 * 9 + 3 * 9 * 8 + 2 * 9 * 8 * 7 + 9 * 8 * 7 * 6);
    assert!((minimax.nodes_per_second() * minimax.time().as_secs_f64() - 4288.0).abs() < 0.01);
    for depthless in ["solver", "mcts"] {
        let report = table.row(depthless).unwrap().result().unwrap();
        assert_ne!(report.stop_reason(), StopReason::Depth);
    }

    let text = table.to_string();
    assert_eq!(cells(&text, 0), ["search", "move", "value", "depth", "nodes", "ms", "nodes/s"]);
    assert_eq!(cells(&text, 2)[2..5], ["0", "4", "4,288"]);
    assert_eq!(cells(&text, 9), ["mine\\n", "gave", "up"]);
    assert!(text.ends_with(&format!("mine\\n: {}", Error::LimitReached)));
    assert_eq!(cells(&table.to_string_with(|_| "here".to_owned()), 1)[1], "here");
}

#[test]
fn a_position_with_nothing_to_choose_is_refused() {
    let won: TicTacToe = "XXXOO....".parse().unwrap();
    assert!(matches!(compare(&won, Blind, &Limits::none(), 1), Err(Error::GameOver)));
}

#[test]
fn each_puzzle_search_has_a_row_and_the_optimal_ones_agree() {
    let table = compare_puzzle(&Hanoi::new(3, 3).unwrap(), |_: &Hanoi| 0, &Limits::nodes(20_000));
    let optimal = table.rows().iter().filter(|row| row.is_optimal());
    let lengths: Vec<_> = optimal.map(|row| row.result().unwrap().moves().len()).collect();
    assert_eq!((table.rows().len(), lengths), (7, vec![7; 4]));
    assert_eq!(cells(&table.to_string(), 1)[..3], ["bfs", "7", "yes"]);
}
