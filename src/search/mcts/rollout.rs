//! The random moves beyond the tree: the innermost loop.

use crate::core::chance;
use crate::core::error::Fault;
use crate::search::common::{Abort, check_moves};
use crate::{Budget, Game, Moves, Outcome, Rng, Turn};

/// Plays at random until the game ends, `depth` player moves are made, or `played` reaches `cap`.
///
/// It draws its moves exactly as [`Rng::roll`] does, so that an error can find them again.
// Out of line, the compiler knows that these references are distinct, and keeps them in registers.
#[inline(never)]
pub(super) fn roll_out<G: Game>(
    game: &mut G,
    moves: &mut Moves<G::Move>,
    rng: &mut Rng,
    budget: &mut Budget,
    played: &mut u32,
    cap: u32,
    mut depth: u32,
) -> Result<Option<Outcome>, Abort> {
    loop {
        let index = match game.turn() {
            Turn::Over(outcome) => return Ok(Some(outcome)),
            _ if depth == 0 || *played == cap => return Ok(None),
            _ if !budget.try_spend() => return Err(Abort::Limit),
            turn => {
                list_moves(game, moves)?;
                if let (Turn::Player(player), true) = (turn, moves.is_empty()) {
                    return Ok(Some(Outcome::Loss(player)));
                } else if turn == Turn::Chance {
                    chance::pick(game, moves, rng.fraction())?
                } else {
                    depth -= 1;
                    rng.below(moves.len())
                }
            }
        };
        game.play(&moves[index]);
        *played += 1;
    }
}

/// Only a lone player may have none, and has then lost.
#[inline(always)]
pub(super) fn list_moves<G: Game>(game: &G, moves: &mut Moves<G::Move>) -> Result<(), Fault> {
    moves.clear();
    game.moves(moves);
    check_moves(game, moves)
}
