use std::fmt;
use std::hash::{Hash, Hasher};

use super::goal::homes;
use super::grid::Grid;
use super::large::Large;
use super::packed::{self, Packed};
use super::{Direction, Goal};
use crate::games::BoardError;
use crate::puzzle::Reversible;
use crate::{Game, Moves, Outcome, Rng, Turn};

/// A position of the sliding puzzle, with its goal. Tile 0 is the blank.
///
/// Each side is from 2 to 16. A board of up to 16 cells with a named goal takes 16 bytes
/// and never allocates. The blank is tried up, left, right, down.
#[derive(PartialEq, Eq)]
pub struct SlidingPuzzle(Form);

#[derive(PartialEq, Eq)]
enum Form {
    Packed(Packed),
    Large(Box<Large>),
}

const _: () = assert!(size_of::<SlidingPuzzle>() <= 16);

/// Evaluates `$body` with `$board` bound to whichever form the puzzle has.
macro_rules! either_form {
    ($form:expr, $board:ident => $body:expr) => {
        match $form {
            Form::Packed($board) => $body,
            Form::Large($board) => $body,
        }
    };
}

impl SlidingPuzzle {
    /// A board with `tiles` row by row, and the default goal. It need not be solvable.
    ///
    /// # Errors
    ///
    /// A side is out of range, or `tiles` is not each number below `rows * columns` once.
    pub fn new(rows: usize, columns: usize, tiles: &[usize]) -> Result<Self, BoardError> {
        let grid = Grid::new(rows, columns)?;
        grid.check(tiles)?;
        Ok(Self::solved(rows, columns, Goal::default())?.with_tiles(tiles))
    }

    /// The board that `goal` describes.
    ///
    /// # Errors
    ///
    /// A side is out of range, or `goal` is [`Goal::Custom`].
    pub fn solved(rows: usize, columns: usize, goal: Goal) -> Result<Self, BoardError> {
        let grid = Grid::new(rows, columns)?;
        let tiles = goal.tiles(grid).ok_or_else(|| {
            BoardError::new("a custom goal names no tiles; take a puzzle's `goal_board`".into())
        })?;
        Ok(Self::arrange(grid, goal, &tiles, &tiles))
    }

    /// The same tiles, with another goal.
    #[must_use]
    pub fn with_goal(&self, goal: Goal) -> Self {
        let arrange = |solved: Vec<_>| Self::arrange(self.grid(), goal, &solved, &self.tiles());
        goal.tiles(self.grid()).map_or_else(|| self.clone(), arrange)
    }

    /// The same tiles, with the tiles of `board` as their goal. That goal is [`Goal::Custom`],
    /// unless it has a name. A search for a custom goal visits the same positions, but more slowly.
    ///
    /// ```
    /// use plywise::games::sliding::{Manhattan, SlidingPuzzle};
    /// use plywise::prelude::*;
    /// use plywise::puzzle::IdaStar;
    ///
    /// let start: SlidingPuzzle = "123/456/78_".parse()?;
    /// let puzzle = start.with_goal_board(&"123/4_5/786".parse()?)?;
    /// assert_eq!(IdaStar::new(Manhattan::default()).solve(&puzzle, &Limits::none())?.cost(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The two boards differ in shape.
    pub fn with_goal_board(&self, board: &Self) -> Result<Self, BoardError> {
        let (grid, solved) = (self.grid(), board.tiles());
        if board.grid() != grid {
            let [start, goal] = [self, board].map(|b| format!("{}×{}", b.rows(), b.columns()));
            return Err(BoardError::new(format!("the goal is {goal}, but the start is {start}")));
        }
        let named = Goal::ALL.iter().find(|goal| goal.tiles(grid).as_ref() == Some(&solved));
        Ok(Self::arrange(grid, *named.unwrap_or(&Goal::Custom), &solved, &self.tiles()))
    }

    /// This puzzle, solved.
    #[must_use]
    pub fn goal_board(&self) -> Self {
        self.with_tiles(&self.solved_tiles())
    }

    /// A board of the same size and goal, drawn uniformly from all the solvable ones.
    #[must_use]
    pub fn scrambled(&self, seed: u64) -> Self {
        let (mut rng, mut tiles) = (Rng::new(seed), self.solved_tiles());
        loop {
            rng.shuffle(&mut tiles);
            let board = self.with_tiles(&tiles);
            if board.may_be_solvable() {
                return board;
            }
        }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        usize::from(self.grid().rows)
    }

    /// The number of columns.
    #[inline]
    pub fn columns(&self) -> usize {
        usize::from(self.grid().columns)
    }

    /// The arrangement that solves this puzzle.
    #[inline]
    pub fn goal(&self) -> Goal {
        either_form!(&self.0, board => board.goal())
    }

    /// The tiles, row by row.
    pub fn tiles(&self) -> Vec<usize> {
        let solved = self.solved_tiles();
        let blank = self.blank_cell();
        let tile_in = |cell| if cell == blank { 0 } else { solved[self.offset(cell) ^ cell] };
        (0..solved.len()).map(tile_in).collect()
    }

    /// The row and the column of the blank, from 0.
    pub fn blank(&self) -> (usize, usize) {
        self.grid().row_and_column(self.blank_cell())
    }

    /// The tile that a move would slide, or `None` if the blank is at that edge.
    pub fn tile_towards(&self, direction: Direction) -> Option<usize> {
        self.grid().neighbour(self.blank_cell(), direction).map(|cell| self.tiles()[cell])
    }

    /// Whether every tile is where the goal wants it.
    #[inline]
    pub fn is_solved(&self) -> bool {
        either_form!(&self.0, board => board.is_solved())
    }

    /// Whether some moves lead to `goal`. Half of all boards can reach any one goal.
    pub fn can_reach(&self, goal: Goal) -> bool {
        let (grid, blank) = (self.grid(), self.blank_cell());
        let solved = goal.tiles(grid).unwrap_or_else(|| self.solved_tiles());
        let mut homes = homes(&solved, &self.tiles());
        // Each move is one swap and one step of the blank, so the two counts agree in parity.
        let mut swaps_and_steps = grid.distance(blank, homes[blank]);
        for cell in 0..homes.len() {
            while homes[cell] != cell {
                let home = homes[cell];
                homes.swap(cell, home);
                swaps_and_steps += 1;
            }
        }
        swaps_and_steps % 2 == 0
    }

    fn solved_tiles(&self) -> Vec<usize> {
        self.goal()
            .tiles(self.grid())
            .unwrap_or_else(|| self.custom_goal().iter().map(|&tile| tile.into()).collect())
    }

    /// The tiles of the goal, and none if it has a name.
    #[inline]
    pub(super) fn custom_goal(&self) -> &[u8] {
        match &self.0 {
            Form::Packed(_) => &[],
            Form::Large(board) => board.custom_goal(),
        }
    }

    fn with_tiles(&self, tiles: &[usize]) -> Self {
        Self::arrange(self.grid(), self.goal(), &self.solved_tiles(), tiles)
    }

    fn arrange(grid: Grid, goal: Goal, solved: &[usize], tiles: &[usize]) -> Self {
        let blank = tiles.iter().position(|&tile| tile == 0).expect("the tiles were checked");
        let homes = homes(solved, tiles).into_iter().enumerate();
        let mut offsets: Vec<u8> = homes.map(|(cell, home)| (cell ^ home) as u8).collect();
        offsets[blank] = 0;
        if goal == Goal::Custom {
            offsets.extend(solved.iter().map(|&tile| tile as u8));
        }
        Self(if grid.cells() <= packed::MAX_CELLS && goal != Goal::Custom {
            Form::Packed(Packed::new(grid, goal, blank, &offsets))
        } else {
            Form::Large(Box::new(Large::new(grid, goal, blank, &offsets)))
        })
    }

    #[inline]
    pub(super) fn grid(&self) -> Grid {
        match &self.0 {
            Form::Packed(board) => board.grid(),
            Form::Large(board) => board.grid,
        }
    }

    #[inline]
    pub(super) fn blank_cell(&self) -> usize {
        either_form!(&self.0, board => board.blank())
    }

    /// The cell's number XOR the home of its tile, and 0 for the blank.
    #[inline]
    pub(super) fn offset(&self, cell: usize) -> usize {
        either_form!(&self.0, board => board.offset(cell))
    }

    /// The home of the tile in `cell`, or `None` for the blank.
    #[inline]
    pub(super) fn home_in(&self, cell: usize) -> Option<usize> {
        (cell != self.blank_cell()).then(|| self.offset(cell) ^ cell)
    }

    /// Writes the home of each cell's tile. The blank's cell gets its own number.
    #[inline]
    pub(super) fn write_homes(&self, homes: &mut [u8]) {
        either_form!(&self.0, board => {
            for (cell, home) in homes.iter_mut().enumerate() {
                *home = (board.offset(cell) ^ cell) as u8;
            }
        });
    }

    /// The board, if it is packed into a word.
    #[inline]
    pub(super) fn packed(&self) -> Option<Packed> {
        match self.0 {
            Form::Packed(board) => Some(board),
            Form::Large(_) => None,
        }
    }

    /// What the move adds to its tile's distance from home.
    #[inline]
    pub(super) fn delta(&self, direction: Direction) -> i32 {
        either_form!(&self.0, board => board.delta(direction))
    }

    /// Every move but the one that takes back `previous`.
    #[inline(always)]
    pub(super) fn onward_moves(&self, previous: Direction, moves: &mut Moves<Direction>) {
        *moves = either_form!(&self.0, board => board.exits(Some(previous))).to_moves();
    }

    #[inline(never)]
    fn clone_from_large(&mut self, source: &Self) {
        match (&mut self.0, &source.0) {
            (Form::Large(board), Form::Large(other)) if board.is_like(other) => {
                board.copy_from(other);
            }
            _ => *self = source.clone(),
        }
    }
}

impl Game for SlidingPuzzle {
    type Move = Direction;

    #[inline]
    fn players(&self) -> usize {
        1
    }

    #[inline]
    fn turn(&self) -> Turn {
        if self.is_solved() { Turn::Over(Outcome::Win(0)) } else { Turn::Player(0) }
    }

    #[inline(always)]
    fn moves(&self, moves: &mut Moves<Direction>) {
        *moves = either_form!(&self.0, board => board.exits(None)).to_moves();
    }

    #[inline]
    fn play(&mut self, mv: &Direction) {
        either_form!(&mut self.0, board => board.play(*mv));
    }

    #[inline]
    fn heap_bytes(&self) -> Option<usize> {
        Some(match &self.0 {
            Form::Packed(_) => 0,
            Form::Large(board) => board.boxed_bytes(),
        })
    }

    fn may_be_solvable(&self) -> bool {
        self.can_reach(self.goal())
    }

    #[inline]
    fn undo() -> Option<fn(&mut Self, &Direction)> {
        Some(|board, mv| board.play(&mv.opposite()))
    }
}

impl Reversible for SlidingPuzzle {
    fn goals(&self) -> Vec<Self> {
        vec![self.goal_board()]
    }

    #[inline]
    fn predecessors(&self, mut visit: impl FnMut(Self)) {
        for mv in &either_form!(&self.0, board => board.exits(None)).to_moves() {
            let mut earlier = self.clone();
            earlier.play(mv);
            visit(earlier);
        }
    }
}

impl Clone for SlidingPuzzle {
    #[inline]
    fn clone(&self) -> Self {
        Self(match &self.0 {
            Form::Packed(board) => Form::Packed(*board),
            Form::Large(board) => Form::Large(board.boxed_copy()),
        })
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match (&mut self.0, &source.0) {
            (Form::Packed(board), Form::Packed(other)) => *board = *other,
            _ => self.clone_from_large(source),
        }
    }
}

impl Hash for SlidingPuzzle {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        either_form!(&self.0, board => board.hash(state));
    }
}

impl fmt::Debug for SlidingPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("SlidingPuzzle");
        fields.field("tiles", &self.tiles().chunks(self.columns()).collect::<Vec<_>>());
        match self.custom_goal() {
            [] => fields.field("goal", &self.goal()),
            tiles => fields.field("goal", &tiles.chunks(self.columns()).collect::<Vec<_>>()),
        };
        fields.finish()
    }
}
