//! Breakthrough. Pawns step forward, straight or diagonally, and capture diagonally. A player wins
//! by reaching the far row or by taking every pawn.

use plywise::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub from: (u8, u8),
    pub to: (u8, u8),
}

#[derive(Clone, Hash)]
pub struct Breakthrough<const COLUMNS: usize, const ROWS: usize> {
    cells: [[Option<u8>; COLUMNS]; ROWS],
    pawns: [u8; 2],
    mover: Player,
    winner: Option<Player>,
}

impl<const COLUMNS: usize, const ROWS: usize> Default for Breakthrough<COLUMNS, ROWS> {
    fn default() -> Self {
        let mut cells = [[None; COLUMNS]; ROWS];
        cells[..2].fill([Some(0); COLUMNS]);
        cells[ROWS - 2..].fill([Some(1); COLUMNS]);
        Self { cells, pawns: [2 * COLUMNS as u8; 2], mover: 0, winner: None }
    }
}

impl<const COLUMNS: usize, const ROWS: usize> Game for Breakthrough<COLUMNS, ROWS> {
    type Move = Step;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        match self.winner {
            Some(player) => Turn::Over(Outcome::Win(player)),
            None => Turn::Player(self.mover),
        }
    }

    fn moves(&self, moves: &mut Moves<Step>) {
        let own = Some(self.mover as u8);
        for row in 0..ROWS {
            for column in 0..COLUMNS {
                if self.cells[row][column] != own {
                    continue;
                }
                let ahead = if self.mover == 0 { row + 1 } else { row - 1 };
                for target in column.saturating_sub(1)..COLUMNS.min(column + 2) {
                    let there = self.cells[ahead][target];
                    if there.is_none() || (target != column && there != own) {
                        let from = (row as u8, column as u8);
                        moves.push(Step { from, to: (ahead as u8, target as u8) });
                    }
                }
            }
        }
    }

    fn play(&mut self, &Step { from, to }: &Step) {
        let opponent = 1 - self.mover;
        let (row, column) = (to.0 as usize, to.1 as usize);
        if self.cells[row][column].is_some() {
            self.pawns[opponent] -= 1;
        }
        self.cells[row][column] = self.cells[from.0 as usize][from.1 as usize].take();
        if row == 0 || row == ROWS - 1 || self.pawns[opponent] == 0 {
            self.winner = Some(self.mover);
        }
        self.mover = opponent;
    }
}

/// Pawns, how far they have come, and those that still guard the home row.
pub fn evaluate<const COLUMNS: usize, const ROWS: usize>(
    game: &Breakthrough<COLUMNS, ROWS>,
    player: Player,
) -> f32 {
    let mut totals = [0; 2];
    for (row, cells) in game.cells.iter().enumerate() {
        for &owner in cells.iter().flatten() {
            let advance = if owner == 0 { row } else { ROWS - 1 - row };
            totals[owner as usize] += if advance == 0 { 25 } else { 20 + advance * advance };
        }
    }
    totals[player] as f32 - totals[1 - player] as f32
}
