//! All 181,440 boards of the 8-puzzle.

use std::sync::LazyLock;

use plywise::games::sliding::{Direction, Goal, Manhattan, MisplacedTiles, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Bfs, Dfs, IdaStar, Iddfs};

use crate::common::sized;
use crate::{after, assert_sound, distances_from, solved_cost};

/// The number of boards at each distance from the goal.
pub const HISTOGRAM: [usize; 32] = [
    1, 2, 4, 8, 16, 20, 39, 62, 116, 152, 286, 396, 748, 1024, 1893, 2512, 4485, 5638, 9529, 10878,
    16993, 17110, 23952, 20224, 24047, 15578, 14560, 6274, 3910, 760, 221, 2,
];

pub fn every_board() -> &'static [(SlidingPuzzle, u32)] {
    static BOARDS: LazyLock<Vec<(SlidingPuzzle, u32)>> =
        LazyLock::new(|| distances_from(&SlidingPuzzle::solved(3, 3, Goal::BlankLast).unwrap()));
    &BOARDS
}

pub fn board(tiles: [usize; 9]) -> SlidingPuzzle {
    SlidingPuzzle::new(3, 3, &tiles).unwrap()
}

/// Checks `search` on every `step`-th board, from the farthest.
pub fn assert_optimal(mut search: impl PuzzleSearch<SlidingPuzzle>, step: usize) {
    for (board, distance) in every_board().iter().rev().step_by(step) {
        assert_eq!(solved_cost(&mut search, board), u64::from(*distance), "{board:?}");
    }
}

#[test]
fn the_rules_give_the_known_histogram() {
    let layers = every_board().chunk_by(|a, b| a.1 == b.1);
    assert_eq!(layers.map(<[_]>::len).collect::<Vec<_>>(), HISTOGRAM);
    for hardest in [[8, 6, 7, 2, 5, 4, 3, 0, 1], [6, 4, 7, 8, 5, 0, 3, 2, 1]] {
        assert!(every_board().contains(&(board(hardest), 31)));
    }
}

#[test]
fn exactly_the_reachable_boards_are_solvable() {
    for (board, _) in every_board().iter().step_by(sized(101, 5)) {
        let swap = |tile: &usize| [0, 2, 1].get(*tile).copied().unwrap_or(*tile);
        let swapped: Vec<_> = board.tiles().iter().map(swap).collect();
        assert!(board.may_be_solvable());
        assert!(!SlidingPuzzle::new(3, 3, &swapped).unwrap().may_be_solvable());
    }
}

#[test]
fn manhattan_has_its_known_statistics() {
    assert_sound(Manhattan::default(), every_board());
    let (mut sum, mut highest, mut exact, mut stuck) = (0, 0, 0, 0);
    for (board, distance) in every_board() {
        let estimate = Manhattan::default().estimate(board);
        let improves = |mv| Manhattan::default().estimate(&after(board, mv)) < estimate;
        sum += estimate;
        highest = highest.max(estimate);
        exact += u32::from(estimate == *distance);
        stuck += u32::from(*distance > 0 && !board.legal_moves().iter().any(improves));
    }
    assert_eq!((sum, highest, exact, stuck), (14 * 181_440, 22, 2351, 44_291));
}

#[test]
fn misplaced_tiles_are_counted_for_any_goal() {
    let custom =
        board([1, 2, 3, 4, 5, 6, 7, 8, 0]).with_goal_board(&board([5, 1, 3, 0, 2, 8, 7, 6, 4]));
    for goal in [every_board()[0].0.clone(), custom.unwrap().goal_board()] {
        let walk = crate::walk_from(&goal, 300, &mut Rng::new(1));
        for (board, _) in &walk {
            let pairs = board.tiles().into_iter().zip(goal.tiles());
            let astray = pairs.filter(|&(tile, wanted)| tile != 0 && tile != wanted).count();
            assert_eq!(MisplacedTiles::default().estimate(board), astray as u32);
        }
        assert_sound(MisplacedTiles::default(), &walk);
    }
}

#[test]
fn the_worked_deltas() {
    let start = board([1, 2, 3, 4, 8, 6, 7, 0, 5]);
    assert_eq!(Manhattan::default().estimate(&start), 3);
    for (mv, tile, estimate) in
        [(Direction::Right, 5, 2), (Direction::Up, 8, 2), (Direction::Left, 7, 4)]
    {
        assert_eq!(start.tile_towards(mv), Some(tile));
        assert_eq!(Manhattan::default().after(&start, &mv, 3), estimate);
    }
    assert!(!start.may_be_solvable());
}

#[test]
fn a_sample_of_boards_is_solved_optimally() {
    assert_optimal(IdaStar::new(Manhattan::default()), sized(6007, 61));
    assert_optimal(AStar::new(Manhattan::default()), sized(9001, 181));
    assert_optimal(Bfs::new(), sized(200_003, 30_011));
    for (board, distance) in every_board().iter().take(sized(2500, 10_000)).step_by(499) {
        assert_eq!(solved_cost(Iddfs::new(), board), u64::from(*distance));
        let within = |depth| Dfs::new().solve(board, &Limits::depth(depth));
        assert_eq!(within(*distance).unwrap().cost(), u64::from(*distance));
        assert!(*distance == 0 || within(distance - 1).is_err());
    }
}

#[test]
#[ignore = "takes minutes without optimisation"]
fn every_board_is_solved_optimally_with_manhattan() {
    assert_optimal(IdaStar::new(Manhattan::default()), 1);
    assert_optimal(AStar::new(Manhattan::default()), 1);
}
