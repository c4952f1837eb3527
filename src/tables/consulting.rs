use std::ops::RangeInclusive;

use super::sides::first_rival;
use crate::core::scale::Scale;
use crate::search::{PolicyValue, Positions, Predictions};
use crate::{Error, Evaluator, Game, Moves, Player, Score};

/// An evaluator or a [network](PolicyValue) that first consults a [`Tablebase`](super::Tablebase)
/// or a [`Book`](super::Book). Its estimates and hints are those of the one beneath.
#[derive(Clone, Debug)]
pub struct Consulting<T, E> {
    table: T,
    evaluator: E,
}

impl<T, E> Consulting<T, E> {
    /// `table` may be any evaluator, such as one that chooses among several tables. It is only asked
    /// for [`exact_value`](Evaluator::exact_value).
    pub fn new(table: T, evaluator: E) -> Self {
        Self { table, evaluator }
    }
}

// It has no `look_ahead`: that of the evaluator beneath would pass over positions in the table.
impl<G: Game, T: Evaluator<G>, E: Evaluator<G>> Evaluator<G> for Consulting<T, E> {
    #[inline]
    fn exact_value(&mut self, game: &G, player: Player) -> Option<Score> {
        self.table.exact_value(game, player).or_else(|| self.evaluator.exact_value(game, player))
    }

    #[inline(always)]
    fn evaluate(&mut self, game: &G, player: Player) -> f32 {
        self.evaluator.evaluate(game, player)
    }

    #[inline(always)]
    fn finished(&mut self, game: &G, player: Player) -> f32 {
        self.evaluator.finished(game, player)
    }

    fn range(&self) -> Option<RangeInclusive<f32>> {
        self.evaluator.range()
    }

    #[inline(always)]
    fn priority(&mut self, game: &G, mv: &G::Move) -> i32 {
        self.evaluator.priority(game, mv)
    }

    #[inline(always)]
    fn noisy_moves(&mut self, game: &G, moves: &mut Moves<G::Move>) {
        self.evaluator.noisy_moves(game, moves);
    }

    #[inline(always)]
    fn is_forcing(&mut self, game: &G) -> bool {
        self.evaluator.is_forcing(game)
    }

    #[inline(always)]
    fn useful_moves(&mut self, game: &G, moves: &mut Moves<G::Move>) {
        self.evaluator.useful_moves(game, moves);
    }

    #[inline(always)]
    fn bounds(&mut self, game: &G, player: Player) -> Option<RangeInclusive<Score>> {
        let value = self.table.exact_value(game, player);
        value.map(|value| value..=value).or_else(|| self.evaluator.bounds(game, player))
    }

    #[inline(always)]
    fn symmetric_key(&mut self, game: &G) -> u64 {
        self.evaluator.symmetric_key(game)
    }
}

impl<G: Game, T: Evaluator<G>, N: PolicyValue<G>> PolicyValue<G> for Consulting<T, N> {
    fn predict(&mut self, batch: &Positions<G>, out: &mut Predictions) -> Result<(), Error> {
        self.evaluator.predict(batch, out)
    }

    #[inline]
    fn exact_value(&mut self, game: &G, player: Player) -> Option<Score> {
        match self.table.exact_value(game, player) {
            None => self.evaluator.exact_value(game, player),
            Some(score) if first_rival(game).is_none() => Some(score),
            Some(score) => Scale::of(&self.table).ok()?.between_rivals(score),
        }
    }
}
