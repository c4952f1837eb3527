/// How far a puzzle search has got without a final answer.
///
/// It comes from [`PuzzleSearch::unfinished`](super::PuzzleSearch::unfinished). A search of your
/// own builds one from [`new`](Self::new) and the `with_` methods.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleReport<M> {
    moves: Vec<M>,
    cost: u64,
    nodes: u64,
    lower_bound: u64,
    is_solved: bool,
    is_paused: bool,
}

impl<M> PuzzleReport<M> {
    /// The most promising path from the start: the best solution so far, or else the way to the
    /// position with the lowest estimate. A search with no heuristic has no moves to show.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The sum of those moves' costs.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The positions generated from this start, in all the calls that have worked on it.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// No solution within the depth limit costs less, if the heuristic never overestimates. A
    /// search for the fewest moves gives a number of moves.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether the moves solve the puzzle, though a cheaper solution may exist.
    pub fn is_solved(&self) -> bool {
        self.is_solved
    }

    /// Whether [`resume`](super::PuzzleSearch::resume) would go on from here. It would not if the
    /// search has filled its memory, or has tried all that its depth limit or its method allows.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// A path that is not a solution, with a lower bound of 0, from a search that cannot go on.
    pub fn new(moves: Vec<M>, cost: u64, nodes: u64) -> Self {
        Self { moves, cost, nodes, lower_bound: 0, is_solved: false, is_paused: false }
    }

    /// Sets the lower bound.
    #[must_use]
    pub fn with_lower_bound(self, lower_bound: u64) -> Self {
        Self { lower_bound, ..self }
    }

    /// Sets whether the moves solve the puzzle.
    #[must_use]
    pub fn with_solved(self, is_solved: bool) -> Self {
        Self { is_solved, ..self }
    }

    /// Sets whether `resume` would go on from here.
    #[must_use]
    pub fn with_paused(self, is_paused: bool) -> Self {
        Self { is_paused, ..self }
    }
}
