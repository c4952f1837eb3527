use std::path::Path;

use plywise::games::twenty48::{Network, Twenty48};
use plywise::learn::{Learned, Td};
use plywise::prelude::*;
use serde_json::{Value, json};

use crate::program::{board, feed, run};
use crate::testing::sized;

fn games(flags: &str) -> Vec<Value> {
    run(&format!("2048 --json {flags}")).lines()
}

fn boards(flags: &str) -> Vec<Twenty48> {
    games(flags).iter().map(board).collect()
}

fn mean_score(games: &[Value]) -> f64 {
    games.iter().map(|game| game["score"].as_f64().unwrap()).sum::<f64>() / games.len() as f64
}

#[test]
fn each_line_is_a_finished_game() {
    let games = games("--games 5 --depth 1");
    assert_eq!(games.len(), 5);
    for line in games {
        let game: Twenty48 = board(&line);
        assert_eq!(game.turn(), Turn::Over(Outcome::Points));
        assert_eq!(
            (&line["score"], &line["max_tile"]),
            (&game.score().into(), &game.max_tile().into())
        );
        assert!(line["seconds"].as_f64().unwrap() > 0.0);
        // Two tiles at the start and one for each move, each a 2 or a 4.
        let spawned = line["moves"].as_u64().unwrap() as u32 + 2;
        assert!((2 * spawned..3 * spawned).contains(&game.tiles().iter().sum()));
    }
}

#[test]
fn the_seed_alone_decides_the_games() {
    let series = games("--games 6 --depth 1 --seed 5");
    let played: Vec<Twenty48> = series.iter().map(board).collect();
    assert_eq!(boards("--games 6 --depth 1 --seed 5 --threads 1"), played);
    assert!(boards("--games 6 --depth 1 --seed 6").iter().all(|game| !played.contains(game)));
    assert_eq!(boards(&format!("--depth 1 --seed {}", series[4]["seed"])), [played[4]]);
    run("2048 --depth 1 --seed 5").says(&played[0].to_string());
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn random_play_has_the_known_mean() {
    // 1,093 with a standard deviation of 533, so four standard errors are 107.
    let games = games("--games 400 --search random");
    let mean = mean_score(&games);
    assert!((mean - 1093.0).abs() < 107.0, "{mean}");
    let mean = crate::common::grouped(mean.round() as u64);
    run("2048 --games 400 --search random").says(&format!("400 games: mean score {mean},"));
}

#[test]
fn a_series_gives_intervals() {
    let games = games("--games 5 --depth 1");
    let mean = mean_score(&games);
    let squares: f64 = games.iter().map(|it| (it["score"].as_f64().unwrap() - mean).powi(2)).sum();
    // Student's t for four degrees of freedom, and Wilson's interval for five of five.
    let high = crate::common::grouped((mean + 2.776_445 * (squares / 20.0).sqrt()).round() as u64);
    run("2048 --games 5 --depth 1").says(&format!(" to {high}\n")).says("5 of 5 (56.6% to 100.0%)");
}

#[test]
fn the_prepared_player_needs_its_files() {
    run("2048 --prepared nowhere").fails(1, "run prepare_2048 --out nowhere");
    run("2048 --prepared nowhere --effort nan").fails(2, "not negative");
    run("2048 --effort 2").fails(2, "--prepared");
}

#[test]
fn the_bot_is_the_one_asked_for() {
    let evaluators = ["monotone", "corner-weights", "sum-of-squares", "points"];
    let mut seen = Vec::new();
    for evaluator in evaluators.into_iter().skip(sized(3, 0)) {
        let flags = format!("--depth 2 --evaluator {evaluator}");
        let game = boards(&flags);
        assert_eq!(boards(&format!("{flags} --search minimax")), game, "{evaluator}");
        assert!(!seen.contains(&game), "{evaluator}");
        seen.push(game);
    }
    for flags in ["--time 0ms", "--search mcts --nodes 50", "--search engine --nodes 10"] {
        assert_eq!(boards(flags)[0].empty_cells(), 0, "{flags}");
    }
    run("2048 --search mcts --depth 2").fails(1, "time limit");
    run("2048 --search mcts --depth 2 --games 1000000").fails(1, "time limit");
}

#[test]
fn it_starts_from_a_board() {
    let start = "4096 4096 . .\n. . . .\n. . . .\n. . . .\nscore: 90000";
    let line = feed("2048 --board - --depth 1 --json", start).json();
    assert!(line["score"].as_u64() > Some(90_000) && line["max_tile"].as_u64() >= Some(4096));
    assert_eq!(games("--board 2,4,2,4;4,2,4,2;2,4,2,4;4,2,4,2")[0]["moves"], 0);
}

#[test]
#[ignore = "plays 100 games at depth 3, which takes minutes; run it in release"]
fn the_tuned_bot_is_strong() {
    let games = games("--games 100 --depth 3");
    let wins = games.iter().filter(|game| game["max_tile"].as_u64() >= Some(2048)).count();
    println!("mean {}, {wins} reach 2048", mean_score(&games));
    assert!(mean_score(&games) >= 65_000.0 && wins >= 95);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn trained_weights_outscore_playing_for_points() {
    let mut learned = Learned::for_points(Network::Small.model()).unwrap();
    Td::new(Twenty48::default())
        .coherence(true)
        .lambda(0.5)
        .games(250)
        .train(&mut learned)
        .unwrap();
    learned.save(Path::new(env!("CARGO_TARGET_TMPDIR")).join("small.weights")).unwrap();
    let mean = |flags| mean_score(&games(&format!("--games 20 --depth 1 {flags}")));
    assert!(mean("--weights small.weights") > 2.0 * mean("--evaluator points"));
    run("2048 --weights no-such.weights").fails(1, "no-such.weights");
}

#[test]
fn the_original_games_saved_state_is_read_by_columns() {
    let tile =
        |x: usize, y: usize, value: u32| json!({ "position": { "x": x, "y": y }, "value": value });
    let state = |first: Value| {
        let empty = json!([null, null, null, null]);
        let cells =
            json!([[null, first, null, null], empty, empty, [null, null, tile(3, 2, 2), null]]);
        json!({ "grid": { "size": 4, "cells": cells }, "score": 20, "over": false }).to_string()
    };
    // With no keys to play, it prints the position that it starts from.
    let start = |state: String| run(&format!("2048 --play --json {state}"));
    let game: Twenty48 = board(&start(state(tile(0, 1, 8))).json());
    assert_eq!(
        (game.tiles(), game.score()),
        ([0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0], 20)
    );

    start(state(tile(1, 0, 8))).fails(1, "column 1, row 2");
    start(state(tile(0, 1, 3))).fails(1, "`3` is not a tile");
    start(state(tile(0, 1, 8)).replace("\"size\":4", "\"size\":")).fails(1, "gameState");
}
