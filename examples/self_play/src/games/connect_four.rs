use plywise::Player;
use plywise::games::connect_four::{Column, ConnectFour};

use super::Encoding;

const COLUMNS: usize = 7;
const ROWS: usize = 6;
const CELLS: usize = COLUMNS * ROWS;
const PLANES: usize = 7;

/// A bit for each cell, column by column. The spare bit above each column keeps lines from wrapping.
type Cells = u64;

const HEIGHT: usize = ROWS + 1;
const BOTTOM_ROW: Cells = ((1 << (COLUMNS * HEIGHT)) - 1) / ((1 << HEIGHT) - 1);
const BOARD: Cells = BOTTOM_ROW * ((1 << ROWS) - 1);

impl Encoding for ConnectFour {
    const NAME: &str = "connect-four";
    const INPUTS: usize = PLANES * CELLS + 1;
    const ACTIONS: usize = 2 * COLUMNS;
    const SYMMETRIES: usize = 2;
    const OPENING: usize = 20;

    /// Always the first player, as what a threat is worth depends on its row and on who began.
    fn viewer(&self) -> Player {
        0
    }

    /// Each player's discs, the cells where a disc would land, the cells that would give each player
    /// three or four of a line, and who is to move. A dense network is slow to find lines by itself.
    fn encode(&self, symmetry: usize, inputs: &mut [f32]) {
        let mut discs: [Cells; 2] = [0; 2];
        for column in 0..COLUMNS {
            for (row, owner) in (0..ROWS).map_while(|row| self.disc(column, row)).enumerate() {
                discs[owner] |= 1 << (mirrored(symmetry, column) * HEIGHT + row);
            }
        }
        let [red, yellow] = discs;
        let (empty, landing) = (BOARD & !(red | yellow), BOARD & ((red | yellow) + BOTTOM_ROW));
        let [(red_thirds, red_fourths), (yellow_thirds, yellow_fourths)] =
            discs.map(|own| gaps_in_lines(own, empty));
        let planes: [Cells; PLANES] =
            [red, yellow, landing, red_thirds, yellow_thirds, red_fourths, yellow_fourths];
        for (mut cells, plane) in planes.into_iter().zip(inputs.chunks_mut(CELLS)) {
            while cells != 0 {
                let bit = cells.trailing_zeros() as usize;
                plane[bit - bit / HEIGHT] = 1.0;
                cells &= cells - 1;
            }
        }
        inputs[PLANES * CELLS] = [1.0, -1.0][mover(self)];
    }

    fn action(&self, symmetry: usize, column: &Column) -> usize {
        mover(self) * COLUMNS + mirrored(symmetry, column.index())
    }

    fn picture(&self) -> String {
        self.to_string()
    }

    fn name(column: &Column) -> String {
        column.to_string()
    }
}

fn mover(game: &ConnectFour) -> Player {
    game.plies() as usize % 2
}

fn mirrored(symmetry: usize, column: usize) -> usize {
    if symmetry == 0 { column } else { COLUMNS - 1 - column }
}

/// The empty cells of the lines of four that hold two of `own` and no other disc, and of those that
/// hold three.
fn gaps_in_lines(own: Cells, empty: Cells) -> (Cells, Cells) {
    let (mut thirds, mut fourths) = (0, 0);
    for step in [1, HEIGHT - 1, HEIGHT, HEIGHT + 1] {
        // A line has the bit of its first cell.
        let along = |cells: Cells| [0, 1, 2, 3].map(|place| cells >> (place * step));
        let gaps =
            |lines: Cells| (0..4).fold(0, |all, place| all | lines << (place * step)) & empty;
        let open = along(own | empty).into_iter().fold(BOARD, |all, cells| all & cells);
        // The two low bits of each line's count.
        let (ones, twos) =
            along(own).into_iter().fold((0, 0), |(ones, twos), it| (ones ^ it, twos ^ (ones & it)));
        thirds |= gaps(open & twos & !ones);
        fourths |= gaps(open & twos & ones);
    }
    (thirds, fourths)
}
