//! Puzzles as a user would write them, with no hint for the search.

use plywise::games::sliding::SlidingPuzzle;
use plywise::prelude::*;

fn turn(is_solved: bool) -> Turn {
    if is_solved { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
}

/// A sliding puzzle with sides of `N` and the blank first in its goal, in a `Vec` or an array.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tiles<T, const N: usize> {
    tiles: T,
    blank: u8,
}

impl<T: AsRef<[u8]> + TryFrom<Vec<u8>>, const N: usize> Tiles<T, N> {
    pub fn of(board: &SlidingPuzzle) -> Self {
        let tiles: Vec<u8> = board.tiles().iter().map(|&tile| tile as u8).collect();
        let (row, column) = board.blank();
        Self {
            tiles: tiles.try_into().ok().expect("the sizes agree"),
            blank: (row * N + column) as u8,
        }
    }

    fn distance(from: u8, to: u8) -> u32 {
        let side = N as u8;
        u32::from((from / side).abs_diff(to / side) + (from % side).abs_diff(to % side))
    }

    pub fn manhattan(&self) -> u32 {
        let tiles = (0..).zip(self.tiles.as_ref()).filter(|(_, tile)| **tile != 0);
        tiles.map(|(cell, &tile)| Self::distance(cell, tile)).sum()
    }
}

impl<T: AsRef<[u8]> + AsMut<[u8]> + Clone + std::hash::Hash, const N: usize> Game for Tiles<T, N> {
    /// The cell that the blank goes to.
    type Move = u8;

    fn players(&self) -> usize {
        1
    }

    fn turn(&self) -> Turn {
        turn((0..).zip(self.tiles.as_ref()).all(|(cell, &tile)| cell == tile))
    }

    fn moves(&self, moves: &mut Moves<u8>) {
        let (blank, side) = (self.blank, N as u8);
        if blank >= side {
            moves.push(blank - side);
        }
        if blank % side > 0 {
            moves.push(blank - 1);
        }
        if blank % side < side - 1 {
            moves.push(blank + 1);
        }
        if blank < side * (side - 1) {
            moves.push(blank + side);
        }
    }

    fn play(&mut self, &cell: &u8) {
        self.tiles.as_mut().swap(cell.into(), self.blank.into());
        self.blank = cell;
    }
}

pub type Fifteen = Tiles<[u8; 16], 4>;

/// The Manhattan distance with `after`, and without `onward_moves`.
#[derive(Clone, Copy, Default)]
pub struct Deltas;

impl Heuristic<Fifteen> for Deltas {
    fn estimate(&mut self, board: &Fifteen) -> u32 {
        board.manhattan()
    }

    fn after(&mut self, board: &Fifteen, &cell: &u8, before: u32) -> u32 {
        let tile = board.tiles[usize::from(cell)];
        before + Fifteen::distance(board.blank, tile) - Fifteen::distance(cell, tile)
    }
}

/// A stack to be sorted by turning over its top.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Pancakes(Vec<u8>);

impl Pancakes {
    pub fn shuffled(count: u8, seed: u64) -> Self {
        let mut stack: Vec<u8> = (0..count).collect();
        Rng::new(seed).shuffle(&mut stack);
        Self(stack)
    }

    /// Helmert's heuristic: the neighbours, the plate included, that differ by more than one size.
    pub fn gaps(&self) -> u32 {
        let inner = self.0.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count();
        inner as u32 + u32::from(self.0.last() != Some(&(self.0.len() as u8 - 1)))
    }
}

impl Game for Pancakes {
    type Move = usize;

    fn players(&self) -> usize {
        1
    }

    fn turn(&self) -> Turn {
        turn(self.0.is_sorted())
    }

    fn moves(&self, moves: &mut Moves<usize>) {
        moves.extend(2..=self.0.len());
    }

    fn play(&mut self, &count: &usize) {
        self.0[..count].reverse();
    }
}
