//! 2048 with walls, as a game for a `Tablebase`.
//!
//! While a smaller tile is being built, large tiles are no more than walls. So one solved table of
//! this game serves for every set of them.

use plywise::prelude::*;

use super::board::{Board, ONES, gaps, slides};

#[derive(Clone, Copy, Hash)]
pub struct Walled {
    pub board: Board,
    pub is_spawning: bool,
}

impl Game for Walled {
    /// The board after it, since a slide has to be made to know that it is legal.
    type Move = Board;

    fn players(&self) -> usize {
        1
    }

    #[inline]
    fn turn(&self) -> Turn {
        if self.is_spawning { Turn::Chance } else { Turn::Player(0) }
    }

    #[inline(always)]
    fn moves(&self, moves: &mut Moves<Board>) {
        let board = self.board;
        if !self.is_spawning {
            return moves.extend(slides(board).into_iter().filter(|&slid| slid != board));
        }
        let mut empty = gaps(board);
        while empty != 0 {
            let two = empty & empty.wrapping_neg();
            moves.extend([board | two, board | two << 1]);
            empty ^= two;
        }
    }

    #[inline]
    fn play(&mut self, &board: &Board) {
        *self = Self { board, is_spawning: !self.is_spawning };
    }

    #[inline]
    fn weight(&self, board: &Board) -> f32 {
        if (board ^ self.board) & ONES == 0 { 1.0 } else { 9.0 }
    }
}
