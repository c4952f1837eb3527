//! A formation: where the walls stand, and the tile to be built beside them.

use std::ops::RangeInclusive;

use plywise::prelude::*;

use super::board::{Board, CellSet, rank_at, walls_in};
use super::walled::Walled;

#[derive(Clone, Copy, Debug)]
pub struct Formation {
    /// Where the walls stand. To move them counts as a loss.
    pub shape: CellSet,
    /// The rank of the tile to be built.
    pub target: u8,
    /// The cells from which that tile can join the walls.
    pub goals: &'static [u32],
    /// Two equal tiles must merge before smaller ones worth more than this have piled up. Good play
    /// seldom needs more, and most boards have more.
    pub slack: u32,
    /// The rank from which tiles are taken as walls. On its way to the target the table builds every
    /// smaller tile, so it serves for walls that are smaller too.
    pub least_wall: u8,
    /// Below this chance the table is not followed: leaving the formation need not be a loss.
    pub least_chance: f64,
}

impl Formation {
    pub fn walls(&self) -> u32 {
        self.shape.count_ones()
    }

    #[inline(always)]
    pub fn is_reached(&self, board: Board) -> bool {
        self.goals.iter().any(|&cell| rank_at(board, cell) == u64::from(self.target))
            && !board & walls_in(self.shape) == 0
    }

    /// Whether the table holds boards with this many tiles of each rank.
    pub fn admits(&self, counts: &[u8; 16]) -> bool {
        let mut sum = 0;
        (1..=self.target).all(|rank| {
            sum += u32::from(counts[usize::from(rank)]) << rank;
            sum <= (1 << self.target.min(rank + 1)) + self.slack
        })
    }
}

/// It tells the table's builder what lies outside the table, so values are chances of success.
impl Evaluator<Walled> for Formation {
    #[inline]
    fn exact_value(&mut self, game: &Walled, _: Player) -> Option<Score> {
        let outcome = || if self.is_reached(game.board) { Score::win(0) } else { Score::loss(0) };
        game.is_spawning.then(outcome)
    }

    fn evaluate(&mut self, _: &Walled, _: Player) -> f32 {
        0.0
    }

    fn range(&self) -> Option<RangeInclusive<f32>> {
        Some(0.0..=1.0)
    }
}
