//! Puzzles that break searches: long, wide, closed, badly hashed, or not puzzles at all.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use plywise::Error;
use plywise::games::sliding::{Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, Bfs, Dfs, IdaStar, Iddfs};

use crate::eight_puzzle::every_board;
use crate::graph::{Graph, OPEN, Place, SOLVED};
use crate::{AMPLE, all_searches, complete_searches, replay, solved_cost, zero};

/// A corridor with `copies` equal moves at each step.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Chain {
    left: u32,
    copies: u8,
}

impl Game for Chain {
    type Move = u8;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        if self.left == 0 { SOLVED } else { OPEN }
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend(0..self.copies);
    }
    fn play(&mut self, _: &u8) {
        self.left -= 1;
    }
}

#[test]
fn a_solution_can_be_a_million_moves_long() {
    let chain = Chain { left: 1_000_000, copies: 1 };
    for (name, search) in all_searches(zero, AMPLE) {
        assert_eq!(solved_cost(search, &chain), 1_000_000, "{name}");
    }
}

#[test]
#[ignore = "takes half a minute without optimisation"]
fn a_solution_can_be_ten_million_moves_long() {
    let chain = Chain { left: 10_000_000, copies: 1 };
    for (name, search) in complete_searches(zero, AMPLE) {
        assert_eq!(solved_cost(search, &chain), 10_000_000, "{name}");
    }
}

#[test]
fn copies_of_a_successor_do_not_multiply() {
    for (name, search) in all_searches(zero, AMPLE) {
        assert_eq!(solved_cost(search, &Chain { left: 30, copies: 200 }), 30, "{name}");
    }
}

#[test]
fn dfs_expands_each_position_once() {
    let edges: Vec<_> = (0..500).flat_map(|from| [(from, from + 1, 1); 200]).collect();
    let graph = Graph::new(&[&edges[..], &[(0, 501, 1)]].concat(), 501);
    let solution = Dfs::new().solve(&graph, &Limits::none()).unwrap();
    assert_eq!((solution.cost(), solution.nodes()), (1, 500 * 200 + 1));
}

#[test]
fn a_goal_beyond_the_bound_is_not_taken() {
    let graph = Graph::new(&[(0, 2, 10), (0, 1, 1), (1, 2, 1)], 2);
    assert_eq!(solved_cost(IdaStar::new(zero), &graph), 2);
    assert_eq!(solved_cost(AStar::new(zero), &graph), 2);
    assert_eq!(solved_cost(Iddfs::new(), &graph), 10);
}

/// A sliding puzzle with no solvability test, a constant hash, and a part that is not `Send`.
#[derive(Clone, PartialEq, Eq)]
struct Naive(Rc<()>, SlidingPuzzle);

impl Hash for Naive {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Game for Naive {
    type Move = <SlidingPuzzle as Game>::Move;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        self.1.turn()
    }
    fn moves(&self, moves: &mut Moves<Self::Move>) {
        self.1.moves(moves);
    }
    fn play(&mut self, mv: &Self::Move) {
        self.1.play(mv);
    }
}

#[test]
fn a_closed_space_is_unsolvable_without_a_solvability_test() {
    for (rows, columns, tiles) in [(2, 2, &[1, 0, 2, 3][..]), (2, 3, &[2, 1, 3, 4, 5, 0])] {
        let board = Naive(Rc::default(), SlidingPuzzle::new(rows, columns, tiles).unwrap());
        let manhattan = |board: &Naive| Manhattan.estimate(&board.1);
        for (name, mut search) in complete_searches(manhattan, AMPLE) {
            let result = search.solve(&board, &Limits::nodes(1_000_000));
            assert!(matches!(result, Err(Error::Unsolvable)), "{name}: {result:?}");
        }
    }
}

#[test]
fn a_constant_hash_costs_only_time() {
    // Far enough out that the index outgrows its first page.
    let (board, _) = every_board().iter().rfind(|(_, distance)| *distance == 14).unwrap();
    assert_eq!(solved_cost(Bfs::new(), &Naive(Rc::default(), board.clone())), 14);
}

#[test]
fn costs_that_all_differ_do_not_take_an_iteration_each() {
    // A binary tree: the textbook's bounds would take some 2^23 nodes to reach its dearest leaf.
    let mut rng = Rng::new(3);
    let mut edges: Vec<_> =
        (1..4095).map(|to| ((to - 1) / 2, to, 1 + rng.below(1_000_000) as u32)).collect();
    edges.push((4094, 4095, 20_000_000));
    let graph = Graph::new(&edges, 4095);
    // This cap leaves no room for the pass that remembers positions.
    let solution = IdaStar::new(zero).memory(8000).solve(&graph, &Limits::nodes(200_000));
    replay(&graph, &solution.unwrap());
}

#[test]
fn chance_and_second_players_are_refused() {
    for turn in [Turn::Chance, Turn::Player(1)] {
        let places = [OPEN, turn].map(|turn| Place { turn, exits: vec![(1, 1)] });
        let graph = Graph { places: places.into(), at: 0 };
        for (name, mut search) in all_searches(zero, AMPLE) {
            for at in [0, 1] {
                let error = search.solve(&graph.at(at), &Limits::none()).unwrap_err();
                assert!(error.to_string().contains("player 0 alone"), "{name}: {error}");
            }
        }
    }
}

#[test]
fn senseless_options_are_named() {
    let (chain, limits) = (Chain { left: 1, copies: 1 }, Limits::none());
    for weight in [0.5, -1.0, f32::NAN, f32::INFINITY] {
        let error = AStar::new(zero).weight(weight).solve(&chain, &limits).unwrap_err();
        assert!(error.to_string().contains("AStar::weight"), "{error}");
    }
    let error = Beam::new(zero).width(0).solve(&chain, &limits).unwrap_err();
    assert!(error.to_string().contains("Beam::width"), "{error}");
}

#[test]
fn extreme_estimates_and_weights_do_not_overflow() {
    let graph = Graph::new(&[(0, 1, u32::MAX), (1, 0, u32::MAX), (1, 2, u32::MAX)], 2);
    let highest = |_: &Graph| u32::MAX;
    let mut searches = all_searches(highest, AMPLE);
    searches.push(("heaviest AStar", Box::new(AStar::new(highest).weight(f32::MAX))));
    for (name, search) in searches {
        assert_eq!(solved_cost(search, &graph), 2 * u64::from(u32::MAX), "{name}");
    }
}
