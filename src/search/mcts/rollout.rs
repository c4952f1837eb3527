//! The moves beyond the tree: the innermost loop.

use super::abort::PlayoutAbort;
use super::history::MoveHistory;
use crate::core::chance;
use crate::core::error::Fault;
use crate::search::Rollout;
use crate::search::common::check_moves;
use crate::{Budget, Error, Game, Moves, Outcome, Player, Rng, Turn};

/// How far a playout may go beyond the tree.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// In moves, chance included.
    pub(super) cap: u32,
    /// In player moves.
    pub(super) depth: u32,
}

/// Plays on until the game ends or the `reach` does. `choose` gives the index of a player's move.
// Out of line, the compiler knows that these references are distinct, and keeps them in registers.
#[inline(never)]
pub(super) fn roll_out<G: Game>(
    game: &mut G,
    moves: &mut Moves<G::Move>,
    history: &mut MoveHistory,
    rng: &mut Rng,
    budget: &mut Budget,
    Reach { mut cap, mut depth }: Reach,
    mut choose: impl FnMut(
        &G,
        Player,
        &[G::Move],
        &mut MoveHistory,
        &mut Rng,
    ) -> Result<usize, PlayoutAbort>,
) -> Result<Option<Outcome>, PlayoutAbort> {
    loop {
        let mover = match game.turn() {
            Turn::Over(outcome) => return Ok(Some(outcome)),
            _ if depth == 0 || cap == 0 => return Ok(None),
            _ if !budget.try_spend() => return Err(PlayoutAbort::Limit),
            Turn::Player(player) => Some(player),
            Turn::Chance => None,
        };
        list_moves(game, moves)?;
        let moves = &moves[..];
        let index = match mover {
            Some(player) if moves.is_empty() => return Ok(Some(Outcome::Loss(player))),
            Some(player) => choose(game, player, moves, history, rng)?,
            None => chance::pick(game, moves, rng.fraction())?,
        };
        history.note(mover, &moves[index], index, moves.len());
        game.play(&moves[index]);
        cap -= 1;
        depth -= u32::from(mover.is_some());
    }
}

/// The index of the move that the user's `rollout` chooses.
#[inline]
pub(super) fn chosen_by<G: Game>(
    rollout: &mut impl Rollout<G>,
    game: &G,
    moves: &[G::Move],
    rng: &mut Rng,
) -> Result<usize, PlayoutAbort> {
    let chosen = rollout.choose(game, moves, rng);
    let illegal = || PlayoutAbort::Illegal(Box::new(Error::illegal_rollout_move(&chosen, moves)));
    moves.iter().position(|mv| *mv == chosen).ok_or_else(illegal)
}

/// Has the user's `rollout` play the whole game, if it will.
#[inline]
pub(super) fn finished_by<G: Game>(
    rollout: &mut impl Rollout<G>,
    game: &mut G,
    played: &mut Vec<(Player, G::Move)>,
    history: &mut MoveHistory,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Option<Outcome>, PlayoutAbort> {
    let Some(outcome) = rollout.finish(game, played, rng) else { return Ok(None) };
    if !budget.try_charge_played(played.len()) {
        return Err(PlayoutAbort::Limit);
    }
    history.note_unlisted(played);
    Ok(Some(outcome))
}

/// Only a lone player may have none, and has then lost.
#[inline(always)]
pub(super) fn list_moves<G: Game>(game: &G, moves: &mut Moves<G::Move>) -> Result<(), Fault> {
    moves.clear();
    game.moves(moves);
    check_moves(game, moves)
}
