use super::Weights;
use crate::{Game, Player};

/// A learnable evaluator: an estimate that depends smoothly on numbered weights.
///
/// The model is the formula alone. [`Learned`](super::Learned) holds its weights, so that any model
/// can be trained on many threads and saved. It need not be linear:
///
/// ```
/// use plywise::learn::{Model, Weights};
/// use plywise::prelude::*;
/// # #[derive(Clone, Hash)] struct Race { lead: i8 }
/// # impl Game for Race {
/// #     type Move = i8;
/// #     fn players(&self) -> usize { 1 }
/// #     fn turn(&self) -> Turn { Turn::Player(0) }
/// #     fn moves(&self, moves: &mut Moves<i8>) { moves.extend([1, 2]) }
/// #     fn play(&mut self, step: &i8) { self.lead += step }
/// # }
///
/// /// tanh(w₀ × lead + w₁)
/// struct Squashed;
///
/// impl Model for Squashed {
///     type Game = Race;
///     type Input = f32;
///
///     fn description(&self) -> String { "squashed lead".into() }
///     fn weight_count(&self) -> usize { 2 }
///     fn read(&self, race: &Race, _: Player, lead: &mut f32) { *lead = race.lead.into() }
///     fn value(&self, lead: &f32, weights: Weights<'_>) -> f32 {
///         (weights.get(0) * lead + weights.get(1)).tanh()
///     }
///     fn gradient(&self, lead: &f32, weights: Weights<'_>, mut slope: impl FnMut(usize, f32)) {
///         let steepness = 1.0 - self.value(lead, weights).powi(2);
///         slope(0, steepness * lead);
///         slope(1, steepness);
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Model {
    /// The game whose positions it estimates.
    type Game: Game;

    /// What it takes from a position. Values are reused, so a `Vec` is allocated only once.
    type Input: Default;

    /// Tells this model from others. A file of weights loads only under an equal description.
    fn description(&self) -> String;

    /// How many weights it has.
    fn weight_count(&self) -> usize;

    /// Overwrites `input` with what `player` makes of `game`.
    fn read(&self, game: &Self::Game, player: Player, input: &mut Self::Input);

    /// The estimate.
    fn value(&self, input: &Self::Input, weights: Weights<'_>) -> f32;

    /// Calls `slope` with the index of each weight that the estimate depends on, and the estimate's
    /// derivative by that weight. Weights change only after it returns.
    fn gradient(&self, input: &Self::Input, weights: Weights<'_>, slope: impl FnMut(usize, f32));

    /// A weight's value before training.
    fn initial_weight(&self, index: usize) -> f32 {
        0.0
    }

    /// For a model whose estimate is a plain sum of some of its weights, and perhaps of a term that
    /// no weight affects, their indices. Training then fetches them ahead of time, and does not ask
    /// for the [gradient](Self::gradient).
    fn summed<'a>(&self, input: &'a Self::Input) -> Option<&'a [u32]> {
        None
    }
}
