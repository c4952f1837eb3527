//! Pattern databases: the general builder, and the two bundled uses of it.

use plywise::games::hanoi::{DiscPatterns, Hanoi};
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle, TilePatterns};
use plywise::prelude::*;
use plywise::puzzle::{AStar, IdaStar, Pattern, PatternDatabase};
use plywise::{Error, FileErrorKind};

use crate::common::sized;
use crate::eight_puzzle::{assert_optimal, every_board};
use crate::graph::{Graph, OPEN, SOLVED};
use crate::hanoi::FOUR_PEGS;
use crate::{assert_sound, distances_from, korf, replay, solved_cost, walk_from};

/// A graph as a pattern, which may claim any size.
struct Places<'a>(&'a Graph, usize);

impl Pattern for Places<'_> {
    fn size(&self) -> usize {
        self.1
    }
    fn goals(&self) -> Vec<usize> {
        (0..self.0.places.len()).filter(|&at| self.0.places[at].turn == SOLVED).collect()
    }
    fn predecessors(&self, position: usize, mut visit: impl FnMut(usize, u32)) {
        for (from, place) in self.0.places.iter().enumerate().filter(|(_, p)| p.turn == OPEN) {
            let ways = place.exits.iter().filter(|(to, _)| *to == position);
            ways.for_each(|&(_, cost)| visit(from, cost));
        }
    }
}

#[test]
fn a_database_holds_the_lowest_costs() {
    let mut rng = Rng::new(1);
    for costs in [&[1][..], &[0, 1], &[0, 0, 0, 3], &[1, 60, 127, 254], &[0, 255, u32::MAX]] {
        for size in [1, 2, 63, 64, 65, 130, 200, 201] {
            let graph = Graph::random(size, costs, &mut rng);
            let expected = graph.costs_by_moves().pop().unwrap();
            let Ok(database) = PatternDatabase::build(&Places(&graph, size), &Limits::none())
            else {
                assert!(expected.iter().all(Option::is_none), "only a lack of goals may fail");
                continue;
            };
            assert_eq!(database.size(), size);
            for (at, cost) in expected.into_iter().enumerate() {
                assert_eq!(u64::from(database.cost(at)), cost.unwrap_or(255).min(255), "{costs:?}");
            }
        }
    }
}

#[test]
fn a_bad_pattern_or_a_limit_is_an_error() {
    let build = |graph, size, limits| PatternDatabase::build(&Places(graph, size), &limits);
    let (line, mut aimless) = (Graph::new(&[(2, 1, 1), (1, 0, 1)], 0), Graph::new(&[], 0));
    aimless.places = [].into();
    for (graph, size) in [(&line, 0), (&line, 2), (&aimless, 5)] {
        let error = build(graph, size, Limits::none()).unwrap_err();
        assert!(error.to_string().contains("`Pattern`"), "{error}");
    }
    assert!(matches!(build(&line, usize::MAX, Limits::none()), Err(Error::OutOfMemory { .. })));
    assert!(matches!(build(&line, 3, Limits::nodes(2)), Err(Error::LimitReached)));
    assert_eq!(build(&line, 3, Limits::nodes(3)).unwrap().cost(2), 2);
}

#[test]
fn a_database_loads_as_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("line");
    for size in 3..8 {
        let line = Graph::new(&(1..size).map(|from| (from, from - 1, 7)).collect::<Vec<_>>(), 0);
        PatternDatabase::build(&Places(&line, size), &Limits::none())
            .unwrap()
            .save("line", &path)
            .unwrap();
        let loaded = PatternDatabase::load("line", &path).unwrap();
        assert!((0..loaded.size()).map(|at| loaded.cost(at)).eq((0..size as u32).map(|at| 7 * at)));
    }
}

#[test]
fn tile_patterns_load_for_any_goal_with_the_same_blank() {
    let (file, (solved, patterns)) =
        (tempfile::NamedTempFile::new().unwrap(), tile_patterns(2, 3, Goal::BlankLast));
    patterns.save(file.path()).unwrap();
    let custom = solved.with_goal_board(&"531/42_".parse().unwrap()).unwrap().goal_board();
    for goal in [&solved, &custom] {
        let (mut loaded, all) =
            (TilePatterns::load(goal, file.path()).unwrap(), distances_from(goal));
        assert_between(&mut loaded, &all);
        assert_sound(loaded, &all);
    }
    let error = TilePatterns::load(&solved.with_goal(Goal::BlankFirst), file.path()).unwrap_err();
    assert!(matches!(error, Error::BadFile { kind: FileErrorKind::OtherSetup, .. }), "{error}");
}

/// Saved files rest on the numbering, so it may not change unless their name does.
#[test]
fn the_numbering_of_tile_patterns_is_pinned() {
    let file = tempfile::NamedTempFile::new().unwrap();
    tile_patterns(2, 4, Goal::BlankLast).1.save(file.path()).unwrap();
    let bytes = std::fs::read(file.path()).unwrap();
    assert_eq!(
        (bytes.len(), u32::from_le_bytes(*bytes.last_chunk().unwrap())),
        (3832, 4_151_423_089)
    );
}

fn tile_patterns(rows: usize, columns: usize, goal: Goal) -> (SlidingPuzzle, TilePatterns) {
    let solved = SlidingPuzzle::solved(rows, columns, goal).unwrap();
    let patterns = TilePatterns::build(&solved, &Limits::none()).unwrap();
    (solved, patterns)
}

/// Each estimate lies between Manhattan's and the distance, and some beat Manhattan's.
#[track_caller]
fn assert_between(patterns: &mut TilePatterns, all: &[(SlidingPuzzle, u32)]) {
    let mut gain = 0;
    for (board, distance) in all {
        let (estimate, floor) = (patterns.estimate(board), Manhattan::default().estimate(board));
        assert!((floor..=*distance).contains(&estimate), "{board:?}: {estimate}");
        gain += estimate - floor;
    }
    assert!(gain > 0);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn tile_patterns_overestimate_no_board_of_the_8_puzzle() {
    let (_, mut patterns) = tile_patterns(3, 3, Goal::BlankLast);
    assert_between(&mut patterns, every_board());
    assert_optimal(IdaStar::new(patterns), 7);
}

#[test]
fn tile_patterns_fit_every_shape_and_goal() {
    for &goal in Goal::ALL {
        for (rows, columns) in [(2, 3), (3, 2), (2, 4), (4, 2)].into_iter().take(sized(2, 4)) {
            let (solved, mut patterns) = tile_patterns(rows, columns, goal);
            let all = distances_from(&solved);
            assert_between(&mut patterns, &all);
            assert_sound(patterns, &all[..360]);
        }
        let (solved, patterns) = tile_patterns(2, 2, goal);
        assert_sound(patterns, &distances_from(&solved));
    }
    assert_sound_on_walks(3, sized(2, 6), Goal::Spiral);
}

fn assert_sound_on_walks(rows: usize, columns: usize, goal: Goal) {
    let ((solved, mut patterns), mut rng) = (tile_patterns(rows, columns, goal), Rng::new(1));
    let mut all: Vec<_> = (0..100).flat_map(|_| walk_from(&solved, 60, &mut rng)).collect();
    for (board, distance) in all.iter_mut().step_by(20) {
        *distance = solved_cost(IdaStar::new(Manhattan::default()), board) as u32;
    }
    assert_between(&mut patterns, &all);
    assert_sound(patterns, &all[..600]);
}

#[test]
#[ignore = "builds tables of 100 MB"]
fn tile_patterns_fit_large_boards() {
    for (rows, columns, goal) in [
        (3, 3, Goal::Spiral),
        (4, 4, Goal::Spiral),
        (4, 4, Goal::BlankLast),
        (5, 5, Goal::BlankLast),
        (2, 16, Goal::BlankFirst),
        (16, 4, Goal::BlankLast),
        (8, 8, Goal::BlankLast),
    ] {
        assert_sound_on_walks(rows, columns, goal);
    }
}

#[test]
fn tile_patterns_know_their_bounds() {
    let (solved, mut patterns) = tile_patterns(2, 3, Goal::BlankLast);
    let larger = SlidingPuzzle::solved(9, 9, Goal::BlankLast).unwrap().scrambled(1);
    for other in [&larger, &solved.with_goal(Goal::BlankFirst)] {
        assert_eq!(patterns.estimate(other), Manhattan::default().estimate(other));
    }
    let error = TilePatterns::build(&larger, &Limits::none()).unwrap_err();
    assert!(error.to_string().contains("at most 64 cells, not 81"), "{error}");
    let fifteen = SlidingPuzzle::solved(4, 4, Goal::BlankLast).unwrap();
    for nodes in [0, sized(1000, 10_000), sized(5000, 50_000)] {
        let result = TilePatterns::build(&fifteen, &Limits::nodes(nodes));
        assert!(matches!(result, Err(Error::LimitReached)));
    }
}

#[test]
#[ignore = "takes a minute without optimisation"]
fn korfs_hundred_take_400_times_fewer_nodes() {
    let Some(instances) = korf::instances() else { return };
    let (_, patterns) = tile_patterns(4, 4, Goal::BlankFirst);
    let (mut nodes, mut search) = (patterns.size() as u64, IdaStar::new(patterns));
    for instance in &instances {
        let solution = search.solve(&instance.board, &Limits::none()).unwrap();
        replay(&instance.board, &solution);
        assert_eq!(solution.cost(), instance.length);
        nodes += solution.nodes();
    }
    assert!(400 * nodes <= instances.iter().map(|instance| instance.nodes).sum(), "{nodes}");
}

#[test]
fn disc_patterns_never_overestimate_and_one_group_is_exact() {
    for (discs, pegs) in [(6, 3), (5, 4), (4, 5), (3, 8)] {
        for goal in [0, 1, pegs - 1] {
            let mut stacks = vec![Vec::new(); pegs];
            stacks[goal] = (1..=discs).rev().collect();
            let solved = Hanoi::from_stacks(&stacks).unwrap().with_goal(goal).unwrap();
            let all = distances_from(&solved);
            let build =
                |tower: &Hanoi, group| DiscPatterns::build(tower, group, &Limits::none()).unwrap();
            (1..discs).for_each(|group| assert_sound(build(&solved, group), &all));
            assert_sound(build(&Hanoi::new(3, 6).unwrap(), 3), &all);
            let mut whole = build(&solved, 64);
            assert!(all.iter().all(|(tower, distance)| whole.estimate(tower) == *distance));
        }
    }
    for group in [0, 16] {
        let error = DiscPatterns::build(&Hanoi::new(64, 4).unwrap(), group, &Limits::none());
        assert!(error.unwrap_err().to_string().contains("from 1 to 15 discs"));
    }
}

fn assert_frame_stewart(group: usize, most: usize) {
    let tower = |discs| Hanoi::new(discs, 4).unwrap();
    let mut search = AStar::new(DiscPatterns::build(&tower(most), group, &Limits::none()).unwrap());
    for (discs, &length) in (1..=most).zip(&FOUR_PEGS) {
        assert_eq!(solved_cost(&mut search, &tower(discs)), length, "{discs} discs");
    }
}

#[test]
fn disc_patterns_give_the_frame_stewart_numbers() {
    assert_frame_stewart(8, 10);
}

#[test]
#[ignore = "builds a table of 64 MiB"]
fn disc_patterns_give_the_frame_stewart_numbers_to_15_discs() {
    assert_frame_stewart(13, 15);
}
