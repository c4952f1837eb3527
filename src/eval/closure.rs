use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::{Evaluator, Game, Moves, Player, Score};

/// An evaluator from a closure, to which a range and hints can be added.
///
/// ```
/// # use plywise::prelude::*;
/// # #[derive(Clone, Hash)] struct Race { lead: i8 }
/// # impl Game for Race {
/// #     type Move = i8;
/// #     fn players(&self) -> usize { 1 }
/// #     fn turn(&self) -> Turn { Turn::Player(0) }
/// #     fn moves(&self, moves: &mut Moves<i8>) { moves.extend([1, 2]) }
/// #     fn play(&mut self, step: &i8) { self.lead += step }
/// # }
/// let evaluator = eval::from_fn(|race: &Race, _| f32::from(race.lead))
///     .with_range(-100.0..=100.0)
///     .with_priority(|_, step| i32::from(*step));
/// let report = AlphaBeta::new(evaluator).search(&Race { lead: 0 }, &Limits::depth(3))?;
/// assert_eq!(report.score().unwrap().value(), 6.0);
/// # Ok::<(), plywise::Error>(())
/// ```
pub fn from_fn<G: Game, F: FnMut(&G, Player) -> f32>(evaluate: F) -> FromFn<G, F> {
    FromFn {
        evaluate,
        range: None,
        finished: None,
        priority: None,
        noisy_moves: None,
        is_forcing: None,
        useful_moves: None,
        bounds: None,
        symmetric_key: None,
    }
}

type FinishedFn<G> = Arc<dyn Fn(&G, Player) -> f32 + Send + Sync>;
type PriorityFn<G> = Arc<dyn Fn(&G, &<G as Game>::Move) -> i32 + Send + Sync>;
type MovesFn<G> = Arc<dyn Fn(&G, &mut Moves<<G as Game>::Move>) + Send + Sync>;
type IsForcingFn<G> = Arc<dyn Fn(&G) -> bool + Send + Sync>;
type BoundsFn<G> = Arc<dyn Fn(&G, Player) -> Option<RangeInclusive<Score>> + Send + Sync>;
type SymmetricKeyFn<G> = Arc<dyn Fn(&G) -> u64 + Send + Sync>;

/// The evaluator that [`from_fn`] returns.
#[derive(Clone)]
#[must_use]
pub struct FromFn<G: Game, F> {
    evaluate: F,
    range: Option<RangeInclusive<f32>>,
    finished: Option<FinishedFn<G>>,
    priority: Option<PriorityFn<G>>,
    noisy_moves: Option<MovesFn<G>>,
    is_forcing: Option<IsForcingFn<G>>,
    useful_moves: Option<MovesFn<G>>,
    bounds: Option<BoundsFn<G>>,
    symmetric_key: Option<SymmetricKeyFn<G>>,
}

impl<G: Game, F> FromFn<G, F> {
    /// Supplies [`Evaluator::range`].
    pub fn with_range(mut self, range: RangeInclusive<f32>) -> Self {
        self.range = Some(range);
        self
    }

    /// Supplies [`Evaluator::finished`].
    pub fn with_finished(
        mut self,
        finished: impl Fn(&G, Player) -> f32 + Send + Sync + 'static,
    ) -> Self {
        self.finished = Some(Arc::new(finished));
        self
    }

    /// Supplies [`Evaluator::priority`].
    pub fn with_priority(
        mut self,
        priority: impl Fn(&G, &G::Move) -> i32 + Send + Sync + 'static,
    ) -> Self {
        self.priority = Some(Arc::new(priority));
        self
    }

    /// Supplies [`Evaluator::noisy_moves`].
    pub fn with_noisy_moves(
        mut self,
        noisy_moves: impl Fn(&G, &mut Moves<G::Move>) + Send + Sync + 'static,
    ) -> Self {
        self.noisy_moves = Some(Arc::new(noisy_moves));
        self
    }

    /// Supplies [`Evaluator::is_forcing`].
    pub fn with_forcing(mut self, is_forcing: impl Fn(&G) -> bool + Send + Sync + 'static) -> Self {
        self.is_forcing = Some(Arc::new(is_forcing));
        self
    }

    /// Supplies [`Evaluator::useful_moves`].
    pub fn with_useful_moves(
        mut self,
        useful_moves: impl Fn(&G, &mut Moves<G::Move>) + Send + Sync + 'static,
    ) -> Self {
        self.useful_moves = Some(Arc::new(useful_moves));
        self
    }

    /// Supplies [`Evaluator::bounds`].
    pub fn with_bounds(
        mut self,
        bounds: impl Fn(&G, Player) -> Option<RangeInclusive<Score>> + Send + Sync + 'static,
    ) -> Self {
        self.bounds = Some(Arc::new(bounds));
        self
    }

    /// Supplies [`Evaluator::symmetric_key`].
    pub fn with_symmetric_key(mut self, key: impl Fn(&G) -> u64 + Send + Sync + 'static) -> Self {
        self.symmetric_key = Some(Arc::new(key));
        self
    }
}

impl<G: Game, F: FnMut(&G, Player) -> f32> Evaluator<G> for FromFn<G, F> {
    #[inline]
    fn evaluate(&mut self, game: &G, player: Player) -> f32 {
        (self.evaluate)(game, player)
    }

    fn finished(&mut self, game: &G, player: Player) -> f32 {
        match &self.finished {
            Some(finished) => finished(game, player),
            None => self.evaluate(game, player),
        }
    }

    fn range(&self) -> Option<RangeInclusive<f32>> {
        self.range.clone()
    }

    #[inline]
    fn priority(&mut self, game: &G, mv: &G::Move) -> i32 {
        self.priority.as_ref().map_or(0, |priority| priority(game, mv))
    }

    #[inline]
    fn noisy_moves(&mut self, game: &G, moves: &mut Moves<G::Move>) {
        if let Some(noisy_moves) = &self.noisy_moves {
            noisy_moves(game, moves);
        }
    }

    #[inline]
    fn is_forcing(&mut self, game: &G) -> bool {
        self.is_forcing.as_ref().is_some_and(|is_forcing| is_forcing(game))
    }

    #[inline]
    fn useful_moves(&mut self, game: &G, moves: &mut Moves<G::Move>) {
        match &self.useful_moves {
            Some(useful_moves) => useful_moves(game, moves),
            None => game.moves(moves),
        }
    }

    #[inline]
    fn bounds(&mut self, game: &G, player: Player) -> Option<RangeInclusive<Score>> {
        self.bounds.as_ref().and_then(|bounds| bounds(game, player))
    }

    #[inline]
    fn symmetric_key(&mut self, game: &G) -> u64 {
        self.symmetric_key.as_ref().map_or_else(|| game.key(), |key| key(game))
    }
}

impl<G: Game, F> fmt::Debug for FromFn<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").field("range", &self.range).finish_non_exhaustive()
    }
}
