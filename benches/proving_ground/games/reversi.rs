//! Reversi, from Othello's start. A player with no move passes; when neither has one, the player
//! with more discs wins. It is kept out of all tuning.

use std::cmp::Ordering;

use plywise::prelude::*;

use super::{COMPASS, Square, step};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Disc {
    Black,
    White,
}

const DISCS: [Disc; 2] = [Disc::Black, Disc::White];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Place(u8, u8),
    Pass,
}

#[derive(Clone, Hash)]
pub struct Reversi<const N: usize> {
    cells: [[Option<Disc>; N]; N],
    mover: Player,
    outcome: Option<Outcome>,
}

impl<const N: usize> Default for Reversi<N> {
    fn default() -> Self {
        let (mut cells, half) = ([[None; N]; N], N / 2);
        cells[half - 1][half - 1..=half].copy_from_slice(&[Some(Disc::White), Some(Disc::Black)]);
        cells[half][half - 1..=half].copy_from_slice(&[Some(Disc::Black), Some(Disc::White)]);
        Self { cells, mover: 0, outcome: None }
    }
}

impl<const N: usize> Reversi<N> {
    /// How many discs `player` would turn over in one direction.
    fn flips(&self, player: Player, mut square: Square, direction: (isize, isize)) -> usize {
        let mut count = 0;
        while let Some(next) = step(square, direction, N, N) {
            match self.cells[next.0][next.1] {
                None => break,
                Some(disc) if disc == DISCS[player] => return count,
                Some(_) => (square, count) = (next, count + 1),
            }
        }
        0
    }

    fn placements(&self, player: Player) -> impl Iterator<Item = Square> {
        (0..N * N).map(|cell| (cell / N, cell % N)).filter(move |&(row, column)| {
            self.cells[row][column].is_none()
                && COMPASS.iter().any(|&way| self.flips(player, (row, column), way) > 0)
        })
    }

    fn discs(&self, player: Player) -> usize {
        self.cells.iter().flatten().filter(|&&cell| cell == Some(DISCS[player])).count()
    }
}

impl<const N: usize> Game for Reversi<N> {
    type Move = Action;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        self.outcome.map_or(Turn::Player(self.mover), Turn::Over)
    }

    fn moves(&self, moves: &mut Moves<Action>) {
        for (row, column) in self.placements(self.mover) {
            moves.push(Action::Place(row as u8, column as u8));
        }
        if moves.is_empty() {
            moves.push(Action::Pass);
        }
    }

    fn play(&mut self, action: &Action) {
        if let Action::Place(row, column) = *action {
            let (placed, disc) = ((row as usize, column as usize), Some(DISCS[self.mover]));
            for direction in COMPASS {
                let mut square = placed;
                for _ in 0..self.flips(self.mover, placed, direction) {
                    square = step(square, direction, N, N).expect("a disc is there");
                    self.cells[square.0][square.1] = disc;
                }
            }
            self.cells[placed.0][placed.1] = disc;
        }
        self.mover = 1 - self.mover;
        if self.placements(0).chain(self.placements(1)).next().is_none() {
            self.outcome = Some(match self.discs(0).cmp(&self.discs(1)) {
                Ordering::Greater => Outcome::Win(0),
                Ordering::Less => Outcome::Win(1),
                Ordering::Equal => Outcome::Draw,
            });
        }
    }
}

/// Corners and mobility, and a little for each disc.
pub fn evaluate<const N: usize>(game: &Reversi<N>, player: Player) -> f32 {
    let worth = |player: Player| {
        let corners = [(0, 0), (0, N - 1), (N - 1, 0), (N - 1, N - 1)];
        let is_own = |&&(row, column): &&Square| game.cells[row][column] == Some(DISCS[player]);
        let corners = corners.iter().filter(is_own).count();
        (50 * corners + 5 * game.placements(player).count() + game.discs(player)) as f32
    };
    worth(player) - worth(1 - player)
}
