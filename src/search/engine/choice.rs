//! Principal-variation search of one player's moves.

use super::node::{Run, Window};
use super::resume::Cursor;
use crate::search::context::{Doubt, Step};
use crate::search::level::Level;
use crate::search::ordering::Picker;
use crate::search::spot::{Spot, Tag};
use crate::search::table::Key;
use crate::{Evaluator, Game, Score};

/// From this depth, a move is worth keeping from other threads.
pub(super) const CLAIM_DEPTH: u32 = 5;
/// From this depth, it pays to look every child up in the table before searching any.
const KNOWN_CUT_DEPTH: u32 = 5;
/// If this many of a frontier node's best moves cause no cut-off, probably none will.
const FRONTIER_PICKS: usize = 3;

/// What a node's moves have shown so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub(super) score: Score,
    /// The move that raised alpha last.
    pub(super) index: Option<usize>,
    pub(super) doubt: Doubt,
}

impl Best {
    #[inline(always)]
    pub(super) fn none(level: Level) -> Self {
        Self { score: level.loss(), index: None, doubt: Doubt::NONE }
    }
}

/// How a move is searched. A later move probably fails low, so it is first asked only that, and
/// perhaps at a lower depth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    is_probe: bool,
    reduction: u32,
}

impl Attempt {
    pub(super) const FULL: Self = Self { is_probe: false, reduction: 0 };

    #[inline(always)]
    pub(super) fn new(child: Spot, is_later: bool, reduction: u32) -> Self {
        Self { is_probe: is_later && child.level.depth() > 0, reduction }
    }

    /// Where the child stands for this attempt, and the window that it gets.
    #[inline(always)]
    pub(super) fn question(self, child: Spot, window: Window) -> (Spot, Window) {
        let reduced = child.with_depth(child.level.depth() - self.reduction);
        (reduced, if self.is_probe { Window::above(window.alpha) } else { window })
    }

    /// Whether `score` calls for a more thorough attempt, which this then becomes. If not, `doubt`
    /// learns of any reduction.
    #[inline(always)]
    pub(super) fn escalate(&mut self, score: Score, window: Window, doubt: &mut Doubt) -> bool {
        if self.reduction > 0 {
            if score > window.alpha {
                self.reduction = 0;
                return true;
            } else if doubt.has(Doubt::HORIZON) {
                *doubt |= Doubt::SKIPPED;
            }
        } else if self.is_probe && score > window.alpha && score < window.beta {
            self.is_probe = false;
            return true;
        }
        false
    }
}

impl<G: Game, E: Evaluator<G>> Run<'_, G, E> {
    /// A node whose children are leaves. Most nodes are, so it does without the table and re-searches.
    #[inline(always)]
    pub(super) fn frontier(&mut self, game: &mut G, spot: Spot, asked: Window) -> Step<Score> {
        let mut window = asked;
        let moves = self.context.moves(game, spot.level)?;
        let (outer_doubt, is_on_line) = (self.context.doubt, window.is_on_line(spot.level));
        // What refuted the last move elsewhere often does here, and then nothing is ranked.
        let hunch = self.history.noted_reply(&moves, spot);
        let mut picker = Picker::unranked(&self.ranks);
        let mut best = Best::none(spot.level);
        let mut first = hunch;
        loop {
            let index = match first.take() {
                Some(index) => index,
                None => {
                    if !picker.is_ranked() {
                        picker = self.rank_by_history(game, &moves, spot);
                    }
                    match picker.next_roughly(&mut self.ranks, FRONTIER_PICKS) {
                        None => break,
                        index if index == hunch => continue,
                        Some(index) => index,
                    }
                }
            };
            let mv = &moves[index];
            let child = spot.after_move(Tag::of(mv)).with_depth(0);
            self.context.doubt = Doubt::NONE;
            if is_on_line {
                self.context.clear_line(child.level);
            }
            let score = match self.value_after(game, mv, child, window) {
                Ok(score) => score,
                Err(halt) => {
                    let open = Some((index, Attempt::FULL));
                    let cursor = Cursor { picker, first: hunch, tried: 1, open, best };
                    return Err(self.suspend_moves(halt, game, &moves, spot, asked, cursor));
                }
            };
            if self.record(&mut best, &mut window, score, index, spot, is_on_line.then_some(mv)) {
                if picker.is_ranked() {
                    self.history.learn(&moves, index, picker.earlier(&self.ranks), spot);
                    self.history.note_reply(mv, spot);
                }
                break;
            }
        }
        picker.finish(&mut self.ranks);
        self.context.recycle(moves);
        self.context.doubt = outer_doubt | best.doubt;
        self.note_if_won(game, best.score, spot, asked);
        Ok(best.score)
    }

    /// The table's move goes first, and often nothing else is needed, not even a ranking.
    #[inline(always)]
    pub(super) fn best_move(
        &mut self,
        game: &mut G,
        moves: &[G::Move],
        spot: Spot,
        asked: Window,
        key: Key,
        table_move: Option<usize>,
    ) -> Step<Best> {
        let mut window = asked;
        let is_on_line = window.is_on_line(spot.level);
        let is_shared = spot.level.depth() >= CLAIM_DEPTH && self.table.is_shared();
        let mut best = Best::none(spot.level);
        let mut picker = Picker::unranked(&self.ranks);
        let mut tried = 0;
        let (halt, open) = 'search: {
            if window.is_null() && spot.level.depth() >= KNOWN_CUT_DEPTH {
                match self.known_cut(game, moves, spot, window) {
                    Ok(None) => {}
                    Ok(Some(known)) => return Ok(known),
                    Err(halt) => break 'search (halt, None),
                }
            }
            loop {
                let index = match table_move {
                    Some(index) if tried == 0 => index,
                    _ => {
                        if !picker.is_ranked() {
                            match self.rank(game, moves, spot) {
                                Ok(ranked) => picker = ranked,
                                Err(halt) => break 'search (halt, None),
                            }
                        }
                        match picker.next(&mut self.ranks) {
                            None => break,
                            index if index == table_move => continue,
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
                let child = spot.after_move(Tag::of(mv));
                let mut attempt = self.first_attempt(game, mv, spot, child, tried);
                let score = match self.try_move(game, mv, child, window, &mut attempt) {
                    Ok(score) => score,
                    Err(halt) => break 'search (halt, Some((index, attempt))),
                };
                if is_claimed {
                    self.table.release(key, index);
                }
                if self.record(&mut best, &mut window, score, index, spot, is_on_line.then_some(mv))
                {
                    self.history.learn(moves, index, picker.earlier(&self.ranks), spot);
                    break;
                }
                tried += 1;
            }
            picker.finish(&mut self.ranks);
            return Ok(best);
        };
        let cursor = Cursor { picker, first: table_move, tried, open, best };
        Err(self.suspend_moves(halt, game, moves, spot, asked, cursor))
    }

    /// How to search a move that comes after `tried` others.
    #[inline(always)]
    pub(super) fn first_attempt(
        &mut self,
        game: &G,
        mv: &G::Move,
        spot: Spot,
        child: Spot,
        tried: u32,
    ) -> Attempt {
        let is_reduced = self.selectivity.late_move_reductions;
        let reduction = if is_reduced { self.reduction(game, mv, spot, tried) } else { 0 };
        Attempt::new(child, tried > 0, reduction)
    }

    /// Takes in the score of a move, whose own doubt is the context's. `true` is a cut-off.
    #[inline(always)]
    pub(super) fn record(
        &mut self,
        best: &mut Best,
        window: &mut Window,
        score: Score,
        index: usize,
        spot: Spot,
        for_line: Option<&G::Move>,
    ) -> bool {
        best.doubt |= self.context.doubt;
        best.score = best.score.max(score);
        if score <= window.alpha {
            return false;
        }
        window.alpha = score;
        best.index = Some(index);
        if let Some(mv) = for_line {
            self.context.extend_line(spot.level, mv);
        }
        let is_cut = score >= window.beta || score >= Score::win(spot.level.ply() + 1);
        if is_cut {
            // This move alone proves the bound.
            best.doubt = self.context.doubt;
            self.context.cutoffs += 1;
        }
        is_cut
    }

    /// Searches one move, and leaves in the context the doubt of that move alone.
    #[inline(always)]
    fn try_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        child: Spot,
        window: Window,
        attempt: &mut Attempt,
    ) -> Step<Score> {
        loop {
            self.context.doubt = Doubt::NONE;
            if !window.is_null() {
                self.context.clear_line(child.level);
            }
            let (spot, asked) = attempt.question(child, window);
            let score = self.value_after(game, mv, spot, asked)?;
            if !attempt.escalate(score, window, &mut self.context.doubt) {
                return Ok(score);
            }
        }
    }
}
