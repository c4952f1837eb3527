use plywise::Error;
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::prelude::*;
use plywise::tree::{Bound, Literal, Node, NodeKind, Step, Trace, Tracer};
use proptest::prelude::*;

use crate::common::seeded;
use crate::graph::{Labels, Shape, graphs};
use crate::{alpha_beta, tree};

fn path<G: Game>(trace: &Trace<G>, index: usize) -> Vec<G::Move> {
    let nodes = trace.nodes();
    let upwards = std::iter::successors(Some(&nodes[index]), |node| Some(&nodes[node.parent()?]));
    let mut moves: Vec<_> = upwards.filter_map(Node::last_move).cloned().collect();
    moves.reverse();
    moves
}

fn leaves_read(trace: &Trace<Literal>) -> Vec<f32> {
    let left = trace.steps().filter_map(|step| match step {
        Step::Leave(index) => Some(&trace.nodes()[index]),
        _ => None,
    });
    left.filter(|node| node.kind() == NodeKind::Leaf)
        .map(|leaf| leaf.position().points(0))
        .collect()
}

fn cuts<G: Game>(trace: &Trace<G>) -> Vec<Vec<G::Move>> {
    let cut = |step| if let Step::Prune(index) = step { Some(path(trace, index)) } else { None };
    trace.steps().filter_map(cut).collect()
}

fn visited<G: Game>(trace: &Trace<G>) -> u64 {
    trace.nodes().iter().map(|node| u64::from(!node.is_pruned()) + node.omitted()).sum()
}

/// The text, the root's value, the leaves read and the branches cut, as published.
type Worked = (&'static str, f32, &'static [f32], &'static [&'static [usize]]);

const WORKED: [Worked; 3] = [
    ("((7,5,8),(3,?,?),(9,2,?))", 5., &[7., 5., 8., 3., 9., 2.], &[&[1, 1], &[1, 2], &[2, 2]]),
    ("(((1,3),(5,?)),((1,2),(7,?)))", 3., &[1., 3., 5., 1., 2.], &[&[0, 1, 1], &[1, 1]]),
    ("(((3,5),(6,?)),((1,2),(?,?)))", 5., &[3., 5., 6., 1., 2.], &[&[0, 1, 1], &[1, 1]]),
];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_worked_trees_match_whatever_the_unknown_leaves_are(seed: u64) {
        let mut rng = plywise::Rng::new(seed);
        for (text, value, read, cut) in WORKED {
            let filled = tree(text).filled(|| rng.below(21) as f32 - 10.0);
            for trace in [alpha_beta(&tree(text)), alpha_beta(&filled)] {
                prop_assert_eq!(trace.nodes()[0].value(), Score::estimate(value));
                prop_assert_eq!(trace.report().best_move(), &0);
                prop_assert_eq!(leaves_read(&trace), read);
                prop_assert_eq!(cuts(&trace), cut);
            }
        }
    }

    #[test]
    fn values_and_bounds_hold_against_minimax(
        (game, labels) in graphs(Shape { chance: true, cycles: true, hints: false }),
        depth in 1..4u32,
    ) {
        let limits = Limits::depth(depth);
        let whole = |tracer: Tracer<Labels>| tracer.node_cap(usize::MAX).trace(&game, &limits).unwrap();
        let full = whole(Tracer::minimax(labels.clone()));
        let pruned = whole(Tracer::alpha_beta(labels.clone()).expand_pruned(true));
        let plain = Minimax::new(labels.clone()).search(&game, &limits).unwrap();
        prop_assert_eq!((full.nodes()[0].value(), visited(&full)), (plain.score(), plain.nodes()));
        let plain = AlphaBeta::new(labels).search(&game, &limits).unwrap();
        prop_assert_eq!((pruned.report().line(), visited(&pruned)), (plain.line(), plain.nodes()));
        let on_line = pruned.nodes().iter().filter(|node| node.is_on_line());
        prop_assert!(on_line.filter_map(Node::last_move).eq(plain.line()));

        prop_assert_eq!(full.nodes().len(), pruned.nodes().len());
        for (truth, node) in full.nodes().iter().zip(pruned.nodes()) {
            prop_assert_eq!((truth.position().at, truth.kind()), (node.position().at, node.kind()));
            let below = || full.nodes()[truth.children()].iter();
            match truth.kind() {
                NodeKind::Max => prop_assert_eq!(below().filter_map(Node::value).max(), truth.value()),
                NodeKind::Min => prop_assert_eq!(below().filter_map(Node::value).min(), truth.value()),
                NodeKind::Chance => {
                    prop_assert!((below().filter_map(Node::probability).sum::<f64>() - 1.0).abs() < 1e-9);
                }
                _ => prop_assert_eq!(below().count(), 0),
            }
            match node.bound() {
                Some(Bound::AtMost) => prop_assert!(truth.value() <= node.value()),
                Some(Bound::AtLeast) => prop_assert!(truth.value() >= node.value()),
                Some(_) => prop_assert_eq!(truth.value(), node.value()),
                None => prop_assert!(node.is_pruned()),
            }
        }
    }

    #[test]
    fn a_capped_trace_is_the_top_of_the_whole_one(
        (game, labels) in graphs(Shape { chance: true, cycles: true, hints: false }),
        cap in 0..40usize,
        height in 0..6usize,
    ) {
        let tracer = Tracer::alpha_beta(labels);
        let run = |mut tracer: Tracer<Labels>| tracer.trace(&game, &Limits::depth(4)).unwrap();
        let whole = run(tracer.clone().node_cap(usize::MAX));
        let top = run(tracer.node_cap(cap).height_cap(height));
        let fits = |level: &usize| whole.nodes().iter().filter(|n| n.height() <= *level).count() <= cap;
        let levels = (0..=height).take_while(fits).last().unwrap_or(0);
        let expected = whole.nodes().iter().filter(|node| node.height() <= levels).count();
        prop_assert!((expected..=cap.max(1)).contains(&top.nodes().len()));
        prop_assert_eq!(visited(&top), visited(&whole));
        for (kept, node) in top.nodes().iter().zip(whole.nodes()) {
            prop_assert!(kept.height() <= height);
            prop_assert_eq!(
                (kept.parent(), kept.last_move(), kept.value(), kept.window()),
                (node.parent(), node.last_move(), node.value(), node.window())
            );
        }
    }
}

#[test]
fn steps_replay_the_search_with_its_windows() {
    let trace = alpha_beta(&tree(WORKED[1].0));
    let name = |index: usize| "ABCDEFG".get(index..=index);
    let story: Vec<String> = trace
        .steps()
        .filter_map(|step| match step {
            Step::Enter(at) => Some(format!("{} {}", name(at)?, trace.nodes()[at].window()?)),
            Step::Leave(at) => {
                let node = &trace.nodes()[at];
                Some(format!("{} {:?} {}", name(at)?, node.bound()?, node.value()?))
            }
            Step::Prune(at) => Some(format!("cut {}", name(at).unwrap_or("leaf"))),
            _ => None,
        })
        .collect();
    assert_eq!(
        story.join(", "),
        "A α=-∞ β=∞, B α=-∞ β=∞, D α=-∞ β=∞, D Exact 3, E α=-∞ β=3, cut leaf, E AtLeast 5, \
         B Exact 3, C α=3 β=∞, F α=3 β=∞, F Exact 2, cut G, C AtMost 2, A Exact 3"
    );
}

#[test]
fn tracing_reads_no_leaf_that_the_search_would_not() {
    // A pass of depth 2 would take (-7,-8) for 0, and go on to the unknown leaf.
    assert_eq!(leaves_read(&alpha_beta(&tree("((-5),((-7,-8),?))"))), [-5., -7., -8.]);
}

#[test]
fn a_negated_trace_shows_min_at_the_root() {
    let trace = alpha_beta(&tree("min ((1,4),(6,?))")).negated();
    let (root, right) = (&trace.nodes()[0], &trace.nodes()[2]);
    assert_eq!((root.kind(), root.value()), (NodeKind::Min, Score::estimate(4.0)));
    assert_eq!((right.kind(), right.bound()), (NodeKind::Max, Some(Bound::AtLeast)));
    let window = right.window().unwrap();
    assert_eq!((window.alpha(), window.beta()), (None, Score::estimate(4.0)));
}

#[test]
fn a_large_search_is_counted_though_not_kept() {
    let trace = Tracer::minimax(eval::Blind).trace(&TicTacToe::default(), &Limits::none()).unwrap();
    assert_eq!((trace.nodes().len(), visited(&trace)), (1 + 9 + 72, 549_946));
}

#[test]
fn an_interrupted_search_shows_its_last_whole_depth() {
    let mut tracer = Tracer::minimax(eval::Blind);
    let trace = tracer.trace(&TicTacToe::default(), &Limits::nodes(200)).unwrap();
    assert_eq!((trace.report().depth(), visited(&trace)), (2, 1 + 9 + 72));
    assert_eq!(trace.nodes().last().unwrap().kind(), NodeKind::Leaf);
    let unfinished = tracer.trace(&TicTacToe::default(), &Limits::nodes(5));
    assert!(matches!(unfinished, Err(Error::LimitReached)));
    assert!(matches!(tracer.trace(&tree("4"), &Limits::none()), Err(Error::GameOver)));
}
