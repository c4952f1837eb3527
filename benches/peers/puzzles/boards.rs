//! The 15-puzzles to solve: Korf's, or seeded ones where his are absent.

#[path = "../../../tests/common/mod.rs"]
#[allow(clippy::duplicate_mod)]
pub mod common;
#[path = "../../../tests/puzzle/korf.rs"]
mod korf;

use std::sync::LazyLock;

use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::IdaStar;

use super::Task;
use korf::Instance;

static KORF: LazyLock<Option<Vec<Instance>>> = LazyLock::new(korf::instances);

/// All of Korf's instances, and the nodes that he needed for them.
pub fn korf() -> Option<(Vec<Task<SlidingPuzzle>>, u64)> {
    let instances = KORF.as_ref()?;
    Some((instances.iter().map(task).collect(), instances.iter().map(|one| one.nodes).sum()))
}

/// The `count` easiest boards on which IDA* with Manhattan distance takes at least `nodes`, and
/// what to call them. The first of the seeded boards that take up to ten times that stand in.
pub fn easiest(count: usize, nodes: u64) -> (Vec<Task<SlidingPuzzle>>, String) {
    let Some(instances) = KORF.as_ref() else {
        let solved = SlidingPuzzle::solved(4, 4, Goal::BlankFirst).expect("4×4 is a size");
        let try_seed = |seed| {
            let board = solved.scrambled(seed);
            let solution = IdaStar::new(Manhattan::default())
                .solve(&board, &Limits::nodes(10 * nodes))
                .ok()?;
            (solution.nodes() >= nodes).then(|| (board, solution.cost()))
        };
        return ((0..).filter_map(try_seed).take(count).collect(), format!("{count} scrambles"));
    };
    let mut chosen: Vec<_> = instances.iter().filter(|one| one.nodes >= nodes).collect();
    chosen.sort_by_key(|one| one.nodes);
    (chosen.into_iter().take(count).map(task).collect(), format!("{count} of Korf's"))
}

fn task(instance: &Instance) -> Task<SlidingPuzzle> {
    (instance.board.clone(), instance.length)
}

/// One of Korf and Felner's 24-puzzles, and the nodes that they needed for it.
pub fn korf_felner(number: usize) -> Option<(Task<SlidingPuzzle>, u64)> {
    let path = common::reference_data("korf-felner50/korf-felner50.tsv")?;
    let text = std::fs::read_to_string(path).expect("the instances can be read");
    let line = text.lines().filter(|line| !line.starts_with('#')).nth(number - 1)?;
    let row = korf::numbers(line);
    let board = SlidingPuzzle::new(5, 5, &row[1..26]).expect("it is a board");
    Some(((board.with_goal(Goal::BlankFirst), row[26] as u64), row[27] as u64))
}
