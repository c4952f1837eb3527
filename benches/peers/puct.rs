//! `Puct` and `SelfPlay` with a network that does nothing, so that only their own cost shows.

use std::hint::black_box;

use plywise::Error;
use plywise::games::connect_four::ConnectFour;
use plywise::learn::SelfPlay;
use plywise::prelude::*;
use plywise::search::{PolicyValue, Positions, Predictions, Puct};

use crate::race::{Lap, race};

/// None is near enough to a forced result for either search to prove it and stop.
const OPENINGS: [&str; 4] = ["4", "44", "4435", "123456"];

/// Likes every move alike, and counts its work.
#[derive(Default)]
struct Idle {
    calls: u32,
    positions: u32,
}

impl PolicyValue<ConnectFour> for Idle {
    fn predict(
        &mut self,
        batch: &Positions<ConnectFour>,
        out: &mut Predictions,
    ) -> Result<(), Error> {
        (self.calls, self.positions) = (self.calls + 1, self.positions + batch.len() as u32);
        batch.iter().for_each(|(_, moves)| out.push(moves.iter().map(|_| 1.0), [0.0; 2]));
        Ok(())
    }
}

/// Each search is new, so it finds no tree and no prediction. Making and freeing it is timed.
fn lap<S: Search<ConnectFour>>(
    new: impl Fn() -> S,
    playouts_of: fn(&S) -> u64,
    searches: u64,
) -> Lap {
    let games = OPENINGS.map(|columns| columns.parse::<ConnectFour>().unwrap());
    let playouts = |game| {
        let mut search = new();
        black_box(search.search(game, &Limits::none()).unwrap());
        playouts_of(&search)
    };
    Lap::of(|| games.iter().cycle().take(searches as usize).map(playouts).sum())
}

pub fn speed() {
    for playouts in [800, 100_000] {
        let searches = 400_000 / playouts;
        let puct = || Puct::new(Idle::default(), 1).playouts(playouts);
        let mcts = || Mcts::new(1).leaves(eval::Blind).playouts(playouts);
        race(
            5,
            || lap(puct, Puct::playouts_so_far, searches),
            || lap(mcts, Mcts::playouts_so_far, searches),
        )
        .print_by_rate(&format!("Puct playouts, {playouts} a search; Mcts::leaves"));
    }
}

/// How much the network is asked, and how full its batches of 32 are.
pub fn batches() {
    let fullness = |Idle { calls, positions }: &Idle| {
        let full = 100.0 * f64::from(*positions) / f64::from(32 * calls);
        format!("{positions} positions in {calls} batches, {full:.1}% full")
    };
    let mut search = Puct::new(Idle::default(), 1).playouts(800);
    search.search(&ConnectFour::default(), &Limits::none()).unwrap();
    println!("Puct, 800 playouts: {}", fullness(search.network()));
    for games in [100, 1000] {
        let mut search = Puct::new(Idle::default(), 1).playouts(32);
        let episodes = SelfPlay::new(ConnectFour::default()).games(games).play(&mut search);
        let moves: usize = episodes.map(|episode| episode.unwrap().samples().len()).sum();
        println!(
            "SelfPlay, {games} games, {moves} moves of 32 playouts: {}",
            fullness(search.network())
        );
    }
}
