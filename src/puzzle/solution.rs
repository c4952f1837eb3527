/// Moves that solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<M> {
    moves: Vec<M>,
    cost: u64,
    nodes: u64,
}

impl<M> Solution<M> {
    /// A solution, for a search of your own.
    pub fn new(moves: Vec<M>, cost: u64, nodes: u64) -> Self {
        Self { moves, cost, nodes }
    }

    /// The moves, in order. A solved start needs none.
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// The sum of the moves' costs.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The positions that the search generated, in all the calls that worked on this start.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }
}
