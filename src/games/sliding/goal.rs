use std::fmt;

use super::Direction;
use super::grid::Grid;

/// The arrangement that solves the puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 3 / 4 5 6 / 7 8 _`.
    #[default]
    BlankLast,
    /// `_ 1 2 / 3 4 5 / 6 7 8`, as in Korf's instances.
    BlankFirst,
    /// `1 2 3 / 8 _ 4 / 7 6 5`: clockwise from the top left, with the blank at the end.
    Spiral,
    /// Any other arrangement. A puzzle gets one from
    /// [`with_goal_board`](super::SlidingPuzzle::with_goal_board), and keeps its tiles; where a
    /// puzzle's method takes a goal, this stands for the one that the puzzle has.
    Custom,
}

impl Goal {
    /// Every goal that has a name, the default first.
    pub const ALL: &[Self] = &[Self::BlankLast, Self::BlankFirst, Self::Spiral];

    /// The tile that belongs in each cell, if the name tells.
    pub(super) fn tiles(self, grid: Grid) -> Option<Vec<usize>> {
        match self {
            Self::BlankLast => Some((1..grid.cells()).chain([0]).collect()),
            Self::BlankFirst => Some((0..grid.cells()).collect()),
            Self::Spiral => Some(spiral(grid)),
            Self::Custom => None,
        }
    }
}

/// The cell of `solved` that holds each of `tiles`.
pub(super) fn homes(solved: &[usize], tiles: &[usize]) -> Vec<usize> {
    let mut home_of = vec![0; solved.len()];
    for (cell, &tile) in solved.iter().enumerate() {
        home_of[tile] = cell;
    }
    tiles.iter().map(|&tile| home_of[tile]).collect()
}

fn spiral(grid: Grid) -> Vec<usize> {
    let mut tiles = vec![0; grid.cells()];
    let (mut cell, mut tile) = (0, 1);
    let clockwise = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    for direction in clockwise.into_iter().cycle() {
        while let Some(next) = grid.neighbour(cell, direction).filter(|&next| tiles[next] == 0) {
            tiles[cell] = tile;
            (cell, tile) = (next, tile + 1);
        }
        if tile == grid.cells() {
            break;
        }
    }
    tiles
}

/// `blank last`, `blank first`, `spiral` or `custom`.
impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BlankLast => "blank last",
            Self::BlankFirst => "blank first",
            Self::Spiral => "spiral",
            Self::Custom => "custom",
        })
    }
}
