//! Connect Four on an array.

use plywise::prelude::*;

use super::step;

const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

#[derive(Clone, Hash)]
pub struct ConnectFour<const COLUMNS: usize, const ROWS: usize> {
    /// 0 is empty, and the players' discs are 1 and 2. Row 0 is the bottom.
    cells: [[u8; COLUMNS]; ROWS],
    discs: usize,
    is_won: bool,
}

impl<const COLUMNS: usize, const ROWS: usize> Default for ConnectFour<COLUMNS, ROWS> {
    fn default() -> Self {
        Self { cells: [[0; COLUMNS]; ROWS], discs: 0, is_won: false }
    }
}

impl<const COLUMNS: usize, const ROWS: usize> Game for ConnectFour<COLUMNS, ROWS> {
    type Move = usize;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        if self.is_won {
            Turn::Over(Outcome::Win(1 - self.discs % 2))
        } else if self.discs == COLUMNS * ROWS {
            Turn::Over(Outcome::Draw)
        } else {
            Turn::Player(self.discs % 2)
        }
    }

    fn moves(&self, moves: &mut Moves<usize>) {
        for column in 0..COLUMNS {
            if self.cells[ROWS - 1][column] == 0 {
                moves.push(column);
            }
        }
    }

    fn play(&mut self, &column: &usize) {
        let row = (0..ROWS).find(|&row| self.cells[row][column] == 0).expect("the column has room");
        let disc = 1 + (self.discs % 2) as u8;
        self.cells[row][column] = disc;
        self.discs += 1;
        let run = |direction| {
            let (mut square, mut length) = ((row, column), 0);
            while let Some(next) = step(square, direction, ROWS, COLUMNS)
                && self.cells[next.0][next.1] == disc
            {
                (square, length) = (next, length + 1);
            }
            length
        };
        self.is_won =
            DIRECTIONS.iter().any(|&(up, right)| run((up, right)) + run((-up, -right)) >= 3);
    }
}

/// Scores every four cells in a line that hold the discs of one player only.
pub fn evaluate<const COLUMNS: usize, const ROWS: usize>(
    game: &ConnectFour<COLUMNS, ROWS>,
    player: Player,
) -> f32 {
    const WORTH: [i32; 5] = [0, 1, 4, 16, 0];
    let mut total = 0;
    for (up, right) in DIRECTIONS {
        for row in 0..ROWS {
            for column in 0..COLUMNS {
                if step((row, column), (3 * up, 3 * right), ROWS, COLUMNS).is_none() {
                    continue;
                }
                let mut counts = [0; 3];
                for index in 0..4 {
                    let cells = &game.cells[row.wrapping_add_signed(index * up)];
                    counts[cells[column.wrapping_add_signed(index * right)] as usize] += 1;
                }
                match (counts[1 + player], counts[2 - player]) {
                    (ours, 0) => total += WORTH[ours],
                    (0, theirs) => total -= WORTH[theirs],
                    _ => {}
                }
            }
        }
    }
    total as f32
}
