/// How much a check that passed has seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    pub(super) positions: usize,
    pub(super) endings: usize,
    pub(super) solvable: usize,
    pub(super) is_exhaustive: bool,
}

impl Coverage {
    /// The distinct positions that were checked.
    pub fn positions(&self) -> usize {
        self.positions
    }

    /// Those of them that end the game.
    pub fn endings(&self) -> usize {
        self.endings
    }

    /// Those of them at which a heuristic was held against a known solution.
    pub fn solvable(&self) -> usize {
        self.solvable
    }

    /// Whether they are all that can be reached.
    pub fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }
}
