//! Every kind of search meets awkward games, tables and evaluators, and is then used again.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use plywise::prelude::*;
use plywise::search::Precomputed;
use plywise::{Error, StopReason};

use crate::after_line;
use crate::common::sized;
use crate::corridor::{
    Corridor, Dice, ENDLESS, Guide, Small, every_search, on_small_stack, with_memory,
};

const AMPLE: u64 = 10_000_000;

#[track_caller]
fn assert_wins<const N: usize>(
    name: &str,
    search: &mut dyn Search<Corridor<N>>,
    game: &Corridor<N>,
) {
    let report = search.search(game, &Limits::nodes(AMPLE)).unwrap();
    assert_eq!(*report.best_move(), game.width - 1, "{name}");
    // A mean over worlds or of points is never a forced result.
    if !matches!(name, "Sampling" | "Mcts, points") {
        assert_eq!(report.score(), Some(Score::win(game.left)), "{name}");
        assert!(report.is_proven(), "{name}");
    }
}

fn claims_nothing_of_a_game_too_long<const N: usize>(nodes: u64) {
    let boxed = |left, width, dice| Box::new(Corridor::<N>::new(left, width).with(dice));
    let games = [
        boxed(1_000_000, 1, Dice::None),
        boxed(ENDLESS, 3, Dice::None),
        boxed(4, 2, Dice::Endless),
    ];
    for (name, mut search) in every_search(&Guide::default()) {
        for game in games.iter().map(Box::as_ref) {
            let report = search.search(game, &Limits::nodes(nodes)).unwrap();
            assert!(!report.is_proven() && report.nodes() <= nodes, "{name}");
            let top = if name == "Mcts, points" { 2.0 } else { 1.0 };
            assert!(report.score().is_some_and(|score| score.value().abs() <= top), "{name}");
            after_line(game, report.line());
        }
        assert_wins(name, &mut *search, &boxed(6, 2, Dice::None));
    }
}

#[test]
fn a_million_moves_endless_play_and_endless_chance() {
    on_small_stack(|| claims_nothing_of_a_game_too_long::<112>(sized(10_000, 30_000)));
}

#[test]
fn the_same_with_a_64_kb_state() {
    on_small_stack(|| claims_nothing_of_a_game_too_long::<65536>(sized(500, 1500)));
}

#[test]
fn one_legal_move_and_a_hundred_thousand() {
    on_small_stack(|| {
        for (name, mut search) in every_search(&Guide::default()) {
            for width in [1, sized(1500, 100_000)] {
                let game = Small::new(2, width);
                // These have fewer playouts than there are doors.
                if matches!(name, "Mcts, points" | "Puct, Gumbel") {
                    let report = search.search(&game, &Limits::none()).unwrap();
                    assert!(*report.best_move() < width && report.score().is_some(), "{name}");
                } else {
                    assert_wins(name, &mut *search, &game);
                }
            }
        }
    });
}

#[test]
fn a_hundred_thousand_moves_are_ranked() {
    let (game, mut search) = (Small::new(2, 100_000), Minimax::new(Guide::default()));
    let all = search.analyze(&game, &Limits::none(), usize::MAX).unwrap();
    let ranks: Vec<_> = all.iter().map(|it| (-it.score().unwrap(), *it.best_move())).collect();
    assert!(ranks.len() == 100_000 && ranks.is_sorted());
    let some = search.analyze(&game, &Limits::none(), 100).unwrap();
    assert!(some.iter().map(Report::line).eq(all[..100].iter().map(Report::line)));
}

#[test]
fn a_table_is_precomputed_or_refused_with_the_cause() {
    fn build<const N: usize>(game: Corridor<N>) -> Result<Option<Score>, Error> {
        let builder = Precomputed::builder(Guide::default()).position_cap(250_000);
        let mut table = builder.memory(64 << 20).build(&game, &Limits::none())?;
        Ok(table.search(&game, &Limits::none())?.score())
    }
    on_small_stack(|| {
        assert_eq!(build(Small::new(2, sized(5000, 100_000))).unwrap(), Some(Score::win(2)));
        assert_eq!(build(Corridor::<65536>::new(200, 1)).unwrap(), Some(Score::win(200)));
        let refusal = build(Corridor::<65536>::new(2, 100_000));
        assert!(matches!(refusal, Err(Error::OutOfMemory { .. })), "{refusal:?}");
        let refusal = build(Small::new(ENDLESS, 1)).unwrap_err().to_string();
        assert!(refusal.contains("250"), "{refusal}");
        let refusal = build(Small::new(4, 2).with(Dice::Endless)).unwrap_err().to_string();
        assert!(refusal.contains("chance"), "{refusal}");
    });
}

#[test]
fn no_table_costs_only_time_and_an_impossible_one_is_an_error() {
    for threads in [1, 2] {
        for bytes in [0, 1, 64, 1000] {
            for (name, mut search) in with_memory(&Guide::default(), bytes, threads) {
                // With no tree, these see only as far as one playout, and prove nothing.
                if matches!(name, "Mcts" | "Puct") {
                    let report = search.search(&Small::new(2, 5), &Limits::nodes(1000)).unwrap();
                    assert_eq!(*report.best_move(), 4);
                } else {
                    assert_wins(name, &mut *search, &Small::new(12, 4));
                }
            }
        }
        for (name, mut search) in with_memory(&Guide::default(), usize::MAX, threads) {
            let report = search.search(&Small::new(2, 2), &Limits::nodes(1000)).unwrap();
            assert_eq!(*report.best_move(), 1, "{name}");
        }
    }
}

#[test]
#[ignore = "searches some 300 million nodes"]
fn threads_with_no_table_finish_a_move_that_takes_longer_than_any_round() {
    // Player 1's only move leads to 45 million positions.
    let mut search = Expectimax::new(Guide::default()).memory(0).threads(2);
    let report = search.search(&Small::new(25, 4), &Limits::depth(25)).unwrap();
    assert_eq!(report.score(), Some(Score::loss(25)));
}

#[test]
fn a_slow_evaluator_is_called_no_more_once_the_time_is_up() {
    let calls = Arc::new(AtomicU32::new(0));
    let counter = Arc::clone(&calls);
    let slow = Guide::calling(move || {
        counter.fetch_add(1, Relaxed);
        std::thread::sleep(Duration::from_millis(2));
    });
    for (name, mut search) in every_search(&slow) {
        calls.store(0, Relaxed);
        let limits = Limits::time(Duration::from_millis(20));
        let report = search.search(&Small::new(ENDLESS, 30), &limits).unwrap();
        assert_eq!(report.stop_reason(), StopReason::Time, "{name}");
        // Ten fit in the time on each of two threads, and a few come before the clock is read.
        assert!(calls.load(Relaxed) <= 30, "{name}: {calls:?}");
    }
}

#[test]
fn a_panic_at_any_point_leaves_the_search_sound() {
    let calls_left = Arc::new(AtomicU32::new(0));
    let countdown = Arc::clone(&calls_left);
    let fragile = Guide::calling(move || {
        if countdown.fetch_sub(1, Relaxed) == 1 {
            resume_unwind(Box::new("broken"));
        }
    });
    let game = Small::new(10, 3);
    for calls in [1, 2, 7, 30] {
        for (name, mut search) in every_search(&fragile) {
            calls_left.store(calls, Relaxed);
            let run = AssertUnwindSafe(|| search.search(&game, &Limits::nodes(AMPLE)));
            assert_eq!(catch_unwind(run).expect_err(name).downcast_ref(), Some(&"broken"));
            assert_wins(name, &mut *search, &game);
        }
    }
}
