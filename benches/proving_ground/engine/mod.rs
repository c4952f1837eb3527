//! `Engine` beside the iterative search of the `minimax` crate, on the games without dice.

mod entrants;
mod peer;

use std::time::Duration;

use plywise::arena::Arena;
use plywise::prelude::*;

use self::entrants::{ESTIMATES, Entrant, each_game};
use self::peer::Peer;
use crate::race::{Lap, Race, race};

const POSITIONS: usize = 12;
const TIME_A_MOVE: Duration = Duration::from_millis(2);

pub fn time_to_depth() {
    Race::print_headings();
    each_game!(race_to_depth);
}

/// Shows which of the peer's options are its best in each game.
pub fn setups() {
    each_game!(rank_setups);
}

pub fn timed_matches() {
    each_game!(timed_match);
}

/// Both sides start afresh on each position, and must agree on its value.
fn race_to_depth<G: Entrant>() {
    let positions = positions::<G>();
    let ours = |game: &G| {
        let report = Engine::new(G::evaluate).search(game, &Limits::depth(G::DEPTH.into()));
        report.expect("the position can be searched")
    };
    let theirs = |game: &G| Peer::new(G::FASTEST).value(game, G::DEPTH);
    for game in &positions {
        let (score, value) = (ours(game).score().expect("it was searched"), theirs(game));
        let is_same = score.value().is_infinite() || score.value() == value;
        assert!(is_same || !G::TRANSPOSES_AT_ONE_DEPTH, "{}: {score}, {value}", G::NAME);
    }
    // Turn about on each position, since a machine's speed can drift within a second.
    let races =
        positions.iter().map(|game| race(5, || lap(|| ours(game)), || lap(|| theirs(game))));
    let (ours, theirs): (Vec<_>, Vec<_>) = races.map(|race| (race.ours, race.theirs)).unzip();
    Race { ours: ours.into_iter().sum(), theirs: theirs.into_iter().sum() }
        .print_by_time(&format!("Engine to depth {} on {}; minimax", G::DEPTH, G::NAME));
}

/// Times `search`, and counts its calls of the evaluator.
fn lap<T>(search: impl FnOnce() -> T) -> Lap {
    Lap::of(|| {
        ESTIMATES.set(0);
        search();
        ESTIMATES.get()
    })
}

/// Changes one option at a time, starting from those that the race uses.
fn rank_setups<G: Entrant>() {
    let positions = positions::<G>();
    println!("{}", G::NAME);
    for setup in G::FASTEST.with_neighbours() {
        let laps = positions.iter().map(|game| lap(|| Peer::new(setup).value(game, G::DEPTH)));
        println!("{}  {setup:?}", laps.sum::<Lap>());
    }
}

fn timed_match<G: Entrant>() {
    let limits = Limits::time(TIME_A_MOVE);
    let results = Arena::new(G::default())
        .contender("Engine", || Engine::new(G::evaluate), limits.clone())
        .contender("minimax", || Peer::new(G::FASTEST.for_play()), limits)
        .label(G::NAME)
        .games(500)
        .threads(1)
        .run();
    println!("{}\n", results.expect("the match is set up rightly"));
}

/// Positions after 2 to 13 random moves.
fn positions<G: Entrant>() -> Vec<G> {
    let mut rng = Rng::new(1);
    let mut after = |moves: usize| {
        let mut game = G::default();
        for _ in 0..moves {
            game.play(&rng.roll(&game).ok()?);
        }
        matches!(game.turn(), Turn::Player(_)).then_some(game)
    };
    (2..2 + POSITIONS).filter_map(|moves| (0..100).find_map(|_| after(moves))).collect()
}
