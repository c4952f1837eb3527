//! The 2048 prototypes, against a plain reading of their rules and a separate program's means.

use std::fs;

use plywise::Error;
use plywise::games::twenty48::{Direction, Move, Twenty48};
use plywise::prelude::*;
use serde_json::Value;

use crate::program::{command, finish, run};
use crate::prototypes::Prototype;
use crate::testing::sized;

/// For A to G: the mean score, its standard error, one game's deviation, and the percentage won.
const REFERENCE: [[f64; 4]; 7] = [
    [1093., 2., 533., 0.],
    [9300., 95., 4237., 1.1],
    [11_734., 111., 4962., 4.7],
    [17_291., 164., 7327., 25.9],
    [34_713., 516., 19_976., 72.2],
    [28_476., 366., 16_372., 61.8],
    [34_807., 442., 19_758., 72.5],
];

/// The thesis counts rows from the bottom.
fn tile(game: &Twenty48, x: usize, y: usize) -> u64 {
    game.tiles()[4 * (3 - y) + x].into()
}

fn after(mut game: Twenty48, mv: Move) -> Twenty48 {
    game.play(&mv);
    game
}

/// The value and the first best of `slides` slides, with no pruning and no adapter.
fn best_slide(prototype: char, game: Twenty48, slides: u32) -> (u64, Option<Move>) {
    let value = |game: &Twenty48| {
        let term = |x, y| match prototype {
            'B'..='D' => tile(game, x, y).pow(2),
            _ => tile(game, x, y) * ((x + 1) * (y + 1)) as u64,
        };
        (0..16).map(|cell| term(cell % 4, cell / 4)).sum()
    };
    let replies = |game: &Twenty48| {
        let order = [15, 14, 11, 10, 13, 7, 9, 6, 12, 3, 5, 8, 2, 4, 1, 0].into_iter();
        let empty = order.filter(|cell| tile(game, cell % 4, cell / 4) == 0);
        let cells = empty.map(|cell| (4 * (3 - cell / 4) + cell % 4) as u8);
        let spawns = cells.flat_map(|cell| [2, 4].map(|tile| Move::Spawn { cell, tile }));
        spawns.take(if prototype < 'D' { 32 } else { 1 }).collect::<Vec<_>>()
    };
    let mut best = (value(&game), None);
    let order = [Direction::Left, Direction::Down, Direction::Right, Direction::Up];
    for slide in order.map(Move::Slide).into_iter().filter(|mv| game.legal_moves().contains(mv)) {
        let slid = after(game, slide);
        let worth = if slides == 1 {
            value(&slid)
        } else {
            let answer = |reply| best_slide(prototype, after(slid, reply), slides - 1).0;
            replies(&slid).into_iter().map(answer).min().unwrap()
        };
        if best.1.is_none() || worth > best.0 {
            best = (worth, Some(slide));
        }
    }
    best
}

fn slides(prototype: char, empty_cells: usize) -> u32 {
    match (prototype, empty_cells) {
        ('B', 4..) | ('C', 10..) => 1,
        ('B', 2..) | ('C', 4..) => 2,
        ('B' | 'C', _) => 3,
        ('D' | 'F', _) | ('G', 4..) => 4,
        _ => 5,
    }
}

#[test]
fn each_prototype_plays_as_its_rules_say_through_a_whole_game() {
    for letter in 'B'..=sized('B', 'G') {
        let mut search = letter.to_string().parse::<Prototype>().unwrap().search(0);
        let (mut game, mut dice) = (Twenty48::default(), Rng::new(letter.into()));
        while !matches!(game.turn(), Turn::Over(_)) {
            // Random slides fill the board soon, and reach every depth.
            if game.turn() == Turn::Player(0) {
                let (value, best) = best_slide(letter, game, slides(letter, game.empty_cells()));
                // A stop, which the screens add, makes the search deepen step by step.
                for limits in [Limits::none(), Limits::none().with_stop(&Stop::new())] {
                    let report = search.search(&game, &limits).unwrap();
                    let found = (report.score().unwrap().value(), Some(*report.best_move()));
                    assert_eq!(found, (value as f32, best), "{letter}\n{game}");
                }
            }
            game.play(&dice.roll(&game).unwrap());
        }
    }
}

#[test]
fn a_prototype_honours_limits_and_does_not_place_tiles() {
    let mut search = Prototype::E.search(0);
    let game: Twenty48 = "2,2,0,0;0,0,0,0;0,0,4,0;0,0,0,0".parse().unwrap();
    let mut depth = |limits| search.search(&game, &limits).map(|report| report.depth());
    assert_eq!([9, 2].map(|most| depth(Limits::depth(most)).unwrap()), [5, 2]);
    assert!(depth(Limits::nodes(20)).unwrap() < 5);
    assert!(matches!(depth(Limits::depth(0)), Err(Error::ZeroDepth)));
    let refusal = search.search(&Twenty48::default(), &Limits::none());
    assert!(matches!(refusal, Err(Error::ChanceAtRoot)));
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn the_2048_example_plays_a_prototype() {
    let mut game = Twenty48::default();
    play_out(&mut game, &mut [&mut Prototype::F.search(0)], &Limits::none(), 3, |_, _| {}).unwrap();
    run("2048 --prototype f --seed 3").says("prototype F").says(&game.to_string());
    run("2048 --prototype H").fails(2, "A to G");
    run("2048 --prototype B --depth 2").fails(2, "--depth");
}

fn study(flags: &str) -> (Vec<Value>, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command(&format!("study_2048 --json {flags} --out"));
    (finish(command.arg(folder.path()).spawn().unwrap()).lines(), folder)
}

/// Allows four combined standard errors.
fn assert_matches_the_reference(games: u32) {
    let (lines, _) = study(&format!("--games {games} --no-expectimax"));
    assert_eq!(lines.len(), 7);
    for (line, [mean, error, deviation, percent]) in lines.iter().zip(REFERENCE) {
        let (games, rate) = (f64::from(games), percent / 100.0);
        let z = (line["mean"].as_f64().unwrap() - mean) / error.hypot(deviation / games.sqrt());
        println!("z {z:+.1}: {line}");
        assert!(z.abs() < 4.0, "{line}");
        // The reference played 1,500 games or more.
        let error = (rate * (1.0 - rate) * (1.0 / games + 1.0 / 1500.0)).sqrt();
        let won = line["wins"].as_f64().unwrap() / games;
        assert!((won - rate).abs() <= 4.0 * error + 1.0 / games, "{line}");
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn a_few_games_match_the_reference() {
    assert_matches_the_reference(6);
}

#[test]
#[ignore = "plays 2,100 games, which takes a minute; run it in release"]
fn many_games_match_the_reference() {
    assert_matches_the_reference(300);
}

#[test]
fn the_study_writes_its_table_and_four_charts() {
    let (lines, folder) = study("--games 3 --prototypes b,A --depth 1");
    let field = |name: &str| lines.iter().map(|line| line[name].clone()).collect::<Value>();
    assert_eq!(field("prototype"), serde_json::json!(["A", "B", null]));
    assert_eq!(field("published_mean"), serde_json::json!([1164, 9695, null]));
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("games.csv").lines().count(), 1 + 3 * 3);
    for line in &lines {
        let mean = crate::common::grouped(line["mean"].as_f64().unwrap().round() as u64);
        assert!(read("table.txt").contains(&mean), "{line}");
        for chart in ["score_per_run", "time_per_run", "score_against_time", "wins"] {
            let svg = read(&format!("{chart}.svg"));
            let name = line["name"].as_str().unwrap();
            let is_label = |node: roxmltree::Node| node.text().is_some_and(|t| t.contains(name));
            assert!(roxmltree::Document::parse(&svg).unwrap().descendants().any(is_label));
        }
    }
    let file = folder.path().join("table.txt");
    finish(command("study_2048 --out").arg(file).spawn().unwrap()).fails(1, "table.txt");
}
