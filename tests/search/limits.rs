//! Limits and stops, tested by counting rather than by the clock.

use std::time::Duration;

use plywise::StopReason;
use plywise::eval::Blind;
use plywise::prelude::*;

use crate::corridor::{Guide, Small, with_memory};
use crate::default_searches;

/// An endless game without transpositions.
#[derive(Clone, Hash, Default)]
pub struct Wilderness(pub u64, pub Player);

impl Game for Wilderness {
    type Move = u64;
    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        Turn::Player(self.1)
    }
    fn moves(&self, moves: &mut Moves<u64>) {
        moves.extend(1..=4);
    }
    fn play(&mut self, mv: &u64) {
        *self = Self(Rng::new(self.0.wrapping_add(*mv)).next_u64(), 1 - self.1);
    }
}

pub fn noise(game: &Wilderness, _: Player) -> f32 {
    (game.0 >> 56) as f32
}

#[test]
fn an_empty_budget_still_gives_a_legal_move() {
    let stopped = Stop::new();
    stopped.stop();
    let cases = [
        (Limits::nodes(0), StopReason::Nodes),
        (Limits::time(Duration::ZERO), StopReason::Time),
        (Limits::none().with_stop(&stopped).with_stop(&Stop::new()), StopReason::Stopped),
    ];
    for (limits, reason) in cases {
        for (name, mut search) in default_searches(Blind) {
            let report = search.search(&Wilderness::default(), &limits).unwrap();
            assert!((1..=4).contains(report.best_move()), "{name}");
            assert_eq!(
                (report.score(), report.depth(), report.nodes(), report.stop_reason()),
                (None, 0, 0, reason),
                "{name}"
            );
        }
    }
}

#[test]
fn a_node_limit_is_met_exactly() {
    for (name, mut search) in default_searches(noise) {
        for nodes in [1, 2, 5, 255, 256, 257, 5000] {
            let limits = Limits::nodes(nodes).with_time(Duration::from_secs(u64::MAX / 2));
            assert_eq!(
                search.search(&Wilderness::default(), &limits).unwrap().nodes(),
                nodes,
                "{name}"
            );
        }
    }
}

#[test]
fn the_longest_time_is_no_limit() {
    for (name, mut search) in default_searches(noise) {
        let report = search
            .search(&Wilderness::default(), &Limits::time(Duration::MAX).with_depth(5))
            .unwrap();
        assert_eq!((report.depth(), report.stop_reason()), (5, StopReason::Depth), "{name}");
    }
}

#[test]
fn a_time_limit_ends_an_endless_search() {
    for (name, mut search) in default_searches(noise) {
        let report =
            search.search(&Wilderness::default(), &Limits::time(Duration::from_millis(2))).unwrap();
        assert_eq!(report.stop_reason(), StopReason::Time, "{name}");
    }
}

#[test]
fn a_stop_is_seen_within_one_batch_of_nodes() {
    let (stop, calls) = (Stop::new(), std::cell::Cell::new(0));
    let stopping = |game: &Wilderness, player| {
        calls.set(calls.get() + 1);
        if calls.get() == 3000 {
            stop.stop();
        }
        noise(game, player)
    };
    let report = Engine::new(stopping)
        .search(&Wilderness::default(), &Limits::none().with_stop(&stop))
        .unwrap();
    assert_eq!(report.stop_reason(), StopReason::Stopped);
    assert!(calls.get() <= 3000 + 24);
}

#[test]
fn a_slow_evaluator_is_not_called_in_batches() {
    let mut calls = 0;
    let slow = |_: &Wilderness, _| {
        calls += 1;
        std::thread::sleep(Duration::from_millis(2));
        0.0
    };
    Minimax::new(slow)
        .search(&Wilderness::default(), &Limits::time(Duration::from_millis(10)))
        .unwrap();
    assert!(calls <= 10, "{calls} calls");
}

#[test]
fn nodes_that_turn_slow_overrun_a_time_limit_by_two_dozen_at_most() {
    for quick in [1000, 1500, 2100, 2900] {
        let mut budget = Limits::time(Duration::from_millis(200)).start();
        (0..quick).for_each(|_| drop(budget.spend()));
        std::thread::sleep(Duration::from_millis(200));
        assert!(std::iter::repeat_with(|| budget.spend()).take_while(Result::is_ok).count() <= 24);
    }
}

#[test]
fn memory_is_only_a_cap() {
    for (name, mut search) in with_memory(&Guide::default(), usize::MAX / 2, 1) {
        let used = allocation_counter::measure(|| {
            search.search(&Small::new(8, 3), &Limits::nodes(10_000)).unwrap();
        });
        assert!(used.bytes_max < 2 << 20, "{name}: {used:?}");
    }
}

#[test]
fn a_budget_hands_on_what_is_left() {
    let mut budget = Limits::nodes(100).with_depth(3).start();
    budget.spend().unwrap();
    budget.charge(59);
    assert_eq!(
        (budget.remaining().max_nodes(), budget.remaining().max_depth()),
        (Some(40), Some(3))
    );
    budget.charge(40);
    assert!(budget.spend().is_err());
    assert_eq!(budget.nodes(), 100);
}

#[test]
fn after_a_reset_a_search_repeats_itself() {
    for (name, mut search) in default_searches(noise) {
        let first = search.search(&Wilderness::default(), &Limits::nodes(3000)).unwrap();
        search.reset(9);
        assert_eq!(
            search.search(&Wilderness::default(), &Limits::nodes(3000)).unwrap(),
            first,
            "{name}"
        );
    }
}
