//! The transcript for JavaScript, and what needs a clock, a thread or a file, which `std` lacks here.

use std::time::Duration;

use plywise::arena::Arena;
use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::sliding::{Goal, Manhattan, SlidingPuzzle};
use plywise::games::twenty48::{Network, Twenty48};
use plywise::learn::{Learned, Td};
use plywise::play::Background;
use plywise::prelude::*;
use plywise::puzzle::IdaStar;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, JsError>;

fn millis(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

fn named<G: Game>(name: &str, searches: Vec<crate::Named<G>>) -> Result<Box<dyn Search<G>>> {
    let search = searches.into_iter().find(|search| search.0 == name);
    Ok(search.ok_or_else(|| JsError::new("no such search"))?.1)
}

#[wasm_bindgen]
pub fn transcript(threads: usize) -> Result<String> {
    crate::transcript(threads).map_err(|error| JsError::new(&error.to_string()))
}

/// Why the search of that name ends, given so much time for the opening of Connect Four.
#[wasm_bindgen]
pub fn timed_search(name: &str, time: u32) -> Result<String> {
    let mut search = named(name, crate::searches(Threats::default(), 4))?;
    let limits = Limits::time(millis(time)).with_stop(&Stop::new());
    Ok(format!("{:?}", search.search(&ConnectFour::default(), &limits)?.stop_reason()))
}

/// Whether a hopeless puzzle ends at the limit.
#[wasm_bindgen]
pub fn timed_puzzle(time: u32) -> Result<bool> {
    let board = SlidingPuzzle::solved(6, 6, Goal::BlankLast)?.scrambled(1);
    let result = IdaStar::new(Manhattan::default()).solve(&board, &Limits::time(millis(time)));
    Ok(matches!(result, Err(plywise::Error::LimitReached)))
}

/// Trains with no other limit.
#[wasm_bindgen]
pub fn timed_training(time: u32) -> Result<()> {
    let mut learned = Learned::for_points(Network::Small.model())?;
    Ok(Td::new(Twenty48::default()).time(millis(time)).threads(4).train(&mut learned)?)
}

/// The milliseconds that the arena finds a contender to have thought, in two games.
#[wasm_bindgen]
pub fn timed_arena(time: u32) -> Result<f64> {
    let results = Arena::new(ConnectFour::default())
        .contender("mcts", || Mcts::new(0), Limits::time(millis(time)))
        .contender("engine", || Engine::new(Threats::default()), Limits::depth(1))
        .games(2)
        .run()?;
    let time = results.standing("mcts").map(|standing| standing.time_per_game());
    Ok(2000.0 * time.unwrap_or_default().as_secs_f64())
}

/// How many slices of a millisecond `Engine` takes to finish `depth`.
#[wasm_bindgen]
pub fn slices_to_depth(depth: u32) -> Result<u32> {
    let (mut engine, mut slices) = (Engine::new(Threats::default()), 1);
    while engine.search(&ConnectFour::default(), &Limits::time(millis(1)))?.depth() < depth {
        slices += 1;
    }
    Ok(slices)
}

#[wasm_bindgen]
pub fn start_background() -> Result<()> {
    let _thinking = Background::start(Random::new(0), &ConnectFour::default(), &Limits::none())?;
    Ok(())
}

#[wasm_bindgen]
pub fn save_weights() -> Result<()> {
    Ok(Learned::for_points(Network::Small.model())?.save("small.weights")?)
}

/// How deep the search of that name gets in a game with no end.
#[wasm_bindgen]
pub fn deepest(name: &str) -> Result<u32> {
    let mut search = named(name, crate::searches(eval::Blind, 1))?;
    Ok(search.search(&Corridor(0), &Limits::nodes(1_000_000))?.depth())
}

/// A game of one move at a time, which never ends.
#[derive(Clone, Hash)]
struct Corridor(u32);

impl Game for Corridor {
    type Move = ();

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        Turn::Player(self.0 as Player % 2)
    }
    fn moves(&self, moves: &mut Moves<()>) {
        moves.push(());
    }
    fn play(&mut self, (): &()) {
        self.0 += 1;
    }
}
