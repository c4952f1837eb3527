//! One value a position serves every player only if at most two teams play.

use crate::{Game, Player, Turn};

/// The player whose view a stored value takes.
#[inline(always)]
pub(super) fn viewer(turn: Turn) -> Player {
    if let Turn::Player(mover) = turn { mover } else { 0 }
}

#[inline(always)]
pub(super) fn are_allies<G: Game>(game: &G, one: Player, other: Player) -> bool {
    game.team(one) == game.team(other)
}

/// A player who is not on player 0's team.
#[inline]
pub(super) fn first_rival<G: Game>(game: &G) -> Option<Player> {
    (1..game.players()).find(|&player| !are_allies(game, 0, player))
}

#[inline]
pub(super) fn has_third_team<G: Game>(game: &G) -> bool {
    first_rival(game).is_some_and(|rival| {
        let is_third = |player| !are_allies(game, 0, player) && !are_allies(game, rival, player);
        (rival + 1..game.players()).any(is_third)
    })
}
