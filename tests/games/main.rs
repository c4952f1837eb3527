//! The bundled games, against published counts and plain reference rules, and their text forms.

#[path = "../common/mod.rs"]
mod common;

mod connect_four;
mod forms;
mod goal_boards;
mod refusals;
mod round_trips;
mod saved_files;
mod tic_tac_toe;
mod titles;
mod twenty48;

use std::collections::HashSet;
use std::fmt::Display;
use std::str::FromStr;

use plywise::prelude::*;

#[track_caller]
fn parse<G: FromStr<Err: Display>>(text: &str) -> G {
    match text.parse() {
        Ok(game) => game,
        Err(error) => panic!("{text:?}: {error}"),
    }
}

fn after<G: Game>(game: &G, mv: &G::Move) -> G {
    let mut game = game.clone();
    game.try_play(mv).unwrap();
    game
}

fn children<G: Game>(game: &G) -> impl Iterator<Item = G> {
    game.legal_moves().into_iter().map(|mv| after(game, &mv))
}

fn is_over(game: &impl Game) -> bool {
    matches!(game.turn(), Turn::Over(_))
}

fn perft<G: Game>(game: &G, depth: usize) -> usize {
    match depth {
        0 => 1,
        1 => game.legal_moves().len(),
        _ => children(game).map(|child| perft(&child, depth - 1)).sum(),
    }
}

/// The distinct positions after 0, 1, 2, … moves.
fn positions_by_ply<G: Game + Eq>(start: G) -> impl Iterator<Item = HashSet<G>> {
    let mut layer = HashSet::from([start]);
    (0..).map_while(move |ply| {
        if ply > 0 {
            layer = layer.iter().flat_map(children).collect();
        }
        (!layer.is_empty()).then(|| layer.clone())
    })
}

/// The positions of a random game, which stops after `most` of them.
fn random_game<G: Game>(start: G, seed: u64, most: usize) -> impl Iterator<Item = G> {
    let mut rng = Rng::new(seed);
    let next = move |game: &G| {
        let moves = game.legal_moves();
        (!moves.is_empty()).then(|| after(game, &moves[rng.below(moves.len())]))
    };
    std::iter::successors(Some(start), next).take(most)
}
