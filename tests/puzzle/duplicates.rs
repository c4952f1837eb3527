//! `IdaStar` on puzzles in which many paths lead to each position.

use std::cell::Cell;

use plywise::Error;
use plywise::prelude::*;
use plywise::puzzle::IdaStar;

use crate::common::sized;
use crate::exactness::erratic_estimates;
use crate::graph::{Graph, Incremental};
use crate::{AMPLE, replay, zero};

/// A square of rooms with doors both ways, from one corner to the other.
fn rooms(side: usize, costs: &[u32], rng: &mut Rng) -> Graph {
    let across = (0..side * side).filter(|at| at % side > 0).map(|at| (at - 1, at));
    let doors = across.chain((side..side * side).map(|at| (at - side, at)));
    let both_ways = doors.flat_map(|(a, b)| [(a, b), (b, a)]);
    let edges: Vec<_> = both_ways.map(|(a, b)| (a, b, costs[rng.below(costs.len())])).collect();
    Graph::new(&edges, side * side - 1)
}

#[test]
fn pruning_duplicates_keeps_the_lowest_cost_whatever_the_size_of_the_table() {
    let mut rng = Rng::new(1);
    for costs in [&[1][..], &[1, 2, 5], &[0, 1, 1, 3]].repeat(sized(1, 10)) {
        let graph = rooms(6, costs, &mut rng);
        let rows = graph.costs_by_moves();
        let mut estimates = erratic_estimates(rows.last().unwrap(), &mut rng);
        estimates.iter_mut().for_each(|estimate| *estimate /= 2);
        for (bytes, depth) in [(AMPLE, None), (40_000, None), (AMPLE, Some(9)), (40_000, Some(10))]
        {
            let limits = depth.map_or(Limits::none(), Limits::depth);
            let closure = |game: &Graph| estimates[game.at];
            for result in [
                IdaStar::new(closure).memory(bytes).solve(&graph, &limits),
                IdaStar::new(Incremental(&estimates)).memory(bytes).solve(&graph, &limits),
            ] {
                match (result, rows[depth.map_or(rows.len() - 1, |depth| depth as usize)][0]) {
                    (Ok(solution), Some(cheapest)) => {
                        replay(&graph, &solution);
                        assert_eq!(solution.cost(), cheapest);
                    }
                    (Err(Error::LimitReached), None) => {}
                    other => panic!("{other:?}"),
                }
            }
        }
    }
}

#[test]
fn open_rooms_take_about_one_visit_to_each_in_an_iteration() {
    // There are 35 billion shortest paths. The limit is too low for the pass that remembers to finish.
    let graph = rooms(20, &[1], &mut Rng::new(1));
    let solution = IdaStar::new(zero).solve(&graph, &Limits::nodes(38 * 4 * 400)).unwrap();
    assert_eq!(solution.cost(), 38);
}

#[test]
fn a_closure_is_asked_once_about_a_position_and_never_about_a_step_back() {
    let edges: Vec<_> = (0..30).flat_map(|at| [(at + 1, at, 1), (at, at + 1, 1)]).collect();
    let calls = Cell::new(0);
    let exact = |game: &Graph| {
        calls.set(calls.get() + 1);
        30 - game.at as u32
    };
    let solution = IdaStar::new(exact).solve(&Graph::new(&edges, 30), &Limits::none()).unwrap();
    // One more call finds out that the heuristic is not incremental.
    assert_eq!((solution.nodes(), calls.get()), (30 + 29, 31 + 1));
}
