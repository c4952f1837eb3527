//! What makes a move promising: the evaluator's priority, then what has worked before, and far from
//! the leaves a look at the position that it leads to.

use super::history::rough_log2;
use super::searcher::PvsSearcher;
use super::window::SearchWindow;
use crate::runtime::cpu::hot;
use crate::search::common::{Abort, MovePicker, NodeInfo, Rank, Searcher, TableEntry, rankable};
use crate::{Evaluator, Game, Score, Turn};

// In the units of the history:
/// What the best estimate among a node's children is worth beside the worst.
const ESTIMATE_WEIGHT: f32 = 65536.0;
/// What it is worth to leave the opponent half as many replies.
const REPLIES_WEIGHT: f32 = 65536.0;
/// What it is worth to have been best in a shallower search.
const TABLE_MOVE_WEIGHT: i32 = 16384;

/// The best move of a search this shallow is a worse guide to a deeper one than the history is.
const SHALLOW_DEPTH: u32 = 2;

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
            Ok(hot!(self.rank_by_history(&*game, moves, node)))
        }
    }

    /// Whether the table's move should compete with the others, instead of going first.
    ///
    /// Several moves often refute, and a small search keeps the first that it finds. Once the
    /// subtree is large, it pays to look for a cheaper one. Nor is the move of a very shallow search
    /// worth much. Neither holds if the evaluator has its own order.
    #[inline(always)]
    pub(super) fn is_due_for_review(
        &mut self,
        game: &G,
        moves: &[G::Move],
        entry: TableEntry,
        node: NodeInfo,
        window: SearchWindow,
    ) -> bool {
        let (depth, stored) = (node.depth.remaining(), entry.depth());
        let is_outgrown = stored <= SHALLOW_DEPTH && stored < depth
            || is_worth_previews(depth, moves.len()) && !is_worth_previews(stored, moves.len());
        is_outgrown
            && window.is_null()
            && moves.iter().all(|mv| self.context.evaluator.priority(game, mv) == 0)
    }

    /// A move that wins on the spot, among those that have done so elsewhere. Looking costs a
    /// `play` each, and finding one spares the estimates of the moves that would come before it.
    #[inline(always)]
    pub(super) fn winning_move(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
    ) -> Result<Option<usize>, Abort> {
        if !self.history.knows_wins(node) {
            return Ok(None);
        }
        for (index, mv) in moves.iter().enumerate() {
            // If a limit has run out, the first move to be searched will say so.
            if self.history.take_win_try(mv, node)
                && self.context.spend().is_ok()
                && self.wins_on_the_spot(game, mv, node)?
            {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn wins_on_the_spot(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        node: NodeInfo,
    ) -> Result<bool, Abort> {
        self.after(game, mv, |searcher, child| {
            let Turn::Over(outcome) = child.turn() else { return Ok(false) };
            let score = searcher.context.outcome(child, outcome, node.depth.after_move())?;
            Ok(node.side().view(score).is_win())
        })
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
