//! A solution as a table or as JSON, with what each move does to the Manhattan distance.

use std::time::Duration;

use plywise::games::sliding::{Direction, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use serde_json::json;

use crate::automatic::Answer;
use crate::cli::Args;
use crate::common::{Table, count, say};

pub fn print(board: &SlidingPuzzle, answer: &Answer, time: Duration, args: &Args) {
    let &Answer { ref solution, search: ref name, is_optimal } = answer;
    let steps = steps(board, solution.moves());

    if args.shared.json {
        let line = json!({
            "length": steps.len(),
            "moves": steps.iter().map(|step| step.mv.to_string()).collect::<Vec<_>>(),
            "tiles": steps.iter().map(|step| step.tile).collect::<Vec<_>>(),
            "deltas": steps.iter().map(|step| step.delta).collect::<Vec<_>>(),
            "optimal": is_optimal,
            "search": name,
            "nodes": solution.nodes(),
            "seconds": time.as_secs_f64(),
            "board": board.to_string(),
        });
        say!("{line}");
    } else {
        print_steps(board, &steps);
        say!(
            "Solved in {} ({}) by {name}: {}, {time:.1?}",
            count(steps.len() as u64, "move"),
            if is_optimal { "optimal" } else { "perhaps not the fewest" },
            count(solution.nodes(), "node"),
        );
    }
}

/// A move, and what it does to the Manhattan distance.
#[derive(Clone, Copy)]
struct Step {
    mv: Direction,
    tile: usize,
    delta: i64,
    distance: u32,
}

impl Step {
    fn new(board: &SlidingPuzzle, mv: Direction) -> Self {
        let before = Manhattan::default().estimate(board);
        let distance = Manhattan::default().after(board, &mv, before);
        let delta = i64::from(distance) - i64::from(before);
        Self { mv, tile: board.tile_towards(mv).unwrap_or_default(), delta, distance }
    }
}

fn steps(start: &SlidingPuzzle, moves: &[Direction]) -> Vec<Step> {
    let mut board = start.clone();
    let step = |mv: &Direction| {
        let step = Step::new(&board, *mv);
        board.play(mv);
        step
    };
    moves.iter().map(step).collect()
}

fn print_steps(start: &SlidingPuzzle, steps: &[Step]) {
    say!("{start}\nManhattan distance {}\n", Manhattan::default().estimate(start));
    if steps.is_empty() {
        return;
    }
    let mut board = start.clone();
    let mut table = Table::new(&["move", "blank", "tile", "delta", "distance", "other tiles"]);
    for (number, Step { mv, tile, delta, distance }) in (1..).zip(steps) {
        let others = board.legal_moves().into_iter().filter(|other| other != mv);
        let others = others.map(|other| Step::new(&board, other));
        let others: Vec<String> =
            others.map(|step| format!("{}:{:+}", step.tile, step.delta)).collect();
        table.row(&[&number, mv, tile, &format!("{delta:+}"), distance, &others.join(" ")]);
        board.play(mv);
    }
    say!("{table}\n\n{board}");
}
