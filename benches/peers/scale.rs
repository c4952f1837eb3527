//! Time and memory at the usual budget and table size, and at ten times each.

use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;

use crate::memory;
use crate::race::Lap;

pub fn tables() {
    let (discs, threats) = (ConnectFour::default(), Threats::default());
    let tiles: Twenty48 = "2 4 8 64/0 4 16 128/0 0 2 256/0 2 0 512".parse().expect("it is a board");
    measure("Engine", |bytes| Engine::new(threats).memory(bytes), &discs);
    measure("Solver", |bytes| Solver::new(threats).memory(bytes), &discs);
    measure("Mcts", |bytes| Mcts::new(1).memory(bytes), &discs);
    let expectimax = Expectimax::new(Monotone::default()).min_probability(0.0);
    measure("Expectimax", |bytes| expectimax.clone().memory(bytes), &tiles);
}

fn measure<G: Game, S: Search<G>>(name: &str, new: impl Fn(usize) -> S, game: &G) {
    for (millions, megabytes) in [(10, 32), (100, 32), (100, 320)] {
        let work = format!("{name}, {millions} million nodes, {megabytes} MB cap");
        let (lap, peak) = memory::alone(&work, || {
            let limits = Limits::nodes(millions * 1_000_000);
            Lap::of(|| new(megabytes * 1_000_000).search(game, &limits).expect("it moves").nodes())
        });
        println!("{work:<76} {:>7} {lap}   peak memory {peak:.0} MB", "");
    }
}
