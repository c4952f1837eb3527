//! Every limit, in games that never end.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use plywise::StopReason;
use plywise::eval::Points;
use plywise::prelude::*;

use crate::games::{Digits, nim};
use crate::graph::{Graph, chance, choice};

#[test]
fn no_budget_still_gives_a_legal_move() {
    let stop = Stop::new();
    stop.stop();
    for (limits, reason) in [
        (Limits::nodes(0), StopReason::Nodes),
        (Limits::time(Duration::ZERO), StopReason::Time),
        (Limits::none().with_stop(&stop), StopReason::Stopped),
    ] {
        let searches: [&mut dyn Search<_>; 3] =
            [&mut Mcts::new(1), &mut Mcts::new(1).priors(Points), &mut Mcts::new(1).threads(2)];
        for search in searches {
            let report = search.search(&nim(2), &limits).unwrap();
            assert!([1, 2].contains(report.best_move()));
            assert_eq!((report.score(), report.nodes(), report.stop_reason()), (None, 0, reason));
        }
    }
}

#[test]
fn a_node_limit_is_met_exactly() {
    for nodes in [1, 2, 19, 20, 21, 1000, 4321] {
        for threads in 1..=3 {
            let mut search = Mcts::new(1).priors(Points).threads(threads);
            let report = search.search(&Digits::new(20), &Limits::nodes(nodes)).unwrap();
            assert_eq!((report.nodes(), report.stop_reason()), (nodes, StopReason::Nodes));
        }
    }
}

#[test]
fn a_stop_and_the_clock_end_a_playout_that_would_not() {
    let (stop, plays) = (Stop::new(), Arc::new(AtomicU64::new(0)));
    let limits = Limits::none().with_stop(&stop);
    let game = Digits::endless().calling(move || {
        if plays.fetch_add(1, Relaxed) == 5000 {
            stop.stop();
        }
    });
    let mut search = Mcts::new(1).playout_cap(u32::MAX);
    let report = search.search(&game, &limits).unwrap();
    assert_eq!(report.stop_reason(), StopReason::Stopped);
    // A few moves that look at the kind of game are no nodes.
    assert!((4990..5300).contains(&report.nodes()), "{}", report.nodes());

    let report = search.search(&game, &Limits::time(Duration::from_millis(2))).unwrap();
    assert_eq!((report.stop_reason(), search.playouts_so_far()), (StopReason::Time, 0));
}

#[test]
fn a_playout_that_is_cut_short_is_a_draw() {
    let endless_dice = Graph::new(vec![choice(0, &[1]), chance(&[(1, 1.0)])]);
    let report = Mcts::new(1).playouts(1).search(&endless_dice, &Limits::depth(2)).unwrap();
    assert_eq!((report.score(), report.nodes()), (Some(Score::DRAW), 1001));
    assert!(!report.is_proven());
}

#[test]
fn no_playout_passes_the_depth_limit() {
    let mut search = Mcts::new(1).playouts(500);
    let report = search.search(&Digits::endless(), &Limits::depth(3)).unwrap();
    assert_eq!((report.nodes(), report.depth()), (1500, 3));
    let mut search = Mcts::new(1).playouts(5000);
    assert!(!search.search(&nim(9), &Limits::depth(4)).unwrap().is_proven());
    assert_eq!(search.search(&nim(9), &Limits::depth(5)).unwrap().score(), Some(Score::win(5)));
}

#[test]
fn the_tree_keeps_within_its_memory_through_a_game() {
    const BYTES: usize = 50_000;
    for threads in [1, 2] {
        let mut game = Digits::new(20);
        let mut search = Mcts::new(1).playouts(3000).memory(BYTES).threads(threads);
        for _ in 0..4 {
            let mv = search.search(&game, &Limits::none()).unwrap().best_move().clone();
            // A node holds a move of 16 bytes, and its statistics take more than 32.
            assert!((500..BYTES / 48).contains(&game.live_moves()), "{}", game.live_moves());
            assert!(mv.0 >= Digits::BEST - 1);
            search.observe(&game, &mv);
            game.play(&mv);
        }
    }
}

#[test]
fn no_memory_leaves_flat_playouts() {
    let mut search = Mcts::new(1).playouts(5000).memory(0);
    let report = search.search(&Digits::new(10), &Limits::none()).unwrap();
    assert_eq!((report.best_move().0, report.depth()), (Digits::BEST, 1));
}

#[test]
fn progress_can_stop_the_search_and_shows_its_result() {
    let (stop, mut shown) = (Stop::new(), Vec::new());
    let limits = Limits::none().with_stop(&stop);
    let report = Mcts::new(1).search_with_progress(&Digits::new(20), &limits, &mut |report| {
        shown.push(report.clone());
        if shown.len() == 3 {
            stop.stop();
        }
    });
    assert_eq!(shown.len(), 4);
    // After 64 playouts of 20 moves, and then at each doubling.
    assert_eq!([shown[0].nodes(), shown[1].nodes()], [1280, 2560]);
    assert_eq!(shown[2].nodes(), shown[3].nodes());
    assert_eq!(shown[3], report.unwrap());
}

#[test]
fn a_new_memory_cap_starts_a_new_tree() {
    let (game, limits) = (crate::games::nim(40), Limits::nodes(2000));
    let mut search = Mcts::new(1);
    let first = search.search(&game, &limits).unwrap();
    let again = search.memory(1 << 20).search(&game, &limits).unwrap();
    assert_eq!((again.score(), again.line()), (first.score(), first.line()));
}
