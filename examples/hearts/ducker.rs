//! A rule of thumb that tries to take no trick.

use plywise::Error;
use plywise::prelude::*;

use crate::rules::{Card, Hearts, QUEEN_OF_SPADES, best_of};

/// It looks only at the table and at the legal moves, so it serves as a rollout too.
pub fn duck(game: &Hearts, moves: &[Card]) -> Card {
    let (trick, cards) = (game.trick(), moves.iter().copied());
    let danger = |card: &Card| (*card == QUEEN_OF_SPADES, card.rank());
    let chosen = match trick.get(best_of(trick)) {
        None => cards.min_by_key(|card| card.rank()),
        Some(best) if moves[0].suit() != best.suit() => cards.max_by_key(danger),
        Some(best) => {
            let under = cards.clone().filter(|card| card.rank() < best.rank()).max_by_key(danger);
            let over = cards.filter(|&card| card != QUEEN_OF_SPADES);
            // The last player takes the trick anyway, and so gets rid of a high card.
            under.or_else(|| match trick.len() {
                3 => over.max_by_key(|card| card.rank()),
                _ => over.min_by_key(|card| card.rank()),
            })
        }
    };
    chosen.unwrap_or(moves[0])
}

pub struct Ducker;

impl Search<Hearts> for Ducker {
    fn search(&mut self, game: &Hearts, _: &Limits) -> Result<Report<Card>, Error> {
        Ok(Report::new(duck(game, &game.legal_moves())))
    }
}
