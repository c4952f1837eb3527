//! Going on where a limit ended the search, however deep inside a move that was.
//!
//! On the way out, each open node leaves what it has found and the moves that it has left. The next
//! call walks down the same line and finishes those nodes here, so the hot path checks for nothing.

use super::chance::OpenChance;
use super::choice::{Attempt, Best, CLAIM_DEPTH};
use super::node::{Run, Window, is_large};
use crate::search::context::{Doubt, Halt, Step, Walk};
use crate::search::ordering::Picker;
use crate::search::spot::{Spot, Tag};
use crate::search::table::Entry;
use crate::{Evaluator, Game, Score};

#[derive(Clone, Debug)]
pub(super) struct OpenNodes<M> {
    /// How the root's open move is being searched.
    pub(super) root: Option<Attempt>,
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
    spot: Spot,
    window: Window,
    stage: Stage<M>,
}

#[derive(Clone, Debug)]
pub(super) enum Stage<M> {
    NullMove,
    Moves(OpenMoves<M>),
    Chance(OpenChance),
}

#[derive(Clone, Debug)]
pub(super) struct OpenMoves<M> {
    /// Each with its index. The open one is last.
    unfinished: Vec<(usize, M)>,
    attempt: Attempt,
    best: Best,
    tried: u32,
}

impl<M: Clone> OpenMoves<M> {
    pub(super) fn new(
        moves: &[M],
        order: impl DoubleEndedIterator<Item = usize>,
        best: Best,
        tried: u32,
        attempt: Attempt,
    ) -> Self {
        let unfinished = order.rev().map(|index| (index, moves[index].clone())).collect();
        Self { unfinished, attempt, best, tried }
    }
}

/// Where a loop over a node's moves stands.
pub(super) struct Cursor {
    pub(super) picker: Picker,
    /// The move that goes first, without the picker.
    pub(super) first: Option<usize>,
    pub(super) tried: u32,
    pub(super) open: Option<(usize, Attempt)>,
    pub(super) best: Best,
}

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    #[cold]
    #[inline(never)]
    pub(super) fn suspend(
        &mut self,
        halt: Halt,
        spot: Spot,
        window: Window,
        stage: Stage<G::Move>,
    ) -> Halt {
        self.open.below.push(OpenNode { spot, window, stage });
        halt
    }

    #[cold]
    #[inline(never)]
    pub(super) fn suspend_moves(
        &mut self,
        halt: Halt,
        game: &G,
        moves: &[G::Move],
        spot: Spot,
        window: Window,
        cursor: Cursor,
    ) -> Halt {
        if halt != Halt::Limit {
            return halt;
        }
        let rest = self.open_moves(game, moves, spot, cursor);
        self.suspend(halt, spot, window, Stage::Moves(rest))
    }

    fn open_moves(
        &mut self,
        game: &G,
        moves: &[G::Move],
        spot: Spot,
        cursor: Cursor,
    ) -> OpenMoves<G::Move> {
        let Cursor { mut picker, first, tried, open, best } = cursor;
        if !picker.is_ranked() {
            picker = self.rank_by_history(game, moves, spot);
        }
        let next = open.or(first.filter(|_| tried == 0).map(|index| (index, Attempt::FULL)));
        let others = picker.drain(&mut self.ranks).into_iter().filter(|&at| Some(at) != first);
        let order = next.map(|(index, _)| index).into_iter().chain(others);
        OpenMoves::new(moves, order, best, tried, next.map_or(Attempt::FULL, |next| next.1))
    }

    /// [`value`](Self::value), which goes on with the open node if there is one.
    #[inline(never)]
    pub(super) fn resume(&mut self, game: &mut G, spot: Spot, window: Window) -> Step<Score> {
        if self.open.below.is_empty() {
            return self.value(game, spot, window);
        }
        Ok(spot.side().view(self.finish_open_node(game)?))
    }

    /// The value for the root's side.
    #[inline(never)]
    fn finish_open_node(&mut self, game: &mut G) -> Step<Score> {
        let OpenNode { spot, window, stage } = self.open.below.pop().expect("the caller checked");
        if self.context.headroom.is_spent(spot.level) {
            return Err(Halt::TooDeep);
        }
        self.context.is_repeated(game, spot.level, self.cycles);
        let score = match stage {
            Stage::Chance(open) => self.finish_chance(game, spot, window, open)?,
            Stage::Moves(open) => self.finish_moves(game, spot, window, open)?,
            Stage::NullMove => self.finish_null_move(game, spot, window)?,
        };
        Ok(spot.side().view(score))
    }

    fn finish_null_move(&mut self, game: &mut G, spot: Spot, window: Window) -> Step<Score> {
        let cut = self.null_move_cut(game, spot, window);
        let cut = cut.map_err(|halt| self.suspend(halt, spot, window, Stage::NullMove))?;
        // An evaluator that has changed its mind leaves the null move's nodes behind.
        self.open.below.clear();
        if let Some(score) = cut {
            return Ok(score);
        }
        let moves = self.context.moves(game, spot.level)?;
        let known = self.table.get(self.table.key(game.key()), is_large(spot.level));
        let first = known.and_then(Entry::best_move).filter(|&at| at < moves.len());
        let (picker, best) = (Picker::unranked(&self.ranks), Best::none(spot.level));
        let all = self.open_moves(
            game,
            &moves,
            spot,
            Cursor { picker, first, tried: 0, open: None, best },
        );
        self.context.recycle(moves);
        self.finish_moves(game, spot, window, all)
    }

    /// It serves interior, frontier and quiescence nodes alike.
    fn finish_moves(
        &mut self,
        game: &mut G,
        spot: Spot,
        asked: Window,
        mut open: OpenMoves<G::Move>,
    ) -> Step<Score> {
        let (key, depth) = (self.table.key(game.key()), spot.level.depth());
        let (outer_doubt, is_on_line) = (self.context.doubt, asked.is_on_line(spot.level));
        let mut window = Window { alpha: asked.alpha.max(open.best.score), ..asked };
        let child_of = |mv: &G::Move| spot.with_depth(depth.max(1)).after_move(Tag::of(mv));
        while let Some(&(index, ref mv)) = open.unfinished.last() {
            if depth >= CLAIM_DEPTH && open.tried > 0 {
                self.table.claim(key, index);
            }
            let score = match self.resume_move(game, mv, child_of(mv), window, &mut open.attempt) {
                Ok(score) => score,
                Err(halt) => return Err(self.suspend(halt, spot, asked, Stage::Moves(open))),
            };
            self.table.release(key, index);
            let for_line = is_on_line.then_some(mv);
            if self.record(&mut open.best, &mut window, score, index, spot, for_line) {
                self.history.learn(std::slice::from_ref(mv), 0, std::iter::empty(), spot);
                break;
            }
            open.unfinished.pop();
            open.tried += 1;
            if let Some((_, mv)) = open.unfinished.last() {
                open.attempt = self.first_attempt(game, mv, spot, child_of(mv), open.tried);
            }
        }
        let Best { score, index, doubt } = open.best;
        // Quiescence leaves out the quiet moves.
        self.context.doubt = if depth == 0 { doubt | Doubt::HORIZON } else { doubt };
        if depth >= 2 {
            self.remember(game, key, score, index, spot, asked);
        } else {
            self.note_if_won(game, score, spot, asked);
        }
        self.context.doubt |= outer_doubt;
        Ok(score)
    }

    /// Searches one move, or the rest of it, and leaves in the context the doubt of that move alone.
    pub(super) fn resume_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        child: Spot,
        window: Window,
        attempt: &mut Attempt,
    ) -> Step<Score> {
        loop {
            self.context.doubt = Doubt::NONE;
            if self.open.below.is_empty() {
                self.context.clear_line(child.level);
            }
            let (spot, asked) = attempt.question(child, window);
            let score = self.after(game, mv, |run, game| run.resume(game, spot, asked))?;
            if !attempt.escalate(score, window, &mut self.context.doubt) {
                return Ok(score);
            }
        }
    }
}
