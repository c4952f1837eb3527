use crate::Score;

/// Sees each step of a textbook search below the root, in order.
pub(crate) trait Observer<M> {
    /// The search plays `mv` in the open node. `window` is the alpha and beta that it passes down,
    /// if it prunes; `Score::MIN` and `Score::MAX` are the open ends.
    fn enter(&mut self, mv: &M, window: Option<(Score, Score)>);

    /// The node entered last is worth `score` to the root player.
    fn leave(&mut self, score: Score);
}
