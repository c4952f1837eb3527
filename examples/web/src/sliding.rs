//! The 8-puzzle, and its larger kin.

use plywise::Error;
use plywise::games::sliding::{Direction, Goal, Manhattan, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Beam, Bfs, IdaStar, Lookahead, PuzzleReport};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::job::{Job, SLICE};
use crate::{Result, choice, unknown};

/// What a phone's tab can spare.
const MEMORY: usize = 256 << 20;
const MOST_GREEDY_MOVES: u32 = 1000;

/// The goals that have a name.
#[wasm_bindgen]
pub fn sliding_goals() -> String {
    Value::from_iter(Goal::ALL.iter().map(Goal::to_string)).to_string()
}

/// The solved board of this size, for the goal of this name.
#[wasm_bindgen]
pub fn sliding_solved(rows: usize, columns: usize, goal: &str) -> Result<String> {
    let named = Goal::ALL.iter().find(|named| named.to_string() == goal);
    Ok(SlidingPuzzle::solved(rows, columns, *named.ok_or_else(|| unknown(goal))?)?.to_string())
}

/// An unsolved board of the same size and goal.
#[wasm_bindgen]
pub fn sliding_scramble(position: &str, seed: u32) -> Result<String> {
    let (board, mut seed): (SlidingPuzzle, u64) = (position.parse()?, seed.into());
    while board.scrambled(seed).is_solved() {
        seed += 1;
    }
    Ok(board.scrambled(seed).to_string())
}

/// The position with the tiles of `goal` as its goal. If it cannot get there, this is `goal`
/// itself, and `isKept` is false.
#[wasm_bindgen]
pub fn sliding_aim(position: &str, goal: &str) -> Result<String> {
    let (board, goal): (SlidingPuzzle, SlidingPuzzle) = (position.parse()?, goal.parse()?);
    let kept = board.with_goal_board(&goal).ok().filter(Game::may_be_solvable);
    let is_kept = kept.is_some();
    let aimed = kept.map_or_else(|| goal.with_goal_board(&goal), Ok)?;
    Ok(json!({ "position": aimed.to_string(), "isKept": is_kept }).to_string())
}

/// The position that `text` gives, if it can be solved. Unless the text has a goal, it takes that
/// of the position `before`, where that fits.
#[wasm_bindgen]
pub fn sliding_paste(text: &str, before: &str) -> Result<String> {
    let (mut board, before): (SlidingPuzzle, SlidingPuzzle) = (text.parse()?, before.parse()?);
    // The reader refuses a second goal.
    let lacks_goal = format!("{text}\ngoal: {}", Goal::Spiral).parse::<SlidingPuzzle>().is_ok();
    if lacks_goal {
        let by_name = board.with_goal(before.goal());
        board = board.with_goal_board(&before.goal_board()).unwrap_or(by_name);
    }
    if board.may_be_solvable() {
        return Ok(board.to_string());
    }
    let mut message = "This board is unsolvable. With the blank slid to its place, the tiles are an \
        odd number of swaps from the goal, and sliding only ever makes an even number. Swap any two \
        tiles"
        .to_owned();
    if let Some(goal) = Goal::ALL.iter().find(|&&goal| board.can_reach(goal)) {
        message += &format!(", or give it the line “goal: {goal}”");
    }
    Err(JsError::new(&(message + ".")))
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
    let view = json!({
        "position": board.to_string(),
        "rows": board.rows(),
        "columns": board.columns(),
        "tiles": board.tiles(),
        "homes": board.goal_board().tiles(),
        "distance": distance,
        "solved": board.is_solved(),
        "goal": board.goal().to_string(),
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
    let slice = limits.with_time(SLICE);
    Ok(Job::in_slices(move || {
        let result = search.resume(&board, &slice);
        let unfinished = search.unfinished();
        let mut answer = match result {
            Ok(solution) => {
                let ways: Value = solution.moves().iter().map(way_of_tile).collect();
                return Ok(json!({ "done": true, "ways": ways, "nodes": solution.nodes() }));
            }
            _ if unfinished.as_ref().is_some_and(PuzzleReport::is_paused) => {
                json!({ "done": false })
            }
            Err(Error::LimitReached) => json!({ "done": true, "failure": "gave up" }),
            Err(Error::OutOfMemory { .. }) => {
                let failure = format!("ran out of memory ({} MiB)", MEMORY >> 20);
                json!({ "done": true, "failure": failure })
            }
            Err(error) => return Err(error.into()),
        };
        answer["nodes"] = unfinished.as_ref().map_or(0, PuzzleReport::nodes).into();
        answer["atLeast"] = unfinished.as_ref().map_or(0, PuzzleReport::lower_bound).into();
        Ok(answer)
    }))
}

/// A move names where the blank goes, but people watch the tile.
fn way_of_tile(mv: &Direction) -> String {
    mv.opposite().to_string()
}
