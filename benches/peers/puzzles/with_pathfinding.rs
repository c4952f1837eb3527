//! The `pathfinding` crate on our game code, at its best: successors that allocate nothing, and
//! the same incremental Manhattan distance.

use std::hash::{Hash, Hasher};

use pathfinding::prelude::{astar, bfs, idastar};
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Manhattan, SlidingPuzzle};
use plywise::prelude::*;

#[derive(Clone)]
struct Node {
    board: SlidingPuzzle,
    estimate: u32,
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.hash(state);
    }
}

impl Node {
    fn new(board: &SlidingPuzzle) -> Self {
        Self { board: board.clone(), estimate: Manhattan::default().estimate(board) }
    }

    fn successors(&self) -> impl Iterator<Item = (Self, u32)> + use<> {
        let (parent, mut moves) = (self.clone(), Moves::new());
        parent.board.moves(&mut moves);
        (0..moves.len()).map(move |index| {
            let estimate =
                Manhattan::default().after(&parent.board, &moves[index], parent.estimate);
            let mut board = parent.board.clone();
            board.play(&moves[index]);
            (Self { board, estimate }, 1)
        })
    }
}

pub fn ida_star(board: &SlidingPuzzle) -> u64 {
    let is_solved = |node: &Node| node.board.is_solved();
    let found = idastar(&Node::new(board), Node::successors, |node| node.estimate, is_solved);
    u64::from(found.expect("the board is solvable").1)
}

pub fn a_star(board: &SlidingPuzzle) -> u64 {
    let is_solved = |node: &Node| node.board.is_solved();
    let found = astar(&Node::new(board), Node::successors, |node| node.estimate, is_solved);
    u64::from(found.expect("the board is solvable").1)
}

pub fn breadth_first(tower: &Hanoi) -> u64 {
    let successors = |parent: &Hanoi| {
        let (parent, mut moves) = (parent.clone(), Moves::new());
        parent.moves(&mut moves);
        (0..moves.len()).map(move |index| {
            let mut child = parent.clone();
            child.play(&moves[index]);
            child
        })
    };
    bfs(tower, successors, Hanoi::is_solved).expect("every tower is solvable").len() as u64 - 1
}
