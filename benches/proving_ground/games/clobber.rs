//! Clobber. A stone moves onto an opposing stone beside it, and takes it. Whoever cannot, loses.
//! It is kept out of the tuning of `Engine` and `Solver`.

use plywise::prelude::*;

use super::{SIDES, Square, step};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Capture {
    pub from: Square,
    pub to: Square,
}

#[derive(Clone, Hash)]
pub struct Clobber<const COLUMNS: usize, const ROWS: usize> {
    /// 1 for player 0, −1 for player 1, and 0 where a stone has left.
    cells: [[i8; COLUMNS]; ROWS],
    mover: Player,
}

const STONES: [i8; 2] = [1, -1];

impl<const COLUMNS: usize, const ROWS: usize> Default for Clobber<COLUMNS, ROWS> {
    fn default() -> Self {
        let row = |row: usize| std::array::from_fn(|column| STONES[(row + column) % 2]);
        Self { cells: std::array::from_fn(row), mover: 0 }
    }
}

impl<const COLUMNS: usize, const ROWS: usize> Clobber<COLUMNS, ROWS> {
    fn stones(&self, player: Player) -> impl Iterator<Item = Square> {
        let squares = (0..ROWS * COLUMNS).map(|cell| (cell / COLUMNS, cell % COLUMNS));
        squares.filter(move |&(row, column)| self.cells[row][column] == STONES[player])
    }

    fn victims(&self, from: Square) -> impl Iterator<Item = Square> {
        let beside = SIDES.into_iter().filter_map(move |way| step(from, way, ROWS, COLUMNS));
        beside.filter(move |&(row, column)| self.cells[row][column] == -self.cells[from.0][from.1])
    }

    fn active_stones(&self, player: Player) -> impl Iterator<Item = Square> {
        self.stones(player).filter(|&stone| self.victims(stone).next().is_some())
    }
}

impl<const COLUMNS: usize, const ROWS: usize> Game for Clobber<COLUMNS, ROWS> {
    type Move = Capture;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        match self.active_stones(self.mover).next() {
            Some(_) => Turn::Player(self.mover),
            None => Turn::Over(Outcome::Loss(self.mover)),
        }
    }

    fn moves(&self, moves: &mut Moves<Capture>) {
        for from in self.stones(self.mover) {
            for to in self.victims(from) {
                moves.push(Capture { from, to });
            }
        }
    }

    fn play(&mut self, &Capture { from, to }: &Capture) {
        self.cells[to.0][to.1] = std::mem::take(&mut self.cells[from.0][from.1]);
        self.mover = 1 - self.mover;
    }
}

/// The stones that can still move, less the opponent's.
pub fn evaluate<const COLUMNS: usize, const ROWS: usize>(
    game: &Clobber<COLUMNS, ROWS>,
    player: Player,
) -> f32 {
    game.active_stones(player).count() as f32 - game.active_stones(1 - player).count() as f32
}
