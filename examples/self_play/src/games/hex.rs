use plywise::Player;

use super::Encoding;
use super::proving_ground::hex::{self, EMPTY};

const SIDE: usize = 5;
const CELLS: usize = SIDE * SIDE;

pub type Hex = hex::Hex<SIDE>;

/// A cell's number on the board as the network sees it: flipped so that the mover joins the top to
/// the bottom, and with symmetry 1 also turned half round.
fn seen(game: &Hex, symmetry: usize, cell: usize) -> usize {
    let cell = if game.mover == 0 { cell } else { cell % SIDE * SIDE + cell / SIDE };
    if symmetry == 0 { cell } else { CELLS - 1 - cell }
}

impl Encoding for Hex {
    const NAME: &str = "hex";
    const INPUTS: usize = 2 * CELLS;
    const ACTIONS: usize = CELLS;
    const SYMMETRIES: usize = 2;
    const OPENING: usize = 4;

    fn viewer(&self) -> Player {
        self.mover
    }

    /// Two planes: the mover's stones, and the other's.
    fn encode(&self, symmetry: usize, inputs: &mut [f32]) {
        for (cell, &owner) in self.cells.as_flattened().iter().enumerate() {
            if owner != EMPTY {
                inputs[(usize::from(owner) ^ self.mover) * CELLS + seen(self, symmetry, cell)] =
                    1.0;
            }
        }
    }

    fn action(&self, symmetry: usize, &cell: &u8) -> usize {
        seen(self, symmetry, cell.into())
    }

    fn picture(&self) -> String {
        let letters: String = ('a'..).take(SIDE).flat_map(|letter| [' ', letter]).collect();
        let rows = self.cells.iter().zip(1..).map(|(row, number)| {
            let stones = row.iter().flat_map(|&owner| [' ', ['X', 'O', '.'][usize::from(owner)]]);
            format!("{number:>0$}{1}\n", number + 1, String::from_iter(stones))
        });
        format!(
            " {letters}\n{}X joins the top to the bottom, and O the sides",
            String::from_iter(rows)
        )
    }

    fn name(&cell: &u8) -> String {
        format!("{}{}", char::from(b'a' + cell % SIDE as u8), cell / SIDE as u8 + 1)
    }
}
