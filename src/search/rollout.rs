//! How a game is played on beyond a search's tree.

use crate::eval::Blind;
use crate::{Game, Outcome, Player, Rng};

/// The most moves of a playout, unless the user gives a cap. Random play need not end.
pub(crate) const DEFAULT_PLAYOUT_CAP: u32 = 1000;

/// Plays the moves of a playout, one at a time or all at once.
///
/// A closure `|game: &G, moves: &[G::Move], rng: &mut Rng| -> G::Move` is one that chooses each
/// move, and [`Blind`] is one that plays uniformly at random. Draw all random numbers from `rng`, so
/// that a search repeats from its seed.
#[allow(unused_variables)]
pub trait Rollout<G: Game> {
    /// One of `moves`, for the player to move. They are the legal moves, and there is at least
    /// one. The search makes chance's moves itself.
    #[inline]
    fn choose(&mut self, game: &G, moves: &[G::Move], rng: &mut Rng) -> G::Move {
        moves[rng.below(moves.len())].clone()
    }

    /// Plays an unfinished game to its end at once, and returns how it ended. Return `None`, with
    /// the game unchanged, to have it played by [`choose`](Self::choose). Chance may be next to move.
    ///
    /// This suits a game with a shortcut, such as filling a Hex board and looking for the winner
    /// once. `game` is a copy that may be left in any state, except that after
    /// [`Outcome::Points`] its points are read. Add the players' moves to `played`, which arrives
    /// empty: the search learns from them, and counts each as a node.
    #[inline]
    fn finish(
        &mut self,
        game: &mut G,
        played: &mut Vec<(Player, G::Move)>,
        rng: &mut Rng,
    ) -> Option<Outcome> {
        None
    }
}

impl<G: Game> Rollout<G> for Blind {}

impl<G: Game, F: FnMut(&G, &[G::Move], &mut Rng) -> G::Move> Rollout<G> for F {
    #[inline]
    fn choose(&mut self, game: &G, moves: &[G::Move], rng: &mut Rng) -> G::Move {
        self(game, moves, rng)
    }
}
