//! Sliding puzzles of every size, and the published instances.

use std::collections::HashMap;
use std::fs;

use plywise::Error;
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, IdaStar};

use crate::common::{reference_data, sized};
use crate::korf::{self, Instance, numbers};
use crate::{AMPLE, after, all_searches, assert_sound, distances_from, replay, solved_cost};

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn korfs_easiest_instances_take_his_nodes_or_fewer_with_a_table() {
    let Some(instances) = korf::instances() else { return };
    for number in [12, 42, 55, 79] {
        let Instance { board, length, nodes } = &instances[number - 1];
        let solve =
            |bytes| IdaStar::new(Manhattan::default()).memory(bytes).solve(board, &Limits::none());
        // The small cap leaves no room for batches, or to remember positions. What remains beyond
        // his count is that a position's moves are generated together.
        for (bytes, expected) in [(8000, *nodes..nodes + 2 * length + 1), (AMPLE, 0..*nodes)] {
            let solution = solve(bytes).unwrap();
            replay(board, &solution);
            assert_eq!(solution.cost(), *length);
            let found = solution.nodes();
            assert!(expected.contains(&found), "#{number}: {found}, not {nodes}");
        }
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn the_princeton_files_have_their_lengths() {
    let Some(folder) = reference_data("algs4-8puzzle") else { return };
    let (mut solved, mut refused) = (0, 0);
    for file in fs::read_dir(folder).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let row = numbers(&fs::read_to_string(&path).unwrap());
        let board = SlidingPuzzle::new(row[0], row[0], &row[1..]).unwrap();
        if name.contains("unsolvable") {
            assert_refused_at_once(&board);
            refused += 1;
        } else if let length @ ..=45 = name[name.len() - 2..].parse().unwrap() {
            assert_eq!(solved_cost(IdaStar::new(Manhattan::default()), &board), length, "{name}");
            if length <= 40 {
                assert_eq!(solved_cost(AStar::new(Manhattan::default()), &board), length, "{name}");
            }
            solved += 1;
        }
    }
    assert_eq!((solved, refused), (34, 6));
}

fn assert_refused_at_once(board: &SlidingPuzzle) {
    for (name, mut search) in all_searches(Manhattan::default(), AMPLE) {
        assert!(matches!(search.solve(board, &Limits::nodes(0)), Err(Error::Unsolvable)), "{name}");
    }
}

#[test]
fn unsolvable_boards_are_refused_at_once() {
    let even_width = [1, 2, 3, 7, 12, 8, 15, 4, 13, 10, 11, 5, 9, 6, 14, 0];
    assert_refused_at_once(&SlidingPuzzle::new(4, 4, &even_width).unwrap());
    assert_refused_at_once(&SlidingPuzzle::new(2, 2, &[1, 0, 2, 3]).unwrap());
}

#[test]
fn small_rectangles_are_right_for_every_goal() {
    for (rows, columns, boards) in
        [(2, 2, 12), (2, 3, 360), (3, 2, 360), (4, 2, 20_160)].into_iter().take(sized(3, 4))
    {
        for &goal in Goal::ALL {
            let all = distances_from(&SlidingPuzzle::solved(rows, columns, goal).unwrap());
            assert_eq!(all.len(), boards);
            assert_sound(Manhattan::default(), &all);
            assert!(all.iter().all(|(board, _)| board.may_be_solvable()));
            let (farthest, distance) = all.last().unwrap();
            assert_eq!(
                solved_cost(IdaStar::new(Manhattan::default()), farthest),
                u64::from(*distance)
            );
        }
    }
}

#[test]
fn every_size_plays_like_a_plain_array() {
    let mut rng = Rng::new(1);
    for (rows, columns) in [(2, 8), (8, 2), (3, 5), (4, 4), (3, 6), (5, 5), (10, 10), (16, 16)] {
        for &goal in Goal::ALL {
            let solved = SlidingPuzzle::solved(rows, columns, goal).unwrap();
            let (mut board, homes) = (solved.scrambled(rng.next_u64()), solved.tiles());
            let mut tiles = board.tiles();
            let cell_of = |tiles: &[usize], tile| tiles.iter().position(|&t| t == tile).unwrap();
            for _ in 0..40 {
                let mv = rng.roll(&board).unwrap();
                let blank = cell_of(&tiles, 0);
                let target = match mv.to_string().as_str() {
                    "up" => blank - columns,
                    "left" => blank - 1,
                    "right" => blank + 1,
                    _ => blank + columns,
                };
                tiles.swap(blank, target);
                let distance = |tile| {
                    let (cell, home) = (cell_of(&tiles, tile), cell_of(&homes, tile));
                    (cell / columns).abs_diff(home / columns)
                        + (cell % columns).abs_diff(home % columns)
                };
                let estimate =
                    Manhattan::default().after(&board, &mv, Manhattan::default().estimate(&board));
                assert_eq!(estimate as usize, (1..tiles.len()).map(distance).sum::<usize>());
                board = after(&board, &mv);
                assert_eq!(board.tiles(), tiles);
            }
        }
    }
}

#[test]
fn scrambles_are_uniform() {
    let solved = SlidingPuzzle::solved(2, 3, Goal::Spiral).unwrap();
    let mut counts = HashMap::new();
    for seed in 0..18_000 {
        *counts.entry(solved.scrambled(seed)).or_insert(0.0) += 1.0;
    }
    let chi_square: f64 = counts.values().map(|count: &f64| (count - 50.0).powi(2) / 50.0).sum();
    assert_eq!(counts.len(), 360);
    // 359 degrees of freedom, and four standard deviations.
    assert!((252.0..466.0).contains(&chi_square), "{chi_square}");
}

#[test]
fn boards_too_large_for_an_optimum_are_solved() {
    let board = SlidingPuzzle::solved(sized(3, 5), 5, Goal::BlankLast).unwrap().scrambled(2);
    let floor = u64::from(Manhattan::default().estimate(&board));
    let weighted = solved_cost(AStar::new(Manhattan::default()).weight(4.0), &board);
    let beam = solved_cost(Beam::new(Manhattan::default()), &board);
    assert!(weighted.max(beam) <= 4 * floor, "{weighted} and {beam}, from {floor}");
}

#[test]
fn bad_boards_are_refused_with_their_cause() {
    let message =
        |rows, tiles: &[usize]| SlidingPuzzle::new(rows, 2, tiles).unwrap_err().to_string();
    assert!(message(1, &[1, 0]).contains("cannot be 1×2"));
    assert!(message(usize::MAX, &[]).contains("from 2 to 16"));
    assert!(message(2, &[1, 2, 0]).contains("needs 4 tiles"));
    assert!(message(2, &[1, 2, 2, 0]).contains("tile 2 appears twice, again at row 2, column 1"));
    assert!(message(2, &[1, 2, 3, 4]).contains("the blank is missing"));
}
