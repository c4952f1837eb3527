//! Turns `Game::weight` into probabilities, the same way everywhere.

use crate::Game;
use crate::core::error::Fault;

/// The sum of the weights of `moves`, once they are known to be a distribution.
#[inline]
pub(crate) fn total_weight<G: Game>(game: &G, moves: &[G::Move]) -> Result<f64, Fault> {
    let mut total = 0.0;
    let mut any_negative = false;
    for mv in moves {
        let weight = game.weight(mv);
        any_negative |= weight < 0.0;
        total += f64::from(weight);
    }
    if !any_negative && total > 0.0 && total.is_finite() {
        Ok(total)
    } else if moves.is_empty() {
        Err(Fault::NoMoves)
    } else {
        Err(Fault::BadWeights)
    }
}

/// The index of the move that lies `fraction` of the way through the weights.
#[inline]
pub(crate) fn pick<G: Game>(game: &G, moves: &[G::Move], fraction: f64) -> Result<usize, Fault> {
    let target = fraction * total_weight(game, moves)?;
    let mut passed = 0.0;
    let picked = moves.iter().position(|mv| {
        passed += f64::from(game.weight(mv));
        passed > target
    });
    // Only weights that changed between the two passes can fall short.
    picked.ok_or(Fault::BadWeights)
}
