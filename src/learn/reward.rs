use crate::eval::{Blind, Points};
use crate::{Evaluator, Game, Outcome, Player};

/// What an estimate predicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reward {
    Points,
    Wins,
}

impl Reward {
    /// The part of an unfinished position's value that the model need not estimate.
    #[inline]
    pub(super) fn secured<G: Game>(self, game: &G, player: Player) -> f32 {
        match self {
            Self::Points => Points.evaluate(game, player),
            Self::Wins => 0.0,
        }
    }

    #[inline]
    pub(super) fn result<G: Game>(self, game: &G, outcome: Outcome, player: Player) -> f32 {
        let win_for = |winner| if game.team(winner) == game.team(player) { 1.0 } else { -1.0 };
        match (self, outcome) {
            (Self::Points, _) => Points.evaluate(game, player),
            (Self::Wins, Outcome::Win(winner)) => win_for(winner),
            (Self::Wins, Outcome::Loss(loser)) => -win_for(loser),
            (Self::Wins, Outcome::Draw) => 0.0,
            (Self::Wins, Outcome::Points) => Blind.finished(game, player),
        }
    }
}
