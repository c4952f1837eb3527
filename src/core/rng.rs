use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

use crate::core::chance;
use crate::core::error::Fault;
use crate::{Error, Game, Turn};

/// A seeded random generator that gives the same numbers on every platform. Not for secrets.
///
/// ```
/// let mut rng = plywise::Rng::new(7);
/// let die = 1 + rng.below(6);
/// assert!((1..=6).contains(&die));
/// ```
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    /// A generator whose numbers depend on `seed` alone.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// 64 random bits, for instance to seed something else.
    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number in `0..bound`, or 0 if `bound` is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        // Always one draw, so that streams stay in step. The bias is under `bound` / 2⁶⁴.
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A uniform number from 0 up to, but not including, 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Puts `items` in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Draws a move: by [`Game::weight`] if chance is to move, and uniformly for a player.
    ///
    /// # Errors
    ///
    /// [`Error::GameOver`], [`Error::NoMoves`] or [`Error::BadWeights`].
    pub fn roll<G: Game>(&mut self, game: &G) -> Result<G::Move, Error> {
        let fraction = match game.turn() {
            Turn::Over(_) => return Err(Error::GameOver),
            Turn::Player(_) => None,
            Turn::Chance => Some(self.fraction()),
        };
        if let Some(rolled) = fraction.and_then(|fraction| game.chance_move(fraction)) {
            return Ok(rolled);
        }
        let moves = game.legal_moves();
        let index = match fraction {
            _ if moves.is_empty() => Err(Fault::NoMoves),
            None => Ok(self.below(moves.len())),
            Some(fraction) => chance::pick(game, &moves, fraction),
        };
        index.map(|index| moves[index].clone()).map_err(|fault| fault.after::<G::Move>(&[]))
    }
}
