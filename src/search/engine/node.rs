//! What kind of node a position is, and what the table knows of it.

use std::ops::Neg;

use super::Selectivity;
use super::choice::Attempt;
use super::resume::{OpenNodes, Stage};
use crate::runtime::cpu::hot;
use crate::search::context::{Context, Doubt, Step, Walk};
use crate::search::history::History;
use crate::search::level::Level;
use crate::search::ordering::Ranks;
use crate::search::past::Cycles;
use crate::search::precomputed;
use crate::search::root::{Approach, RootWalk};
use crate::search::spot::{Spot, Tag};
use crate::search::table::{Bound, Entry, Key, Table};
use crate::search::ties::Ties;
use crate::{Evaluator, Game, Moves, Report, Score, Turn};

/// The scores that matter: a result strictly inside is exact, and any other is a bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    pub(super) const FULL: Self = Self { alpha: Score::MIN, beta: Score::MAX };

    /// Asks only whether the score is above `alpha`.
    #[inline]
    pub(super) fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha.next() }
    }

    #[inline]
    pub(super) fn is_null(self) -> bool {
        self.beta == self.alpha.next()
    }

    /// Whether a node with this window may become part of the reported line.
    #[inline(always)]
    pub(super) fn is_on_line(self, level: Level) -> bool {
        !self.is_null() && level.is_before_chance()
    }
}

impl Neg for Window {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

pub(super) struct Run<'a, G: Game, E> {
    pub(super) context: Context<'a, G, E>,
    pub(super) table: &'a mut Table,
    pub(super) history: &'a mut History,
    /// Helpers have none.
    pub(super) ties: Option<&'a mut Ties>,
    /// What the user asked for.
    pub(super) options: Selectivity,
    /// What is in force: nothing, while a forced result is verified.
    pub(super) selectivity: Selectivity,
    pub(super) cycles: Cycles,
    /// Entries with these doubts do not answer.
    distrusted: Doubt,
    pub(super) open: OpenNodes<G::Move>,
    pub(super) ranks: Ranks,
    /// Scratch space for one node's ranking.
    pub(super) looks: Vec<Score>,
    /// Scratch space for asking a leaf whether it has noisy moves.
    pub(super) noisy: Box<Moves<G::Move>>,
    /// From this ply on, no line is extended.
    pub(super) last_ply: u32,
}

impl<'a, G: Game, E: Evaluator<G>> Run<'a, G, E> {
    pub(super) fn new(
        context: Context<'a, G, E>,
        table: &'a mut Table,
        history: &'a mut History,
        selectivity: Selectivity,
    ) -> Self {
        Self {
            context,
            table,
            history,
            ties: None,
            options: selectivity,
            selectivity,
            cycles: Cycles::Drawn,
            distrusted: Doubt::NONE,
            open: OpenNodes::default(),
            ranks: Ranks::default(),
            looks: Vec::new(),
            noisy: Box::default(),
            last_ply: 0,
        }
    }

    /// The value, for the spot's side, of the position after `mv`.
    #[inline(always)]
    pub(super) fn value_after(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        spot: Spot,
        window: Window,
    ) -> Step<Score> {
        self.after(
            game,
            mv,
            #[inline(always)]
            |run, child| run.value(child, spot, window),
        )
    }

    #[inline(always)]
    pub(super) fn value(&mut self, game: &mut G, spot: Spot, window: Window) -> Step<Score> {
        self.context.spend()?;
        let score = match game.turn() {
            Turn::Over(outcome) => self.context.outcome(game, outcome, spot.level)?,
            _ if self.context.is_repeated(game, spot.level, self.cycles) => Score::DRAW,
            turn if spot.level.depth() == 0 && (turn == Turn::Chance || self.is_quiet(game)) => {
                self.context.estimate(game, Doubt::HORIZON)?
            }
            Turn::Chance => self.chance(game, spot, spot.side().view(window))?,
            Turn::Player(mover) => {
                let side = self.context.side(game, mover);
                let window = if side == spot.side() { window } else { -window };
                let spot = spot.with_side(side);
                side.view(self.choose(game, spot, window)?)
            }
        };
        Ok(spot.side().view(score))
    }

    /// The value of a player's turn, for that player's side.
    #[inline(always)]
    pub(super) fn choose(&mut self, game: &mut G, spot: Spot, window: Window) -> Step<Score> {
        let (worst, best) = spot.level.extremes(game);
        if window.alpha >= best || window.beta <= worst {
            return Ok(if window.alpha >= best { best } else { worst });
        }
        let is_forcing =
            spot.level.ply() < self.last_ply && self.context.evaluator.is_forcing(game);
        let spot = if is_forcing { spot.extended() } else { spot };
        match spot.level.depth() {
            0 => self.quiesce(game, spot, window),
            1 => hot!(self.frontier(game, spot, window)),
            _ => hot!(self.interior(game, spot, window)),
        }
    }

    /// A node far enough from the leaves to be worth a place in the table.
    #[inline(always)]
    fn interior(&mut self, game: &mut G, spot: Spot, window: Window) -> Step<Score> {
        let key = self.table.key(game.key());
        if is_large(spot.level) {
            self.table.prefetch(key);
        }
        let moves = self.context.moves(game, spot.level)?;
        let known = self.table.get(key, is_large(spot.level));
        // An answer from the table would cut the reported line short.
        let mut answer = None;
        if !window.is_on_line(spot.level) {
            answer = self.answer(known, spot.level, window);
        }
        if self.selectivity.null_moves && answer.is_none() {
            answer = self
                .null_move_cut(game, spot, window)
                .map_err(|halt| self.suspend(halt, spot, window, Stage::NullMove))?;
        }
        let score = match answer {
            Some(score) => score,
            None => {
                let outer_doubt = self.context.doubt;
                let table_move = known.and_then(Entry::best_move).filter(|&at| at < moves.len());
                let best = self.best_move(game, &moves, spot, window, key, table_move)?;
                self.context.doubt = best.doubt;
                self.remember(game, key, best.score, best.index.or(table_move), spot, window);
                self.context.doubt |= outer_doubt;
                best.score
            }
        };
        self.context.recycle(moves);
        Ok(score)
    }

    /// The stored score, if it can stand in for searching this node.
    #[inline(always)]
    pub(super) fn answer(
        &mut self,
        known: Option<Entry>,
        level: Level,
        window: Window,
    ) -> Option<Score> {
        let entry = known.filter(|&entry| {
            self.table.trusts(entry, level) && !entry.doubt().has(self.distrusted)
        })?;
        let score = entry.settles(level, window.alpha, window.beta)?;
        self.context.doubt |= entry.doubt();
        self.context.table_hits += 1;
        Some(score)
    }

    /// Stores a finished node, whose own doubt is the context's.
    #[inline(always)]
    pub(super) fn remember(
        &mut self,
        game: &G,
        key: Key,
        score: Score,
        best_move: Option<usize>,
        spot: Spot,
        window: Window,
    ) {
        let (level, bound) = (spot.level, Bound::of(score, window.alpha, window.beta));
        if score.is_forced() {
            self.note_if_won(game, score, spot, window);
            // That it is won or lost needs no estimate, and nor does that it takes this long, if
            // every shorter line was searched.
            let is_outcome = bound == if score.is_win() { Bound::Lower } else { Bound::Upper };
            let is_thorough = !self.context.doubt.has(Doubt::SKIPPED | Doubt::PATH);
            if (is_outcome || is_thorough) && score.is_forced_within(level.ply() + level.depth()) {
                self.context.doubt = Doubt::NONE;
            }
        }
        let entry = Entry::new(score, bound, self.context.doubt, best_move, level);
        self.table.put(key, entry, is_large(level));
    }

    /// `score` is what the node returned for `window`.
    #[inline(always)]
    pub(super) fn note_if_won(&mut self, game: &G, score: Score, spot: Spot, window: Window) {
        let side = spot.side();
        if score.is_forced() && side.view(score) > side.view(window).alpha {
            self.context.note_if_won(game, spot.level, side.view(score));
        }
    }
}

/// Whether a subtree is worth a trip to main memory.
#[inline(always)]
pub(super) fn is_large(level: Level) -> bool {
    level.depth() >= 4
}

impl<'a, G: Game, E: Evaluator<G>> Walk<'a, G, E> for Run<'a, G, E> {
    #[inline(always)]
    fn context(&mut self) -> &mut Context<'a, G, E> {
        &mut self.context
    }
}

impl<'a, G: Game, E: Evaluator<G>> RootWalk<'a, G, E> for Run<'a, G, E> {
    const REORDERS: bool = true;
    const APPROACH: Approach = Approach::DoubleSteps;

    fn score_move(&mut self, game: &mut G, mv: &G::Move, root: Level, floor: Score) -> Step<Score> {
        self.last_ply = 2 * root.depth() + 16;
        // A search that was cut off may have left some.
        self.ranks.clear();
        let child = Spot::at(root).after_move(Tag::of(mv));
        let window = Window { alpha: floor, beta: Score::MAX };
        let fresh = Attempt::new(child, floor > Score::MIN, 0);
        let mut attempt = self.open.root.take().unwrap_or(fresh);
        let score = self.resume_move(game, mv, child, window, &mut attempt);
        self.open.root = score.is_err().then_some(attempt);
        score
    }

    fn is_exact_at_depth(&self) -> bool {
        self.table.never_looks_deeper()
    }

    fn is_resuming(&self) -> bool {
        self.open.root.is_some()
    }

    fn set_verifying(&mut self, is_verifying: bool) {
        (self.selectivity, self.cycles, self.distrusted) = if is_verifying {
            (Selectivity::default(), Cycles::Ignored, Doubt::SKIPPED)
        } else {
            (self.options, Cycles::Drawn, Doubt::NONE)
        };
    }

    /// No depth reaches the end of a game that can go round in circles, but if it is small,
    /// retrograde analysis does.
    fn solve_exhaustively(&mut self, game: &G, count: usize) -> Option<Vec<Report<G::Move>>> {
        let Context { evaluator, budget, repetition, .. } = &mut self.context;
        let (bytes, ties) = (self.table.spare_bytes(), self.ties.as_mut()?);
        let rule = repetition.as_ref()?;
        budget.without_pause(|budget| {
            precomputed::best_moves(game, *evaluator, rule, bytes, budget, ties, count)
        })
    }
}
