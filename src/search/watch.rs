use crate::Score;

/// Sees each step of a textbook search below the root, in order. `()` sees nothing, at no cost.
#[allow(unused_variables)]
pub(crate) trait Watch<M> {
    /// The search plays `mv` in the open node. `window` is the alpha and beta that it passes down,
    /// if it prunes; `Score::MIN` and `Score::MAX` are the open ends.
    #[inline]
    fn enter(&mut self, mv: &M, window: Option<(Score, Score)>) {}

    /// The node entered last is worth `score` to the root player.
    #[inline]
    fn leave(&mut self, score: Score) {}
}

impl<M> Watch<M> for () {}
