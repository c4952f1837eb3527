//! The tutorials' plain rules against the bundled games, and their page against the tutorials.

#[path = "../../examples/tutorial_eight_puzzle.rs"]
#[allow(dead_code)]
mod eight_puzzle;
#[path = "../../examples/tutorial_hanoi.rs"]
#[allow(dead_code)]
mod hanoi;
#[path = "../../examples/tutorial_tic_tac_toe.rs"]
#[allow(dead_code)]
mod tic_tac_toe;
#[path = "../../examples/tutorial_2048.rs"]
#[allow(dead_code)]
mod twenty48;

use std::collections::HashSet;
use std::fmt::Debug;
use std::fs;
use std::path::Path;

use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Manhattan, SlidingPuzzle};
use plywise::games::tic_tac_toe::{Histogram, TicTacToe};
use plywise::games::twenty48::{CornerWeights, Twenty48};
use plywise::prelude::*;
use plywise::puzzle::{Bfs, IdaStar, Lookahead};

use crate::program::{TUTORIALS, run};
use crate::testing::sized;

/// Plays the same moves in both games, up to `depth` of them, and shows `check` each pair of
/// unfinished positions. Returns the number of distinct positions.
fn compare<A: Game + Debug, B: Game + Eq>(
    start: (A, B),
    depth: usize,
    mut check: impl FnMut(&A, &B),
) -> usize {
    let mut seen = HashSet::from([start.1.clone()]);
    let mut layer = vec![start];
    for _ in 0..depth {
        for (plain, bundled) in std::mem::take(&mut layer) {
            assert_eq!(plain.turn(), bundled.turn(), "{plain:?}");
            let (moves, twins) = (plain.legal_moves(), bundled.legal_moves());
            assert_eq!(moves.len(), twins.len(), "{plain:?}");
            if !moves.is_empty() {
                check(&plain, &bundled);
            }
            for (mv, twin) in moves.iter().zip(twins.iter()) {
                assert_eq!(plain.weight(mv), bundled.weight(twin), "{plain:?}");
                let (mut plain, mut bundled) = (plain.clone(), bundled.clone());
                plain.play(mv);
                bundled.play(twin);
                if seen.insert(bundled.clone()) {
                    layer.push((plain, bundled));
                }
            }
        }
    }
    seen.len()
}

#[test]
fn tic_tac_toe_has_the_bundled_positions_and_values() {
    let start = (tic_tac_toe::TicTacToe::default(), TicTacToe::default());
    let positions = compare(start.clone(), 10, |plain, bundled| {
        for player in 0..2 {
            let value = Histogram::two_ply().evaluate(bundled, player);
            assert_eq!(tic_tac_toe::Histogram.evaluate(plain, player), value, "{bundled}");
        }
    });
    assert_eq!(positions, 5478);

    for limits in [1, 2, 4, 9].map(Limits::depth) {
        let plain = AlphaBeta::new(tic_tac_toe::Histogram).search(&start.0, &limits).unwrap();
        let bundled = AlphaBeta::new(Histogram::two_ply()).search(&start.1, &limits).unwrap();
        assert_eq!((plain.score(), plain.nodes()), (bundled.score(), bundled.nodes()));
    }
}

#[test]
fn the_eight_puzzle_has_the_bundled_positions_and_values() {
    let tiles = [8, 6, 7, 2, 5, 4, 3, 0, 1];
    let plain = eight_puzzle::EightPuzzle(tiles);
    let bundled = SlidingPuzzle::new(3, 3, &tiles.map(usize::from)).unwrap();
    let positions = compare((plain.clone(), bundled.clone()), 32, |plain, bundled| {
        let before = Manhattan::default().estimate(bundled);
        assert_eq!(eight_puzzle::Manhattan.estimate(plain), before, "{bundled}");
        for (tile, direction) in plain.legal_moves().iter().zip(bundled.legal_moves()) {
            let after = Manhattan::default().after(bundled, &direction, before);
            assert_eq!(eight_puzzle::Manhattan.after(plain, tile, before), after, "{bundled}");
        }
    });
    assert_eq!(positions, 181_440);

    let none = Limits::none();
    assert_eq!(IdaStar::new(eight_puzzle::Manhattan).solve(&plain, &none).unwrap().cost(), 31);
    for depth in [1, 4, 8] {
        let plain = Lookahead::new(eight_puzzle::Manhattan).levels(depth).solve(&plain, &none);
        let bundled = Lookahead::new(Manhattan::default()).levels(depth).solve(&bundled, &none);
        assert_eq!(plain.unwrap().cost(), bundled.unwrap().cost());
    }
}

#[test]
fn hanoi_has_the_bundled_positions_and_solutions() {
    for discs in 1..=6 {
        let (plain, bundled) = (hanoi::Hanoi::new(discs), Hanoi::new(discs.into(), 3).unwrap());
        let positions = compare((plain.clone(), bundled.clone()), 64, |plain, bundled| {
            assert_eq!(plain.discs_astray(), crate::common::discs_astray(bundled), "{bundled}");
        });
        assert_eq!(positions, 3usize.pow(discs.into()));

        let plain = Bfs::new().solve(&plain, &Limits::none()).unwrap();
        let bundled = Bfs::new().solve(&bundled, &Limits::none()).unwrap();
        assert_eq!((plain.cost(), plain.nodes()), ((1 << discs) - 1, bundled.nodes()));
    }
}

#[test]
fn twenty48_has_the_bundled_positions_and_values_all_through_a_game() {
    let corner_or_dead = |game: &Twenty48, player| match game.turn() {
        Turn::Over(_) => 0.0,
        _ => CornerWeights::default().evaluate(game, player),
    };
    let (mut plain, mut bundled) = (twenty48::START, Twenty48::default());
    let (mut dice, limits) = (Rng::new(1), Limits::depth(2));
    while !bundled.legal_moves().is_empty() {
        compare((plain.clone(), bundled), sized(1, 3), |plain, bundled| {
            assert_eq!(
                twenty48::Corner.evaluate(plain, 0),
                corner_or_dead(bundled, 0),
                "{bundled}"
            );
        });
        let mv = if bundled.turn() == Turn::Chance {
            dice.roll(&bundled).unwrap()
        } else {
            let report = Expectimax::new(twenty48::Corner).search(&plain, &limits).unwrap();
            let expected = Minimax::new(corner_or_dead).search(&bundled, &limits).unwrap();
            assert_eq!(report.score(), expected.score(), "{bundled}");
            *expected.best_move()
        };
        let index = bundled.legal_moves().iter().position(|&other| other == mv).unwrap();
        plain.play(&plain.legal_moves()[index]);
        bundled.play(&mv);
    }
    assert_eq!(plain.turn(), Turn::Over(Outcome::Points));
    assert!(bundled.max_tile() >= 512, "{bundled}");
}

/// The page's excerpts are fenced as `rs`, which rustdoc leaves alone, and its output as `text`.
#[test]
fn the_page_quotes_the_tutorials_and_what_they_print() {
    let read = |path: &str| fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
    let unindented = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let sources = TUTORIALS.map(|name| read(&format!("examples/{name}.rs")).unwrap()).concat();
    let outputs = TUTORIALS.map(|name| run(name).text().to_owned()).concat();
    let page = unindented(&read("docs/tutorial.md").unwrap());
    for (fence, original) in [("```rs\n", sources), ("```text\n", outputs)] {
        let quotes: Vec<_> = page.split(fence).skip(1).collect();
        assert!(quotes.len() >= TUTORIALS.len());
        for (quote, _) in quotes.iter().map(|rest| rest.split_once("\n```").unwrap()) {
            assert!(unindented(&original).contains(quote), "{quote}");
        }
    }
}
