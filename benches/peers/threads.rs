//! Two threads beside one, on searches of over a second each.

use plywise::games::connect_four::{ConnectFour, Threats};
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;

use crate::race::{Lap, race};

pub fn game_searches() {
    let discs =
        |columns: [&str; 3]| columns.map(|text| text.parse::<ConnectFour>().expect("it is legal"));
    let engine = |threads| Engine::new(Threats::default()).threads(threads);
    two_and_one(
        "Engine to depth 23 on Connect Four",
        engine,
        &discs(["44", "43", "4453"]),
        Limits::depth(23),
    );
    let solver = |threads| Solver::new(Threats::default()).threads(threads);
    two_and_one("Solver on Connect Four", solver, &discs(["4453", "4443", "2453"]), Limits::none());

    let boards =
        ["2 4 8 64/0 4 16 128/0 0 2 256/0 2 0 512", "0 2 16 1024/0 8 32 512/0 0 4 64/2 0 0 8"];
    let boards = boards.map(|text| text.parse::<Twenty48>().expect("it is a board"));
    let expectimax =
        |threads| Expectimax::new(Monotone::default()).min_probability(3e-6).threads(threads);
    two_and_one("Expectimax to depth 12 on 2048", expectimax, &boards, Limits::depth(12));
}

fn two_and_one<G: Game, S: Search<G>>(
    work: &str,
    new: impl Fn(usize) -> S,
    positions: &[G],
    limits: Limits,
) {
    let lap = |threads| {
        let search = |game| new(threads).search(game, &limits).expect("it can be searched").nodes();
        Lap::of(|| positions.iter().map(search).sum())
    };
    race(5, || lap(2), || lap(1)).print_by_time(&format!("{work}, two threads; one"));
}
