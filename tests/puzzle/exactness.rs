//! Every search against the reference, on generated graphs.

use plywise::Error;
use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, Bidirectional, IdaStar, Lookahead};
use proptest::prelude::proptest;

use crate::common::seeded;
use crate::graph::{Graph, Incremental};
use crate::{AMPLE, complete_searches, replay};

const COSTS: [&[u32]; 6] = [
    &[1],
    &[0, 1],
    &[0, 0, 0, 3],
    &[1, 2, 3, 9],
    &[1, 97, 1013, 5003, 70_001],
    &[0, 1, u32::MAX - 1, u32::MAX],
];

/// Estimates that never overestimate, and are otherwise random, so not consistent.
pub fn erratic_estimates(costs: &[Option<u64>], rng: &mut Rng) -> Vec<u32> {
    let estimate = |cost: &Option<u64>| {
        let most = cost.unwrap_or(50).min(u64::from(u32::MAX)) as u32;
        [0, most, (f64::from(most) * rng.fraction()) as u32][rng.below(3)]
    };
    costs.iter().map(estimate).collect()
}

/// One object of each search serves every start and every depth limit, between interruptions.
fn searches_match_the_reference(graph: &Graph, rng: &mut Rng) {
    let rows = graph.costs_by_moves();
    let unlimited = rows.last().unwrap();
    let estimates = erratic_estimates(unlimited, rng);
    let mut searches = complete_searches(|game: &Graph| estimates[game.at], AMPLE);
    searches.push(("Bidirectional", Box::new(Bidirectional::new())));
    searches.push(("AStar", Box::new(AStar::new(Incremental(&estimates)))));
    searches
        .push(("AStar", Box::new(AStar::new(Incremental(&estimates)).weight(3.0).anytime(true))));
    searches.push(("IdaStar", Box::new(IdaStar::new(Incremental(&estimates)))));
    for (name, mut search) in searches {
        for at in 0..graph.places.len().min(6) {
            let start = graph.at(at);
            let fewest = rows.iter().position(|row| row[at].is_some());
            for depth in [None, Some(0), Some(1), Some(2), Some(3), Some(5), Some(8)] {
                _ = search.solve(&start, &Limits::nodes(rng.below(20) as u64));
                let limits = depth.map_or(Limits::none(), |depth| Limits::depth(depth as u32));
                let cheapest = depth.and_then(|depth| rows.get(depth)).unwrap_or(unlimited)[at];
                let case = format!("{name} from {at} within {depth:?}");
                match (search.solve(&start, &limits), cheapest) {
                    (Ok(solution), Some(cheapest)) => {
                        replay(&start, &solution);
                        let length = solution.moves().len();
                        assert!(length <= depth.unwrap_or(length), "{case}");
                        match name {
                            "Bfs" | "Iddfs" | "Bidirectional" => {
                                assert_eq!(Some(length), fewest, "{case}")
                            }
                            "AStar" | "IdaStar" => assert_eq!(solution.cost(), cheapest, "{case}"),
                            "weighted AStar" => assert!(solution.cost() <= 2 * cheapest, "{case}"),
                            _ => {}
                        }
                    }
                    (Err(Error::Unsolvable), None) => assert_eq!(fewest, None, "{case}"),
                    (Err(Error::LimitReached), None) => assert!(depth.is_some(), "{case}"),
                    (result, _) => panic!("{case}: {result:?}, expected {cheapest:?}"),
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn complete_searches_match_the_reference(size in 1..40usize, costs in 0..COSTS.len(), seed: u64) {
        let mut rng = Rng::new(seed);
        searches_match_the_reference(&Graph::random(size, COSTS[costs], &mut rng), &mut rng);
    }

    #[test]
    fn incomplete_searches_never_claim_too_much(size in 1..40usize, effort in 1..4u32, seed: u64) {
        let graph = Graph::random(size, COSTS[3], &mut Rng::new(seed));
        let is_solvable = graph.costs_by_moves().last().unwrap()[0].is_some();
        let wild = |game: &Graph| Rng::new(seed ^ game.at as u64).next_u64() as u32;
        let limits = Limits::depth(50);
        let beam = Beam::new(wild).width(effort as usize).solve(&graph, &limits);
        let lookahead = Lookahead::new(wild).levels(effort).solve(&graph, &limits);
        for result in [beam, lookahead] {
            match result {
                Ok(solution) => replay(&graph, &solution),
                Err(Error::Unsolvable) => assert!(!is_solvable),
                Err(error) => assert!(matches!(error, Error::LimitReached)),
            }
        }
    }
}
