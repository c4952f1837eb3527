//! The two evaluators of Diéssica de Souza Goulart's thesis (UNIPAMPA, 2014).

use super::Twenty48;
use super::board::SIDE;
use crate::{Evaluator, Player};

/// The sum of the squares of the tiles, which rewards merging. A dead board gets no penalty.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SumOfSquares;

impl Evaluator<Twenty48> for SumOfSquares {
    #[inline]
    fn evaluate(&mut self, game: &Twenty48, _: Player) -> f32 {
        game.ranks().into_iter().map(|rank| 1 << (2 * rank) & !1).sum::<i64>() as f32
    }
}

/// The sum of the tiles, each times a weight that draws it to the top right corner. A dead board
/// gets no penalty.
///
/// ```text
/// 4  8 12 16
/// 3  6  9 12
/// 2  4  6  8
/// 1  2  3  4
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CornerWeights;

impl Evaluator<Twenty48> for CornerWeights {
    #[inline]
    fn evaluate(&mut self, game: &Twenty48, _: Player) -> f32 {
        let weight = |cell: usize| ((cell % SIDE + 1) * (SIDE - cell / SIDE)) as u32;
        (0..).zip(game.tiles()).map(|(cell, tile)| weight(cell) * tile).sum::<u32>() as f32
    }
}
