//! What a game loop feels: late answers, slices, and the cost of a small search.

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::sliding::{Manhattan, SlidingPuzzle};
use plywise::games::tic_tac_toe::TicTacToe;
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Bfs, Dfs, IdaStar, Iddfs};

use crate::race::{Lap, race};

fn tiles() -> Twenty48 {
    "2 4 8 64/0 4 16 128/0 0 2 256/0 2 0 512".parse().expect("it is a board")
}

pub fn latency() {
    println!("\nlate by, in µs, at the 90th percentile: after a time limit, after a stop");
    let discs = ConnectFour::default();
    late_search("Minimax", Minimax::new(Threats::default()), discs);
    late_search("AlphaBeta", AlphaBeta::new(Threats::default()), discs);
    late_search("Engine", Engine::new(Threats::default()), discs);
    late_search("Engine, two threads", Engine::new(Threats::default()).threads(2), discs);
    late_search("Solver", Solver::new(Threats::default()), discs);
    late_search("MaxN", MaxN::new(Threats::default()), discs);
    late_search("Mcts", Mcts::new(1), discs);
    late_search("Expectimax", Expectimax::new(Monotone::default()).min_probability(0.0), tiles());
    late_solve("Bfs", Bfs::new());
    late_solve("Dfs", Dfs::new());
    late_solve("Iddfs", Iddfs::new());
    late_solve("AStar", AStar::new(Manhattan::default()));
    late_solve("IdaStar", IdaStar::new(Manhattan::default()));
}

fn late_search<G: Game>(name: &str, mut search: impl Search<G>, game: G) {
    lateness(name, |limits| assert!(!search.search(&game, limits).expect("it moves").is_proven()));
}

fn late_solve(name: &str, mut search: impl PuzzleSearch<SlidingPuzzle>) {
    let hard = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1".parse().expect("it is a board");
    lateness(name, |limits| assert!(search.solve(&hard, limits).is_err()));
}

fn lateness(name: &str, mut work: impl FnMut(&Limits)) {
    let times = || (0..50).map(|round| Duration::from_micros(1000 + 400 * round));
    let after_time = times().map(|time| {
        let began = Instant::now();
        work(&Limits::time(time));
        began.elapsed().saturating_sub(time)
    });
    let after_time = ninth_decile(after_time.collect());
    let after_stop = times().map(|time| {
        let (stop, (sender, stopped)) = (Stop::new(), mpsc::channel());
        let limits = Limits::none().with_stop(&stop);
        thread::spawn(move || {
            thread::sleep(time);
            let _ = sender.send(Instant::now());
            stop.stop();
        });
        work(&limits);
        stopped.recv().expect("it was stopped").elapsed()
    });
    println!("{name:<22} {after_time:>6} {:>6}", ninth_decile(after_stop.collect()));
}

fn ninth_decile(mut delays: Vec<Duration>) -> u128 {
    delays.sort();
    delays[delays.len() * 9 / 10].as_micros()
}

pub fn slices() {
    println!("\ndepth after thirty slices of 16 ms, and after one search of 480 ms");
    for columns in ["[]", "43", "4453"] {
        let game: ConnectFour = columns.parse().expect("it is legal");
        sliced(&format!("Engine, {columns}"), || Engine::new(Threats::default()), game);
        sliced(&format!("Mcts, {columns}"), || Mcts::new(1), game);
    }
    sliced("Expectimax", || Expectimax::new(Monotone::default()), tiles());
}

fn sliced<G: Game, S: Search<G>>(name: &str, new: impl Fn() -> S, game: G) {
    let depth = |slices: u32| {
        let (mut search, limits) = (new(), Limits::time(Duration::from_millis(480) / slices));
        let reports = (0..slices).map(|_| search.search(&game, &limits).expect("it moves"));
        reports.fold(0, |_, report| report.depth())
    };
    println!("{name:<22} {:>6} {:>6}", depth(30), depth(1));
}

pub fn small_search() {
    let lap = |bytes: usize| {
        let solve =
            |_| Engine::default().memory(bytes).search(&TicTacToe::default(), &Limits::none());
        Lap::of(|| (0..500).flat_map(solve).map(|report| report.nodes()).sum())
    };
    race(5, || lap(1 << 30), || lap(64 << 10))
        .print_by_time("500 new Engines solve tic-tac-toe, 1 GiB table; 64 KiB table");
}
