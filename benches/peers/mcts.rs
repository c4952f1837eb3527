//! `Mcts` on Connect Four, beside the `minimax` crate's MCTS and beside itself.

use std::hint::black_box;
use std::time::Duration;

use minimax::{MCTSOptions, MonteCarloTreeSearch, Strategy};
use plywise::games::connect_four::{Column, ConnectFour};
use plywise::prelude::*;

use crate::adapter::Rules;
use crate::race::{Lap, race};

/// None is near enough to a forced result for either search to prove it and stop playing out.
const OPENINGS: [&[usize]; 4] = [&[], &[3, 3], &[3, 3, 2, 4], &[0, 1, 2, 3, 4, 5]];

/// The visits that the peer waits for before it expands a leaf: its default, as many as `Mcts` waits
/// for, and more. The longer the wait, the smaller the tree and the quicker a playout.
const PEER_WAITS: [u32; 3] = [0, 1, 5];

fn peer(playouts: u32, wait: u32) -> MonteCarloTreeSearch<Rules<ConnectFour>> {
    let options = MCTSOptions::default().with_num_threads(1).with_rollouts_before_expanding(wait);
    let mut search = MonteCarloTreeSearch::new(options);
    search.set_max_rollouts(playouts);
    search
}

fn after(columns: &[usize]) -> ConnectFour {
    let mut game = ConnectFour::default();
    columns.iter().for_each(|&index| game.play(&Column::from_index(index).unwrap()));
    game
}

/// The playouts of `calls` searches in a row. Making and freeing the tree is timed, as the peer's is.
fn lap(mut search: Mcts<ConnectFour>, opening: &[usize], limits: &Limits, calls: u32) -> Lap {
    let game = after(opening);
    Lap::of(move || {
        for _ in 0..calls {
            black_box(search.search(&game, limits).unwrap());
        }
        search.playouts_so_far()
    })
}

pub fn speed() {
    const PLAYOUTS: u32 = 100_000;
    let ours = |opening| lap(Mcts::new(1).playouts(PLAYOUTS.into()), opening, &Limits::none(), 1);
    for wait in PEER_WAITS {
        let theirs = |opening| {
            Lap::of(|| {
                black_box(peer(PLAYOUTS, wait).choose_move(&after(opening)));
                PLAYOUTS.into()
            })
        };
        race(3, || OPENINGS.into_iter().map(ours).sum(), || OPENINGS.into_iter().map(theirs).sum())
            .print_by_rate(&format!("Mcts playouts; minimax's MCTS, expanding after {wait}"));
    }
}

pub fn threads() {
    let limits = Limits::time(Duration::from_millis(1200));
    let on = |threads| lap(Mcts::new(1).threads(threads), &[], &limits, 1);
    race(5, || on(2), || on(1)).print_by_rate("Mcts playouts on two threads; itself on one");
}

pub fn slices() {
    let cut =
        |calls| lap(Mcts::new(1), &[], &Limits::time(Duration::from_millis(480) / calls), calls);
    race(7, || cut(30), || cut(1)).print_by_rate("Mcts playouts in 30 slices of 16 ms; in 480 ms");
}

/// Each two-move opening from both sides, at equal playouts. Neither side keeps its tree. The peer
/// cannot be seeded, so the counts vary from run to run.
pub fn play_match(playouts: u32, repeats: usize) {
    let (mut wins, mut draws, mut losses) = (0, 0, 0);
    for number in 0..repeats * 98 {
        let (seat, opening) = (number % 2, [number / 2 % 7, number / 14 % 7]);
        match play(after(&opening), seat, playouts, number as u64) {
            Outcome::Win(winner) if winner == seat => wins += 1,
            Outcome::Win(_) => losses += 1,
            _ => draws += 1,
        }
    }
    println!("Mcts against minimax's MCTS at {playouts} playouts: +{wins} ={draws} -{losses}");
}

fn play(mut game: ConnectFour, our_seat: Player, playouts: u32, seed: u64) -> Outcome {
    let (mut ours, mut theirs) = (Mcts::new(seed).playouts(playouts.into()), peer(playouts, 0));
    loop {
        let column = match game.turn() {
            Turn::Over(outcome) => return outcome,
            Turn::Player(player) if player == our_seat => {
                *ours.search(&game, &Limits::none()).unwrap().best_move()
            }
            _ => theirs.choose_move(&game).unwrap(),
        };
        game.try_play(&column).unwrap();
    }
}
