//! Domineering. Player 0 places dominoes upright and player 1 across. Whoever cannot, loses.

use plywise::prelude::*;

use super::Square;

#[derive(Clone, Hash)]
pub struct Domineering<const N: usize> {
    covered: [[bool; N]; N],
    mover: Player,
}

impl<const N: usize> Default for Domineering<N> {
    fn default() -> Self {
        Self { covered: [[false; N]; N], mover: 0 }
    }
}

impl<const N: usize> Domineering<N> {
    fn other_half(player: Player, (row, column): Square) -> Square {
        if player == 0 { (row + 1, column) } else { (row, column + 1) }
    }

    fn is_free(&self, (row, column): Square) -> bool {
        row < N && column < N && !self.covered[row][column]
    }

    fn fits(&self, player: Player, square: Square) -> bool {
        self.is_free(square) && self.is_free(Self::other_half(player, square))
    }

    /// How many dominoes `player` could place if left alone, plus those that nobody can block.
    fn room(&self, player: Player) -> i32 {
        let is_free = |line: usize, along: usize| {
            self.is_free(if player == 0 { (along, line) } else { (line, along) })
        };
        let is_safe = |line: usize, along: usize| {
            is_free(line, along)
                && !is_free(line.wrapping_sub(1), along)
                && !is_free(line + 1, along)
        };
        let mut total = 0;
        for line in 0..N {
            let (mut free_run, mut safe_run) = (0, 0);
            for along in 0..N {
                free_run = if is_free(line, along) { free_run + 1 } else { 0 };
                safe_run = if is_safe(line, along) { safe_run + 1 } else { 0 };
                for run in [&mut free_run, &mut safe_run] {
                    if *run == 2 {
                        total += 1;
                        *run = 0;
                    }
                }
            }
        }
        total
    }
}

impl<const N: usize> Game for Domineering<N> {
    /// The domino's upper or left half.
    type Move = Square;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        if (0..N).any(|row| (0..N).any(|column| self.fits(self.mover, (row, column)))) {
            Turn::Player(self.mover)
        } else {
            Turn::Over(Outcome::Loss(self.mover))
        }
    }

    fn moves(&self, moves: &mut Moves<Square>) {
        for row in 0..N {
            for column in 0..N {
                if self.fits(self.mover, (row, column)) {
                    moves.push((row, column));
                }
            }
        }
    }

    fn play(&mut self, &square: &Square) {
        for (row, column) in [square, Self::other_half(self.mover, square)] {
            self.covered[row][column] = true;
        }
        self.mover = 1 - self.mover;
    }
}

/// Real moves and safe moves, less the opponent's.
pub fn evaluate<const N: usize>(game: &Domineering<N>, player: Player) -> f32 {
    (game.room(player) - game.room(1 - player)) as f32
}
