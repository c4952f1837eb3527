//! The numbers that RAVE's author would give each game's moves.

use super::monte_carlo::NumberedMoves;
use crate::games::amazons::{Amazons, Shot};
use crate::games::breakthrough::{Breakthrough, Step};
use crate::games::clobber::{Capture, Clobber};
use crate::games::connect_four::ConnectFour;
use crate::games::domineering::Domineering;
use crate::games::einstein::{self, EinStein};
use crate::games::gomoku::Gomoku;
use crate::games::hex::Hex;
use crate::games::kalah::Kalah;
use crate::games::reversi::{self, Reversi};
use crate::games::ultimate::Ultimate;

fn square((row, column): (u8, u8), columns: usize) -> usize {
    row as usize * columns + column as usize
}

impl<const N: usize> NumberedMoves for Amazons<N> {
    const MOVES: usize = N.pow(6);

    fn number(shot: &Shot) -> usize {
        (square(shot.from, N) * N * N + square(shot.to, N)) * N * N + square(shot.arrow, N)
    }
}

impl<const COLUMNS: usize, const ROWS: usize> NumberedMoves for Breakthrough<COLUMNS, ROWS> {
    const MOVES: usize = COLUMNS * ROWS * COLUMNS;

    fn number(step: &Step) -> usize {
        square(step.from, COLUMNS) * COLUMNS + step.to.1 as usize
    }
}

impl<const COLUMNS: usize, const ROWS: usize> NumberedMoves for Clobber<COLUMNS, ROWS> {
    const MOVES: usize = (COLUMNS * ROWS).pow(2);

    fn number(&Capture { from, to }: &Capture) -> usize {
        ((from.0 * COLUMNS + from.1) * ROWS + to.0) * COLUMNS + to.1
    }
}

impl<const COLUMNS: usize, const ROWS: usize> NumberedMoves for ConnectFour<COLUMNS, ROWS> {
    const MOVES: usize = COLUMNS;

    fn number(column: &usize) -> usize {
        *column
    }
}

impl<const N: usize> NumberedMoves for Domineering<N> {
    const MOVES: usize = N * N;

    fn number(&(row, column): &Self::Move) -> usize {
        row * N + column
    }
}

impl NumberedMoves for EinStein {
    const MOVES: usize = 6 * 25;

    fn number(action: &einstein::Action) -> usize {
        match *action {
            einstein::Action::Roll(_) => 0,
            einstein::Action::Move { cube, to } => cube as usize * 25 + square(to, 5),
        }
    }
}

impl<const N: usize, const LINE: usize> NumberedMoves for Gomoku<N, LINE> {
    const MOVES: usize = N * N;

    fn number(&(row, column): &(usize, usize)) -> usize {
        row * N + column
    }
}

impl<const N: usize> NumberedMoves for Hex<N> {
    const MOVES: usize = N * N;

    fn number(cell: &u8) -> usize {
        *cell as usize
    }
}

impl<const PITS: usize, const SEEDS: u8> NumberedMoves for Kalah<PITS, SEEDS> {
    const MOVES: usize = PITS;

    fn number(pit: &usize) -> usize {
        *pit
    }
}

impl<const N: usize> NumberedMoves for Reversi<N> {
    const MOVES: usize = N * N + 1;

    fn number(action: &reversi::Action) -> usize {
        match *action {
            reversi::Action::Place(row, column) => square((row, column), N),
            reversi::Action::Pass => N * N,
        }
    }
}

impl NumberedMoves for Ultimate {
    const MOVES: usize = 81;

    fn number(&mv: &(u8, u8)) -> usize {
        square(mv, 9)
    }
}
