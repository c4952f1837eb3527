//! What the stronger heuristics save. Building the databases is always on the clock.

use plywise::games::hanoi::{DiscPatterns, Hanoi};
use plywise::games::sliding::{LinearConflict, Manhattan, SlidingPuzzle, TilePatterns};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Bfs, IdaStar};

use super::{Task, boards, solve_all};
use crate::memory;
use crate::race::{Lap, Race, race};

pub fn heuristics() {
    let (tasks, name) = boards::easiest(25, 500_000);
    let manhattan = || solve_all(IdaStar::new(Manhattan::default()), &tasks);
    race(3, || solve_all(IdaStar::new(LinearConflict::default()), &tasks), manhattan)
        .print_by_time(&format!("IdaStar, LinearConflict, {name}; Manhattan"));
}

/// The laps of building, which counts the tables' entries, and of searching.
fn with_patterns(tasks: &[Task<SlidingPuzzle>]) -> [Lap; 2] {
    let mut built = None;
    let building = Lap::of(|| {
        let patterns = TilePatterns::build(&tasks[0].0, &Limits::none()).expect("4×4 fits");
        built.insert(patterns).size() as u64
    });
    [building, solve_all(IdaStar::new(built.expect("it was just built")), tasks)]
}

/// Manhattan's time is estimated, from its rate on the easier instances and Korf's node counts.
pub fn korf() {
    korf_beside("Manhattan, estimated", |_, nodes| {
        let sample = solve_all(IdaStar::new(Manhattan::default()), &boards::easiest(40, 0).0);
        Lap { time: sample.time.mul_f64(nodes as f64 / sample.count as f64), count: nodes }
    });
}

/// It takes minutes.
pub fn korf_beside_manhattan() {
    korf_beside("Manhattan", |tasks, _| solve_all(IdaStar::new(Manhattan::default()), tasks));
}

fn korf_beside(peer: &str, manhattan: fn(&[Task<SlidingPuzzle>], u64) -> Lap) {
    let Some((tasks, korfs_nodes)) = boards::korf() else { return };
    let (_, peak) = memory::alone("patterns", || with_patterns(&tasks).into_iter().sum());
    let [building, searching] = with_patterns(&tasks);
    let ours: Lap = [building, searching].into_iter().sum();
    Race { ours, theirs: manhattan(&tasks, korfs_nodes) }
        .print_by_time(&format!("IdaStar, TilePatterns, Korf's 100; {peer}"));
    println!("  building  {building} entries\n  searching {searching} nodes");
    println!(
        "  {:.0}× fewer nodes than Korf's {korfs_nodes}; {:.0}× with each entry as a node",
        korfs_nodes as f64 / searching.count as f64,
        korfs_nodes as f64 / ours.count as f64,
    );
    println!("  peak memory: {peak:.0} MB");
}

pub fn hanoi() {
    let tasks = [(Hanoi::new(12, 4).expect("that is a tower"), 81)];
    let ours = || {
        Lap::of(|| {
            let patterns = DiscPatterns::build(&tasks[0].0, 10, &Limits::none());
            solve_all(AStar::new(patterns.expect("1 MiB fits")), &tasks).count
        })
    };
    let theirs = || solve_all(Bfs::new().memory(2 << 30), &tasks);
    let ((ours, our_peak), (theirs, their_peak)) =
        (memory::alone("patterns", ours), memory::alone("blind", theirs));
    Race { ours, theirs }.print_by_time("AStar, DiscPatterns of 10, 12 discs on four pegs; Bfs");
    println!("  peak memory: AStar {our_peak:.0} MB, Bfs {their_peak:.0} MB");
}

/// It takes minutes.
pub fn twenty_four() {
    let numbers = [38, 40, 25];
    let Some(instances) = numbers.map(boards::korf_felner).into_iter().collect::<Option<Vec<_>>>()
    else {
        return;
    };
    let mut built = None;
    let building = Lap::of(|| {
        let patterns = TilePatterns::build_large(&instances[0].0.0, &Limits::none());
        built.insert(patterns.expect("5×5 fits")).size() as u64
    });
    let patterns = built.expect("it was just built");
    println!("{:<84} {building} entries", "TilePatterns::build_large, 5×5");
    for (number, (task, published)) in numbers.into_iter().zip(instances) {
        let lap = solve_all(IdaStar::new(patterns.clone()), &[task]);
        println!(
            "{:<84} {lap} nodes; published {published}",
            format!("IdaStar, 24-puzzle {number}")
        );
    }
    println!("  peak memory: {:.0} MB", memory::peak());
}
