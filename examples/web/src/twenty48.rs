//! 2048.

use std::time::Duration;

use plywise::games::twenty48::{Direction, Monotone, Move, Twenty48};
use plywise::prelude::*;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::job::{Bot, Job};
use crate::prototypes::Prototype;
use crate::{Result, choice, unknown};

#[wasm_bindgen]
pub fn twenty48_bots() -> String {
    let searches = [
        choice("depth-2", "Expectimax, 2 moves", "Averages over every new tile, two moves ahead."),
        choice(
            "depth-3",
            "Expectimax, 3 moves",
            "Averages over every new tile, three moves ahead.",
        ),
        choice("depth-4", "Expectimax, 4 moves", "Averages over every new tile, four moves ahead."),
        choice("second", "Expectimax, 1 second", "Looks as far ahead as a second allows."),
        choice("mcts", "Monte Carlo, 50 ms", "Knows only the rules, and plays random games."),
    ];
    let prototypes = Prototype::ALL.map(|prototype| {
        let about = format!("From Goulart's thesis: {}.", prototype.description());
        choice(&prototype.to_string(), &format!("Prototype {prototype}"), &about)
    });
    Value::from_iter(searches.into_iter().chain(prototypes)).to_string()
}

#[wasm_bindgen]
pub fn twenty48_job(position: &str, bot: &str, seed: u32) -> Result<Job> {
    let expectimax = |limits| Bot::Sliced(Box::new(Expectimax::new(Monotone::default())), limits);
    let bot = match bot {
        "depth-2" => expectimax(Limits::depth(2)),
        "depth-3" => expectimax(Limits::depth(3)),
        "depth-4" => expectimax(Limits::depth(4)),
        "second" => expectimax(Limits::time(Duration::from_secs(1))),
        "mcts" => Bot::MonteCarlo(
            Box::new(Mcts::new(seed.into())),
            Limits::time(Duration::from_millis(50)),
        ),
        letter => {
            let prototype: Prototype = letter.parse().map_err(|_| unknown(letter))?;
            match prototype.analyzer() {
                Some(search) => Bot::Quick(search, Limits::none()),
                None => Bot::Blind(prototype.search(seed.into())),
            }
        }
    };
    Ok(bot.think(position.parse()?, |mv| match mv {
        Move::Slide(direction) => name(*direction).into(),
        Move::Spawn { .. } => Value::Null,
    }))
}

/// The view of a new game.
#[wasm_bindgen]
pub fn twenty48_start(seed: u32) -> Result<String> {
    Ok(view_after_spawns(Twenty48::default(), seed)?.to_string())
}

#[wasm_bindgen]
pub fn twenty48_view(position: &str, seed: u32) -> Result<String> {
    Ok(view_after_spawns(position.parse()?, seed)?.to_string())
}

/// The view after a slide and its new tile, or nothing if the slide is not legal.
#[wasm_bindgen]
pub fn twenty48_slide(position: &str, way: &str, seed: u32) -> Result<Option<String>> {
    let direction = Direction::ALL.into_iter().find(|&direction| name(direction) == way);
    let direction = direction.ok_or_else(|| unknown(way))?;
    let before: Twenty48 = position.parse()?;
    let mut after = before;
    if after.try_play(&Move::Slide(direction)).is_err() {
        return Ok(None);
    }
    let mut view = view_after_spawns(after, seed)?;
    view["paths"] = json!(paths(before.tiles(), after.tiles(), direction));
    Ok(Some(view.to_string()))
}

fn view_after_spawns(mut game: Twenty48, seed: u32) -> Result<Value> {
    let mut dice = Rng::new(seed.into());
    while game.turn() == Turn::Chance {
        game.play(&dice.roll(&game)?);
    }
    Ok(json!({
        "position": game.to_string(),
        "tiles": game.tiles(),
        "score": game.score(),
        "largest": game.max_tile(),
        "over": matches!(game.turn(), Turn::Over(_)),
        "paths": [],
    }))
}

/// Each tile's cell before a slide and after it, read off the two boards, for the animation.
fn paths(before: [u32; 16], after: [u32; 16], direction: Direction) -> Vec<[usize; 2]> {
    let mut paths = Vec::new();
    for line in 0..4 {
        let cells = [0, 1, 2, 3].map(|from_wall| match direction {
            Direction::Left => 4 * line + from_wall,
            Direction::Right => 4 * line + 3 - from_wall,
            Direction::Up => 4 * from_wall + line,
            Direction::Down => 4 * (3 - from_wall) + line,
        });
        let mut sources = cells.into_iter().filter(|&cell| before[cell] != 0);
        for target in cells {
            let mut arrived = 0;
            while arrived < after[target]
                && let Some(source) = sources.next()
            {
                arrived += before[source];
                paths.push([source, target]);
            }
        }
    }
    paths
}

fn name(direction: Direction) -> &'static str {
    match direction {
        Direction::Left => "left",
        Direction::Down => "down",
        Direction::Right => "right",
        Direction::Up => "up",
    }
}
