//! What makes a move promising: the evaluator's priority, then what has worked before, and far from
//! the leaves a look at the position that it leads to.

use super::history::rough_log2;
use super::searcher::PvsSearcher;
use super::window::SearchWindow;
use crate::search::common::{Abort, MovePicker, NodeInfo, Rank, Searcher, TableEntry, rankable};
use crate::{Evaluator, Game, Score, Turn};

// In the units of the history:
/// What the best estimate among a node's children is worth beside the worst.
const ESTIMATE_WEIGHT: f32 = 65536.0;
/// What it is worth to leave the opponent half as many replies.
const REPLIES_WEIGHT: f32 = 65536.0;
/// What it is worth to have been best in a shallower search.
const TABLE_MOVE_WEIGHT: i32 = 16384;

/// What a look at the position after a move showed.
#[derive(Clone, Copy)]
pub(super) struct Preview {
    score: Score,
    /// The logarithm of the number of the opponent's replies.
    breadth: f32,
}

/// Whether a look at every child costs little beside the subtree that it orders.
#[inline(always)]
fn is_worth_previews(depth: u32, moves: usize) -> bool {
    moves > 1 && depth >= if moves >= 40 { 4 } else { 6 }
}

impl<G: Game, E: Evaluator<G>> PvsSearcher<'_, G, E> {
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
        table_move: Option<usize>,
    ) -> Result<MovePicker, Abort> {
        if is_worth_previews(node.depth.remaining(), moves.len()) {
            self.rank_by_previews(game, moves, node, table_move)
        } else {
            Ok(self.rank_by_history(game, moves, node))
        }
    }

    /// Whether the table's move should compete with the others, instead of going first.
    ///
    /// Several moves often refute, and a small search keeps the first that it finds. Once the
    /// subtree is large, it pays to look for a cheaper one, unless the evaluator has its own order.
    #[inline(always)]
    pub(super) fn is_due_for_review(
        &mut self,
        game: &G,
        moves: &[G::Move],
        entry: TableEntry,
        node: NodeInfo,
        window: SearchWindow,
    ) -> bool {
        is_worth_previews(node.depth.remaining(), moves.len())
            && !is_worth_previews(entry.depth(), moves.len())
            && window.is_null()
            && moves.iter().all(|mv| self.context.evaluator.priority(game, mv) == 0)
    }

    #[inline(always)]
    pub(super) fn rank_by_history(
        &mut self,
        game: &G,
        moves: &[G::Move],
        node: NodeInfo,
    ) -> MovePicker {
        let (history_score, evaluator) = (self.history.scores(node), &mut *self.context.evaluator);
        MovePicker::new(
            &mut self.ranks,
            moves,
            #[inline(always)]
            |index, mv| Rank::by_history(evaluator.priority(game, mv), history_score(mv), index),
        )
    }

    #[inline(never)]
    fn rank_by_previews(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
        table_move: Option<usize>,
    ) -> Result<MovePicker, Abort> {
        self.previews.clear();
        for mv in rankable(moves) {
            let preview = self.after(game, mv, |searcher, child| searcher.preview(child, node))?;
            self.previews.push(preview);
        }
        let merit = merits(&self.previews, table_move);
        let (history_score, evaluator) = (self.history.scores(node), &mut *self.context.evaluator);
        Ok(MovePicker::new(&mut self.ranks, moves, |index, mv| {
            Rank::by_history(evaluator.priority(game, mv), merit(index) + history_score(mv), index)
        }))
    }

    /// Looks at `child` for the side of its parent, `node`.
    fn preview(&mut self, child: &G, node: NodeInfo) -> Result<Preview, Abort> {
        self.context.spend()?;
        let (turn, mut replies) = (child.turn(), 1);
        if matches!(turn, Turn::Player(mover) if self.context.side(child, mover) != node.side()) {
            let mut moves = self.context.empty_moves();
            child.moves(&mut moves);
            replies = moves.len();
            self.context.recycle(moves);
        }
        let score = match turn {
            Turn::Over(outcome) => self.context.outcome(child, outcome, node.depth.after_move())?,
            _ => self.estimate(child)?,
        };
        Ok(Preview { score: node.side().view(score), breadth: rough_log2(replies as u64 + 1) })
    }
}

/// What a move's preview, by its index, adds to its history score. A forced result lands far ahead
/// or behind.
#[inline]
fn merits(previews: &[Preview], table_move: Option<usize>) -> impl Fn(usize) -> i32 {
    const FAR: f32 = 200_000.0;
    let (mut worst, mut best, mut fewest) = (f32::MAX, f32::MIN, f32::MAX);
    for &Preview { score, breadth } in previews {
        fewest = fewest.min(breadth);
        if !score.is_forced() {
            (worst, best) = (worst.min(score.value()), best.max(score.value()));
        }
    }
    move |index| {
        let Preview { score, breadth } = previews[index];
        let estimate = (score.value() - worst) / (best - worst).max(f32::MIN_POSITIVE);
        let merit = ESTIMATE_WEIGHT * estimate - (REPLIES_WEIGHT * (breadth - fewest)).min(FAR);
        merit.clamp(-FAR, FAR) as i32 + TABLE_MOVE_WEIGHT * i32::from(table_move == Some(index))
    }
}
