mod layout;
mod memo;
mod partition;
mod placements;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use self::layout::Layout;
use self::memo::Memo;
use self::partition::{LARGE, SMALL};
use self::placements::{MAX_CELLS, Numbering};
use super::grid::Grid;
use super::{Direction, Goal, Manhattan, SlidingPuzzle};
use crate::puzzle::{Heuristic, Pattern, PatternDatabase};
use crate::{Error, FileErrorKind, Limits, Moves};

/// An 8×8 board has the most: 3 in the blank's row, and 19 others.
const MAX_GROUPS: usize = 22;

/// Additive pattern databases (Korf and Felner): the tiles are split into groups, and the estimate
/// is the sum of the moves that each group's own tiles need. It never overestimates, and is never
/// below [`Manhattan`].
///
/// The 15-puzzle gets groups of 6, 6 and 3 tiles; larger boards get smaller groups, unless they
/// are [built large](Self::build_large). Where the goal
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
    /// What a file calls the database.
    name: String,
    database: PatternDatabase,
    groups: Vec<TileGroup>,
    orientations: Vec<Orientation>,
    memo: Memo,
}

#[derive(Clone)]
struct TileGroup {
    numbering: Arc<Numbering>,
    /// Where its positions begin in the database.
    first: usize,
}

/// The board as it is, or mirrored.
#[derive(Clone)]
struct Orientation {
    /// The cell that is seen in each cell's place, and the other way round.
    cells: [u8; MAX_CELLS],
    /// By home, the tile's group, and its number there.
    groups: [u8; MAX_CELLS],
    tiles: [u8; MAX_CELLS],
    /// Groups share a word, each with a bit for every cell. For each word and by home, this is the
    /// first bit of the tile's group, or 0.
    marks: Vec<[u64; MAX_CELLS]>,
}

impl Orientation {
    /// `owners` has the group of the tile with each home, and its number there.
    fn new(grid: Grid, owners: &[(usize, u8)], seen: impl Fn(usize) -> usize) -> Self {
        let mut orientation = Self {
            cells: [0; MAX_CELLS],
            groups: [0; MAX_CELLS],
            tiles: [0; MAX_CELLS],
            marks: Vec::new(),
        };
        let per_word = groups_per_word(grid);
        for cell in 0..grid.cells() {
            let (group, tile) = owners[seen(cell)];
            (orientation.cells[cell], orientation.tiles[cell]) = (seen(cell) as u8, tile);
            orientation.groups[cell] = group as u8;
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
        Self::build_within(board, SMALL, limits)
    }

    /// Like [`build`](Self::build), with groups that may be sixteen times as large. The 24-puzzle
    /// gets four groups of 6 tiles, which take 0.7 GB. Up to 16 cells it makes no difference.
    ///
    /// # Errors
    ///
    /// Those of [`build`](Self::build).
    pub fn build_large(board: &SlidingPuzzle, limits: &Limits) -> Result<Self, Error> {
        Self::build_within(board, LARGE, limits)
    }

    fn build_within(board: &SlidingPuzzle, size: usize, limits: &Limits) -> Result<Self, Error> {
        let (layout, mut budget) = (Layout::new(board, size)?, limits.start());
        let placements = layout.survey(&mut budget)?;
        let database = PatternDatabase::build(&placements, &budget.remaining())?;
        Ok(layout.assemble(board, &placements, database))
    }

    /// Writes the databases to a file, whole or not at all.
    ///
    /// # Errors
    ///
    /// [`Error::Io`].
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.database.save(&self.name, path)
    }

    /// Reads the databases that were [saved](Self::save) for boards with the size of `board`, and
    /// with the blank in the same cell of their goal.
    ///
    /// # Errors
    ///
    /// As for [`PatternDatabase::load`].
    pub fn load(board: &SlidingPuzzle, path: impl AsRef<Path>) -> Result<Self, Error> {
        let read = |size| {
            let layout = Layout::new(board, size)?;
            PatternDatabase::load(&layout.name(), &path).map(|database| (layout, database))
        };
        let (layout, database) = match read(SMALL) {
            Err(Error::BadFile { kind: FileErrorKind::OtherSetup, .. }) => read(LARGE)?,
            result => result?,
        };
        let placements = layout.survey(&mut Limits::none().start())?;
        if database.size() != placements.size() {
            let (path, expected) = (path.as_ref().display(), placements.size());
            let found = database.size();
            return Err(Error::other(format!(
                "{path}: the file has {found} entries, not {expected}"
            )));
        }
        Ok(layout.assemble(board, &placements, database))
    }

    /// The number of entries in all the databases, at one byte each.
    pub fn size(&self) -> usize {
        self.database.size()
    }

    #[inline(always)]
    fn is_for(&self, game: &SlidingPuzzle) -> bool {
        (game.grid(), game.goal()) == (self.grid, self.goal)
            && (self.goal != Goal::Custom || game.custom_goal() == self.custom_goal)
    }

    /// The estimate of `game`, after `mv` if there is one.
    #[inline(never)]
    fn look_up(&self, game: &SlidingPuzzle, mv: Option<Direction>) -> u32 {
        let mut positions = [[0; MAX_GROUPS]; 2];
        self.locate(game, mv, |orientation, group, position, _| {
            positions[orientation][group] = position as u32;
        });
        // The tables are read last and together, so that the waits for memory overlap.
        let sum = |positions: &[u32; MAX_GROUPS]| {
            positions[..self.groups.len()].iter().map(|&at| self.database.cost(at as usize)).sum()
        };
        positions.iter().take(self.orientations.len()).map(sum).fold(0, u32::max)
    }

    /// Calls `visit` with each orientation and group, its position, and its cells and order.
    #[inline(always)]
    fn locate(
        &self,
        game: &SlidingPuzzle,
        mv: Option<Direction>,
        mut visit: impl FnMut(usize, usize, usize, (u64, u16)),
    ) {
        let (cells, per_word) = (self.grid.cells(), groups_per_word(self.grid));
        let (mut homes, mut blank) = ([0; MAX_CELLS], game.blank_cell());
        game.write_homes(&mut homes[..cells]);
        if let Some(from) = mv.and_then(|mv| self.grid.neighbour(blank, mv)) {
            homes.swap(blank, from);
            blank = from;
        }
        for (index, orientation) in self.orientations.iter().enumerate() {
            let home_in = |cell: usize| {
                usize::from(homes[usize::from(orientation.cells[cell]) % MAX_CELLS]) % MAX_CELLS
            };
            let blank = usize::from(orientation.cells[blank]);
            let tile_cells = u64::MAX >> (MAX_CELLS - cells) & !(1 << blank);
            let (mut tile_in, mut groups) = ([0; MAX_CELLS], self.groups.iter().enumerate());
            for marks in &orientation.marks {
                let mut word = 0;
                for cell in (0..cells).rev() {
                    let home = home_in(cell);
                    (word, tile_in[cell]) = (2 * word + marks[home], orientation.tiles[home]);
                }
                for (number, group) in groups.by_ref().take(per_word) {
                    let occupied = word & tile_cells;
                    let (position, order) = group.numbering.position(occupied, &tile_in, blank);
                    visit(index, number, group.first + position, (occupied, order));
                    word = word.unbounded_shr(cells as u32);
                }
            }
        }
    }
}

impl Heuristic<SlidingPuzzle> for TilePatterns {
    fn estimate(&mut self, game: &SlidingPuzzle) -> u32 {
        if self.is_for(game) { self.look_up(game, None) } else { Manhattan.estimate(game) }
    }

    #[inline(always)]
    fn after(&mut self, parent: &SlidingPuzzle, mv: &Direction, before: u32) -> u32 {
        match parent.packed() {
            _ if !self.is_for(parent) => Manhattan.after(parent, mv, before),
            Some(board) => self.after_by_memo(parent, board, *mv),
            None => self.look_up(parent, Some(*mv)),
        }
    }

    #[inline(always)]
    fn onward_moves(
        &mut self,
        game: &SlidingPuzzle,
        previous: &Direction,
        moves: &mut Moves<Direction>,
    ) -> bool {
        game.onward_moves(*previous, moves);
        if let Some(board) = game.packed()
            && self.is_for(game)
        {
            self.prepare(game, board, moves);
        }
        true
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
