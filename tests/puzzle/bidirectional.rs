//! What `exactness` and `slices` leave to test of `Bidirectional`.

use plywise::Error;
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Goal, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{Bidirectional, Reversible};

use crate::common::sized;
use crate::eight_puzzle::assert_optimal;
use crate::graph::Graph;
use crate::hanoi::FOUR_PEGS;
use crate::solved_cost;

#[test]
fn the_bundled_puzzles_have_their_known_lengths() {
    assert_optimal(Bidirectional::new(), sized(20_011, 499));
    for (discs, &length) in (1..=6).zip(&FOUR_PEGS) {
        for goal in 1..4 {
            let tower = Hanoi::new(discs, 4).unwrap().with_goal(goal).unwrap();
            assert_eq!(solved_cost(Bidirectional::new(), &tower), length);
        }
    }
}

#[test]
fn passing_the_memory_cap_is_an_error() {
    let board = SlidingPuzzle::solved(5, 5, Goal::Spiral).unwrap().scrambled(1);
    let result = Bidirectional::new().memory(100_000).solve(&board, &Limits::none());
    assert!(matches!(result, Err(Error::OutOfMemory { .. })));
}

/// Plays in the first graph, and names the goals and the predecessors of the second.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Liar(Graph, Graph);

impl Liar {
    fn at(&self, at: usize) -> Self {
        Self(self.0.at(at), self.1.at(at))
    }
}

impl Game for Liar {
    type Move = usize;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        self.0.turn()
    }
    fn moves(&self, moves: &mut Moves<usize>) {
        self.0.moves(moves);
    }
    fn play(&mut self, exit: &usize) {
        self.0.play(exit);
        self.1.at = self.0.at;
    }
}

impl Reversible for Liar {
    fn goals(&self) -> Vec<Self> {
        self.1.goals().iter().map(|goal| self.at(goal.at)).collect()
    }
    fn predecessors(&self, mut visit: impl FnMut(Self)) {
        self.1.predecessors(|earlier| visit(self.at(earlier.at)));
    }
}

#[test]
fn a_false_goal_or_predecessor_is_named() {
    let edges = [(0, 1, 1), (0, 2, 1), (2, 3, 1), (3, 4, 1)];
    for claimed in [Graph::new(&edges, 3), Graph::new(&[(1, 4, 1)], 4)] {
        let result =
            Bidirectional::new().solve(&Liar(Graph::new(&edges, 4), claimed), &Limits::none());
        assert!(result.unwrap_err().to_string().contains("`Reversible::goals`"));
    }
}
