//! Hex, with no swap rule. Player 0 joins the top to the bottom, and player 1 the two sides.

use std::collections::VecDeque;

use plywise::prelude::*;

use super::{Square, step};

const NEIGHBOURS: [(isize, isize); 6] = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)];

pub const EMPTY: u8 = 2;

#[derive(Clone, Hash)]
pub struct Hex<const N: usize> {
    /// Each holds a player's number, or `EMPTY`.
    pub cells: [[u8; N]; N],
    pub mover: Player,
    winner: Option<Player>,
}

impl<const N: usize> Default for Hex<N> {
    fn default() -> Self {
        Self { cells: [[EMPTY; N]; N], mover: 0, winner: None }
    }
}

impl<const N: usize> Hex<N> {
    /// Whether the stones of `player` join that player's two edges.
    pub fn has_won(&self, player: Player) -> bool {
        let mut seen = [[false; N]; N];
        (0..N).any(|index| self.flood(player, Self::on_edge(player, index), &mut seen).1)
    }

    fn on_edge(player: Player, index: usize) -> Square {
        if player == 0 { (0, index) } else { (index, 0) }
    }

    fn progress(player: Player, (row, column): Square) -> usize {
        if player == 0 { row } else { column }
    }

    /// Marks the group at `square`, and says whether it touches the near edge and the far edge.
    fn flood(&self, player: Player, square: Square, seen: &mut [[bool; N]; N]) -> (bool, bool) {
        let (row, column) = square;
        if seen[row][column] || self.cells[row][column] != player as u8 {
            return (false, false);
        }
        seen[row][column] = true;
        let progress = Self::progress(player, square);
        let mut touches = (progress == 0, progress == N - 1);
        for direction in NEIGHBOURS {
            if let Some(next) = step(square, direction, N, N) {
                let (near, far) = self.flood(player, next, seen);
                touches = (touches.0 || near, touches.1 || far);
            }
        }
        touches
    }

    /// The fewest stones that `player` still needs, by a shortest path.
    fn stones_needed(&self, player: Player) -> usize {
        let mut seen = [[false; N]; N];
        let mut queue = VecDeque::with_capacity(N * N);
        let mut visit = |queue: &mut VecDeque<_>, (row, column): Square, stones: usize| {
            if !seen[row][column] {
                seen[row][column] = true;
                if self.cells[row][column] == player as u8 {
                    queue.push_front(((row, column), stones));
                } else if self.cells[row][column] == EMPTY {
                    queue.push_back(((row, column), stones + 1));
                }
            }
        };
        for index in 0..N {
            visit(&mut queue, Self::on_edge(player, index), 0);
        }
        while let Some((square, stones)) = queue.pop_front() {
            if Self::progress(player, square) == N - 1 {
                return stones;
            }
            for direction in NEIGHBOURS {
                if let Some(next) = step(square, direction, N, N) {
                    visit(&mut queue, next, stones);
                }
            }
        }
        N * N
    }
}

impl<const N: usize> Game for Hex<N> {
    /// The row times `N`, plus the column.
    type Move = u8;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        match self.winner {
            Some(player) => Turn::Over(Outcome::Win(player)),
            None => Turn::Player(self.mover),
        }
    }

    fn moves(&self, moves: &mut Moves<u8>) {
        for row in 0..N {
            for column in 0..N {
                if self.cells[row][column] == EMPTY {
                    moves.push((row * N + column) as u8);
                }
            }
        }
    }

    fn play(&mut self, &cell: &u8) {
        let (row, column) = (cell as usize / N, cell as usize % N);
        self.cells[row][column] = self.mover as u8;
        if self.flood(self.mover, (row, column), &mut [[false; N]; N]) == (true, true) {
            self.winner = Some(self.mover);
        }
        self.mover = 1 - self.mover;
    }
}

/// How many stones nearer `player` is to a connection than the opponent.
pub fn evaluate<const N: usize>(game: &Hex<N>, player: Player) -> f32 {
    game.stones_needed(1 - player) as f32 - game.stones_needed(player) as f32
}
