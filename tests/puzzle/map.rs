//! `PuzzleMap` against plain enumeration and published counts.

use plywise::Error;
use plywise::games::sliding::{Goal, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::PuzzleMap;

use crate::common::sized;
use crate::eight_puzzle::{HISTOGRAM, board};
use crate::graph::{Graph, OPEN, Place, SOLVED};
use crate::{after, solved_cost};

/// Every way to solve `game` in exactly so many moves, in the order of the moves.
fn solutions(game: &Graph, length: usize) -> Vec<Vec<usize>> {
    if length == 0 {
        return if game.turn() == SOLVED { vec![Vec::new()] } else { Vec::new() };
    }
    let via = |mv| {
        let rests = solutions(&after(game, &mv), length - 1);
        rests.into_iter().map(move |rest| [vec![mv], rest].concat())
    };
    game.legal_moves().into_iter().flat_map(via).collect()
}

#[test]
fn maps_built_in_slices_match_enumeration() {
    let mut rng = Rng::new(1);
    for _ in 0..sized(100, 1000) {
        let graph = Graph::random(1 + rng.below(30), &[1], &mut rng);
        let (mut builder, slice) = (PuzzleMap::builder(), Limits::nodes(1 + rng.below(40) as u64));
        let mut map = (0..200).find_map(|_| builder.build(&graph, &slice).ok()).unwrap();
        let distances = graph.costs_by_moves().pop().unwrap();
        let positions: Vec<Graph> = map.iter().cloned().collect();
        for game in &positions {
            assert!(game.legal_moves().iter().all(|mv| positions.contains(&after(game, mv))));
            let distance = distances[game.at];
            let expected = distance.map_or(Vec::new(), |moves| solutions(game, moves as usize));
            assert_eq!(map.distance(game).unwrap().map(u64::from), distance);
            assert_eq!(map.solutions(game).unwrap().collect::<Vec<_>>(), expected);
            assert_eq!(map.solution_count(game).unwrap(), expected.len() as u64);
            match distance {
                Some(moves) => {
                    assert!(map.at_distance(moves as u32).any(|other| other == game));
                    assert_eq!(solved_cost(&mut map, game), moves);
                }
                None => assert!(map.dead().any(|other| other == game)),
            }
        }
        assert_eq!(map.counts().iter().sum::<usize>() + map.dead().count(), positions.len());
        assert!(matches!(map.distance(&graph.at(99)), Err(Error::UnknownPosition)));
    }
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs --release")]
fn the_8_puzzle_has_its_known_counts_and_hardest_boards() {
    let hardest = [board([8, 6, 7, 2, 5, 4, 3, 0, 1]), board([6, 4, 7, 8, 5, 0, 3, 2, 1])];
    let map = PuzzleMap::new(&hardest[0]).unwrap();
    assert_eq!((map.counts(), map.dead().count()), (&HISTOGRAM[..], 0));
    assert!(map.hardest().len() == 2 && map.hardest().all(|board| hardest.contains(board)));
}

#[test]
fn a_count_too_large_saturates_and_the_solutions_still_come_one_at_a_time() {
    let edges: Vec<_> = (0..70).flat_map(|from| [(from, from + 1, 1); 2]).collect();
    let graph = Graph::new(&edges, 70);
    let map = PuzzleMap::new(&graph).unwrap();
    assert_eq!(map.solution_count(&graph.at(7)).unwrap(), 1 << 63);
    assert_eq!(map.solution_count(&graph).unwrap(), u64::MAX);
    assert_eq!(map.solutions(&graph).unwrap().nth(5).unwrap()[66..], [0, 1, 0, 1]);
}

#[test]
fn a_map_keeps_to_its_cap_and_refuses_chance() {
    const CAP: usize = 2 << 20;
    let board = SlidingPuzzle::solved(4, 4, Goal::BlankLast).unwrap().scrambled(1);
    let counts = allocation_counter::measure(|| {
        let result = PuzzleMap::builder().memory(CAP).build(&board, &Limits::none());
        assert!(matches!(result, Err(Error::OutOfMemory { bytes: CAP, .. })));
    });
    assert!((CAP / 2..CAP * 5 / 4).contains(&(counts.bytes_max as usize)), "{counts:?}");

    let places = [OPEN, Turn::Chance].map(|turn| Place { turn, exits: vec![(1, 1)] });
    let result = PuzzleMap::new(&Graph { places: places.into(), at: 0 });
    assert!(matches!(result, Err(Error::Invalid { .. })));
}
