//! Several threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use plywise::prelude::*;
use plywise::{Error, StopReason};

use crate::games::{Digits, nim};
use crate::value;

/// Limits that only a proof, an error or a panic can end.
fn for_ever() -> Limits {
    Limits::none().with_stop(&Stop::new())
}

#[test]
fn the_playouts_are_shared_out_and_pooled() {
    let game = Digits::new(20);
    let run = |threads| {
        let mut search = Mcts::new(1).playouts(10_001).threads(threads);
        let report = search.search(&game, &Limits::none()).unwrap();
        assert_eq!((search.playouts_so_far(), report.nodes()), (10_001, 200_020));
        assert_eq!(report.best_move().0, Digits::BEST);
        report
    };
    assert_eq!(run(3), run(3));
    assert_eq!(run(0), run(thread::available_parallelism().unwrap().get()));
    assert!((value(&run(2)) - value(&run(1))).abs() < 0.1);
}

#[test]
fn a_proof_on_one_thread_ends_them_all() {
    for seed in 0..20 {
        let report = Mcts::new(seed).threads(3).search(&nim(15), &for_ever()).unwrap();
        assert_eq!((*report.best_move(), report.score()), (3, Some(Score::win(7))));
        assert_eq!(report.stop_reason(), StopReason::Proven);
    }
}

#[test]
fn a_hundred_timed_searches_leave_no_thread() {
    // Each thread holds a copy of the game, and each copy holds this.
    let alive = Arc::new(());
    let mut search = Mcts::new(1).threads(3);
    for _ in 0..100 {
        let held = Arc::clone(&alive);
        let game = Digits::endless().calling(move || drop(Arc::clone(&held)));
        search.search(&game, &Limits::time(Duration::from_millis(1))).unwrap();
        drop(game);
        assert_eq!(Arc::strong_count(&alive), 1);
    }
}

#[test]
fn a_panic_on_any_thread_reaches_the_caller_and_the_search_goes_on() {
    let caller = thread::current().id();
    for on_caller in [false, true] {
        let is_armed = Arc::new(AtomicBool::new(true));
        let game = Digits::new(200).calling(move || {
            if (thread::current().id() == caller) == on_caller && is_armed.swap(false, Relaxed) {
                panic!("the rules broke");
            }
        });
        let mut search = Mcts::new(1).threads(2);
        let panic = catch_unwind(AssertUnwindSafe(|| search.search(&game, &for_ever())));
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&"the rules broke"));
        assert_eq!(search.search(&game, &Limits::nodes(9000)).unwrap().nodes(), 9000);
    }
}

#[test]
fn an_error_on_a_helper_reaches_the_caller() {
    let caller = thread::current().id();
    let nan_elsewhere =
        move |_: &Digits, _| if thread::current().id() == caller { 0.0 } else { f32::NAN };
    let mut search = Mcts::new(1).leaves(nan_elsewhere).threads(2);
    let result = search.search(&Digits::endless(), &for_ever());
    assert!(matches!(result, Err(Error::NanEstimate { .. })));
}

#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn without_threads_the_caller_does_all_the_work() {
    const NAME: &str = "threads::without_threads_the_caller_does_all_the_work";
    const IMPOSSIBLE_STACK: &str = "1000000000000000000";
    if std::env::var("RUST_MIN_STACK").as_deref() != Ok(IMPOSSIBLE_STACK) {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        again.args([NAME, "--exact", "--test-threads=1"]).env("RUST_MIN_STACK", IMPOSSIBLE_STACK);
        let output = again.output().unwrap();
        return assert!(
            String::from_utf8_lossy(&output.stdout).contains(" 1 passed"),
            "{output:?}"
        );
    }
    assert!(thread::Builder::new().spawn(|| ()).is_err());
    let search = |threads| Mcts::new(1).threads(threads).search(&nim(99), &Limits::nodes(5000));
    assert_eq!(search(4).unwrap(), search(1).unwrap());
}

#[test]
fn the_pooled_score_is_the_mean_of_every_threads_playouts() {
    let caller = thread::current().id();
    let by_thread = move |_: &Digits, _| if thread::current().id() == caller { 0.9 } else { 0.0 };
    let evaluator = eval::from_fn(by_thread).with_range(-1.0..=1.0);
    let mut search = Mcts::new(1).leaves(evaluator).exploration(1e6).playouts(15).threads(3);
    for report in search.analyze(&Digits::endless(), &Limits::none(), 5).unwrap() {
        assert!((value(&report) - 0.3).abs() < 1e-6, "{report:?}");
    }
}
