//! Which move to try first. The weights were fitted to make exact searches small.

use super::rules::{BOARD, BOTTOM_ROW, COLUMNS, ROWS, STRIDE};
use super::threats::{STEPS, completions};
use super::{Column, ConnectFour};

// A threat counts only if the rival has none below it.
const THREAT: i32 = 256;
/// It leaves the rival no move in its column.
const THREAT_ON_SECOND_CELL: i32 = 256;
/// It must be blocked at once. To uncover an old threat in this way only wastes it.
const NEW_PLAYABLE_THREAT: i32 = 288;
const THREAT_ABOVE_THREAT: i32 = 416;
/// An empty cell in a line that has two of the mover's discs or more, and none of the rival's.
const PROSPECT: i32 = 36;
const PLAYABLE_PROSPECT: i32 = 32;
/// Few moves reach this without a threat. Only those above it are spared late-move reductions.
const QUIET: i32 = 640;

/// By cell: central and high ones lead, and the left breaks a tie.
static APPEAL: [u16; 64] = {
    const BY_COLUMN: [u16; COLUMNS] = [1, 37, 73, 148, 72, 36, 0];
    const BY_ROW: [u16; ROWS] = [0, 40, 40, 80, 80, 232];
    let (mut appeal, mut cell) = ([0; 64], 0);
    while cell < COLUMNS * ROWS {
        let (column, row) = (cell / ROWS, cell % ROWS);
        appeal[column * STRIDE + row] = BY_COLUMN[column] + BY_ROW[row];
        cell += 1;
    }
    appeal
};

impl ConnectFour {
    /// A useful move is ahead of any other. Among those, the one that leaves the most threats leads.
    #[inline(always)]
    pub(super) fn promise(&self, column: Column) -> i32 {
        let (disc, empty) = (self.playable() & column.cells(), BOARD ^ self.occupied);
        if self.useful_cells() & disc == 0 {
            return -QUIET - 1;
        }
        let ceilings = self.rival_threats() & !disc | BOTTOM_ROW << ROWS;
        let in_reach = (ceilings - BOTTOM_ROW) ^ ceilings;
        let threats = completions(self.own | disc) & (empty ^ disc) & in_reach;
        let prospects = begun_lines(self.own | disc, self.own | empty) & (empty ^ disc);
        let playable = (self.occupied + disc + BOTTOM_ROW) & BOARD;
        let count = |cells: u64| cells.count_ones() as i32;
        THREAT * count(threats)
            + THREAT_ON_SECOND_CELL * count(threats & playable << 1)
            + NEW_PLAYABLE_THREAT * count(threats & playable & !completions(self.own))
            + THREAT_ABOVE_THREAT * i32::from(threats & threats >> 1 != 0)
            + PROSPECT * count(prospects)
            + PLAYABLE_PROSPECT * count(prospects & playable)
            + i32::from(APPEAL[disc.trailing_zeros() as usize % 64])
            - QUIET
    }
}

/// The cells of the lines of four within `room` that hold at least two of `discs`. The four
/// directions are written alike, so that they compile to one vector.
#[inline(always)]
fn begun_lines(discs: u64, room: u64) -> u64 {
    let mut cells = [0; 4];
    for (cells, step) in cells.iter_mut().zip(STEPS) {
        // A line is two pairs of cells, and is known by its first cell.
        let free_pairs = room & room >> step;
        let (both, either) = (discs & discs >> step, discs | discs >> step);
        let has_two = both | both >> (2 * step) | either & either >> (2 * step);
        let lines = free_pairs & free_pairs >> (2 * step) & has_two;
        let pairs = lines | lines << (2 * step);
        *cells = pairs | pairs << step;
    }
    cells[0] | cells[1] | cells[2] | cells[3]
}
