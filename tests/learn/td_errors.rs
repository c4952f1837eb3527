use std::time::Duration;

use plywise::Error;
use plywise::eval::Weighted;
use plywise::learn::{Learned, Td};
use plywise::prelude::*;

use crate::games::Gamble;

/// A game that stands still for ever, in the way that its fields say.
#[derive(Clone, Hash)]
struct Stuck {
    turn: Turn,
    moves: u8,
    weight: i8,
    repetition_draws: bool,
}

const STUCK: Stuck = Stuck { turn: Turn::Player(0), moves: 1, weight: 1, repetition_draws: false };

impl Game for Stuck {
    type Move = u8;

    fn players(&self) -> usize {
        2
    }
    fn turn(&self) -> Turn {
        self.turn
    }
    fn moves(&self, moves: &mut Moves<u8>) {
        moves.extend(0..self.moves);
    }
    fn play(&mut self, _: &u8) {}
    fn weight(&self, _: &u8) -> f32 {
        self.weight.into()
    }
    fn repetition_draws(&self) -> bool {
        self.repetition_draws
    }
}

/// The games and the moves that were reported.
fn train<G: Game>(td: Td<'_, Weighted<G>>, feature: f32) -> Result<(u64, u64), Error> {
    let mut learned = Learned::for_wins(Weighted::new().feature("x", 0.0, move |_, _| feature))?;
    td.train(&mut learned)?;
    Ok(learned.curve().last().map_or((0, 0), |point| (point.games(), point.moves())))
}

#[test]
fn senseless_options_are_named() {
    let td = || Td::new(Gamble::new(2)).games(1);
    for (td, name) in [
        (Td::new(Gamble::new(2)), "limited by"),
        (td().step(0.0), "step"),
        (td().step(f32::NAN), "step"),
        (td().lambda(1.5), "lambda"),
        (td().discount(0.0), "the discount"),
        (td().exploration(-0.1), "exploration"),
        (td().report_every(0), "report_every"),
        (td().move_cap(0), "move cap"),
        (td().starts([]), "starts"),
        (td().starts([Gamble::new(0)]), "game is over"),
    ] {
        let message = train(td, 1.0).unwrap_err().to_string();
        assert!(message.contains(name), "{message}");
    }
}

#[test]
fn broken_rules_and_features_are_errors() {
    for threads in [1, 2] {
        let error = |game, x| train(Td::new(game).threads(threads).games(9), x).unwrap_err();
        let fault = |game| error(game, 1.0);
        assert!(matches!(fault(Stuck { moves: 0, ..STUCK }), Error::NoMoves { .. }));
        let stranger = Stuck { turn: Turn::Player(2), ..STUCK };
        assert!(matches!(fault(stranger), Error::NoSuchPlayer { .. }));
        let loaded = Stuck { turn: Turn::Chance, weight: -1, ..STUCK };
        assert!(matches!(fault(loaded), Error::BadWeights { .. }));
        assert!(matches!(error(STUCK, f32::NAN), Error::Diverged { .. }));
    }
}

#[test]
fn endless_games_end() {
    assert_eq!(train(Td::new(STUCK).move_cap(50).games(2), 1.0).unwrap(), (2, 100));
    assert_eq!(train(Td::new(STUCK).move_cap(50).replays(true).games(1), 1.0).unwrap(), (1, 100));
    let repeating = Stuck { repetition_draws: true, ..STUCK };
    assert_eq!(train(Td::new(repeating).games(1), 1.0).unwrap(), (1, 2));
    let td = Td::new(STUCK).move_cap(u32::MAX).time(Duration::from_millis(5));
    assert_eq!(train(td, 1.0).unwrap(), (0, 0));
}

#[test]
fn every_limit_is_honoured() {
    let td = || Td::new(Gamble::new(2)).report_every(10);
    assert_eq!(train(td().games(0), 1.0).unwrap(), (0, 0));
    assert_eq!(train(td().time(Duration::ZERO), 1.0).unwrap(), (0, 0));
    assert_eq!(train(td().time(Duration::MAX).games(25), 1.0).unwrap(), (25, 50));
    let stop = Stop::new();
    assert_eq!(train(td().stop(&stop).progress(|_| stop.stop()), 1.0).unwrap(), (10, 20));
}
