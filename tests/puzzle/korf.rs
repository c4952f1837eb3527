//! Korf's hundred 15-puzzles.

use plywise::games::sliding::{Goal, SlidingPuzzle};

use super::common::reference_data;

pub struct Instance {
    pub board: SlidingPuzzle,
    pub length: u64,
    /// What Korf's IDA* generated with Manhattan distance.
    pub nodes: u64,
}

pub fn numbers(text: &str) -> Vec<usize> {
    text.split_whitespace().map(|number| number.parse().unwrap()).collect()
}

pub fn instances() -> Option<Vec<Instance>> {
    let text = std::fs::read_to_string(reference_data("korf100/korf100.tsv")?).unwrap();
    let instance = |line: &str| {
        let (rest, nodes) = line.rsplit_once('\t').unwrap();
        let row = numbers(rest);
        let board = SlidingPuzzle::new(4, 4, &row[1..17]).unwrap().with_goal(Goal::BlankFirst);
        Instance { board, length: row[18] as u64, nodes: nodes.parse().unwrap() }
    };
    Some(text.lines().filter(|line| !line.starts_with('#')).map(instance).collect())
}
