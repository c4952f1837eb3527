//! The puzzle searches beside the `pathfinding` crate, a hand-written IDA*, and themselves.

mod boards;
mod by_hand;
pub mod patterns;
pub mod peers;
mod plain;
pub mod scale;
pub mod unhinted;
mod with_pathfinding;

use plywise::prelude::*;

use crate::race::Lap;

/// A start, and the cost of its best solution.
type Task<G> = (G, u64);

/// Times solving every task and dropping `search`, checks the costs, and counts the nodes.
fn solve_all<G: Game>(mut search: impl PuzzleSearch<G>, tasks: &[Task<G>]) -> Lap {
    Lap::of(move || {
        let nodes = |(start, cost): &Task<G>| {
            let solution = search.solve(start, &Limits::none()).expect("the task is solvable");
            assert_eq!(solution.cost(), *cost);
            solution.nodes()
        };
        tasks.iter().map(nodes).sum()
    })
}

/// Times a peer that returns the cost and its nodes, and checks the costs.
fn peer_solves<G>(solve: impl Fn(&G) -> (u64, u64), tasks: &[Task<G>]) -> Lap {
    let nodes = |(start, cost): &Task<G>| {
        let (found, nodes) = solve(start);
        assert_eq!(found, *cost);
        nodes
    };
    Lap::of(|| tasks.iter().map(nodes).sum())
}
