//! From a board to its groups, their numbering, and the finished heuristic.

use std::sync::Arc;

use super::memo::Memo;
use super::partition::partition;
use super::placements::{self, GroupMoves, MAX_CELLS, Placements};
use super::{Orientation, TileGroup, TilePatterns};
use crate::games::sliding::SlidingPuzzle;
use crate::games::sliding::grid::Grid;
use crate::puzzle::PatternDatabase;
use crate::{Budget, Error};

/// The groups of one size of board, with the blank at home in one cell.
pub(super) struct Layout {
    grid: Grid,
    blank: usize,
    /// The homes of each group. Groups of one size are together.
    groups: Vec<Vec<u8>>,
}

impl Layout {
    pub fn new(board: &SlidingPuzzle, size: usize) -> Result<Self, Error> {
        let (grid, blank) = (board.grid(), board.goal_board().blank_cell());
        if grid.cells() > MAX_CELLS {
            return Err(Error::other(format!(
                "pattern databases take at most {MAX_CELLS} cells, not {}; use `LinearConflict`",
                grid.cells()
            )));
        }
        Ok(Self { grid, blank, groups: partition(grid, blank, size) })
    }

    /// Saved files rest on this text, and on the numbering of the positions.
    pub fn name(&self) -> String {
        let list = |homes: &Vec<u8>| homes.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        let groups = self.groups.iter().map(list).collect::<Vec<_>>().join(", ");
        format!(
            "sliding {}x{}, blank {}, groups {groups}",
            self.grid.rows, self.grid.columns, self.blank
        )
    }

    pub fn survey(&self, budget: &mut Budget) -> Result<Placements, Error> {
        let (mut groups, mut first) = (Vec::new(), 0);
        for alike in self.groups.chunk_by(|a, b| a.len() == b.len()) {
            let moves = Arc::new(placements::survey(self.grid, alike[0].len(), || budget.spend())?);
            for homes in alike {
                let goal = moves.numbering.home(homes, self.blank);
                groups.push(GroupMoves { moves: Arc::clone(&moves), first, goal });
                first += moves.numbering.size;
            }
        }
        Ok(Placements(groups))
    }

    pub fn assemble(
        &self,
        board: &SlidingPuzzle,
        placements: &Placements,
        database: PatternDatabase,
    ) -> TilePatterns {
        let mut owners = [(0, 0); MAX_CELLS];
        for (group, homes) in self.groups.iter().enumerate() {
            (0..).zip(homes).for_each(|(tile, &home)| owners[usize::from(home)] = (group, tile));
        }
        let group = |group: &GroupMoves| TileGroup {
            numbering: Arc::clone(&group.moves.numbering),
            first: group.first,
        };
        TilePatterns {
            grid: self.grid,
            goal: board.goal(),
            custom_goal: board.custom_goal().to_vec(),
            name: self.name(),
            database,
            groups: placements.0.iter().map(group).collect(),
            orientations: orientations(self.grid, self.blank, &owners),
            memo: Memo::default(),
        }
    }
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
