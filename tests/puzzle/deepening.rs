//! `IdaStar` with no room for the pass that remembers positions, which would hide its faults.

use plywise::Error;
use plywise::prelude::*;
use plywise::puzzle::{Dfs, IdaStar};

use crate::common::sized;
use crate::graph::Graph;
use crate::{replay, solved_cost, zero};

/// A thirty-second of this holds a dozen positions.
pub const TIGHT: usize = 30_000;

/// A corridor, along which the bound learns to leap, and then a thicket that punishes a leap.
pub fn corridor_and_thicket(rng: &mut Rng) -> Graph {
    let (corridor, width, layers) = (100, 6, 7);
    let goal = corridor + width * layers;
    let mut edges: Vec<_> = (0..corridor).map(|from| (from, from + 1, 10)).collect();
    for from in (corridor..goal).flat_map(|from| [from; 4]) {
        let next_layer = from - (from - corridor) % width + width;
        edges.push((from, (next_layer + rng.below(width)).min(goal), 10 + rng.below(9) as u32));
    }
    Graph::new(&edges, goal)
}

#[test]
fn a_bound_that_leaps_past_the_optimum_still_finds_it() {
    let mut rng = Rng::new(1);
    for _ in 0..sized(3, 40) {
        let graph = corridor_and_thicket(&mut rng);
        let cheapest = graph.costs_by_moves().last().unwrap()[0];
        assert_eq!(Some(solved_cost(IdaStar::new(zero).memory(TIGHT), &graph)), cheapest);
        let team = IdaStar::new(zero).memory(3 * TIGHT).threads(2);
        assert_eq!(Some(solved_cost(team, &graph)), cheapest);
    }
}

#[test]
fn cycles_of_free_moves_end_and_the_cost_is_the_lowest_within_any_depth() {
    let mut rng = Rng::new(2);
    for _ in 0..sized(60, 600) {
        let graph = Graph::random(20, &[0, 0, 0, 1], &mut rng);
        let rows = graph.costs_by_moves();
        for (limits, row) in [(Limits::none(), rows.len() - 1), (Limits::depth(4), 4)] {
            let Some(cheapest) = rows[row][0] else { continue };
            let solution = IdaStar::new(zero).memory(TIGHT).solve(&graph, &limits).unwrap();
            replay(&graph, &solution);
            assert_eq!(solution.cost(), cheapest);
        }
    }
}

#[test]
fn a_position_left_at_the_depth_limit_and_reached_sooner_later_leaves_nothing_open() {
    let graph = Graph::new(&[(0, 1, 1), (1, 2, 1), (0, 2, 1)], 3);
    assert!(matches!(Dfs::new().solve(&graph, &Limits::depth(2)), Err(Error::Unsolvable)));
}
