use crate::{Game, Moves, Outcome, Player, Turn};

pub(super) const CELLS: usize = 9;

/// The rows, columns and diagonals, with a bit for each cell: an octal digit is a row.
pub(super) const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A position of tic-tac-toe. X is player 0 and starts.
///
/// A move is a cell from 0 to 8, row by row, and moves are listed in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    /// The marks of the player who is to move, or would be.
    own: u16,
    rival: u16,
    plies: u8,
}

impl TicTacToe {
    /// From the marks of X and of O, who have taken turns.
    pub(super) fn from_marks(marks: [u16; 2]) -> Self {
        let plies = (marks[0] | marks[1]).count_ones() as u8;
        let mover = usize::from(plies & 1);
        Self { own: marks[mover], rival: marks[1 - mover], plies }
    }

    /// Whose mark is in `cell`. An empty cell, or one beyond 8, gives `None`.
    pub fn mark(&self, cell: usize) -> Option<Player> {
        (0..2).find(|&player| cell < CELLS && self.marks(player) >> cell & 1 == 1)
    }

    #[inline]
    pub(super) fn marks(&self, player: Player) -> u16 {
        if player == self.mover() { self.own } else { self.rival }
    }

    #[inline]
    fn mover(&self) -> Player {
        usize::from(self.plies & 1)
    }
}

impl Game for TicTacToe {
    type Move = u8;

    #[inline]
    fn players(&self) -> usize {
        2
    }

    #[inline]
    fn turn(&self) -> Turn {
        if has_line(self.rival) {
            Turn::Over(Outcome::Win(1 - self.mover()))
        } else if usize::from(self.plies) == CELLS {
            Turn::Over(Outcome::Draw)
        } else {
            Turn::Player(self.mover())
        }
    }

    #[inline]
    fn moves(&self, moves: &mut Moves<u8>) {
        let mut empty = 0o777 ^ self.own ^ self.rival;
        while empty != 0 {
            moves.push(empty.trailing_zeros() as u8);
            empty &= empty - 1;
        }
    }

    #[inline]
    fn play(&mut self, &cell: &u8) {
        debug_assert!(usize::from(cell) < CELLS && (self.own | self.rival) >> cell & 1 == 0);
        (self.own, self.rival) = (self.rival, self.own | 1 << cell);
        self.plies += 1;
    }

    #[inline]
    fn key(&self) -> u64 {
        u64::from(self.own) << CELLS | u64::from(self.rival)
    }
}

#[inline]
pub(super) fn has_line(marks: u16) -> bool {
    static HAS_LINE: [bool; 1 << CELLS] = {
        let mut table = [false; 1 << CELLS];
        let mut entry = 0;
        while entry < table.len() * LINES.len() {
            let (marks, line) = (entry / LINES.len(), LINES[entry % LINES.len()]);
            table[marks] |= marks as u16 & line == line;
            entry += 1;
        }
        table
    };
    HAS_LINE[usize::from(marks) % HAS_LINE.len()]
}
