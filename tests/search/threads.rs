//! Threads change the speed, and nothing else.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use plywise::prelude::*;
use plywise::{Rng, StopReason};

use crate::common::sized;

/// Counters that moves raise, so that nearly every line transposes. Who moves is random.
#[derive(Clone, Copy, Hash)]
struct Lattice {
    counters: [u8; 6],
    seed: u8,
    has_chance: bool,
}

impl Lattice {
    fn noise(&self, below: usize) -> usize {
        Rng::new(self.key()).below(below)
    }
}

impl Game for Lattice {
    type Move = usize;

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        let sum: u8 = self.counters.iter().sum();
        match self.noise(256) {
            _ if sum == 0 => Turn::Player(0),
            _ if sum == 15 => Turn::Over(Outcome::Points),
            0 | 1 if sum > 9 => Turn::Over(Outcome::Win(usize::from(sum % 2))),
            _ if self.has_chance && sum % 3 == 2 => Turn::Chance,
            2..10 => Turn::Player(usize::from(1 - sum % 2)),
            _ => Turn::Player(usize::from(sum % 2)),
        }
    }
    fn moves(&self, moves: &mut Moves<usize>) {
        moves.extend(0..self.counters.len());
    }
    fn play(&mut self, counter: &usize) {
        self.counters[*counter] += 1;
    }
}

fn lattice(seed: u8, has_chance: bool) -> Lattice {
    Lattice { counters: [0; 6], seed, has_chance }
}

/// It can fail on every thread but the one that made it. Its copies are counted by the `Arc`.
#[derive(Clone)]
struct Judge {
    home: thread::ThreadId,
    fails_abroad: Arc<AtomicBool>,
}

impl Judge {
    fn new() -> Self {
        Self { home: thread::current().id(), fails_abroad: Arc::default() }
    }
}

impl Evaluator<Lattice> for Judge {
    fn evaluate(&mut self, game: &Lattice, _: Player) -> f32 {
        if self.fails_abroad.load(Relaxed) {
            assert_eq!(thread::current().id(), self.home, "the evaluator broke");
        }
        game.noise(2001) as f32 - 1000.0
    }
    fn range(&self) -> Option<std::ops::RangeInclusive<f32>> {
        Some(-1000.0..=1000.0)
    }
}

fn searches(judge: &Judge, threads: usize, bytes: usize) -> [Box<dyn Analyze<Lattice>>; 3] {
    let expectimax = Expectimax::new(judge.clone()).exact_depth(true).min_probability(0.0);
    [
        Box::new(Engine::new(judge.clone()).exact_depth(true).memory(bytes).threads(threads)),
        Box::new(Solver::new(judge.clone()).memory(bytes).threads(threads)),
        Box::new(expectimax.memory(bytes).threads(threads)),
    ]
}

fn best_two(search: &mut dyn Analyze<Lattice>, game: &Lattice, limits: &Limits) -> Vec<Score> {
    search.analyze(game, limits, 2).unwrap().iter().map(|report| report.score().unwrap()).collect()
}

#[test]
fn values_stay_exact_while_threads_fight_over_a_small_table() {
    for seed in sized(2..4, 0..8) {
        let game = lattice(seed, seed % 4 == 3);
        let [mut alone, ..] = searches(&Judge::new(), 1, 8 << 20);
        let limits = [Limits::depth(sized(6, 10)), Limits::none(), Limits::depth(sized(6, 10))];
        let crews = searches(&Judge::new(), 2 + usize::from(seed % 3), 256 << (10 + seed / 4));
        for (mut crew, limits) in crews.into_iter().zip(limits) {
            let limits = if game.has_chance { sized(Limits::depth(5), limits) } else { limits };
            let expected = best_two(&mut *alone, &game, &limits);
            assert_eq!(best_two(&mut *crew, &game, &limits), expected, "seed {seed}");
        }
    }
}

#[test]
fn threads_that_ask_only_who_wins_agree_with_the_exact_value() {
    for seed in sized(2..3, 0..8) {
        let game = lattice(seed, false);
        let truth =
            Engine::new(Judge::new()).search(&game, &Limits::none()).unwrap().score().unwrap();
        let mut crew = Solver::new(Judge::new()).outcome_only(true).memory(256 << 10).threads(3);
        let report = crew.search(&game, &Limits::none()).unwrap();
        assert!(report.is_proven() && report.bounds().unwrap().contains(&truth), "seed {seed}");
        assert_eq!(
            report.score().unwrap().cmp(&Score::DRAW),
            truth.cmp(&Score::DRAW),
            "seed {seed}"
        );
    }
}

#[test]
fn a_node_limit_counts_every_thread() {
    for mut search in searches(&Judge::new(), 3, 0) {
        let report = search.search(&lattice(1, false), &Limits::nodes(100_000)).unwrap();
        assert_eq!((report.stop_reason(), report.nodes()), (StopReason::Nodes, 100_000));
    }
}

#[test]
fn a_hundred_timed_searches_leave_no_thread() {
    let judge = Judge::new();
    let mut searches = searches(&judge, 3, 0);
    let copies = Arc::strong_count(&judge.fails_abroad);
    for round in 0..100 {
        let limits = Limits::time(Duration::from_millis(2));
        searches[round % 3].search(&lattice(round as u8, false), &limits).unwrap();
        assert_eq!(Arc::strong_count(&judge.fails_abroad), copies);
    }
}

#[test]
fn a_panic_on_another_thread_reaches_the_caller_and_spoils_nothing() {
    let (judge, game) = (Judge::new(), lattice(2, false));
    let expected = best_two(&mut AlphaBeta::new(judge.clone()), &game, &Limits::depth(7));
    for mut search in searches(&judge, 2, 640) {
        judge.fails_abroad.store(true, Relaxed);
        // With so small a table it cannot end before the other thread has started.
        let panic = catch_unwind(AssertUnwindSafe(|| search.search(&game, &Limits::none())));
        assert!(panic.unwrap_err().downcast::<String>().unwrap().contains("the evaluator broke"));
        judge.fails_abroad.store(false, Relaxed);
        assert_eq!(best_two(&mut *search, &game, &Limits::depth(7)), expected);
    }
}
