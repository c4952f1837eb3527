//! Amazons. One of four queens moves, then shoots an arrow, which blocks its square for good.
//! Whoever cannot move, loses.

use std::collections::VecDeque;

use plywise::prelude::*;

use super::{COMPASS, Square, step};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    Empty,
    Queen,
    Arrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shot {
    pub from: (u8, u8),
    pub to: (u8, u8),
    pub arrow: (u8, u8),
}

#[derive(Clone, Hash)]
pub struct Amazons<const N: usize> {
    cells: [[Cell; N]; N],
    queens: [[(u8, u8); 4]; 2],
    mover: Player,
}

fn pack((row, column): Square) -> (u8, u8) {
    (row as u8, column as u8)
}

fn unpack((row, column): (u8, u8)) -> Square {
    (row as usize, column as usize)
}

impl<const N: usize> Default for Amazons<N> {
    fn default() -> Self {
        let (last, inset) = (N - 1, (N - 1) / 3);
        let first = [(0, inset), (0, last - inset), (inset, 0), (inset, last)];
        let second = first.map(|(row, column)| (last - row, column));
        let mut cells = [[Cell::Empty; N]; N];
        for (row, column) in first.into_iter().chain(second) {
            cells[row][column] = Cell::Queen;
        }
        Self { cells, queens: [first.map(pack), second.map(pack)], mover: 0 }
    }
}

impl<const N: usize> Amazons<N> {
    fn is_empty(&self, (row, column): Square) -> bool {
        self.cells[row][column] == Cell::Empty
    }

    /// Visits each square that is a queen's move from `from`, taking `vacated` to be empty.
    fn slide(&self, from: Square, vacated: Option<Square>, mut visit: impl FnMut(Square)) {
        for direction in COMPASS {
            let mut square = from;
            while let Some(next) = step(square, direction, N, N)
                && (self.is_empty(next) || Some(next) == vacated)
            {
                visit(next);
                square = next;
            }
        }
    }

    /// How many queen's moves `player` needs to reach each square.
    fn distances(&self, player: Player) -> [[u8; N]; N] {
        let mut distances = [[u8::MAX; N]; N];
        let mut queue = VecDeque::with_capacity(N * N);
        queue.extend(self.queens[player].map(|queen| (unpack(queen), 0)));
        while let Some((square, distance)) = queue.pop_front() {
            self.slide(square, None, |(row, column)| {
                if distances[row][column] == u8::MAX {
                    distances[row][column] = distance + 1;
                    queue.push_back(((row, column), distance + 1));
                }
            });
        }
        distances
    }
}

impl<const N: usize> Game for Amazons<N> {
    type Move = Shot;

    fn players(&self) -> usize {
        2
    }

    fn turn(&self) -> Turn {
        let can_move = self.queens[self.mover].iter().any(|&queen| {
            let mut around = COMPASS.iter().filter_map(|&way| step(unpack(queen), way, N, N));
            around.any(|square| self.is_empty(square))
        });
        if can_move { Turn::Player(self.mover) } else { Turn::Over(Outcome::Loss(self.mover)) }
    }

    fn moves(&self, moves: &mut Moves<Shot>) {
        for from in self.queens[self.mover] {
            self.slide(unpack(from), None, |to| {
                self.slide(to, Some(unpack(from)), |arrow| {
                    moves.push(Shot { from, to: pack(to), arrow: pack(arrow) });
                });
            });
        }
    }

    fn play(&mut self, &Shot { from, to, arrow }: &Shot) {
        for (square, cell) in [(from, Cell::Empty), (to, Cell::Queen), (arrow, Cell::Arrow)] {
            let (row, column) = unpack(square);
            self.cells[row][column] = cell;
        }
        for queen in &mut self.queens[self.mover] {
            if *queen == from {
                *queen = to;
            }
        }
        self.mover = 1 - self.mover;
    }
}

/// Territory: the squares that `player` reaches first, less those that the opponent does.
pub fn evaluate<const N: usize>(game: &Amazons<N>, player: Player) -> f32 {
    let (ours, theirs) = (game.distances(player), game.distances(1 - player));
    let pairs = ours.iter().flatten().zip(theirs.iter().flatten());
    pairs.map(|(ours, theirs)| theirs.cmp(ours) as i32).sum::<i32>() as f32
}
