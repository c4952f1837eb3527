//! Estimates from one move to the next, for boards of up to 16 cells.
//!
//! A move changes one group in each orientation, but an estimate does not tell what the others
//! cost. A search soon asks about the children of a board that it has just had estimated, so the
//! parts of recent estimates are kept. A child's parts are worked out when its move is listed, which
//! gives the tables time to arrive before it is estimated.

use super::TilePatterns;
use super::placements::Placement;
use crate::games::sliding::packed::Packed;
use crate::games::sliding::{Direction, SlidingPuzzle};

const SLOT_BITS: u32 = 12;
/// Two rows of eight have the most.
const MAX_GROUPS: usize = 4;

/// Empty until it is first used.
#[derive(Clone, Default)]
pub(super) struct Memo(Vec<Parts>);

/// By orientation and group.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Parts {
    /// The board's offsets, and one more than its blank's cell. So no board has the default.
    offsets: u64,
    blank: u8,
    placements: [[Placement; MAX_GROUPS]; 2],
    costs: [[u8; MAX_GROUPS]; 2],
    /// By orientation, the group that the last move changed, and its position.
    changed: [u8; 2],
    positions: [u32; 2],
    /// Whether the costs of those two have been read.
    is_complete: bool,
}

impl Parts {
    #[inline(always)]
    fn is_for(&self, board: Packed) -> bool {
        self.offsets == board.offsets() && usize::from(self.blank) == board.blank() + 1
    }
}

#[inline(always)]
fn slot_of(board: Packed) -> usize {
    let mixed = (board.offsets() ^ board.blank() as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed >> (u64::BITS - SLOT_BITS)) as usize
}

impl TilePatterns {
    /// Gets ready to estimate these `moves`. `board` is `parent`.
    #[inline(always)]
    pub(super) fn prepare(&mut self, parent: &SlidingPuzzle, board: Packed, moves: &[Direction]) {
        if !self.memo.0.get(slot_of(board)).is_some_and(|it| it.is_for(board) && it.is_complete) {
            self.remember(parent, board);
        }
        let before = self.memo.0[slot_of(board)];
        for &mv in moves {
            let mut child = board;
            child.play(mv);
            let (from, to) = (child.blank(), board.blank());
            let home = board.offset(from) ^ from;
            let parts = &mut self.memo.0[slot_of(child)];
            *parts = before;
            (parts.offsets, parts.blank, parts.is_complete) =
                (child.offsets(), from as u8 + 1, false);
            for (index, orientation) in self.orientations.iter().enumerate().take(2) {
                let number = usize::from(orientation.groups[home]) % MAX_GROUPS;
                let [from, to] =
                    [from, to].map(|cell| usize::from(orientation.cells[cell % 16]) % 16);
                let (group, mut placement) =
                    (&self.groups[number], before.placements[index][number]);
                let position = group.first + group.numbering.slide(&mut placement, from, to);
                self.database.prefetch(position);
                parts.placements[index][number] = placement;
                (parts.changed[index], parts.positions[index]) = (number as u8, position as u32);
            }
        }
    }

    /// The estimate after `mv`. `board` is `parent`.
    #[inline(always)]
    pub(super) fn after_by_memo(
        &mut self,
        parent: &SlidingPuzzle,
        board: Packed,
        mv: Direction,
    ) -> u32 {
        let mut child = board;
        child.play(mv);
        if child == board {
            return self.look_up(parent, None);
        }
        if !self.memo.0.get(slot_of(child)).is_some_and(|it| it.is_for(child) && !it.is_complete) {
            self.prepare_one(parent, board, mv);
        }
        let (parts, mut estimate) = (&mut self.memo.0[slot_of(child)], 0);
        for index in 0..self.orientations.len().min(2) {
            let number = usize::from(parts.changed[index]) % MAX_GROUPS;
            let cost = self.database.cost(parts.positions[index] as usize);
            let old = parts.costs[index].map(u32::from);
            estimate = estimate.max(old.iter().sum::<u32>() - old[number] + cost);
            parts.costs[index][number] = cost as u8;
        }
        parts.is_complete = true;
        estimate
    }

    #[inline(never)]
    fn prepare_one(&mut self, parent: &SlidingPuzzle, board: Packed, mv: Direction) {
        self.prepare(parent, board, &[mv]);
    }

    #[cold]
    fn remember(&mut self, game: &SlidingPuzzle, board: Packed) {
        let (offsets, blank) = (board.offsets(), board.blank() as u8 + 1);
        let mut parts = Parts { offsets, blank, is_complete: true, ..Parts::default() };
        self.locate(game, None, |orientation, group, position, (occupied, order)| {
            parts.placements[orientation][group] = Placement { occupied: occupied as u16, order };
            parts.costs[orientation][group] = self.database.cost(position) as u8;
        });
        self.memo.0.resize(1 << SLOT_BITS, Parts::default());
        self.memo.0[slot_of(board)] = parts;
    }
}
