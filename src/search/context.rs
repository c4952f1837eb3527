//! What every recursive search needs while it runs: limits, leaves, buffers and the line.

use std::ops::{BitOr, BitOrAssign};

use super::headroom::Headroom;
use super::level::Level;
use super::past::{Cycles, Past, Repetition};
use super::spot::Side;
use crate::core::chance;
use crate::core::error::Fault;
use crate::core::scale::{Mean, Scale};
use crate::runtime::cpu::Cpu;
use crate::{Budget, Error, Evaluator, Game, Limits, Moves, Outcome, Player, Score, Turn};

/// Why a subtree has no value. Nothing learned on the way out may be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Limit,
    TooDeep,
    Fault(Fault),
}

impl From<Fault> for Halt {
    #[inline]
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub(crate) type Step<T> = Result<T, Halt>;

/// The reasons why a value may not be the game's true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Doubt(pub(super) u8);

impl Doubt {
    pub(crate) const NONE: Self = Self(0);
    /// It rests on an estimate that a deeper search would replace.
    pub(crate) const HORIZON: Self = Self(1);
    /// Some lines ended before the depth: as too unlikely, or as unpromising.
    pub(crate) const SKIPPED: Self = Self(2);
    /// It rests on a repetition, so it holds only for the path that was taken.
    pub(crate) const PATH: Self = Self(4);

    #[inline]
    pub(crate) fn has(self, any_of: Self) -> bool {
        self.0 & any_of.0 != 0
    }
}

impl BitOr for Doubt {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Doubt {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// A node as the textbooks class it.
pub(crate) enum Node {
    Leaf(Score),
    Max,
    Min,
    Chance,
}

/// The player who is to choose at the root.
pub(crate) fn root_player<G: Game>(game: &G, limits: &Limits) -> Result<Player, Error> {
    match game.turn() {
        Turn::Over(_) => Err(Error::GameOver),
        Turn::Chance => Err(Error::ChanceAtRoot),
        Turn::Player(_) if limits.max_depth() == Some(0) => Err(Error::ZeroDepth),
        Turn::Player(player) => Ok(player),
    }
}

pub(crate) struct Context<'a, G: Game, E> {
    pub(crate) evaluator: &'a mut E,
    pub(crate) scale: Scale,
    pub(crate) budget: Budget,
    pub(crate) cpu: Cpu,
    pub(crate) player: Player,
    /// Gathers the doubts of the leaves seen since a search last cleared it.
    pub(crate) doubt: Doubt,
    pub(crate) table_hits: u64,
    pub(crate) cutoffs: u64,
    /// The ply of the farthest finished game seen.
    pub(crate) deepest: u32,
    pub(super) headroom: Headroom,
    pub(super) past: &'a mut Past,
    /// There if the game draws by repetition.
    pub(super) repetition: Option<Repetition>,
    team: Player,
    /// The best line from the open node at each height, last move first.
    pub(super) lines: Vec<Vec<G::Move>>,
    // Boxed, so that lending one out moves a pointer and keeps it off the stack.
    #[allow(clippy::vec_box)]
    spare_moves: Vec<Box<Moves<G::Move>>>,
    #[allow(clippy::vec_box)]
    spare_games: Vec<Box<G>>,
    /// The moves that led to a fault, last move first.
    trail: Vec<G::Move>,
}

impl<'a, G: Game, E: Evaluator<G>> Context<'a, G, E> {
    pub(super) fn new(
        evaluator: &'a mut E,
        past: &'a mut Past,
        game: &G,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let budget = limits.start();
        let player = root_player(game, limits)?;
        let repetition = past.played.repetition(game);
        let goes_on = repetition.is_none() || past.played.leads_to(game);
        past.wins.prepare(game, player, repetition.as_ref(), goes_on);
        Ok(Self {
            scale: Scale::of(evaluator)?,
            evaluator,
            budget,
            cpu: Cpu::detect(),
            player,
            doubt: Doubt::NONE,
            table_hits: 0,
            cutoffs: 0,
            deepest: 0,
            headroom: Headroom::from_here(),
            past,
            repetition,
            team: game.team(player),
            lines: Vec::new(),
            spare_moves: Vec::new(),
            spare_games: Vec::new(),
            trail: Vec::new(),
        })
    }

    #[inline]
    pub(crate) fn spend(&mut self) -> Step<()> {
        if self.budget.try_spend() { Ok(()) } else { Err(Halt::Limit) }
    }

    /// Counts a node and classes it, valuing it if it is a leaf.
    #[inline(always)]
    pub(crate) fn visit(&mut self, game: &G, level: Level) -> Step<Node> {
        self.spend()?;
        if self.is_repeated(game, level, Cycles::Counted) {
            return Ok(Node::Leaf(Score::DRAW));
        }
        self.class(game, level)
    }

    /// Whether `game`, which becomes the open node, is drawn by repetition. Every unfinished
    /// position of a line must be asked about.
    #[inline(always)]
    pub(super) fn is_repeated(&mut self, game: &G, level: Level, cycles: Cycles) -> bool {
        // For most games the first test is a constant, and the compiler drops the rest.
        game.repetition_draws() && self.enter_line(game, level, cycles)
    }

    #[inline(never)]
    fn enter_line(&mut self, game: &G, level: Level, cycles: Cycles) -> bool {
        let rule = self.repetition.as_mut().filter(|_| !matches!(game.turn(), Turn::Over(_)));
        let Some(doubt) = rule.and_then(|rule| rule.enter(game, level.height(), cycles)) else {
            return false;
        };
        self.doubt |= doubt;
        self.deepest = self.deepest.max(level.ply());
        true
    }

    /// Identifies the positions that are draws for having been played.
    pub(super) fn drawn_digest(&self) -> u64 {
        self.repetition.as_ref().map_or(0, |rule| rule.drawn_digest(true))
    }

    /// Remembers an unfinished position if `least`, which it is worth at least to the root's side,
    /// is a win.
    #[inline(always)]
    pub(super) fn note_if_won(&mut self, game: &G, level: Level, least: Score) {
        if least.is_win() {
            self.note_won(game, level, least);
        }
    }

    #[inline(never)]
    fn note_won(&mut self, game: &G, level: Level, win: Score) {
        self.past.wins.note(game.key(), win, level.ply());
    }

    #[inline(always)]
    pub(super) fn class(&mut self, game: &G, level: Level) -> Step<Node> {
        Ok(match game.turn() {
            Turn::Over(outcome) => Node::Leaf(self.outcome(game, outcome, level)?),
            _ if level.depth() == 0 => Node::Leaf(self.estimate(game, Doubt::HORIZON)?),
            Turn::Chance => Node::Chance,
            Turn::Player(mover) if self.is_ally(game, mover) => Node::Max,
            Turn::Player(_) => Node::Min,
        })
    }

    #[inline]
    pub(crate) fn is_ally(&self, game: &G, mover: Player) -> bool {
        game.team(mover) == self.team
    }

    #[inline]
    pub(super) fn side(&self, game: &G, mover: Player) -> Side {
        if self.is_ally(game, mover) { Side::Root } else { Side::Others }
    }

    #[inline]
    pub(crate) fn outcome(&mut self, game: &G, outcome: Outcome, level: Level) -> Step<Score> {
        self.deepest = self.deepest.max(level.ply());
        Ok(self.scale.outcome(self.evaluator, game, outcome, self.player, level.ply())?)
    }

    #[inline(always)]
    pub(crate) fn estimate(&mut self, game: &G, doubt: Doubt) -> Step<Score> {
        self.doubt |= doubt;
        Ok(self.scale.score(self.evaluator.evaluate(game, self.player))?)
    }

    /// The legal moves, in a buffer to hand back to [`recycle`](Self::recycle).
    ///
    /// Only a lone player may have none. That is a loss on the spot, which is worse than any move,
    /// so a search gets it right by starting from [`Level::loss`].
    #[inline(always)]
    pub(crate) fn moves(&mut self, game: &G, level: Level) -> Step<Box<Moves<G::Move>>> {
        if self.headroom.is_spent(level) {
            return Err(Halt::TooDeep);
        }
        let mut moves = self.empty_moves();
        game.moves(&mut moves);
        check_moves(game, &moves)?;
        Ok(moves)
    }

    #[inline(always)]
    pub(crate) fn empty_moves(&mut self) -> Box<Moves<G::Move>> {
        let mut moves = self.spare_moves.pop().unwrap_or_else(new_buffer);
        moves.clear();
        moves
    }

    #[inline(always)]
    pub(crate) fn recycle(&mut self, moves: Box<Moves<G::Move>>) {
        self.spare_moves.push(moves);
    }

    #[inline]
    pub(crate) fn recycle_game(&mut self, game: Box<G>) {
        self.spare_games.push(game);
    }

    #[inline]
    pub(crate) fn clear_line(&mut self, level: Level) {
        if let Some(line) = self.lines.get_mut(level.height()) {
            line.clear();
        }
    }

    /// Makes this node's line `mv`, then the line of the child just searched.
    #[inline]
    pub(crate) fn extend_line(&mut self, level: Level, mv: &G::Move) {
        let height = level.height();
        if self.lines.len() < height + 2 {
            self.lines.resize_with(height + 2, Vec::new);
        }
        self.lines.swap(height, height + 1);
        self.lines[height].push(mv.clone());
    }

    /// The line of the root move just searched, after that move.
    pub(crate) fn continuation(&self) -> Vec<G::Move> {
        self.lines.get(1).into_iter().flatten().rev().cloned().collect()
    }

    pub(crate) fn error(&mut self, halt: Halt) -> Error {
        self.trail.reverse();
        match halt {
            Halt::Limit => Error::LimitReached,
            Halt::TooDeep => Error::TooDeep { cap: self.headroom.cap },
            Halt::Fault(fault) => fault.after(&self.trail),
        }
    }

    #[cold]
    #[inline(never)]
    fn unwind(&mut self, halt: Halt, mv: &G::Move) {
        if matches!(halt, Halt::Fault(_)) {
            self.trail.push(mv.clone());
        }
    }

    /// Not inlined: the clone passes through this frame, which must not be a recursive one.
    #[inline(never)]
    pub(crate) fn copy_to_heap(&mut self, game: &G) -> Box<G> {
        match self.spare_games.pop() {
            Some(mut copy) => {
                G::clone_from(&mut copy, game);
                copy
            }
            None => Box::new(game.clone()),
        }
    }
}

/// Refuses an empty list of moves, unless it is a lone player's dead end.
#[inline(always)]
pub(super) fn check_moves<G: Game>(game: &G, moves: &[G::Move]) -> Result<(), Fault> {
    let is_stuck = moves.is_empty() && (game.players() != 1 || game.turn() == Turn::Chance);
    if is_stuck { Err(Fault::NoMoves) } else { Ok(()) }
}

#[cold]
#[inline(never)]
fn new_buffer<M>() -> Box<Moves<M>> {
    Box::new(Moves::on_heap())
}

/// A running search, which can step into the position after a move.
pub(crate) trait Walk<'a, G: Game, E: Evaluator<G> + 'a>: Sized {
    fn context(&mut self) -> &mut Context<'a, G, E>;

    /// Is told how far [`expectation`] had come when a limit ended it.
    fn suspend_mean(&mut self, _: PartialMean) {}

    /// Calls `then` on the position after `mv`, by the cheapest means that the game allows.
    #[inline(always)]
    fn after<T>(
        &mut self,
        game: &mut G,
        mv: &G::Move,
        then: impl FnOnce(&mut Self, &mut G) -> Step<T>,
    ) -> Step<T> {
        const LARGEST_ON_STACK: usize = 128;
        let result = if let Some(undo) = G::undo() {
            game.play(mv);
            let result = then(self, game);
            undo(game, mv);
            result
        } else if const { size_of::<G>() <= LARGEST_ON_STACK && !std::mem::needs_drop::<G>() } {
            on_stack(self, game, mv, then)
        } else {
            let mut child = self.context().copy_to_heap(game);
            child.play(mv);
            let result = then(self, &mut child);
            self.context().recycle_game(child);
            result
        };
        if let Err(halt) = result {
            self.context().unwind(halt, mv);
        }
        result
    }
}

/// Apart from `after`, so that an unoptimised build reserves no stack for a large game.
#[cfg_attr(not(debug_assertions), inline(always))]
#[cfg_attr(debug_assertions, inline)]
fn on_stack<G: Game, W, T>(
    walk: &mut W,
    game: &G,
    mv: &G::Move,
    then: impl FnOnce(&mut W, &mut G) -> T,
) -> T {
    let mut child = game.clone();
    child.play(mv);
    then(walk, &mut child)
}

/// The mean of a chance position's first moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PartialMean {
    pub(super) moves_done: usize,
    pub(super) mean: Mean,
}

impl PartialMean {
    pub(super) const NONE: Self = Self { moves_done: 0, mean: Mean::new() };
}

/// The weighted mean of what `value_after` gives for each chance move that can happen. It is also
/// told that move's probability.
#[inline(always)]
pub(crate) fn expectation<'a, G: Game, E: Evaluator<G> + 'a, W: Walk<'a, G, E>>(
    walk: &mut W,
    game: &mut G,
    level: Level,
    value_after: impl FnMut(&mut W, &mut G, &G::Move, f32) -> Step<Score>,
) -> Step<Score> {
    expectation_from(PartialMean::NONE, walk, game, level, value_after)
}

#[inline(always)]
pub(super) fn expectation_from<'a, G: Game, E: Evaluator<G> + 'a, W: Walk<'a, G, E>>(
    PartialMean { moves_done, mut mean }: PartialMean,
    walk: &mut W,
    game: &mut G,
    level: Level,
    mut value_after: impl FnMut(&mut W, &mut G, &G::Move, f32) -> Step<Score>,
) -> Step<Score> {
    let scale = walk.context().scale;
    let moves = walk.context().moves(game, level)?;
    let total_weight = chance::total_weight(game, &moves)?;
    let per_weight = total_weight.recip();
    let mut rest = moves.get(moves_done..).unwrap_or_default().iter();
    while let Some(mv) = rest.next() {
        let weight = game.weight(mv);
        if weight > 0.0 {
            let probability = (f64::from(weight) * per_weight) as f32;
            match value_after(walk, game, mv, probability) {
                Ok(score) => mean.add(weight, score, scale),
                Err(halt) => {
                    let moves_done = moves.len() - rest.len() - 1;
                    walk.suspend_mean(PartialMean { moves_done, mean });
                    return Err(halt);
                }
            }
        }
    }
    walk.context().recycle(moves);
    Ok(mean.finish(total_weight, scale)?)
}
