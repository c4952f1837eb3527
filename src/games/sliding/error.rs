use super::SlidingPuzzle;

/// Why some tiles are not a sliding puzzle. Rows and columns count from 1 here.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is too short or too long.
    #[error(
        "a board cannot be {rows}×{columns}; each side must be from 2 to {}",
        SlidingPuzzle::MAX_SIDE
    )]
    #[non_exhaustive]
    Size {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        columns: usize,
    },

    /// The tiles do not fill the board exactly.
    #[error("the board needs {expected} tiles, the blank included, but has {found}")]
    #[non_exhaustive]
    TileCount {
        /// The number of cells.
        expected: usize,
        /// The number of tiles.
        found: usize,
    },

    /// A tile's number is too high for the board.
    #[error(
        "{tile} at row {row}, column {column} is too high for this board, and {} is missing",
        name(*missing)
    )]
    #[non_exhaustive]
    TileTooHigh {
        /// The tile.
        tile: usize,
        /// Its row.
        row: usize,
        /// Its column.
        column: usize,
        /// The lowest tile that is absent; 0 is the blank.
        missing: usize,
    },

    /// A tile, or the blank, is there twice.
    #[error(
        "{} appears twice, again at row {row}, column {column}, and {} is missing",
        name(*tile),
        name(*missing)
    )]
    #[non_exhaustive]
    TileTwice {
        /// The tile; 0 is the blank.
        tile: usize,
        /// The row of its second appearance.
        row: usize,
        /// The column of its second appearance.
        column: usize,
        /// The lowest tile that is absent; 0 is the blank.
        missing: usize,
    },
}

fn name(tile: usize) -> String {
    if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") }
}
