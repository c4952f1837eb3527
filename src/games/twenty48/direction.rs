use std::fmt;

/// Where the tiles slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards the first column.
    Left,
    /// Towards the last row.
    Down,
    /// Towards the last column.
    Right,
    /// Towards the first row.
    Up,
}

impl Direction {
    /// The four directions, in the order in which slides are listed.
    pub const ALL: [Self; 4] = [Self::Left, Self::Down, Self::Right, Self::Up];
}

/// `left`, `down`, `right` or `up`.
impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "left",
            Self::Down => "down",
            Self::Right => "right",
            Self::Up => "up",
        })
    }
}
