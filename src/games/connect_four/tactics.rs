//! What can be told of a position's exact result without searching it.

use super::rules::{BOARD, BOTTOM_ROW, COLUMNS, ROWS, STRIDE, has_four};
use super::threats::{EVEN_ROWS, ODD_ROWS, completions};
use super::{Column, ConnectFour};
use crate::{Game, Score};

impl ConnectFour {
    #[inline(always)]
    fn winning_cells(&self) -> u64 {
        completions(self.own) & self.playable()
    }

    #[inline(always)]
    fn rival_threats(&self) -> u64 {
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
        if has_four(self.own | (empty ^ claimed) & reachable) {
            Score::win(3)
        } else if has_four(self.own ^ self.occupied | claimed) {
            Score::loss(left)
        } else {
            Score::DRAW
        }
    }

    /// A useful move is ahead of any other, and among those the one that makes more threats.
    #[inline(always)]
    pub(super) fn promise(&self, column: Column) -> i32 {
        let disc = self.playable() & column.cells();
        if self.useful_cells() & disc == 0 { -1 } else { self.threats_after(disc) }
    }

    /// Counts the mover's threats after a move, and again those with none of the rival's below.
    #[inline(always)]
    fn threats_after(&self, disc: u64) -> i32 {
        let threats = completions(self.own | disc) & (BOARD ^ self.occupied ^ disc);
        let ceilings = self.rival_threats() & !disc | BOTTOM_ROW << ROWS;
        let in_reach = (ceilings - BOTTOM_ROW) ^ ceilings;
        4 * threats.count_ones() as i32 + 3 * (threats & in_reach).count_ones() as i32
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
