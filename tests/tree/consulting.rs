//! Searches that consult a table, at the root and inside their trees.

use plywise::prelude::*;
use plywise::search::{Positions, Predictions, Puct};
use plywise::tables::{Consulting, Tablebase};
use plywise::tree::{NodeKind, Tracer};
use proptest::prelude::*;

use crate::common::seeded;
use crate::graph::{Graph, Shape, graphs};
use crate::tablebases::{Nodes, RING, Ring, build, labels, zero_sum};

fn untrained<G: Game>(batch: &Positions<G>, out: &mut Predictions) -> Result<(), plywise::Error> {
    batch.iter().for_each(|(_, moves)| out.push(moves.iter().map(|_| 1.0), [0.0; 2]));
    Ok(())
}

/// Each search with a table of the graph's later nodes.
fn searches(graph: &Graph, first_held: usize) -> Vec<(&'static str, Box<dyn Analyze<Graph>>)> {
    let held = first_held.min(graph.nodes.len())..graph.nodes.len();
    let table = Consulting::new(build(Nodes { held, ..Nodes::all(graph) }).unwrap(), labels());
    vec![
        ("Minimax", Box::new(Minimax::new(table.clone()))),
        ("AlphaBeta", Box::new(AlphaBeta::new(table.clone()))),
        ("MaxN", Box::new(MaxN::new(table.clone()))),
        ("Engine", Box::new(Engine::new(table.clone()))),
        ("Expectimax", Box::new(Expectimax::new(table.clone()).min_probability(0.0))),
        ("Solver", Box::new(Solver::new(table))),
    ]
}

proptest! {
    #![proptest_config(seeded(300))]

    /// No line has more than `first_held` moves before it reaches the table.
    #[test]
    fn a_shallow_search_with_a_table_equals_a_full_one_without(
        (graph, _) in any::<bool>().prop_flat_map(|chance| graphs(Shape { chance, ..Shape::default() })),
        has_points: bool,
        first_held in 1..5_usize,
    ) {
        let graph = zero_sum(graph, has_points);
        let expected = Engine::new(labels()).search(&graph, &Limits::none()).unwrap().score().unwrap();
        let has_distances = graph.nodes.iter().all(|node| !matches!(node.turn, Turn::Chance | Turn::Over(Outcome::Points)));
        for limits in [Limits::depth(first_held as u32), Limits::none()] {
            for (name, mut search) in searches(&graph, first_held) {
                let report = search.search(&graph, &limits).unwrap();
                let found = report.score().unwrap();
                let error = found.value().clamp(-3.0, 3.0) - expected.value().clamp(-3.0, 3.0);
                prop_assert!(if has_distances { found == expected } else { error.abs() < 1e-5 }, "{name}: {found} for {expected}");
                prop_assert!(report.is_proven() || limits.max_depth().is_some(), "{name}");
            }
        }
    }
}

#[test]
fn with_a_table_each_search_wins_in_the_fewest_moves_on_a_tiny_budget() {
    let table = Tablebase::new(RING).unwrap();
    let games = (1..RING.size).map(|at| Ring { at, ..RING });
    let wins = games.filter_map(|game| Some((table.value(&game, 0)?.win_in()?, game)));
    let (distance, start) = wins.max_by_key(|&(distance, _)| distance).unwrap();
    let searches: [Box<dyn Search<Ring>>; 4] = [
        Box::new(Engine::new(table.clone())),
        Box::new(Solver::new(table.clone())),
        Box::new(Puct::new(Consulting::new(table.clone(), untrained::<Ring>), 1)),
        Box::new(Mcts::new(1).leaves(table)),
    ];
    for mut search in searches {
        let mut moves = 0;
        let outcome =
            play_out(&mut start.clone(), &mut [&mut search], &Limits::nodes(40), 0, |_, _| {
                moves += 1
            });
        assert_eq!((outcome.unwrap(), moves), (Outcome::Loss(1), distance));
    }
}

#[test]
fn mcts_and_puct_prove_a_root_whose_lines_all_reach_a_table() {
    use crate::graph::{Labels, chance, choice, over};
    let [win, loss] = [0, 1].map(|winner| over(Outcome::Win(winner)));
    let odds = |wins: f32| chance(&[(5, wins), (6, 4.0 - wins)]);
    let nodes = vec![
        choice(0, &[1, 2]),
        choice(1, &[3, 4]),
        choice(1, &[4]),
        odds(1.0),
        odds(3.0),
        win,
        loss,
    ];
    let game = Graph::new(nodes);
    let builder =
        Tablebase::builder(Nodes { held: 3..7, ..Nodes::all(&game) }, Labels::within(0.0..=1.0));
    let table = builder.build(&Limits::none()).unwrap();
    let puct = Puct::new(Consulting::new(table.clone(), untrained::<Graph>), 1);
    for mut search in [Box::new(puct) as Box<dyn Search<_>>, Box::new(Mcts::new(1).leaves(table))] {
        let report = search.search(&game, &Limits::nodes(1000)).unwrap();
        assert_eq!(
            (*report.best_move(), report.score(), report.is_proven()),
            (1, Score::estimate(0.5), true)
        );
    }
}

#[test]
fn a_traced_tree_ends_at_the_table() {
    let table = Tablebase::new(RING).unwrap();
    let start = Ring { at: RING.size / 2, ..RING };
    let trace = Tracer::minimax(table.clone()).trace(&start, &Limits::depth(3)).unwrap();
    assert_eq!(trace.nodes().len(), 1 + start.legal_moves().len());
    assert!(trace.nodes()[1..].iter().all(|node| node.kind() == NodeKind::Leaf));
    assert_eq!(trace.nodes()[0].value(), table.value(&start, 0));
}
