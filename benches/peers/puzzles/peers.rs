//! The same search by another program, or on one thread.

use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Manhattan, SlidingPuzzle};
use plywise::puzzle::{AStar, Bfs, IdaStar};

use super::{Task, boards, by_hand, peer_solves, solve_all, with_pathfinding};
use crate::memory;
use crate::race::{Lap, race};

pub fn ida_star() {
    let (tasks, name) = boards::easiest(10, 500_000);
    let ours = || solve_all(IdaStar::new(Manhattan::default()), &tasks);
    race(3, ours, || {
        peer_solves(|board| (with_pathfinding::ida_star::<_, Manhattan>(board), 0), &tasks)
    })
    .print_by_time(&format!("IdaStar, Manhattan, {name}; pathfinding"));

    beside_hand_written(5, boards::easiest(25, 500_000));
}

/// The longer the search, the more of it is duplicates.
pub fn ida_star_hard() {
    beside_hand_written(3, boards::easiest(5, 100_000_000));
}

fn beside_hand_written(rounds: usize, (tasks, name): (Vec<Task<SlidingPuzzle>>, String)) {
    let ours = || solve_all(IdaStar::new(Manhattan::default()), &tasks);
    let by_hand = |board: &SlidingPuzzle| {
        let (path, nodes) = by_hand::solve(&board.tiles());
        (path.len() as u64, nodes)
    };
    race(rounds, ours, || peer_solves(by_hand, &tasks))
        .print_by_time(&format!("IdaStar, Manhattan, {name}; hand-written IDA*"));
}

pub fn a_star() {
    let (tasks, name) = boards::easiest(10, 500_000);
    race_with_memory(
        &format!("AStar, Manhattan, {name}; pathfinding"),
        3,
        || solve_all(AStar::new(Manhattan::default()), &tasks),
        || peer_solves(|board| (with_pathfinding::a_star::<_, Manhattan>(board), 0), &tasks),
    );
}

pub fn bfs() {
    let tasks = [(Hanoi::new(13, 3).expect("that is a tower"), (1 << 13) - 1)];
    race_with_memory(
        "Bfs, Hanoi with 13 discs; pathfinding",
        5,
        || solve_all(Bfs::new(), &tasks),
        || peer_solves(|tower| (with_pathfinding::breadth_first(tower), 0), &tasks),
    );
}

fn race_with_memory(work: &str, rounds: usize, ours: impl Fn() -> Lap, theirs: impl Fn() -> Lap) {
    let peaks = (memory::alone("ours", &ours).1, memory::alone("theirs", &theirs).1);
    race(rounds, ours, theirs).print_by_time(work);
    println!("  peak memory: ours {:.0} MB, the peer's {:.0} MB", peaks.0, peaks.1);
}

pub fn threads() {
    let (tasks, name) = boards::easiest(1, 250_000_000);
    let on = |threads| solve_all(IdaStar::new(Manhattan::default()).threads(threads), &tasks);
    race(7, || on(2), || on(1))
        .print_by_time(&format!("IdaStar on two threads, Manhattan, {name}; one thread"));
}
