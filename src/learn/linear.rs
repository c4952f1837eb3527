use super::{Model, Weights};
use crate::eval::Weighted;
use crate::{Game, Player};

/// The linear model. Training starts from the weights that the features were given, and does best
/// when the features are of like size and one of them is constant.
impl<G: Game> Model for Weighted<G> {
    type Game = G;
    type Input = Vec<f32>;

    fn description(&self) -> String {
        // Not `Debug`, whose escapes may change between Rust releases.
        let quoted = |(name, _): (&str, f32)| format!("'{}'", name.replace('\'', "''"));
        format!("linear in {}", self.weights().map(quoted).collect::<Vec<_>>().join(", "))
    }

    fn weight_count(&self) -> usize {
        self.weights().len()
    }

    fn read(&self, game: &G, player: Player, input: &mut Vec<f32>) {
        input.clear();
        input.extend(self.measures(game, player));
    }

    fn value(&self, input: &Vec<f32>, weights: Weights<'_>) -> f32 {
        input.iter().zip(weights.iter()).map(|(measure, weight)| measure * weight).sum()
    }

    fn gradient(&self, input: &Vec<f32>, _: Weights<'_>, mut slope: impl FnMut(usize, f32)) {
        input.iter().enumerate().for_each(|(index, &measure)| slope(index, measure));
    }

    fn initial_weight(&self, index: usize) -> f32 {
        self.weights().nth(index).map_or(0.0, |(_, weight)| weight)
    }
}
