//! The `pathfinding` crate on our game code, at its best: successors that allocate nothing, and
//! the same incremental Manhattan distance.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use pathfinding::prelude::{astar, bfs, bfs_bidirectional, idastar};
use plywise::games::hanoi::Hanoi;
use plywise::prelude::*;
use plywise::puzzle::Reversible;

#[derive(Clone)]
struct Node<G> {
    board: G,
    estimate: u32,
}

impl<G: PartialEq> PartialEq for Node<G> {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board
    }
}

impl<G: Eq> Eq for Node<G> {}

impl<G: Hash> Hash for Node<G> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.board.hash(state);
    }
}

impl<G: Game> Node<G> {
    fn new<H: Heuristic<G> + Default>(board: &G) -> Self {
        Self { board: board.clone(), estimate: H::default().estimate(board) }
    }

    fn successors<H: Heuristic<G> + Default>(
        &self,
    ) -> impl Iterator<Item = (Self, u32)> + use<G, H> {
        let (parent, mut moves) = (self.clone(), Moves::new());
        parent.board.moves(&mut moves);
        (0..moves.len()).map(move |index| {
            let estimate = H::default().after(&parent.board, &moves[index], parent.estimate);
            let mut board = parent.board.clone();
            board.play(&moves[index]);
            (Self { board, estimate }, 1)
        })
    }
}

fn is_solved<G: Game>(game: &G) -> bool {
    game.turn() == Turn::Over(Outcome::Win(0))
}

pub fn ida_star<G: Game + Eq, H: Heuristic<G> + Default>(board: &G) -> u64 {
    let (start, is_goal) = (Node::new::<H>(board), |node: &Node<G>| is_solved(&node.board));
    let found = idastar(&start, Node::successors::<H>, |node| node.estimate, is_goal);
    u64::from(found.expect("the board is solvable").1)
}

pub fn a_star<G: Game + Eq, H: Heuristic<G> + Default>(board: &G) -> u64 {
    let (start, is_goal) = (Node::new::<H>(board), |node: &Node<G>| is_solved(&node.board));
    let found = astar(&start, Node::successors::<H>, |node| node.estimate, is_goal);
    u64::from(found.expect("the board is solvable").1)
}

/// For a position that owns heap memory, one list costs no more than a copy for an iterator to own.
fn children<G: Game>(parent: &G) -> Vec<(G, u32)> {
    let mut moves = Moves::new();
    parent.moves(&mut moves);
    let child = |mv| {
        let mut child = parent.clone();
        child.play(mv);
        (child, parent.cost(mv))
    };
    moves.iter().map(child).collect()
}

pub fn plain_a_star<G: Game + Eq>(start: &G, estimate: impl Fn(&G) -> u32) -> u64 {
    astar(start, children, estimate, is_solved).expect("the puzzle is solvable").1.into()
}

/// `None` if it takes more than so many `expansions`.
pub fn plain_ida_star<G: Game + Eq>(
    start: &G,
    estimate: impl Fn(&G) -> u32,
    expansions: u64,
) -> Option<u64> {
    let left = Cell::new(expansions);
    let successors = |parent: &G| {
        left.set(left.get().saturating_sub(1));
        children(parent)
    };
    let found = idastar(start, successors, estimate, |game| left.get() == 0 || is_solved(game));
    found.filter(|_| left.get() > 0).map(|found| found.1.into())
}

fn neighbours<G: Game>(parent: &G) -> impl Iterator<Item = G> + use<G> {
    let (parent, mut moves) = (parent.clone(), Moves::new());
    parent.moves(&mut moves);
    (0..moves.len()).map(move |index| {
        let mut child = parent.clone();
        child.play(&moves[index]);
        child
    })
}

/// For a puzzle whose moves can all be taken back.
pub fn bidirectional<G: Reversible + Eq>(start: &G) -> u64 {
    let path = bfs_bidirectional(start, &start.goals()[0], neighbours, neighbours);
    path.expect("the puzzle is solvable").len() as u64 - 1
}

pub fn breadth_first(tower: &Hanoi) -> u64 {
    bfs(tower, neighbours, Hanoi::is_solved).expect("every tower is solvable").len() as u64 - 1
}
