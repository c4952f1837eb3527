use std::ops::RangeInclusive;

use super::ranking::rank_by;
use crate::Score;

/// What a game search found: a move, and how far to trust it.
///
/// A search of your own builds one from [`new`](Self::new) and the `with_` methods.
///
/// ```
/// # #[cfg(feature = "games")] {
/// use plywise::games::tic_tac_toe::TicTacToe;
/// use plywise::prelude::*;
///
/// let game: TicTacToe = "XOX.O.X..".parse()?;
/// let report = Engine::default().search(&game, &Limits::none())?;
/// assert_eq!((*report.best_move(), report.score()), (7, Some(Score::win(1))));
/// assert!(report.is_proven());
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<M> {
    /// Never empty.
    line: Vec<M>,
    /// Empty where the best move has it all.
    shares: Vec<(M, Share)>,
    score: Option<Score>,
    bounds: Option<(Score, Score)>,
    is_proven: bool,
    depth: u32,
    nodes: u64,
    table_hits: u64,
    cutoffs: u64,
    stop_reason: StopReason,
}

/// From 0 to 1, so never NaN.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Share(f32);

impl Eq for Share {}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopReason {
    /// The result is exact, and more search cannot change it.
    Proven,
    /// It went as deep as it was asked to, or as deep as it can.
    Depth,
    /// The time ran out.
    Time,
    /// The node limit was reached.
    Nodes,
    /// A [`Stop`](crate::Stop) was triggered.
    Stopped,
}

impl<M> Report<M> {
    /// The same report on another line, which has at least one move.
    pub(crate) fn with_line<N>(&self, line: Vec<N>) -> Report<N> {
        let Self { score, is_proven, depth, nodes, table_hits, cutoffs, stop_reason, .. } = *self;
        let (shares, bounds) = (Vec::new(), self.bounds);
        Report {
            line,
            shares,
            score,
            bounds,
            is_proven,
            depth,
            nodes,
            table_hits,
            cutoffs,
            stop_reason,
        }
    }

    /// The move to play. It is always legal.
    pub fn best_move(&self) -> &M {
        &self.line[0]
    }

    /// The value of that move for the root player, or `None` where nothing was searched.
    pub fn score(&self) -> Option<Score> {
        self.score
    }

    /// Whether the score is the game's true value, resting on no estimate.
    ///
    /// Following the search's moves then gets that result, within that distance. Under
    /// [`Solver::outcome_only`](crate::search::Solver::outcome_only), the win may be nearer or larger.
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// The least and the most that the position has been proved to be worth to the root player. In
    /// an analysis of several moves, they are for this move.
    ///
    /// [`Solver`](crate::search::Solver) always has them, even when it is interrupted. The other
    /// searches give `None`.
    pub fn bounds(&self) -> Option<RangeInclusive<Score>> {
        self.bounds.map(|(lowest, highest)| lowest..=highest)
    }

    /// The expected play, starting with the best move. It ends where chance is to move, if not
    /// before.
    pub fn line(&self) -> &[M] {
        &self.line
    }

    /// Each move's share, from 0 to 1, with the largest first. The shares sum to 1, and a move that
    /// is left out has none.
    ///
    /// For [`Mcts`](crate::search::Mcts) it is the share of the visits, for
    /// [`Puct`](crate::search::Puct) the improved policy, and for a search that mixes its play, the
    /// probability of the move. Any other search gives its best move a share of 1.
    pub fn shares(&self) -> impl Iterator<Item = (&M, f32)> {
        let whole = self.shares.is_empty().then(|| (self.best_move(), 1.0));
        self.shares.iter().map(|(mv, share)| (mv, share.0)).chain(whole)
    }

    /// The last depth that was finished, in player moves.
    pub fn depth(&self) -> u32 {
        self.depth
    }

    /// The positions that this call visited.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The positions that the transposition table answered.
    pub fn table_hits(&self) -> u64 {
        self.table_hits
    }

    /// The positions at which pruning ended the search of their moves.
    pub fn cutoffs(&self) -> u64 {
        self.cutoffs
    }

    /// Why the search ended.
    pub fn stop_reason(&self) -> StopReason {
        self.stop_reason
    }

    /// A move with no score, at depth 0, which stopped for [`StopReason::Depth`].
    pub fn new(best_move: M) -> Self {
        Self {
            line: vec![best_move],
            shares: Vec::new(),
            score: None,
            bounds: None,
            is_proven: false,
            depth: 0,
            nodes: 0,
            table_hits: 0,
            cutoffs: 0,
            stop_reason: StopReason::Depth,
        }
    }

    /// Sets the score.
    #[must_use]
    pub fn with_score(mut self, score: Score) -> Self {
        self.score = Some(score);
        self
    }

    /// Sets the [bounds](Self::bounds).
    #[must_use]
    pub fn with_bounds(mut self, bounds: RangeInclusive<Score>) -> Self {
        self.bounds = Some(bounds.into_inner());
        self
    }

    /// Sets whether the score is proven.
    #[must_use]
    pub fn with_proven(mut self, is_proven: bool) -> Self {
        self.is_proven = is_proven;
        self
    }

    /// Sets the moves expected after the best one.
    #[must_use]
    pub fn with_continuation(mut self, moves: impl IntoIterator<Item = M>) -> Self {
        self.line.truncate(1);
        self.line.extend(moves);
        self
    }

    /// Sets the [shares](Self::shares) in proportion to these weights, one for each move. A move is
    /// left out unless its weight is positive and finite.
    #[must_use]
    pub fn with_shares(mut self, weights: impl IntoIterator<Item = (M, f32)>) -> Self {
        let weights = weights.into_iter().filter(|(_, weight)| *weight > 0.0 && weight.is_finite());
        self.shares = weights.map(|(mv, weight)| (mv, Share(weight))).collect();
        let total: f64 = self.shares.iter().map(|(_, weight)| f64::from(weight.0)).sum();
        for (_, share) in &mut self.shares {
            share.0 = (f64::from(share.0) / total) as f32;
        }
        rank_by(&mut self.shares, |(_, first), (_, second)| second.0.total_cmp(&first.0));
        self
    }

    /// Sets the depth.
    #[must_use]
    pub fn with_depth(mut self, depth: u32) -> Self {
        self.depth = depth;
        self
    }

    /// Sets the node count.
    #[must_use]
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.nodes = nodes;
        self
    }

    /// Sets the count of table hits.
    #[must_use]
    pub fn with_table_hits(mut self, table_hits: u64) -> Self {
        self.table_hits = table_hits;
        self
    }

    /// Sets the count of cut-offs.
    #[must_use]
    pub fn with_cutoffs(mut self, cutoffs: u64) -> Self {
        self.cutoffs = cutoffs;
        self
    }

    /// Sets why the search ended.
    #[must_use]
    pub fn with_stop_reason(mut self, stop_reason: StopReason) -> Self {
        self.stop_reason = stop_reason;
        self
    }
}
