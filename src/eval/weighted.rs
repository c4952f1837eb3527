use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::{Evaluator, Game, Player};

/// A weighted sum of named features, which can explain a position term by term.
///
/// ```
/// # use plywise::prelude::*;
/// # #[derive(Clone, Hash)] struct Realm { gold: u8, debt: u8 }
/// # impl Game for Realm {
/// #     type Move = ();
/// #     fn players(&self) -> usize { 1 }
/// #     fn turn(&self) -> Turn { Turn::Player(0) }
/// #     fn moves(&self, moves: &mut Moves<()>) { moves.push(()) }
/// #     fn play(&mut self, _: &()) {}
/// # }
/// let mut wealth = eval::Weighted::<Realm>::new()
///     .feature("gold", 2.0, |realm, _| realm.gold.into())
///     .feature("debt", -3.0, |realm, _| realm.debt.into());
///
/// let realm = Realm { gold: 5, debt: 1 };
/// assert_eq!(wealth.evaluate(&realm, 0), 7.0);
/// assert_eq!(wealth.explain(&realm, 0)[1].to_string(), "debt: -3 × 1 = -3");
/// ```
#[derive(Clone)]
#[must_use]
pub struct Weighted<G> {
    features: Vec<Feature<G>>,
    range: Option<RangeInclusive<f32>>,
}

type Measure<G> = Arc<dyn Fn(&G, Player) -> f32 + Send + Sync>;

#[derive(Clone)]
struct Feature<G> {
    name: String,
    weight: f32,
    measure: Measure<G>,
}

/// One feature's part in a [`Weighted`] estimate.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    name: String,
    weight: f32,
    value: f32,
}

impl<G> Weighted<G> {
    /// A sum with no features yet.
    pub fn new() -> Self {
        Self { features: Vec::new(), range: None }
    }

    /// Adds `weight` times what `measure` finds for a position and a player.
    pub fn feature(
        mut self,
        name: impl Into<String>,
        weight: f32,
        measure: impl Fn(&G, Player) -> f32 + Send + Sync + 'static,
    ) -> Self {
        self.features.push(Feature { name: name.into(), weight, measure: Arc::new(measure) });
        self
    }

    /// Supplies [`Evaluator::range`].
    pub fn with_range(mut self, range: RangeInclusive<f32>) -> Self {
        self.range = Some(range);
        self
    }

    /// Each feature's name and weight, in the order in which they were added.
    pub fn weights(&self) -> impl ExactSizeIterator<Item = (&str, f32)> {
        self.features.iter().map(|feature| (feature.name.as_str(), feature.weight))
    }

    /// Replaces the weights, in the order in which the features were added. Any features beyond
    /// the last of `weights` keep theirs.
    pub fn with_weights(mut self, weights: impl IntoIterator<Item = f32>) -> Self {
        self.features.iter_mut().zip(weights).for_each(|(feature, new)| feature.weight = new);
        self
    }

    pub(crate) fn measures(&self, game: &G, player: Player) -> impl Iterator<Item = f32> {
        self.features.iter().map(move |feature| (feature.measure)(game, player))
    }

    /// The terms of the estimate, in the order in which the features were added.
    pub fn explain(&self, game: &G, player: Player) -> Vec<Term> {
        let term = |feature: &Feature<G>| Term {
            name: feature.name.clone(),
            weight: feature.weight,
            value: (feature.measure)(game, player),
        };
        self.features.iter().map(term).collect()
    }
}

impl<G> Default for Weighted<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Evaluator<G> for Weighted<G> {
    fn evaluate(&mut self, game: &G, player: Player) -> f32 {
        self.features.iter().map(|feature| feature.weight * (feature.measure)(game, player)).sum()
    }

    fn range(&self) -> Option<RangeInclusive<f32>> {
        self.range.clone()
    }
}

impl<G> fmt::Debug for Weighted<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.features.iter().map(|feature| (&feature.name, feature.weight)))
            .finish()
    }
}

impl Term {
    /// The feature's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The feature's weight.
    pub fn weight(&self) -> f32 {
        self.weight
    }

    /// What the feature measured in the position.
    pub fn value(&self) -> f32 {
        self.value
    }

    /// What the term adds to the estimate: its weight times its value.
    pub fn contribution(&self) -> f32 {
        self.weight * self.value
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns −0 into 0.
        write!(f, "{}: {} × {} = {}", self.name, self.weight, self.value, self.contribution() + 0.0)
    }
}
