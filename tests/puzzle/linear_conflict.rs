//! Linear conflict, against its definition.

use plywise::games::sliding::{Goal, LinearConflict, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::IdaStar;

use crate::common::sized;
use crate::eight_puzzle::{assert_optimal, board, every_board};
use crate::{assert_sound, walk_from};

/// The fewest of `places` to remove so that the rest rise, by trying every subset.
fn must_leave(places: Vec<usize>) -> u32 {
    let rises = |kept: &u32| {
        places.iter().enumerate().filter(|(i, _)| kept >> i & 1 == 1).is_sorted_by_key(|p| p.1)
    };
    places.len() as u32 - (0..1 << places.len()).filter(rises).map(u32::count_ones).max().unwrap()
}

fn by_definition(board: &SlidingPuzzle) -> u32 {
    let (rows, columns) = (board.rows(), board.columns());
    let solved = SlidingPuzzle::solved(rows, columns, board.goal()).unwrap().tiles();
    let place = |cell: usize| [cell / columns, cell % columns];
    let home = |tile| place(solved.iter().position(|&other| other == tile).unwrap());
    let tiles = board.tiles().into_iter().enumerate().filter(|&(_, tile)| tile != 0);
    let tiles: Vec<_> = tiles.map(|(cell, tile)| (place(cell), home(tile))).collect();
    let in_line = |axis: usize, line| {
        let own = tiles.iter().filter(|(cell, home)| cell[axis] == line && home[axis] == line);
        must_leave(own.map(|(_, home)| home[1 - axis]).collect())
    };
    let leaving = (0..rows).map(|row| in_line(0, row)).chain((0..columns).map(|c| in_line(1, c)));
    Manhattan::default().estimate(board) + 2 * leaving.sum::<u32>()
}

#[test]
fn it_overestimates_no_board_of_the_8_puzzle() {
    assert_sound(LinearConflict::default(), &every_board()[..sized(20_000, 181_440)]);
    // Counting the pairs in conflict would give more than this board's 26 moves.
    let trap = board([7, 8, 0, 6, 5, 4, 1, 2, 3]);
    assert!(every_board().contains(&(trap.clone(), 26)));
    assert!(LinearConflict::default().estimate(&trap) <= 26);
    assert_optimal(IdaStar::new(LinearConflict::default()), sized(3001, 181));
}

#[test]
fn it_matches_its_definition_at_every_size() {
    let (mut rng, mut conflicts) = (Rng::new(1), 0);
    for (rows, columns) in [(2, 2), (3, 3), (2, 8), (8, 2), (4, 4), (3, 6), (5, 5), (9, 9)] {
        for &goal in Goal::ALL {
            let solved = SlidingPuzzle::solved(rows, columns, goal).unwrap();
            let walk = walk_from(&solved, 600, &mut rng);
            assert_sound(LinearConflict::default(), &walk);
            let walked = walk.into_iter().step_by(30).map(|(board, _)| board);
            for board in walked.chain((0..20).map(|seed| solved.scrambled(seed))) {
                let expected = by_definition(&board);
                assert_eq!(LinearConflict::default().estimate(&board), expected, "{board:?}");
                conflicts += u32::from(expected > Manhattan::default().estimate(&board));
            }
        }
    }
    assert!(conflicts > 300, "only {conflicts} boards had a conflict");
    let largest = SlidingPuzzle::solved(16, 16, Goal::Spiral).unwrap();
    assert_sound(LinearConflict::default(), &walk_from(&largest, 300, &mut rng));
}
