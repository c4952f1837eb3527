//! Principal-variation search: alpha-beta in negamax form, which searches a node's first move
//! fully and only asks of the others whether they are better.

use std::ops::ControlFlow;

use super::resume::{MoveCursor, OpenStage};
use super::searcher::PvsSearcher;
use super::transpositions::{CLAIM_DEPTH, is_large, stored_move};
use super::window::{Attempt, BestMove, SearchWindow};
use crate::runtime::cpu::hot;
use crate::search::common::{
    Abort, MoveHash, MovePicker, NodeInfo, Searcher, TableEntry, TableKey, Value,
};
use crate::{Evaluator, Game, Score, Turn};

/// From this depth, it pays to look every child up in the table before searching any.
const ENHANCED_CUTOFF_DEPTH: u32 = 5;
/// If this many of a frontier node's best moves cause no cut-off, probably none will. A long
/// list gets a few more.
const FRONTIER_PICKS: usize = 3;
/// Below a node with this many moves, a frontier node is worth an entry in the table.
const WIDE: usize = 10;

impl<G: Game, E: Evaluator<G>> PvsSearcher<'_, G, E> {
    /// The value of `game` for the side of `node`, whoever is to move.
    #[inline(always)]
    pub(super) fn value(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        window: SearchWindow,
    ) -> Result<Value, Abort> {
        self.context.spend()?;
        if let Some(draw) = self.context.repetition_draw(game, node.depth, self.cycles) {
            return Ok(draw);
        }
        let turn = game.turn();
        if let Some(value) = self.context.exact_value(game, turn, node.depth) {
            return Ok(node.side().view(value));
        }
        let is_horizon = node.depth.remaining() == 0;
        let value = match turn {
            Turn::Over(outcome) => Value::exact(self.context.outcome(game, outcome, node.depth)?),
            turn if is_horizon && (turn == Turn::Chance || self.is_quiet(game)) => {
                self.horizon_value(game)?
            }
            Turn::Chance => self.chance(game, node, node.side().view(window))?,
            Turn::Player(mover) => {
                let side = self.context.side(game, mover);
                let window = if side == node.side() { window } else { -window };
                side.view(self.search_node(game, node.with_side(side), window)?)
            }
        };
        Ok(node.side().view(value))
    }

    #[inline(always)]
    pub(super) fn value_after(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        child: NodeInfo,
        window: SearchWindow,
    ) -> Result<Value, Abort> {
        self.after(
            game,
            mv,
            #[inline(always)]
            |searcher, game| searcher.value(game, child, window),
        )
    }

    /// The value of a player's turn, for that player's side.
    #[inline(always)]
    fn search_node(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        window: SearchWindow,
    ) -> Result<Value, Abort> {
        // Mate-distance pruning: nothing here can beat a quicker result that is known already.
        let (worst, best) = node.depth.extremes(game);
        if window.alpha >= best || window.beta <= worst {
            return Ok(Value::exact(if window.alpha >= best { best } else { worst }));
        }
        let is_forcing =
            node.depth.ply() < self.last_ply && self.context.evaluator.is_forcing(game);
        let node = if is_forcing { node.extended() } else { node };
        match node.depth.remaining() {
            0 => self.quiescence(game, node, window),
            1 => hot!(self.frontier(game, node, window)),
            _ => self.interior(game, node, window),
        }
    }

    /// A node far enough from the leaves to be worth a place in the table.
    #[inline(never)]
    fn interior(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        window: SearchWindow,
    ) -> Result<Value, Abort> {
        let key = self.table.key(game.key());
        // Listing the moves may be needless, but it fills the wait for main memory.
        let mut listed = None;
        if is_large(node.depth) {
            self.table.prefetch(key);
            listed = Some(self.context.moves(game, node.depth)?);
        }
        let entry = self.table.get(key, is_large(node.depth));
        // An answer from the table would cut the reported line short.
        let mut cutoff = None;
        if !window.is_on_line(node.depth) {
            cutoff = self.table_cutoff(entry, node.depth, window);
        }
        if self.selectivity.null_moves && cutoff.is_none() {
            cutoff = self
                .null_move_cutoff(game, node, window)
                .map_err(|abort| self.suspend(abort, node, window, OpenStage::NullMove))?;
        }
        if let Some(value) = cutoff {
            listed.into_iter().for_each(|moves| self.context.recycle(moves));
            return Ok(value);
        }
        let moves = listed.map_or_else(|| self.context.moves(game, node.depth), Ok)?;
        self.is_wide = moves.len() >= WIDE;
        let best = self.search_moves(game, &moves, node, window, key, entry)?;
        let best_move = best.hash.or(stored_move(entry));
        self.context.recycle(moves);
        Ok(self.store(game, key, best.value, best_move, node, window))
    }

    /// The table's move goes first, and often nothing else is needed, not even an order.
    #[inline(always)]
    fn search_moves(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        node: NodeInfo,
        asked: SearchWindow,
        key: TableKey,
        entry: Option<TableEntry>,
    ) -> Result<BestMove, Abort> {
        let table_move = stored_move(entry).and_then(|hash| hash.find(moves));
        let is_due = entry.is_some_and(|it| self.is_due_for_review(game, moves, it, node, asked));
        let first = table_move.filter(|_| !is_due);
        let mut window = asked;
        let is_on_line = window.is_on_line(node.depth);
        let is_shared = node.depth.remaining() >= CLAIM_DEPTH && self.table.is_shared();
        let mut best = BestMove::none(node.depth);
        let mut picker = MovePicker::unranked(&self.ranks);
        let mut tried = 0;
        let (abort, open) = 'search: {
            if window.is_null() && node.depth.remaining() >= ENHANCED_CUTOFF_DEPTH {
                match self.enhanced_cutoff(game, moves, node, window) {
                    Ok(None) => {}
                    Ok(Some(known)) => return Ok(known),
                    Err(abort) => break 'search (abort, None),
                }
            }
            loop {
                let index = match first {
                    Some(index) if tried == 0 => index,
                    _ => {
                        if !picker.is_ranked() {
                            match self.rank(game, moves, node, table_move) {
                                Ok(ranked) => picker = ranked,
                                Err(abort) => break 'search (abort, None),
                            }
                        }
                        match picker.next(&mut self.ranks) {
                            None => break,
                            index if index == first => continue,
                            Some(index) => index,
                        }
                    }
                };
                let is_claimed = is_shared && tried > 0;
                if is_claimed
                    && !self.table.claim(key, index)
                    && picker.defer(&mut self.ranks, index)
                {
                    continue;
                }
                let mv = &moves[index];
                let child = node.after_move(MoveHash::of(mv));
                let mut attempt = self.first_attempt(game, mv, node, child, tried);
                let nodes_before = self.context.budget.nodes();
                self.history.enter(child.last_move());
                let value = self.search_move(game, mv, child, window, &mut attempt);
                self.history.leave(child.last_move());
                let value = match value {
                    Ok(value) => value,
                    Err(abort) => break 'search (abort, Some((index, attempt))),
                };
                if is_claimed {
                    self.table.release(key, index);
                }
                if self.record(&mut best, &mut window, value, mv, node, is_on_line) {
                    let nodes = self.context.budget.nodes() - nodes_before;
                    let thrift =
                        if moves.len() < WIDE { self.history.thrift(nodes, node) } else { 0 };
                    self.history.learn(moves, index, picker.earlier(&self.ranks), thrift, node);
                    break;
                }
                tried += 1;
            }
            picker.finish(&mut self.ranks);
            return Ok(best);
        };
        let cursor = MoveCursor { picker, first, tried, open, best };
        Err(self.suspend_moves(abort, game, moves, node, asked, cursor))
    }

    /// Searches one move, and again more thoroughly if it does better than was expected.
    #[inline(always)]
    fn search_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        child: NodeInfo,
        window: SearchWindow,
        attempt: &mut Attempt,
    ) -> Result<Value, Abort> {
        loop {
            if !window.is_null() {
                self.context.clear_line(child.depth);
            }
            let (node, asked) = attempt.question(child, window);
            if let Some(value) = attempt.accept(self.value_after(game, mv, node, asked)?, window) {
                return Ok(value);
            }
        }
    }

    /// A node whose children are leaves. Most nodes are, so it does without re-searches, and unless
    /// the game is wide, without the table.
    #[inline(always)]
    fn frontier(
        &mut self,
        game: &mut G,
        node: NodeInfo,
        asked: SearchWindow,
    ) -> Result<Value, Abort> {
        let mut window = asked;
        let is_on_line = window.is_on_line(node.depth);
        let mut key = None;
        if self.is_wide {
            match self.look_up_frontier(game, node, window) {
                ControlFlow::Break(value) => return Ok(value),
                ControlFlow::Continue(missed) => key = Some(missed),
            }
        }
        let moves = self.context.moves(game, node.depth)?;
        // What won, or refuted the last move, elsewhere often does here. Then nothing is ranked.
        let favourite = self.winning_move(game, &moves, node)?;
        let favourite = favourite.or_else(|| self.history.countermove(&moves, node));
        let mut picker = MovePicker::unranked(&self.ranks);
        let mut best = BestMove::none(node.depth);
        let mut first = favourite;
        loop {
            let index = match first.take() {
                Some(index) => index,
                None => {
                    if !picker.is_ranked() {
                        picker = self.rank_by_history(game, &moves, node);
                    }
                    let picks = FRONTIER_PICKS + moves.len() / 16;
                    match picker.next_roughly(&mut self.ranks, picks) {
                        None => break,
                        index if index == favourite => continue,
                        Some(index) => index,
                    }
                }
            };
            let mv = &moves[index];
            let child = node.after_move(MoveHash::of(mv)).with_remaining(0);
            if is_on_line {
                self.context.clear_line(child.depth);
            }
            let value = match self.value_after(game, mv, child, window) {
                Ok(value) => value,
                Err(abort) => {
                    let open = Some((index, Attempt::FULL));
                    let cursor = MoveCursor { picker, first: favourite, tried: 1, open, best };
                    return Err(self.suspend_moves(abort, game, &moves, node, asked, cursor));
                }
            };
            if self.record(&mut best, &mut window, value, mv, node, is_on_line) {
                if picker.is_ranked() {
                    self.history.learn(&moves, index, picker.earlier(&self.ranks), 0, node);
                    self.history.note_countermove(mv, node);
                }
                // A move with a priority comes early without help.
                if value.score == Score::win(child.depth.ply())
                    && self.context.evaluator.priority(game, mv) <= 0
                {
                    self.history.note_win(mv, node);
                }
                break;
            }
        }
        picker.finish(&mut self.ranks);
        self.context.recycle(moves);
        if let Some(key) = key {
            return Ok(self.store_frontier(game, key, best, node, asked));
        }
        self.note_if_won(game, best.value.score, node, asked);
        Ok(best.value)
    }

    /// Takes in the value of a move. `true` is a cut-off.
    #[inline(always)]
    pub(super) fn record(
        &mut self,
        best: &mut BestMove,
        window: &mut SearchWindow,
        value: Value,
        mv: &G::Move,
        node: NodeInfo,
        is_on_line: bool,
    ) -> bool {
        best.value = best.value.max(value);
        if value.score <= window.alpha {
            return false;
        }
        window.alpha = value.score;
        best.hash = Some(MoveHash::of(mv));
        if is_on_line {
            self.context.extend_line(node.depth, mv);
        }
        let is_cutoff =
            value.score >= window.beta || value.score >= Score::win(node.depth.ply() + 1);
        if is_cutoff {
            // This move alone proves the bound.
            best.value.inexact = value.inexact;
            self.context.cutoffs += 1;
        }
        is_cutoff
    }
}
