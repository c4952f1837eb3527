use crate::Game;

/// Estimates the cost still to pay. Any closure `|game: &MyPuzzle| -> u32` is one.
pub trait Heuristic<G: Game> {
    /// The estimated cost from `game` to a solution. Solutions are optimal if it never
    /// overestimates.
    fn estimate(&mut self, game: &G) -> u32;

    /// The estimate after playing `mv` in `parent`, whose own estimate is `before`. Override it
    /// when a move changes the estimate by an amount that is cheap to compute.
    #[inline]
    #[allow(unused_variables)]
    fn after(&mut self, parent: &G, mv: &G::Move, before: u32) -> u32 {
        let mut child = parent.clone();
        child.play(mv);
        self.estimate(&child)
    }
}

impl<G: Game, F: FnMut(&G) -> u32> Heuristic<G> for F {
    #[inline]
    fn estimate(&mut self, game: &G) -> u32 {
        self(game)
    }
}
