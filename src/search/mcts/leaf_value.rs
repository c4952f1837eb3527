//! What the end of a playout is worth to each team.

use super::node::Proof;
use crate::core::error::Fault;
use crate::core::scale::Scale;
use crate::eval::{Blind, Points, team_points};
use crate::{Error, Evaluator, Game, Outcome, Player, Score, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Teams {
    One,
    Two,
    Many,
}

impl Teams {
    fn of<G: Game>(game: &G, team: Player) -> Self {
        let mut rivals = (0..game.players()).map(|player| game.team(player)).filter(|&t| t != team);
        match rivals.next() {
            None => Self::One,
            Some(first) if rivals.all(|rival| rival == first) => Self::Two,
            Some(_) => Self::Many,
        }
    }
}

/// The size of the values seen so far, which lasts as long as the tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct ValueRange {
    pub(super) largest: f64,
    /// The least that `largest` has been when a proof took a mean.
    pub(super) averaged_at: f64,
    low: f64,
    high: f64,
}

impl ValueRange {
    pub(super) const NOTHING: Self = Self {
        largest: 1.0,
        averaged_at: f64::INFINITY,
        low: f64::INFINITY,
        high: f64::NEG_INFINITY,
    };

    /// A running score drifts from move to move, and exploring must not widen with it.
    pub(super) fn forget_spread(&mut self) {
        *self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY, ..*self };
    }

    #[inline]
    pub(super) fn include(&mut self, value: f64) {
        self.low = if value < self.low { value } else { self.low };
        self.high = if value > self.high { value } else { self.high };
    }

    #[inline]
    pub(super) fn spread(&self) -> f64 {
        if self.high > self.low { self.high - self.low } else { self.largest }
    }
}

/// Values run from −1 to 1 where teams play to win. They are in the game's or the evaluator's own
/// units for a lone team, and where teams play for points.
pub(super) struct LeafValue<'a, L> {
    evaluator: Option<&'a mut L>,
    scale: Scale,
    for_points: bool,
    pub(super) teams: Teams,
    /// The player who moves at the root, and that player's team.
    pub(super) player: Player,
    pub(super) team: Player,
    pub(super) seen: &'a mut ValueRange,
}

impl<'a, L> LeafValue<'a, L> {
    pub(super) fn new<G: Game>(
        evaluator: Option<&'a mut L>,
        seen: &'a mut ValueRange,
        game: &G,
        player: Player,
        for_points: bool,
    ) -> Result<Self, Error>
    where
        L: Evaluator<G>,
    {
        let scale = match &evaluator {
            Some(evaluator) => Scale::of(&**evaluator)?,
            None => Scale::of::<G>(&Points)?,
        };
        if let Some((low, high)) = scale.range() {
            seen.largest = f64::from(high.max(-low).max(f32::MIN_POSITIVE));
        }
        let team = game.team(player);
        Ok(Self { evaluator, scale, for_points, teams: Teams::of(game, team), player, team, seen })
    }

    #[inline]
    pub(super) fn is_in_own_units(&self) -> bool {
        self.teams == Teams::One || self.for_points
    }

    /// The value of a proven score.
    #[inline]
    pub(super) fn worth(&self, score: Score) -> f64 {
        worth(score, self.win())
    }

    /// What a win is worth.
    #[inline]
    pub(super) fn win(&self) -> f64 {
        if self.teams == Teams::One { self.seen.largest } else { 1.0 }
    }

    /// The result of a finished game. There is none if some but not all of the teams share the lead,
    /// or if rivals play for points, as one's gain need not be another's loss.
    #[inline]
    pub(super) fn proof<G: Game>(
        &mut self,
        game: &G,
        outcome: Outcome,
    ) -> Result<Option<Proof>, Fault>
    where
        L: Evaluator<G>,
    {
        let outcome = if self.for_points { Outcome::Points } else { outcome };
        Ok(Some(match outcome {
            Outcome::Win(player) => Proof::new(Score::win(0), game.team(player)),
            Outcome::Loss(player) => Proof::new(Score::loss(0), game.team(player)),
            Outcome::Draw => Proof::DRAW,
            Outcome::Points if self.teams == Teams::One => {
                let points = self.estimate(game, self.player)?;
                Proof::new(Score::from_finite(points as f32), self.team)
            }
            Outcome::Points if self.for_points => return Ok(None),
            Outcome::Points => return leader(game),
        }))
    }

    /// The result of an unfinished position, if the evaluator knows it and one result serves all.
    #[inline(always)]
    pub(super) fn exact<G: Game>(&mut self, game: &G) -> Option<Proof>
    where
        L: Evaluator<G>,
    {
        let score = self.scale.exact_value(self.evaluator.as_deref_mut()?, game, self.player, 0)?;
        self.known(if self.teams == Teams::One {
            score
        } else {
            self.scale.between_rivals(score)?
        })
    }

    /// The same for an exact `score` that is in the tree's own units.
    #[inline]
    pub(super) fn known(&mut self, score: Score) -> Option<Proof> {
        if self.teams == Teams::One && !score.is_forced() {
            self.seen.largest = self.seen.largest.max(f64::from(score.value().abs()));
        }
        (self.teams != Teams::Many && !self.for_points).then(|| Proof::new(score, self.team))
    }

    /// The value to `player` of a position that has no [`proof`](Self::proof).
    pub(super) fn estimate<G: Game>(&mut self, game: &G, player: Player) -> Result<f64, Fault>
    where
        L: Evaluator<G>,
    {
        let is_over = matches!(game.turn(), Turn::Over(_));
        let in_own_units = self.is_in_own_units();
        let estimate = match &mut self.evaluator {
            _ if is_over && !in_own_units => return Ok(f64::from(Blind.finished(game, player))),
            Some(evaluator) if is_over => evaluator.finished(game, player),
            Some(evaluator) => evaluator.evaluate(game, player),
            None if in_own_units => team_points(game, game.team(player)),
            None => return Ok(0.0),
        };
        let value = f64::from(self.scale.score(estimate)?.value());
        self.seen.largest = self.seen.largest.max(value.abs());
        Ok(if in_own_units { value } else { value / self.seen.largest })
    }
}

/// The value of a proven score, given that of a `win`.
#[inline]
pub(super) fn worth(score: Score, win: f64) -> f64 {
    // Only a forced result's value is infinite, and no estimate is larger than a win.
    let value = f64::from(score.value());
    let value = if value > -win { value } else { -win };
    if value < win { value } else { win }
}

/// The team with the most points wins.
fn leader<G: Game>(game: &G) -> Result<Option<Proof>, Fault> {
    let mut all_level = true;
    for player in 0..game.players() {
        let lead = Score::estimate(Points.evaluate(game, player)).ok_or(Fault::NanEstimate)?;
        if lead > Score::DRAW {
            return Ok(Some(Proof::new(Score::win(0), game.team(player))));
        }
        all_level &= lead == Score::DRAW;
    }
    Ok(all_level.then_some(Proof::DRAW))
}
