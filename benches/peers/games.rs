//! The positions of the benchmarks, and what the `minimax` crate needs to know of their games.

use plywise::games::connect_four::ConnectFour;
use plywise::games::twenty48::{Monotone, Twenty48};
use plywise::prelude::*;

use crate::adapter::Alternating;
use crate::othello::{self, Othello};

pub fn connect_four_openings() -> Vec<ConnectFour> {
    let openings = ["[]", "4", "44", "43", "35", "453", "4453", "2446", "34455"];
    openings.map(|columns| columns.parse().expect("the opening is legal")).to_vec()
}

/// The start, and five positions of a seeded random game.
pub fn othello_openings() -> Vec<Othello> {
    let (mut game, mut rng) = (Othello::default(), Rng::new(1));
    let mut next = || {
        let opening = game;
        for _ in 0..3 {
            let moves = game.legal_moves();
            game.play(&moves[rng.below(moves.len())]);
        }
        opening
    };
    (0..6).map(|_| next()).collect()
}

/// Every hundredth board of a seeded game at depth 3.
pub fn twenty48_boards() -> Vec<Twenty48> {
    let (mut game, mut boards) = (Twenty48::default(), Vec::new());
    let mut search = Minimax::new(Monotone::default());
    let played = play_out(&mut game, &mut [&mut search], &Limits::depth(3), 1, |_, game| {
        boards.extend(Some(*game).filter(|game| game.turn() == Turn::Player(0)));
    });
    played.expect("the game ends");
    boards.into_iter().step_by(100).collect()
}

impl Alternating for Othello {
    const LAST_INDEX: u16 = 64;

    #[inline]
    fn index(mv: othello::Move) -> u16 {
        mv.0.into()
    }

    #[inline]
    fn list(&self, moves: &mut Vec<othello::Move>) {
        self.each_move(|mv| moves.push(mv));
    }

    fn some_move() -> othello::Move {
        othello::Move::PASS
    }
}
