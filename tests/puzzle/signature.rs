//! What each search does, to the last node. These counts are not promised: a refactoring leaves them
//! alone, and a change to a search states the new ones.

use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, Bfs, Dfs, IdaStar, Iddfs, Lookahead};

use crate::deepening::{TIGHT, corridor_and_thicket};
use crate::zero;

/// The cost and the nodes, which are the same when a stop is being watched.
fn counts<G: Game>(mut search: impl PuzzleSearch<G>, start: &G) -> [u64; 2] {
    let limits = Limits::depth(1000);
    let solution = search.solve(start, &limits).unwrap();
    let watched = search.solve(start, &limits.with_stop(&Stop::new())).unwrap();
    assert_eq!((watched.cost(), watched.nodes()), (solution.cost(), solution.nodes()));
    [solution.cost(), solution.nodes()]
}

#[test]
fn node_signature() {
    let board: SlidingPuzzle = "867/254/3_1".parse().unwrap();
    let (graph, tower) = (corridor_and_thicket(&mut Rng::new(1)), Hanoi::new(3, 4).unwrap());
    let (manhattan, near) = (Manhattan::default(), "413/726/_58".parse::<SlidingPuzzle>().unwrap());
    let found = [
        counts(Bfs::new(), &tower),
        counts(Dfs::new(), &tower),
        counts(Iddfs::new(), &tower),
        counts(AStar::new(manhattan).weight(1.5), &board),
        counts(IdaStar::new(manhattan), &board),
        counts(IdaStar::new(zero), &graph),
        counts(IdaStar::new(zero).memory(TIGHT), &graph),
        counts(Beam::new(|at: &crate::graph::Graph| at.at as u32 % 5).width(2), &graph),
        counts(Lookahead::new(manhattan).levels(4), &board),
        counts(Lookahead::new(manhattan).levels(5).reversals(true).revisits(true), &near),
    ];
    #[rustfmt::skip]
    let pinned = [
        [5, 151], [48, 358], [5, 759], [31, 994], [31, 21122], [1078, 6510], [1078, 16839],
        [1079, 145], [197, 6125], [6, 1541],
    ];
    assert_eq!(found, pinned);
}
