//! Puzzles written with no hints, beside `pathfinding` on the same code. Each instance gets a new
//! search, as it does from the peer.

use std::ops::RangeInclusive;

use plywise::games::sliding::{Goal, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Bidirectional, IdaStar};

use super::plain::{Deltas, Fifteen, Pancakes, Tiles};
use super::with_pathfinding as peer;
use super::{Task, boards, peer_solves, solve_all};
use crate::cube::{Cube, Scramble};
use crate::race::{Lap, race};
use crate::sokoban::{self, Level};

/// Levels that take the peer's IDA* more expansions than this are left out of that row.
const PEER_EXPANSIONS: u64 = 200_000;

fn solve_each<G: Game, S: PuzzleSearch<G>>(make: impl Fn() -> S, tasks: &[Task<G>]) -> Lap {
    tasks.chunks(1).map(|task| solve_all(make(), task)).sum()
}

fn with_costs<G: Game + Eq>(
    starts: impl Iterator<Item = G>,
    estimate: impl Fn(&G) -> u32,
) -> Vec<Task<G>> {
    starts.map(|start| (start.clone(), peer::plain_a_star(&start, &estimate))).collect()
}

fn a_star<G: Game + Eq>(name: &str, tasks: &[Task<G>], estimate: impl Fn(&G) -> u32 + Copy) {
    let theirs = || peer_solves(|start| (peer::plain_a_star(start, estimate), 0), tasks);
    race(5, || solve_each(|| AStar::new(estimate), tasks), theirs)
        .print_by_time(&format!("AStar, a closure, {} {name}; pathfinding", tasks.len()));
}

fn ida_star<G: Game + Eq>(name: &str, tasks: &[Task<G>], estimate: impl Fn(&G) -> u32 + Copy) {
    let solve =
        |start: &G| peer::plain_ida_star(start, estimate, u64::MAX).expect("it is solvable");
    race(
        5,
        || solve_each(|| IdaStar::new(estimate), tasks),
        || peer_solves(|start| (solve(start), 0), tasks),
    )
    .print_by_time(&format!("IdaStar, a closure, {} {name}; pathfinding", tasks.len()));
}

fn both<G: Game + Eq>(name: &str, tasks: &[Task<G>], estimate: impl Fn(&G) -> u32 + Copy) {
    a_star(name, tasks, estimate);
    ida_star(name, tasks, estimate);
}

pub fn tiles() {
    type Eight = Tiles<Vec<u8>, 3>;
    type Larger = Tiles<Vec<u8>, 4>;
    let solved = SlidingPuzzle::solved(3, 3, Goal::BlankFirst).expect("3×3 is a size");
    let starts = (0..200).map(|seed| Eight::of(&solved.scrambled(seed)));
    both("8-puzzles in a Vec", &with_costs(starts, Eight::manhattan), Eight::manhattan);
    let tasks: Vec<_> = boards::easiest(3, 500_000)
        .0
        .iter()
        .map(|(board, cost)| (Larger::of(board), *cost))
        .collect();
    both("15-puzzles in a Vec", &tasks, Larger::manhattan);
}

pub fn pancakes() {
    for (size, count) in [(8, 1000), (24, 10)] {
        let tasks =
            with_costs((0..count).map(|seed| Pancakes::shuffled(size, seed)), Pancakes::gaps);
        both(&format!("stacks of {size} pancakes"), &tasks, Pancakes::gaps);
    }
}

pub(crate) fn microban_levels() -> Option<Vec<Level>> {
    let path = boards::common::reference_data("sokoban/microban.xsb")?;
    let text = std::fs::read_to_string(path).expect("the collection can be read");
    let drawings = sokoban::drawings(&text).expect("it is a collection");
    Some(drawings.iter().map(|drawing| drawing.level().expect("it is a level")).collect())
}

pub fn sokoban() {
    let Some(levels) = microban_levels() else { return };
    let estimate = sokoban::pushes_needed;
    let with_boxes = |boxes: RangeInclusive<usize>| {
        let chosen = levels.iter().filter(|level| boxes.contains(&level.boxes.len()));
        with_costs(chosen.map(Level::start), estimate)
    };
    let mut small = with_boxes(1..=3);
    a_star("Microban levels of up to 3 boxes", &small, estimate);
    a_star("Microban levels of 4 or 5 boxes", &with_boxes(4..=5), estimate);
    small.retain(|(start, _)| peer::plain_ida_star(start, estimate, PEER_EXPANSIONS).is_some());
    ida_star("Microban levels of up to 3 boxes", &small, estimate);
}

pub fn after_alone() {
    let (boards, name) = boards::easiest(10, 500_000);
    let tasks: Vec<_> = boards.iter().map(|(board, cost)| (Fifteen::of(board), *cost)).collect();
    let theirs = || peer_solves(|board| (peer::a_star::<_, Deltas>(board), 0), &tasks);
    race(3, || solve_each(|| AStar::new(Deltas), &tasks), theirs)
        .print_by_time(&format!("AStar, `after` alone, {name}; pathfinding"));
    let theirs = || peer_solves(|board| (peer::ida_star::<_, Deltas>(board), 0), &tasks);
    race(3, || solve_each(|| IdaStar::new(Deltas), &tasks), theirs)
        .print_by_time(&format!("IdaStar, `after` alone, {name}; pathfinding"));
}

pub fn cube() {
    let mut rng = Rng::new(1);
    let starts = (0..200).map(|_| Cube::after(&Scramble::random(25, &mut rng).0));
    let tasks: Vec<_> = starts.map(|cube| (cube, peer::bidirectional(&cube))).collect();
    let theirs = || peer_solves(|cube| (peer::bidirectional(cube), 0), &tasks);
    race(5, || solve_each(Bidirectional::new, &tasks), theirs)
        .print_by_time("Bidirectional, 200 scrambles of the 2×2×2 cube; pathfinding");
}
