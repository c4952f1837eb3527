use plywise::eval::Weighted;
use plywise::learn::Spsa;
use plywise::prelude::*;

use crate::games::{Gamble, Nim};

fn weights<G>(evaluator: &Weighted<G>) -> Vec<f32> {
    evaluator.weights().map(|(_, weight)| weight).collect()
}

/// Leaving a multiple of four wins. This starts by avoiding it.
fn misguided() -> Weighted<Nim> {
    Weighted::new()
        .feature("multiple of four", -1.0, |nim: &Nim, _| f32::from(nim.sticks.is_multiple_of(4)))
        .feature("odd", 1.0, |nim, _| f32::from(nim.sticks % 2))
}

fn nim(sticks: u8) -> Nim {
    Nim { sticks, mover: 0, players: 2 }
}

fn spsa<'a>() -> Spsa<'a, Nim> {
    Spsa::new(nim(30), Minimax::new, Limits::depth(1)).shifts([3.0, 3.0]).iterations(60).threads(1)
}

#[test]
fn tuning_finds_the_winning_rule_of_nim() {
    let mut search = Minimax::new(spsa().starts((9..30).map(nim)).tune(&misguided()).unwrap());
    for sticks in (31..50).filter(|sticks| sticks % 4 != 0) {
        assert_eq!(
            *search.search(&nim(sticks), &Limits::depth(1)).unwrap().best_move(),
            sticks % 4
        );
    }
}

#[test]
fn one_player_games_are_tuned_for_points() {
    let timid = Weighted::new()
        .feature("points", 1.0, |game: &Gamble, player| game.points(player))
        .feature("a roll", 2.5, |game, _| game.is_rolling.into());
    let spsa = Spsa::new(Gamble::new(20), Minimax::new, Limits::depth(1)).threads(1);
    let tuned = weights(&spsa.shifts([0.0, 1.0]).iterations(40).tune(&timid).unwrap());
    assert_eq!(tuned[0], 1.0);
    assert!(tuned[1] > 3.0, "a roll must outweigh three sure points: {tuned:?}");
}

#[test]
fn the_result_depends_on_the_seed_and_not_the_threads() {
    let tune =
        |seed, threads| weights(&spsa().seed(seed).threads(threads).tune(&misguided()).unwrap());
    assert_eq!(tune(1, 1), tune(1, 3));
    assert_ne!(tune(1, 1), tune(2, 1));
}

#[test]
fn a_stop_gives_the_weights_so_far() {
    let (stop, mut shown) = (Stop::new(), Vec::new());
    let progress = |iteration, evaluator: &Weighted<Nim>| {
        shown.push(weights(evaluator));
        if iteration == 3 {
            stop.stop();
        }
    };
    let tuned = spsa().stop(&stop).progress(progress).tune(&misguided()).unwrap();
    assert_eq!(shown[2..], [weights(&tuned)]);
}

#[test]
fn senseless_set_ups_are_named() {
    let nan = Weighted::new().feature("a", 1.0, |_, _| f32::NAN).feature("b", 1.0, |_, _| 0.0);
    for (spsa, evaluator, cause) in [
        (spsa(), Weighted::new(), "a feature"),
        (spsa(), misguided().with_weights([f32::NAN]), "weights must be finite"),
        (spsa().shifts([1.0]), misguided(), "one for each weight"),
        (spsa().shifts([1.0, -1.0]), misguided(), "not negative"),
        (spsa().step(0.0), misguided(), "step"),
        (spsa().games(0), misguided(), "games"),
        (spsa().starts([]), misguided(), "starts"),
        (spsa(), nan, "NaN"),
    ] {
        let message = spsa.tune(&evaluator).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
