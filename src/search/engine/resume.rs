//! Going on where a limit ended the search, however deep inside a move that was.
//!
//! On the way out, each open node leaves what it has found and the moves that it has left. The next
//! call walks down the same line and finishes those nodes here, so the hot path checks for nothing.

use super::mtd::RootQuestion;
use super::searcher::PvsSearcher;
use super::transpositions::{CLAIM_DEPTH, is_large, stored_move};
use super::window::{Attempt, BestMove, SearchWindow};
use crate::search::common::{
    Abort, Inexact, MoveHash, MovePicker, NodeInfo, PartialMean, Searcher, Value,
};
use crate::{Evaluator, Game};

#[derive(Clone, Debug)]
pub(super) struct OpenNodes<M> {
    /// How the root's open move is being searched.
    pub(super) root: Option<RootQuestion>,
    /// The deepest is first. It is empty except between a limit and the walk back down.
    below: Vec<OpenNode<M>>,
}

impl<M> Default for OpenNodes<M> {
    fn default() -> Self {
        Self { root: None, below: Vec::new() }
    }
}

#[derive(Clone, Debug)]
struct OpenNode<M> {
    node: NodeInfo,
    window: SearchWindow,
    stage: OpenStage<M>,
}

#[derive(Clone, Debug)]
pub(super) enum OpenStage<M> {
    NullMove,
    Moves(OpenMoves<M>),
    Chance(OpenChance),
}

#[derive(Clone, Debug)]
pub(super) struct OpenMoves<M> {
    /// Each with its index. The open one is last.
    unfinished: Vec<(usize, M)>,
    attempt: Attempt,
    best: BestMove,
    tried: u32,
}

/// How far the search of a chance position has come.
#[derive(Clone, Copy, Debug)]
pub(super) struct OpenChance {
    pub(super) moves_done: usize,
    pub(super) done: PartialMean,
    /// Whether the next move's bound was not enough, so that it needs its exact value.
    pub(super) needs_exact: bool,
}

/// Where a loop over a node's moves stands.
pub(super) struct MoveCursor {
    pub(super) picker: MovePicker,
    /// The move that goes first, without the picker.
    pub(super) first: Option<usize>,
    pub(super) tried: u32,
    pub(super) open: Option<(usize, Attempt)>,
    pub(super) best: BestMove,
}

impl<G: Game, E: Evaluator<G>> PvsSearcher<'_, G, E> {
    #[cold]
    #[inline(never)]
    pub(super) fn suspend(
        &mut self,
        abort: Abort,
        node: NodeInfo,
        window: SearchWindow,
        stage: OpenStage<G::Move>,
    ) -> Abort {
        self.open.below.push(OpenNode { node, window, stage });
        abort
    }

    #[cold]
    #[inline(never)]
    pub(super) fn suspend_moves(
        &mut self,
        abort: Abort,
        game: &G,
        moves: &[G::Move],
        node: NodeInfo,
        window: SearchWindow,
        cursor: MoveCursor,
    ) -> Abort {
        if abort != Abort::Limit {
            return abort;
        }
        let rest = self.open_moves(game, moves, node, cursor);
        self.suspend(abort, node, window, OpenStage::Moves(rest))
    }

    fn open_moves(
        &mut self,
        game: &G,
        moves: &[G::Move],
        node: NodeInfo,
        cursor: MoveCursor,
    ) -> OpenMoves<G::Move> {
        let MoveCursor { mut picker, first, tried, open, best } = cursor;
        if !picker.is_ranked() {
            picker = self.rank_by_history(game, moves, node);
        }
        let next = open.or(first.filter(|_| tried == 0).map(|index| (index, Attempt::FULL)));
        let mut unfinished = Vec::new();
        for &index in &picker.unfinished(&mut self.ranks, first, next.map(|(index, _)| index)) {
            unfinished.push((index, moves[index].clone()));
        }
        OpenMoves { unfinished, attempt: next.map_or(Attempt::FULL, |next| next.1), best, tried }
    }

    /// [`value`](Self::value), which goes on with the open node if there is one.
    #[inline(never)]
    pub(super) fn resume(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        window: SearchWindow,
    ) -> Result<Value, Abort> {
        if self.open.below.is_empty() {
            return self.value(game, node, window);
        }
        Ok(node.side().view(self.finish_open_node(game)?))
    }

    /// The value for the root's side.
    #[inline(never)]
    fn finish_open_node(&mut self, game: &mut G) -> Result<Value, Abort> {
        let OpenNode { node, window, stage } = self.open.below.pop().expect("the caller checked");
        if self.context.stack_guard.is_spent(node.depth) {
            return Err(Abort::TooDeep);
        }
        self.context.repetition_draw(game, node.depth, self.cycles);
        let value = match stage {
            OpenStage::Chance(open) => self.finish_chance(game, node, window, open)?,
            OpenStage::Moves(open) => self.finish_moves(game, node, window, open)?,
            OpenStage::NullMove => self.finish_null_move(game, node, window)?,
        };
        Ok(node.side().view(value))
    }

    fn finish_null_move(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        window: SearchWindow,
    ) -> Result<Value, Abort> {
        let cut = self.null_move_cutoff(game, node, window);
        let cut = cut.map_err(|abort| self.suspend(abort, node, window, OpenStage::NullMove))?;
        // An evaluator that has changed its mind leaves the null move's nodes behind.
        self.open.below.clear();
        if let Some(value) = cut {
            return Ok(value);
        }
        let moves = self.context.moves(game, node.depth)?;
        let entry = self.table.get(self.table.key(game.key()), is_large(node.depth));
        let first = stored_move(entry).and_then(|hash| hash.find(&moves));
        let (picker, best) = (MovePicker::unranked(&self.ranks), BestMove::none(node.depth));
        let all = self.open_moves(
            game,
            &moves,
            node,
            MoveCursor { picker, first, tried: 0, open: None, best },
        );
        self.context.recycle(moves);
        self.finish_moves(game, node, window, all)
    }

    /// It serves interior, frontier and quiescence nodes alike.
    fn finish_moves(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        asked: SearchWindow,
        mut open: OpenMoves<G::Move>,
    ) -> Result<Value, Abort> {
        let (key, remaining) = (self.table.key(game.key()), node.depth.remaining());
        let is_on_line = asked.is_on_line(node.depth);
        let mut window = SearchWindow { alpha: asked.alpha.max(open.best.value.score), ..asked };
        let child_of =
            |mv: &G::Move| node.with_remaining(remaining.max(1)).after_move(MoveHash::of(mv));
        while let Some(&(index, ref mv)) = open.unfinished.last() {
            if remaining >= CLAIM_DEPTH && open.tried > 0 {
                self.table.claim(key, index);
            }
            let value = match self.resume_move(game, mv, child_of(mv), window, &mut open.attempt) {
                Ok(value) => value,
                Err(abort) => return Err(self.suspend(abort, node, asked, OpenStage::Moves(open))),
            };
            self.table.release(key, index);
            if self.record(&mut open.best, &mut window, value, mv, node, is_on_line) {
                self.history.learn(std::slice::from_ref(mv), 0, std::iter::empty(), 0, node);
                break;
            }
            open.unfinished.pop();
            open.tried += 1;
            if let Some((_, mv)) = open.unfinished.last() {
                open.attempt = self.first_attempt(game, mv, node, child_of(mv), open.tried);
            }
        }
        let BestMove { value, hash } = open.best;
        if remaining >= 2 {
            return Ok(self.store(game, key, value, hash, node, asked));
        }
        self.note_if_won(game, value.score, node, asked);
        // Quiescence leaves out the quiet moves.
        Ok(if remaining == 0 { value.despite(Inexact::HORIZON) } else { value })
    }

    /// Searches one move, or the rest of it.
    fn resume_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        child: NodeInfo,
        window: SearchWindow,
        attempt: &mut Attempt,
    ) -> Result<Value, Abort> {
        loop {
            let (node, asked) = attempt.question(child, window);
            if let Some(value) = attempt.accept(self.resume_after(game, mv, node, asked)?, window) {
                return Ok(value);
            }
        }
    }

    /// One search of the position after `mv`, or the rest of it.
    pub(super) fn resume_after(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        child: NodeInfo,
        window: SearchWindow,
    ) -> Result<Value, Abort> {
        if self.open.below.is_empty() {
            self.context.clear_line(child.depth);
        }
        self.history.enter(child.last_move());
        let value = self.after(game, mv, |searcher, game| searcher.resume(game, child, window));
        self.history.leave(child.last_move());
        value
    }
}
