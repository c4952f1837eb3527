//! Limits, stops and memory caps, tested by counting rather than by the clock.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::time::Duration;

use plywise::Error;
use plywise::games::hanoi::Hanoi;
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Bfs};

use crate::common::sized;
use crate::graph::{Graph, OPEN};
use crate::{AMPLE, all_searches, complete_searches, distances_from, solved_cost, zero};

/// Counts what happens to the positions of a [`Maze`], and stops the search after some moves.
#[derive(Default)]
struct Log {
    plays: Cell<u64>,
    drops: Cell<u64>,
    stop_at: u64,
    stop: Stop,
}

/// An endless puzzle without transpositions.
#[derive(Clone)]
struct Maze<'a> {
    cell: u64,
    exits: u64,
    log: &'a Log,
}

impl<'a> Maze<'a> {
    fn new(exits: u64, log: &'a Log) -> Self {
        Self { cell: 0, exits, log }
    }
}

impl PartialEq for Maze<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cell == other.cell
    }
}

impl Eq for Maze<'_> {}

impl Hash for Maze<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cell.hash(state);
    }
}

impl Drop for Maze<'_> {
    fn drop(&mut self) {
        self.log.drops.set(self.log.drops.get() + u64::from(self.log.stop.is_stopped()));
    }
}

impl Game for Maze<'_> {
    type Move = u64;
    fn players(&self) -> usize {
        1
    }
    fn turn(&self) -> Turn {
        OPEN
    }
    fn moves(&self, moves: &mut Moves<u64>) {
        moves.extend(1..=self.exits);
    }
    fn play(&mut self, mv: &u64) {
        self.cell = Rng::new(self.cell.wrapping_add(*mv)).next_u64();
        self.log.plays.set(self.log.plays.get() + 1);
        if self.log.plays.get() == self.log.stop_at {
            self.log.stop.stop();
        }
    }
}

#[test]
fn an_empty_budget_ends_at_once_unless_the_start_is_solved() {
    let stopped = Stop::new();
    stopped.stop();
    let graph = Graph::new(&[(0, 1, 1)], 1);
    let stop = Limits::none().with_stop(&stopped);
    for limits in [Limits::nodes(0), Limits::depth(0), Limits::time(Duration::ZERO), stop] {
        for (name, mut search) in all_searches(zero, AMPLE) {
            assert!(matches!(search.solve(&graph, &limits), Err(Error::LimitReached)), "{name}");
            assert_eq!(search.solve(&graph.at(1), &limits).unwrap().moves(), [0; 0], "{name}");
        }
    }
}

#[test]
fn the_largest_limits_are_no_limits() {
    let limits = Limits::time(Duration::MAX).with_depth(u32::MAX).with_nodes(u64::MAX);
    for (name, mut search) in all_searches(zero, usize::MAX) {
        let solution = search.solve(&Graph::new(&[(0, 1, 1), (1, 2, 1)], 2), &limits);
        assert_eq!(solution.unwrap().cost(), 2, "{name}");
    }
}

#[test]
fn a_node_limit_is_met_exactly() {
    let board = SlidingPuzzle::solved(2, sized(3, 4), Goal::BlankLast).unwrap().scrambled(4);
    for (name, mut search) in all_searches(Manhattan::default(), AMPLE) {
        let solution = search.solve(&board, &Limits::none()).unwrap();
        let enough = search.solve(&board, &Limits::nodes(solution.nodes()));
        assert_eq!(enough.unwrap(), solution, "{name}");
        let short = search.solve(&board, &Limits::nodes(solution.nodes() - 1));
        assert!(matches!(short, Err(Error::LimitReached)), "{name}");
    }
}

#[test]
fn a_time_limit_ends_an_endless_search() {
    let log = Log::default();
    for (name, mut search) in all_searches(zero, AMPLE) {
        let result = search.solve(&Maze::new(3, &log), &Limits::time(Duration::from_millis(5)));
        assert!(matches!(result, Err(Error::LimitReached)), "{name}");
    }
}

#[test]
fn after_a_stop_little_is_played_and_little_is_freed() {
    for (exits, stop_at) in
        [(3, 1), (3, 1000), (1, sized(5000, 50_000)), (5000, 20_000), (3, 100_000)]
            .into_iter()
            .take(sized(3, 5))
    {
        for index in 0..all_searches::<Graph>(zero, AMPLE).len() {
            let log = Log { stop_at, ..Log::default() };
            let (name, mut search) = all_searches(zero, AMPLE).swap_remove(index);
            let result =
                search.solve(&Maze::new(exits, &log), &Limits::none().with_stop(&log.stop));
            assert!(matches!(result, Err(Error::LimitReached)), "{name}");
            let (plays, drops) = (log.plays.get() - stop_at, log.drops.get());
            assert!(plays <= 56 && drops <= 1024, "{name}: {plays} plays, {drops} drops");
        }
    }
}

#[test]
fn a_stop_is_seen_within_56_estimates_however_quick_they_were() {
    for stop_at in (20_000..20_400).step_by(sized(130, 10)) {
        for index in 0..all_searches::<Graph>(zero, AMPLE).len() {
            let (log, calls) = (Log::default(), Cell::new(0));
            let heuristic = |_: &Maze| {
                calls.set(calls.get() + 1);
                if calls.get() == stop_at {
                    log.stop.stop();
                }
                0
            };
            let (name, mut search) = all_searches(heuristic, AMPLE).swap_remove(index);
            let limits = Limits::nodes(30_000).with_stop(&log.stop);
            if !["Bfs", "Dfs", "Iddfs"].contains(&name) {
                assert!(search.solve(&Maze::new(12, &log), &limits).is_err());
                assert!((stop_at..=stop_at + 56).contains(&calls.get()), "{name}: {calls:?}");
            }
        }
    }
}

#[test]
fn passing_the_memory_cap_is_an_error() {
    let log = Log::default();
    for bytes in [0, 1000, 1 << 20] {
        for (name, mut search) in all_searches(zero, bytes) {
            let result = search.solve(&Maze::new(1, &log), &Limits::none());
            let is_named =
                matches!(result, Err(Error::OutOfMemory { bytes: cap, .. }) if cap == bytes);
            assert!(is_named, "{name}: {result:?}");
        }
    }
}

#[test]
fn a_search_is_usable_after_running_out_of_memory() {
    let edges: Vec<_> = (0..20_000).map(|from| (from, from + 1, 1)).collect();
    let corridor = Graph::new(&edges, 20_000);
    for (name, mut search) in complete_searches(zero, 100_000) {
        for _ in 0..2 {
            let result = search.solve(&corridor, &Limits::none());
            assert!(matches!(result, Err(Error::OutOfMemory { .. })), "{name}");
            assert_eq!(solved_cost(&mut search, &corridor.at(19_900)), 100, "{name}");
        }
    }
}

#[test]
fn the_cap_counts_what_positions_own_on_the_heap() {
    // 10,000 of these boards hold 2.5 MB of tiles, behind 160 kB of pointers.
    let board = SlidingPuzzle::solved(16, 16, Goal::BlankLast).unwrap().scrambled(1);
    let result =
        AStar::new(Manhattan::default()).memory(2 << 20).solve(&board, &Limits::nodes(30_000));
    assert!(matches!(result, Err(Error::OutOfMemory { .. })), "{result:?}");
    // All 20,160 of these own nothing there, and fit in 50 bytes each.
    let all = distances_from(&SlidingPuzzle::solved(4, 2, Goal::BlankLast).unwrap());
    assert_eq!(solved_cost(Bfs::new().memory(1_000_000), &all.last().unwrap().0), 36);
    assert_eq!(solved_cost(Bfs::new().memory(2 << 20), &Hanoi::new(9, 3).unwrap()), 511);
}

#[test]
fn what_a_search_allocates_stays_close_to_its_cap() {
    const CAP: usize = 400_000;
    let edges: Vec<_> = (0..40_000).map(|from| (from, from + 1, 1)).collect();
    let corridor = Graph::new(&edges, 40_000);
    for (name, mut search) in complete_searches(zero, CAP) {
        let run = || {
            assert!(matches!(
                search.solve(&corridor, &Limits::none()),
                Err(Error::OutOfMemory { .. })
            ))
        };
        // A vector may have reserved twice what it has touched.
        let peak = allocation_counter::measure(run).bytes_max as usize;
        assert!((CAP / 2..CAP * 5 / 2).contains(&peak), "{name}: {peak}");
    }
}

#[test]
fn a_long_path_that_a_perfect_heuristic_follows_fits_in_150_bytes_a_move() {
    let length = 5000;
    // The move onwards comes first, so that the one back is always still to be tried.
    let edges = (0..length).flat_map(|at| [(at + 1, at + 2, 1), (at + 1, at, 1)]);
    let graph = Graph::new(&edges.collect::<Vec<_>>(), length + 1).at(1);
    let search = AStar::new(|game: &Graph| (length + 1 - game.at) as u32).memory(150 * length);
    assert_eq!(solved_cost(search, &graph), length as u64);
}
