//! The rules of a game in play, for `play_out`, the arena and training: when it ends, who moves
//! next, and how the dice fall.

use std::collections::HashMap;
use std::slice;

use crate::core::chance;
use crate::core::error::Fault;
use crate::{Game, Moves, Outcome, Player, Rng, Turn};

pub(crate) struct GameLoop {
    /// The most moves to play, chance included.
    pub move_cap: u32,
    /// Whether to try [`Game::chance_move`], which is quicker than listing the chance moves.
    pub rolls_directly: bool,
    pub dice: Rng,
}

/// One move that is to be made.
pub(crate) struct Ply<'a, M> {
    /// The moves made before it.
    pub number: u32,
    pub mover: Mover,
    /// Never empty. After a direct roll, it holds only the move that was rolled.
    pub legal: &'a [M],
    pub dice: &'a mut Rng,
}

#[derive(Clone, Copy)]
pub(crate) enum Mover {
    Player(Player),
    /// The dice have picked this one of the legal moves.
    Chance(usize),
}

pub(crate) enum GameEnd {
    Rules(Outcome),
    Repetition,
    MoveCap,
    /// The game broke its contract.
    Broken(Fault),
}

impl GameLoop {
    /// Calls `make_move`, which must play one move, until the game ends or it returns an error.
    #[inline]
    pub fn play<G: Game, E>(
        &mut self,
        game: &mut G,
        mut make_move: impl FnMut(&mut G, Ply<'_, G::Move>) -> Result<(), E>,
    ) -> Result<GameEnd, E> {
        let (players, mut repetitions) = (game.players(), Repetitions::default());
        let (mut number, mut moves) = (0, Moves::new());
        loop {
            let player = match game.turn() {
                Turn::Over(outcome) => return Ok(GameEnd::Rules(outcome)),
                Turn::Chance => None,
                Turn::Player(player) if player >= players => {
                    return Ok(GameEnd::Broken(Fault::NoSuchPlayer));
                }
                Turn::Player(_) if repetitions.is_drawn_by(game) => return Ok(GameEnd::Repetition),
                Turn::Player(player) => Some(player),
            };
            if number == self.move_cap {
                return Ok(outcome(game).map_or(GameEnd::MoveCap, GameEnd::Rules));
            }
            let rolled;
            let (mover, legal) = if let Some(player) = player {
                if list(game, &mut moves).is_empty() {
                    return Ok(
                        outcome(game).map_or(GameEnd::Broken(Fault::NoMoves), GameEnd::Rules)
                    );
                }
                (Mover::Player(player), &moves[..])
            } else {
                let fraction = self.dice.fraction();
                rolled = if self.rolls_directly { game.chance_move(fraction) } else { None };
                match &rolled {
                    Some(mv) => (Mover::Chance(0), slice::from_ref(mv)),
                    None => match chance::pick(game, list(game, &mut moves), fraction) {
                        Ok(index) => (Mover::Chance(index), &moves[..]),
                        Err(fault) => return Ok(GameEnd::Broken(fault)),
                    },
                }
            };
            make_move(game, Ply { number, mover, legal, dice: &mut self.dice })?;
            number += 1;
        }
    }
}

#[inline(always)]
fn list<'m, G: Game>(game: &G, moves: &'m mut Moves<G::Move>) -> &'m [G::Move] {
    moves.clear();
    game.moves(moves);
    moves
}

/// The outcome, if the position alone ends the game. A lone player who has no move has lost.
pub(crate) fn outcome<G: Game>(game: &G) -> Option<Outcome> {
    match game.turn() {
        Turn::Over(outcome) => Some(outcome),
        Turn::Player(mover) if game.players() == 1 && game.legal_moves().is_empty() => {
            Some(Outcome::Loss(mover))
        }
        _ => None,
    }
}

/// How often each position of a game in play has come up.
#[derive(Default)]
pub(crate) struct Repetitions(HashMap<u64, u32>);

impl Repetitions {
    /// Counts `game`, and says whether that draws it.
    pub(crate) fn is_drawn_by<G: Game>(&mut self, game: &G) -> bool {
        if !game.repetition_draws() || game.turn() == Turn::Chance {
            return false;
        }
        let count = self.0.entry(game.repetition_key()).or_default();
        *count += 1;
        *count >= game.repetition_count().max(2)
    }
}
