//! Principal-variation search of one node.
//!
//! It is negamax by teams: a score changes sign only where the move passes between the root's team
//! and the others, so extra turns and more players need nothing special.

use std::ops::Neg;

use super::Selectivity;
use super::ordering::{History, Picker, Ranked, Tag};
use super::repetition::Repetition;
use crate::search::context::{Context, Doubt, Step, Walk};
use crate::search::level::Level;
use crate::search::root::{Approach, RootWalk};
use crate::search::table::{Bound, Entry, Key, Table};
use crate::{Evaluator, Game, Moves, Score, Turn};

/// Whose view a score takes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Root,
    Others,
}

impl Side {
    /// Converts between the root's view and this side's, either way.
    #[inline(always)]
    pub(super) fn view<T: Neg<Output = T>>(self, value: T) -> T {
        if self == Self::Root { value } else { -value }
    }
}

/// The scores that matter: a result strictly inside is exact, and any other is a bound.
#[derive(Clone, Copy)]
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
}

impl Neg for Window {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// Where a node stands, and how it was reached.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) level: Level,
    pub(super) side: Side,
    pub(super) last_move: Tag,
}

impl Spot {
    #[inline]
    pub(super) fn after_move(self, tag: Tag) -> Self {
        Self { level: self.level.after_move(), side: self.side, last_move: tag }
    }

    #[inline]
    pub(super) fn with_depth(self, depth: u32) -> Self {
        Self { level: self.level.with_depth(depth), ..self }
    }
}

pub(super) struct Run<'a, G: Game, E> {
    pub(super) context: Context<'a, G, E>,
    pub(super) table: &'a mut Table,
    pub(super) history: &'a mut History,
    /// The untried moves of every open node.
    pub(super) ranked: Vec<Ranked>,
    /// Empty, except between a leaf's asking for its noisy moves and its taking them.
    pub(super) noisy: Box<Moves<G::Move>>,
    /// From this ply on, no line is extended.
    pub(super) last_ply: u32,
    pub(super) selectivity: Selectivity,
    repetition: Option<Repetition<'a>>,
}

impl<'a, G: Game, E: Evaluator<G>> Run<'a, G, E> {
    pub(super) fn new(
        context: Context<'a, G, E>,
        table: &'a mut Table,
        history: &'a mut History,
        repetition: Option<Repetition<'a>>,
        selectivity: Selectivity,
    ) -> Self {
        Self {
            context,
            table,
            history,
            ranked: Vec::new(),
            noisy: Box::default(),
            last_ply: 0,
            selectivity,
            repetition,
        }
    }

    /// The value, for `spot.side`, of the position after `mv`.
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
            Turn::Chance if spot.level.depth() == 0 => {
                self.context.estimate(game, Doubt::HORIZON)?
            }
            Turn::Chance => self.chance(game, spot, spot.side.view(window))?,
            Turn::Player(_)
                if spot.level.depth() == 0 && self.repetition.is_none() && self.is_quiet(game) =>
            {
                self.context.estimate(game, Doubt::HORIZON)?
            }
            Turn::Player(mover) => {
                let side =
                    if self.context.is_ally(game, mover) { Side::Root } else { Side::Others };
                let window = if side == spot.side { window } else { -window };
                side.view(self.turn(game, Spot { side, ..spot }, window)?)
            }
        };
        Ok(spot.side.view(score))
    }

    /// The value of a player's turn, for that player's side.
    #[inline(always)]
    fn turn(&mut self, game: &mut G, spot: Spot, window: Window) -> Step<Score> {
        if self.repetition.is_some() {
            self.turn_unless_repeated(game, spot, window)
        } else {
            self.choose(game, spot, window)
        }
    }

    #[inline(never)]
    fn turn_unless_repeated(&mut self, game: &mut G, spot: Spot, window: Window) -> Step<Score> {
        let game_key = game.key();
        if let Some(repetition) = &mut self.repetition {
            if repetition.was_played(game_key) {
                return Ok(Score::DRAW);
            }
            if repetition.line.contains(&game_key) {
                self.context.doubt |= Doubt::PATH;
                return Ok(Score::DRAW);
            }
            repetition.line.push(game_key);
        }
        let score = self.choose(game, spot, window);
        if let Some(repetition) = &mut self.repetition {
            repetition.line.pop();
        }
        score
    }

    #[inline(never)]
    fn choose(&mut self, game: &mut G, spot: Spot, window: Window) -> Step<Score> {
        // Nothing is better than winning at once, or worse than losing at once.
        let best_possible = Score::win(spot.level.ply() + 1);
        if window.alpha >= best_possible || window.beta <= -best_possible {
            return Ok(if window.alpha >= best_possible { best_possible } else { -best_possible });
        }

        let is_forcing =
            spot.level.ply() < self.last_ply && self.context.evaluator.is_forcing(game);
        let spot = spot.with_depth(spot.level.depth() + u32::from(is_forcing));
        if spot.level.depth() == 0 {
            return self.quiesce(game, spot, window);
        }

        let key = self.table.key(game.key());
        let known = if spot.level.depth() > 1 { self.table.get(key) } else { None };
        // An answer from the table would cut the reported line short.
        let is_on_line = !window.is_null() && spot.level.is_before_chance();
        if !is_on_line && let Some(score) = self.answer(known, spot.level, window) {
            return Ok(score);
        }
        if self.selectivity.null_moves
            && !is_forcing
            && let Some(score) = self.null_move_cut(game, spot, window)?
        {
            return Ok(score);
        }

        let outer_doubt = self.context.doubt;
        let (score, best_move) =
            self.best_move(game, spot, window, known.and_then(Entry::best_move), is_forcing)?;
        if spot.level.depth() > 1 {
            self.remember(key, score, best_move, spot.level, window);
        }
        self.context.doubt |= outer_doubt;
        Ok(score)
    }

    /// Searches the moves, and leaves in the context the doubt of this node alone.
    #[inline(always)]
    fn best_move(
        &mut self,
        game: &mut G,
        spot: Spot,
        mut window: Window,
        table_move: Option<usize>,
        is_forcing: bool,
    ) -> Step<(Score, Option<usize>)> {
        let moves = self.context.moves(game, spot.level)?;
        let is_on_line = !window.is_null() && spot.level.is_before_chance();
        let enough = window.beta.min(Score::win(spot.level.ply() + 1));
        let mut picker = Picker::new(self, table_move, moves.len());
        let (mut best, mut best_move, mut doubt) = (Score::MIN, table_move, Doubt::NONE);
        let mut tried = 0;
        while let Some(index) = picker.next(self, game, &moves, spot)? {
            let mv = &moves[index];
            let child = spot.after_move(Tag::of(mv));
            let reduction = if self.selectivity.late_move_reductions && !is_forcing {
                self.reduction(game, mv, spot.level, tried)
            } else {
                0
            };
            let score = self.try_move(game, mv, child, window, tried > 0, reduction)?;
            doubt |= self.context.doubt;
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                best_move = Some(index);
                if is_on_line {
                    self.context.extend_line(spot.level, mv);
                }
                if score >= enough {
                    // This move alone proves the bound.
                    doubt = self.context.doubt;
                    self.context.cutoffs += 1;
                    self.learn(&picker, &moves, index, spot);
                    break;
                }
            }
            tried += 1;
        }
        picker.finish(self);
        self.context.recycle(moves);
        self.context.doubt = doubt;
        Ok((best, best_move))
    }

    /// Searches one move, and leaves in the context the doubt of that move alone. A later move
    /// probably fails low, so it is first asked only that, and perhaps at a lower depth.
    #[inline(always)]
    fn try_move(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        child: Spot,
        window: Window,
        is_later: bool,
        mut reduction: u32,
    ) -> Step<Score> {
        let mut is_probe = is_later && child.level.depth() > 0;
        loop {
            self.context.doubt = Doubt::NONE;
            if !window.is_null() {
                self.context.clear_line(child.level);
            }
            let asked = if is_probe { Window::above(window.alpha) } else { window };
            let score = self.value_after(
                game,
                mv,
                child.with_depth(child.level.depth() - reduction),
                asked,
            )?;
            if score > window.alpha && reduction > 0 {
                reduction = 0;
            } else if is_probe && score > window.alpha && score < window.beta {
                is_probe = false;
            } else {
                return Ok(score);
            }
        }
    }

    /// The stored score, if it can stand in for searching this node.
    #[inline(always)]
    pub(super) fn answer(
        &mut self,
        known: Option<Entry>,
        level: Level,
        window: Window,
    ) -> Option<Score> {
        let entry = known.filter(|&entry| self.table.trusts(entry, level))?;
        let score = entry.settles(level, window.alpha, window.beta)?;
        self.context.doubt |= entry.doubt();
        self.context.table_hits += 1;
        Some(score)
    }

    /// Stores a finished node, whose own doubt is the context's.
    #[inline(always)]
    pub(super) fn remember(
        &mut self,
        key: Key,
        score: Score,
        best_move: Option<usize>,
        level: Level,
        window: Window,
    ) {
        if score.is_forced_within(level.ply() + level.depth()) {
            self.context.doubt = Doubt::NONE;
        }
        let bound = Bound::of(score, window.alpha, window.beta);
        self.table.put(key, Entry::new(score, bound, self.context.doubt, best_move, level));
    }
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
        let child = Spot { level: root.after_move(), side: Side::Root, last_move: Tag::of(mv) };
        self.try_move(
            game,
            mv,
            child,
            Window { alpha: floor, beta: Score::MAX },
            floor > Score::MIN,
            0,
        )
    }
}
