//! Evaluators that fit any game. [`from_fn`] and [`Weighted`] build your own.
//!
//! ```
//! use plywise::prelude::*;
//! use plywise::tree::Literal;
//!
//! let tree: Literal = "((7,5),(3,8))".parse()?;
//! let report = Engine::new(eval::Points).search(&tree, &Limits::none())?;
//! assert_eq!(report.score(), Score::estimate(5.0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod closure;
mod weighted;

use std::ops::RangeInclusive;

pub use closure::{FromFn, from_fn};
pub use weighted::{Term, Weighted};

use crate::{Evaluator, Game, Outcome, Player};

/// Knows nothing: every unfinished position is 0, in a range of −1 to 1.
///
/// That is enough for a game small enough to search to its end. A game that ends in
/// [`Outcome::Points`] is 1, 0 or −1 as the player's team has more points than the best other
/// team, as many, or fewer. For a margin, or for one player's score, use [`Points`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Blind;

impl<G: Game> Evaluator<G> for Blind {
    #[inline]
    fn evaluate(&mut self, _: &G, _: Player) -> f32 {
        0.0
    }

    fn finished(&mut self, game: &G, player: Player) -> f32 {
        let margin = Points.evaluate(game, player);
        if margin == 0.0 { 0.0 } else { margin.signum() }
    }

    fn range(&self) -> Option<RangeInclusive<f32>> {
        Some(-1.0..=1.0)
    }
}

/// The game's own [points](Game::points): those of the player's team, less those of the best other
/// team, if there is one. A team has the sum of its members' points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Points;

impl<G: Game> Evaluator<G> for Points {
    #[inline]
    fn evaluate(&mut self, game: &G, player: Player) -> f32 {
        let own_team = game.team(player);
        let best_rival = (0..game.players())
            .map(|other| game.team(other))
            .filter(|&team| team != own_team)
            .map(|team| team_points(game, team))
            // Unlike `f32::max`, this lets a NaN through to be reported.
            .reduce(|best, points| if points > best || points.is_nan() { points } else { best });
        team_points(game, own_team) - best_rival.unwrap_or(0.0)
    }
}

/// What an ending is worth to `player`: 1, 0 or −1, or to a team with no rival its points.
pub(crate) fn result_for<G: Game>(game: &G, outcome: Outcome, player: Player) -> f32 {
    let sign = |named| if game.team(named) == game.team(player) { 1.0 } else { -1.0 };
    match outcome {
        Outcome::Win(winner) => sign(winner),
        Outcome::Loss(loser) => -sign(loser),
        Outcome::Draw => 0.0,
        Outcome::Points if has_one_team(game) => team_points(game, game.team(player)),
        Outcome::Points => Blind.finished(game, player),
    }
}

/// How a game ends that is cut short: as a draw, or with one team at the points that it has.
pub(crate) fn outcome_if_cut_short<G: Game>(game: &G) -> Outcome {
    if has_one_team(game) { Outcome::Points } else { Outcome::Draw }
}

fn has_one_team<G: Game>(game: &G) -> bool {
    (0..game.players()).all(|player| game.team(player) == game.team(0))
}

#[inline]
pub(crate) fn team_points<G: Game>(game: &G, team: Player) -> f32 {
    (0..game.players())
        .filter(|&member| game.team(member) == team)
        .map(|member| game.points(member))
        .sum()
}
