use std::fmt;
use std::sync::Arc;

use super::grid::Grid;
use super::placements::{self, MAX_CELLS, Numbering, Placements};
use super::{Direction, Goal, Manhattan, SlidingPuzzle};
use crate::puzzle::{Heuristic, PatternDatabase};
use crate::{Error, Limits, Moves};

/// An 8×8 board has the most: 3 in the blank's row, and 19 others.
const MAX_GROUPS: usize = 22;

/// Additive pattern databases (Korf and Felner): the tiles are split into groups, and the estimate
/// is the sum of the moves that each group's own tiles need. It never overestimates, and is never
/// below [`Manhattan`].
///
/// The 15-puzzle gets groups of 6, 6 and 3 tiles; larger boards get smaller groups. Where the goal
/// allows, the board is also looked up mirrored in its diagonal. Build it once for all boards of
/// one size and goal; any other board gets its Manhattan distance. Clones share the tables.
///
/// ```
/// use plywise::games::sliding::{SlidingPuzzle, TilePatterns};
/// use plywise::prelude::*;
/// use plywise::puzzle::IdaStar;
///
/// let board = SlidingPuzzle::new(3, 3, &[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// let patterns = TilePatterns::build(&board, &Limits::none())?;
/// assert_eq!(IdaStar::new(patterns).solve(&board, &Limits::none())?.cost(), 31);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct TilePatterns {
    grid: Grid,
    goal: Goal,
    custom_goal: Vec<u8>,
    groups: Vec<TileGroup>,
    orientations: Vec<Orientation>,
}

#[derive(Clone)]
struct TileGroup {
    numbering: Arc<Numbering>,
    database: PatternDatabase,
}

/// The board as it is, or mirrored.
#[derive(Clone)]
struct Orientation {
    /// The cell that is seen in each cell's place, and the other way round.
    cells: [u8; MAX_CELLS],
    /// By home, the tile's number in its group.
    tiles: [u8; MAX_CELLS],
    /// Groups share a word, each with a bit for every cell. For each word and by home, this is the
    /// first bit of the tile's group, or 0.
    marks: Vec<[u64; MAX_CELLS]>,
}

impl Orientation {
    /// `owners` has the group of the tile with each home, and its number there.
    fn new(grid: Grid, owners: &[(usize, u8)], seen: impl Fn(usize) -> usize) -> Self {
        let mut orientation =
            Self { cells: [0; MAX_CELLS], tiles: [0; MAX_CELLS], marks: Vec::new() };
        let per_word = groups_per_word(grid);
        for cell in 0..grid.cells() {
            let (group, tile) = owners[seen(cell)];
            (orientation.cells[cell], orientation.tiles[cell]) = (seen(cell) as u8, tile);
            orientation
                .marks
                .resize(orientation.marks.len().max(group / per_word + 1), [0; MAX_CELLS]);
            orientation.marks[group / per_word][cell] = 1 << (group % per_word * grid.cells());
        }
        orientation
    }
}

#[inline]
fn groups_per_word(grid: Grid) -> usize {
    MAX_CELLS / grid.cells()
}

impl TilePatterns {
    /// Builds the databases for boards with the size and goal of `board`.
    ///
    /// # Errors
    ///
    /// The board has more than 64 cells, or as for [`PatternDatabase::build`].
    pub fn build(board: &SlidingPuzzle, limits: &Limits) -> Result<Self, Error> {
        let (grid, goal) = (board.grid(), board.goal());
        if grid.cells() > MAX_CELLS {
            return Err(Error::other(format!(
                "pattern databases take at most {MAX_CELLS} cells, not {}; use `LinearConflict`",
                grid.cells()
            )));
        }
        let blank = board.goal_board().blank_cell();
        let mut budget = limits.start();
        let mut owners = [(0, 0); MAX_CELLS];
        let mut groups = Vec::new();
        for alike in partition(grid, blank).chunk_by(|a, b| a.len() == b.len()) {
            let (numbering, slides) = placements::survey(grid, alike[0].len(), || budget.spend())?;
            let numbering = Arc::new(numbering);
            for homes in alike {
                for (tile, &home) in homes.iter().enumerate() {
                    owners[usize::from(home)] = (groups.len(), tile as u8);
                }
                let pattern = Placements { slides: &slides, goal: numbering.home(homes, blank) };
                let database = PatternDatabase::build(&pattern, &budget.remaining())?;
                budget.charge(database.size() as u64);
                groups.push(TileGroup { numbering: Arc::clone(&numbering), database });
            }
        }
        let custom_goal = board.custom_goal().to_vec();
        Ok(Self {
            grid,
            goal,
            custom_goal,
            groups,
            orientations: orientations(grid, blank, &owners),
        })
    }

    /// The number of entries in all the databases, at one byte each.
    pub fn size(&self) -> usize {
        self.groups.iter().map(|group| group.database.size()).sum()
    }

    /// The estimate of `game`, whose grid is `grid`.
    #[inline(always)]
    fn look_up(&self, game: &SlidingPuzzle, grid: Grid) -> u32 {
        let (cells, mut homes, mut positions) =
            (grid.cells(), [0; MAX_CELLS], [[0; MAX_GROUPS]; 2]);
        game.write_homes(&mut homes[..cells]);
        for (orientation, positions) in self.orientations.iter().zip(&mut positions) {
            let home_in = |cell: usize| {
                usize::from(homes[usize::from(orientation.cells[cell]) % MAX_CELLS]) % MAX_CELLS
            };
            let blank = usize::from(orientation.cells[game.blank_cell()]);
            let tile_cells = u64::MAX >> (MAX_CELLS - cells) & !(1 << blank);
            let (mut tile_in, mut positions) = ([0; MAX_CELLS], positions.iter_mut());
            for (marks, groups) in
                orientation.marks.iter().zip(self.groups.chunks(groups_per_word(grid)))
            {
                let mut word = 0;
                for cell in (0..cells).rev() {
                    let home = home_in(cell);
                    (word, tile_in[cell]) = (2 * word + marks[home], orientation.tiles[home]);
                }
                for (group, position) in groups.iter().zip(&mut positions) {
                    *position = group.numbering.position(word & tile_cells, &tile_in, blank) as u32;
                    word = word.unbounded_shr(cells as u32);
                }
            }
        }
        // The tables are read last and together, so that the waits for memory overlap.
        let cost = |(group, &position): (&TileGroup, &u32)| group.database.cost(position as usize);
        let sum = |positions: &[u32; MAX_GROUPS]| self.groups.iter().zip(positions).map(cost).sum();
        positions.iter().take(self.orientations.len()).map(sum).fold(0, u32::max)
    }
}

/// The homes of each group: the blank's row, and then the rest in strips two columns wide, since
/// neighbours get in each other's way most.
fn partition(grid: Grid, blank: usize) -> Vec<Vec<u8>> {
    // On the 15-puzzle, with the blank's home in the first corner, these save a third of the nodes.
    const BEST: [&[u8]; 3] = [&[12, 13, 14], &[1, 2, 4, 5, 8, 9], &[3, 6, 7, 10, 11, 15]];
    if grid == Grid::FIFTEEN && [0, 15].contains(&blank) {
        let turn =
            |homes: &[u8]| (0..16).filter(|cell| homes.contains(&(cell ^ blank as u8))).collect();
        return BEST.map(turn).into();
    }
    let place = |cell: &u8| grid.row_and_column(usize::from(*cell));
    let homes = (0..grid.cells() as u8).filter(|&cell| usize::from(cell) != blank);
    let (row, mut rest): (Vec<u8>, Vec<u8>) =
        homes.partition(|cell| place(cell).0 == grid.row_and_column(blank).0);
    rest.sort_by_key(|cell| place(cell).1 / 2);
    let size = placements::group_size(grid);
    let mut groups: Vec<_> =
        row.chunks(size).chain(rest.chunks(size)).map(<[u8]>::to_vec).collect();
    groups.iter_mut().for_each(|homes| homes.sort_unstable());
    groups.sort_by_key(Vec::len);
    groups
}

/// A mirrored board is as far from the goal as the board itself, if the blank's home stays put.
fn orientations(grid: Grid, blank: usize, owners: &[(usize, u8)]) -> Vec<Orientation> {
    let mirror = |cell| {
        let (row, column) = grid.row_and_column(cell);
        column * usize::from(grid.columns) + row
    };
    let mut orientations = vec![Orientation::new(grid, owners, |cell| cell)];
    if grid.rows == grid.columns && mirror(blank) == blank {
        orientations.push(Orientation::new(grid, owners, mirror));
    }
    orientations
}

impl Heuristic<SlidingPuzzle> for TilePatterns {
    fn estimate(&mut self, game: &SlidingPuzzle) -> u32 {
        if (game.grid(), game.goal()) != (self.grid, self.goal)
            || self.goal == Goal::Custom && game.custom_goal() != self.custom_goal
        {
            return Manhattan.estimate(game);
        }
        match self.grid {
            Grid::FIFTEEN => self.look_up(game, Grid::FIFTEEN),
            grid => self.look_up(game, grid),
        }
    }

    #[inline(always)]
    fn onward_moves(
        &mut self,
        game: &SlidingPuzzle,
        previous: &Direction,
        moves: &mut Moves<Direction>,
    ) -> bool {
        Manhattan.onward_moves(game, previous, moves)
    }
}

impl fmt::Debug for TilePatterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TilePatterns")
            .field("rows", &self.grid.rows)
            .field("columns", &self.grid.columns)
            .field("goal", &self.goal)
            .finish_non_exhaustive()
    }
}
