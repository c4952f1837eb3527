//! `Solver`, asked only who wins, beside the hand-written prover, and then asked for the distance too.
//! Each has a new table for each game.

use std::time::Instant;

use plywise::prelude::*;

use crate::games::breakthrough::Breakthrough;
use crate::games::clobber::Clobber;
use crate::games::connect_four::ConnectFour;
use crate::games::domineering::Domineering;
use crate::games::hex::Hex;
use crate::games::kalah::Kalah;
use crate::games::reversi::Reversi;
use crate::games::ultimate::Ultimate;
use crate::rivals::prover::Prover;

pub fn beside_the_prover() {
    println!("{:<36} {:>7} {:>9} {:>9} {:>9}", "game", "speed", "ours", "prover", "distance");
    let ratios = [
        race("Domineering 6×6", &Domineering::<6>::default()),
        race("Breakthrough, 4 columns by 5 rows", &Breakthrough::<4, 5>::default()),
        race("Connect Four, 5 columns by 5 rows", &ConnectFour::<5, 5>::default()),
        race("Kalah, 4 pits of 4", &Kalah::<4, 4>::default()),
        race("Hex 5×5 after 5 moves", &opening::<Hex<5>>(5)),
        race("ultimate tic-tac-toe after 38 moves", &opening::<Ultimate>(38)),
        race("Clobber, 4 columns by 5 rows", &Clobber::<4, 5>::default()),
        race("Reversi 6×6 after 14 moves", &opening::<Reversi<6>>(14)),
    ];
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    let worst = ratios.into_iter().fold(f64::INFINITY, f64::min);
    println!("geometric mean {mean:.1}×, worst {worst:.1}×");
}

/// The position after some random moves.
fn opening<G: Game + Default>(moves: usize) -> G {
    let (mut game, mut rng) = (G::default(), Rng::new(0));
    for _ in 0..moves {
        let moves = game.legal_moves();
        game.play(&moves[rng.below(moves.len())]);
    }
    game
}

/// Prints and returns how many times sooner the solver finishes.
fn race<G: Game>(name: &str, game: &G) -> f64 {
    let solve = |outcome_only: bool| {
        let report = Solver::default().outcome_only(outcome_only).search(game, &Limits::none());
        let score = report.ok().filter(Report::is_proven).and_then(|report| report.score());
        score.map(|score| score.cmp(&Score::DRAW))
    };
    let (found, ours) = timed(|| solve(true));
    let (outcome, theirs) = timed(|| Prover::new().outcome(game));
    let (found_with_distance, exact) = timed(|| solve(false));
    assert_eq!([found, found_with_distance], [Some(outcome); 2], "{name}");

    let (ratio, outcome) =
        (theirs / ours, ["a loss", "a draw", "a win"][(outcome as i8 + 1) as usize]);
    println!("{name:<36} {ratio:>6.1}× {ours:>7.2} s {theirs:>7.2} s {exact:>7.2} s  {outcome}");
    ratio
}

/// The result of `work`, and the seconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}
