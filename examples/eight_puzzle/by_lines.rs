//! Solving a board of any size as a person would: an outer row or column at a time, which is then
//! left alone. Each step is a small puzzle of its own, in which only a few tiles matter.

use std::ops::Range;

use plywise::Error;
use plywise::games::sliding::{Direction, SlidingPuzzle};
use plywise::prelude::*;
use plywise::puzzle::{AStar, Solution};

/// A row and a column.
type Place = (usize, usize);

const WAYS: [Direction; 4] = [Direction::Up, Direction::Left, Direction::Right, Direction::Down];

pub struct ByLines;

impl PuzzleSearch<SlidingPuzzle> for ByLines {
    fn solve(
        &mut self,
        start: &SlidingPuzzle,
        limits: &Limits,
    ) -> Result<Solution<Direction>, Error> {
        let (mut board, mut moves, mut budget) = (start.clone(), Vec::new(), limits.start());
        let (goal, columns) = (start.goal_board(), start.columns());
        let (solved, mut is_free) = (goal.tiles(), vec![vec![true; columns]; start.rows()]);
        for homes in stages(0..start.rows(), 0..columns, goal.blank()) {
            let tiles = board.tiles();
            let place_of = |&(row, column): &Place| {
                let cell = tiles.iter().position(|&tile| tile == solved[row * columns + column]);
                cell.map(|cell| (cell / columns, cell % columns))
            };
            let tiles = homes.iter().filter_map(place_of).collect();
            let stage = Stage {
                rules: Rules { is_free: &is_free, homes: &homes },
                blank: board.blank(),
                tiles,
            };
            let solution = AStar::new(Stage::effort).solve(&stage, &budget.remaining())?;
            budget.charge(solution.nodes());
            solution.moves().iter().for_each(|mv| board.play(mv));
            moves.extend_from_slice(solution.moves());
            homes.iter().for_each(|&(row, column)| is_free[row][column] = false);
        }
        let length = moves.len() as u64;
        if limits.max_depth().is_some_and(|depth| length > depth.into()) {
            return Err(Error::LimitReached);
        }
        Ok(Solution::new(moves, length, budget.nodes()))
    }
}

/// The homes to fill at each step. The last two of a line must go in together, and so must the last
/// three rows and columns, which hold the blank's home.
fn stages(mut rows: Range<usize>, mut columns: Range<usize>, blank: Place) -> Vec<Vec<Place>> {
    let peel = |lines: &mut Range<usize>, keep| {
        if lines.start == keep { lines.next_back() } else { lines.next() }
    };
    let mut stages = Vec::new();
    while rows.len().max(columns.len()) > 3 {
        let line: Vec<Place> = if rows.len() >= columns.len() {
            peel(&mut rows, blank.0)
                .into_iter()
                .flat_map(|row| columns.clone().map(move |at| (row, at)))
                .collect()
        } else {
            peel(&mut columns, blank.1)
                .into_iter()
                .flat_map(|column| rows.clone().map(move |at| (at, column)))
                .collect()
        };
        let (singles, pair) = line.split_at(line.len() - 2);
        stages.extend(singles.chunks(1).chain([pair]).map(<[Place]>::to_vec));
    }
    let rest = rows.flat_map(|row| columns.clone().map(move |column| (row, column)));
    stages.push(rest.filter(|&place| place != blank).collect());
    stages
}

/// Bring some tiles to their homes, and move none that is already fixed.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Stage<'a> {
    rules: Rules<'a>,
    blank: Place,
    tiles: Vec<Place>,
}

/// What all the positions of a stage share, so it tells none of them apart.
#[derive(Clone, Copy)]
struct Rules<'a> {
    is_free: &'a [Vec<bool>],
    homes: &'a [Place],
}

impl PartialEq for Rules<'_> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Rules<'_> {}

impl std::hash::Hash for Rules<'_> {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

impl Stage<'_> {
    fn towards(&self, way: Direction) -> Place {
        let (row, column) = self.blank;
        match way {
            Direction::Up => (row.wrapping_sub(1), column),
            Direction::Left => (row, column.wrapping_sub(1)),
            Direction::Right => (row, column + 1),
            Direction::Down => (row + 1, column),
        }
    }

    /// A tile's step takes up to five moves, once the blank has come to it. This may overestimate.
    fn effort(&self) -> u32 {
        let distance =
            |from: Place, to: Place| (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as u32;
        let astray = self.tiles.iter().zip(self.rules.homes).filter(|(tile, home)| tile != home);
        let approach = astray.clone().map(|(&tile, _)| distance(self.blank, tile)).min();
        approach.unwrap_or(0) + astray.map(|(&tile, &home)| 5 * distance(tile, home)).sum::<u32>()
    }
}

impl Game for Stage<'_> {
    type Move = Direction;

    fn players(&self) -> usize {
        1
    }

    fn turn(&self) -> Turn {
        if self.tiles == self.rules.homes { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }

    fn moves(&self, moves: &mut Moves<Direction>) {
        let is_free = |(row, column): Place| {
            self.rules.is_free.get(row).and_then(|row| row.get(column)) == Some(&true)
        };
        moves.extend(WAYS.into_iter().filter(|&way| is_free(self.towards(way))));
    }

    fn play(&mut self, way: &Direction) {
        let to = self.towards(*way);
        self.tiles.iter_mut().filter(|tile| **tile == to).for_each(|tile| *tile = self.blank);
        self.blank = to;
    }
}
