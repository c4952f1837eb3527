//! Gomoku: `LINE` or more stones in a row win. It is kept out of all tuning.

use plywise::prelude::*;

use super::{Square, step};

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

#[derive(Clone, Hash)]
pub struct Gomoku<const N: usize, const LINE: usize> {
    cells: [[Option<u8>; N]; N],
    stones: usize,
    is_won: bool,
}

impl<const N: usize, const LINE: usize> Default for Gomoku<N, LINE> {
    fn default() -> Self {
        Self { cells: [[None; N]; N], stones: 0, is_won: false }
    }
}

impl<const N: usize, const LINE: usize> Gomoku<N, LINE> {
    /// The cells from `from` to the edge, its own first.
    fn ray(&self, from: Square, direction: (isize, isize)) -> impl Iterator<Item = Option<u8>> {
        std::iter::successors(Some(from), move |&square| step(square, direction, N, N))
            .map(|(row, column)| self.cells[row][column])
    }
}

impl<const N: usize, const LINE: usize> Game for Gomoku<N, LINE> {
    type Move = Square;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        if self.is_won {
            Turn::Over(Outcome::Loss(self.stones % 2))
        } else if self.stones == N * N {
            Turn::Over(Outcome::Draw)
        } else {
            Turn::Player(self.stones % 2)
        }
    }

    fn moves(&self, moves: &mut Moves<Square>) {
        for row in 0..N {
            for column in 0..N {
                if self.cells[row][column].is_none() {
                    moves.push((row, column));
                }
            }
        }
    }

    fn play(&mut self, &(row, column): &Square) {
        let stone = Some((self.stones % 2) as u8);
        self.cells[row][column] = stone;
        self.stones += 1;
        let run = |way| self.ray((row, column), way).take_while(|&cell| cell == stone).count();
        self.is_won = DIRECTIONS
            .iter()
            .any(|&(down, right)| run((down, right)) + run((-down, -right)) > LINE);
    }
}

/// Scores every `LINE` cells in a row that hold the stones of one player only.
pub fn evaluate<const N: usize, const LINE: usize>(game: &Gomoku<N, LINE>, player: Player) -> f32 {
    let mut total = 0;
    for from in (0..N * N).map(|cell| (cell / N, cell % N)) {
        for direction in DIRECTIONS {
            let mut counts = [0; 3];
            for cell in game.ray(from, direction).take(LINE) {
                counts[cell.map_or(2, usize::from)] += 1;
            }
            match (counts[player], counts[1 - player]) {
                _ if counts.iter().sum::<usize>() < LINE => {}
                (ours, 0) => total += ours.pow(3) as i32,
                (0, theirs) => total -= theirs.pow(3) as i32,
                _ => {}
            }
        }
    }
    total as f32
}
