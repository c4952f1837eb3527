//! What can be told of a position's exact result without searching it.

use super::ConnectFour;
use super::rules::{BOARD, BOTTOM_ROW, COLUMNS, ROWS, STRIDE};
use super::threats::{EVEN_ROWS, ODD_ROWS, STEPS, completions};
use crate::{Game, Score};

impl ConnectFour {
    #[inline(always)]
    fn winning_cells(&self) -> u64 {
        completions(self.own) & self.playable()
    }

    #[inline(always)]
    pub(super) fn rival_threats(&self) -> u64 {
        completions(self.own ^ self.occupied) & (BOARD ^ self.occupied)
    }

    /// The playable cells after which the rival cannot win at once.
    #[inline(always)]
    fn safe_cells(&self) -> u64 {
        let (playable, threats) = (self.playable(), self.rival_threats());
        let open = match threats & playable {
            0 => playable,
            to_block if to_block & (to_block - 1) == 0 => to_block,
            _ => 0,
        };
        open & !(threats >> 1)
    }

    /// Playable cells, among them a best one.
    #[inline(always)]
    pub(super) fn useful_cells(&self) -> u64 {
        match (self.winning_cells(), self.safe_cells()) {
            (0, 0) => self.playable(),
            (0, safe) => safe,
            (winning, _) => winning,
        }
    }

    /// The least and the most that the mover can get.
    #[inline(always)]
    pub(super) fn result_bounds(&self) -> (Score, Score) {
        match (self.winning_cells(), self.safe_cells()) {
            (0, 0) => return (Score::loss(2), Score::loss(2)),
            (1.., _) => return (Score::win(1), Score::win(1)),
            _ => {}
        }
        let left = (COLUMNS * ROWS) as u32 - self.plies();
        let lowest = if left >= 4 { Score::loss(4) } else { Score::DRAW };
        let highest = if left < 3 { Score::DRAW } else { self.most_against_follow_up(left) };
        (lowest, highest)
    }

    /// The rival can always answer right above the mover, or else in another column whose next cell
    /// is one to be claimed. So the second player claims the even rows (Allis's claimeven). So does
    /// the first, if an odd threat ends one column, in which the odd rows are claimed instead.
    #[inline(always)]
    fn most_against_follow_up(&self, left: u32) -> Score {
        let (empty, playable, threats) =
            (BOARD ^ self.occupied, self.playable(), self.rival_threats());
        let mut rows = EVEN_ROWS;
        if self.mover() == 1 {
            let odd_threats = threats & ODD_ROWS & !playable;
            if odd_threats == 0 {
                return Score::win(3);
            }
            rows ^= ((1 << ROWS) - 1) << (odd_threats.trailing_zeros() as usize / STRIDE * STRIDE);
        }
        let claimed = empty & rows & !playable;
        // The game ends at a claimed cell that completes a four, so nothing above one is played.
        let ceilings = threats & claimed | BOTTOM_ROW << ROWS;
        let reachable = (ceilings - BOTTOM_ROW) & !ceilings;
        if fours(self.own | (empty ^ claimed) & reachable) != 0 {
            Score::win(3)
        } else if fours(self.own ^ self.occupied | claimed) != 0 {
            Score::loss(left)
        } else {
            Score::DRAW
        }
    }

    /// The same for a position and its mirror image.
    #[inline(always)]
    pub(super) fn mirror_key(&self) -> u64 {
        // Each column has its own seven bits of the key. Swap the outer threes, then their ends.
        const COLUMN: u64 = (1 << STRIDE) - 1;
        let swap = |bits: u64, lower: u64, columns: usize| {
            let differing = (bits ^ bits >> (columns * STRIDE)) & lower;
            bits ^ differing ^ differing << (columns * STRIDE)
        };
        let key = self.key();
        key.min(swap(swap(key, (1 << (3 * STRIDE)) - 1, 4), COLUMN | COLUMN << (4 * STRIDE), 2))
    }
}

/// The first cell of each four among `discs`, in a form that compiles to one vector.
#[inline(always)]
fn fours(discs: u64) -> u64 {
    let mut cells = [0; 4];
    for (cells, step) in cells.iter_mut().zip(STEPS) {
        let pairs = discs & discs >> step;
        *cells = pairs & pairs >> (2 * step);
    }
    cells[0] | cells[1] | cells[2] | cells[3]
}
