//! The 8-puzzle, and its larger kin.

use plywise::Error;
use plywise::games::sliding::{Direction, Goal, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, Bfs, IdaStar, Lookahead};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::job::Job;
use crate::{Result, choice, unknown};

/// What a phone's tab can spare.
const MEMORY: usize = 256 << 20;
const MOST_GREEDY_MOVES: u32 = 1000;

#[wasm_bindgen]
pub fn sliding_scramble(side: usize, seed: u32) -> Result<String> {
    Ok(SlidingPuzzle::solved(side, side, Goal::BlankLast)?.scrambled(seed.into()).to_string())
}

#[wasm_bindgen]
pub fn sliding_view(position: &str) -> Result<String> {
    let board: SlidingPuzzle = position.parse()?;
    let distance = Manhattan::default().estimate(&board);
    let legal = if board.is_solved() { Moves::new() } else { board.legal_moves() };
    let moves = legal.iter().map(|mv| {
        let mut next = board.clone();
        next.play(mv);
        json!({
            "tile": board.tile_towards(*mv),
            "way": way_of_tile(mv),
            "delta": i64::from(Manhattan::default().after(&board, mv, distance)) - i64::from(distance),
            "next": next.to_string(),
        })
    });
    let custom = Some(board.goal()).filter(|&goal| goal == Goal::Custom);
    let reachable = Goal::ALL.iter().chain(&custom).filter(|&&goal| board.can_reach(goal));
    let view = json!({
        "position": board.to_string(),
        "rows": board.rows(),
        "columns": board.columns(),
        "tiles": board.tiles(),
        "homes": board.goal_board().tiles(),
        "distance": distance,
        "solved": board.is_solved(),
        "goal": board.goal().to_string(),
        "reachable": reachable.map(Goal::to_string).collect::<Value>(),
        "moves": moves.collect::<Value>(),
    });
    Ok(view.to_string())
}

#[wasm_bindgen]
pub fn sliding_solvers() -> String {
    let solvers = json!([
        choice("ida-star", "IDA*", "The fewest moves, in little memory. 4 × 4 can take minutes."),
        choice("a-star", "A*", "The fewest moves, keeping every board that it has seen."),
        choice("bfs", "Breadth first", "The fewest moves, with no heuristic to guide it."),
        choice("beam", "Beam", "Keeps the best boards of each depth: quick, but not shortest."),
        choice("greedy", "Greedy", "Takes the lowest delta that leads to a new board."),
    ]);
    solvers.to_string()
}

#[wasm_bindgen]
pub fn sliding_job(position: &str, solver: &str) -> Result<Job> {
    let board: SlidingPuzzle = position.parse()?;
    let limits = if solver == "greedy" { Limits::depth(MOST_GREEDY_MOVES) } else { Limits::none() };
    let mut search: Box<dyn PuzzleSearch<SlidingPuzzle>> = match solver {
        "ida-star" => Box::new(IdaStar::new(Manhattan::default()).memory(MEMORY)),
        "a-star" => Box::new(AStar::new(Manhattan::default()).memory(MEMORY)),
        "bfs" => Box::new(Bfs::new().memory(MEMORY)),
        "beam" => Box::new(Beam::new(Manhattan::default()).memory(MEMORY)),
        "greedy" => Box::new(Lookahead::new(Manhattan::default()).memory(MEMORY)),
        _ => return Err(unknown(solver)),
    };
    Ok(Job::at_once(move || match search.solve(&board, &limits) {
        Ok(solution) => {
            let ways: Value = solution.moves().iter().map(way_of_tile).collect();
            Ok(json!({ "ways": ways, "nodes": solution.nodes() }))
        }
        Err(Error::LimitReached) => Err(JsError::new("this search gave up; try another")),
        Err(Error::OutOfMemory { .. }) => {
            Err(JsError::new("this search needs more than 256 MiB here; try another"))
        }
        Err(error) => Err(error.into()),
    }))
}

/// A move names where the blank goes, but people watch the tile.
fn way_of_tile(mv: &Direction) -> String {
    mv.opposite().to_string()
}
