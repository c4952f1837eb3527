//! What every recursive search needs while it runs: limits, leaves, buffers and the line.

use super::{ChanceSampling, CycleRule, Depth, Inexact, Past, Repetition, Side, StackGuard, Value};
use crate::core::error::Fault;
use crate::core::scale::Scale;
use crate::runtime::cpu::Cpu;
use crate::{
    Budget, Error, Evaluator, Game, Limits, Moves, Outcome, Player, Report, Score, StopReason, Turn,
};

/// Why a subtree has no value. Nothing learned on the way out may be kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Abort {
    Limit,
    TooDeep,
    Fault(Fault),
}

impl From<Fault> for Abort {
    #[inline]
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// A node as the textbooks class it.
pub(crate) enum NodeType {
    Leaf(Value),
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
    pub(crate) table_hits: u64,
    pub(crate) cutoffs: u64,
    /// The ply of the farthest finished game seen.
    pub(crate) deepest: u32,
    pub(crate) stack_guard: StackGuard,
    pub(crate) past: &'a mut Past,
    /// There if the game draws by repetition.
    pub(crate) repetition: Option<Repetition>,
    /// There if the moves of chance are sampled.
    pub(crate) sampling: Option<ChanceSampling>,
    team: Player,
    /// The best line from the open node at each height, last move first.
    pub(crate) lines: Vec<Vec<G::Move>>,
    // Boxed, so that lending one out moves a pointer and keeps it off the stack.
    #[allow(clippy::vec_box)]
    spare_moves: Vec<Box<Moves<G::Move>>>,
    #[allow(clippy::vec_box)]
    spare_games: Vec<Box<G>>,
    /// The moves that led to a fault, last move first.
    trail: Vec<G::Move>,
}

impl<'a, G: Game, E: Evaluator<G>> Context<'a, G, E> {
    pub(crate) fn new(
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
            table_hits: 0,
            cutoffs: 0,
            deepest: 0,
            stack_guard: StackGuard::from_here(),
            past,
            repetition,
            sampling: None,
            team: game.team(player),
            lines: Vec::new(),
            spare_moves: Vec::new(),
            spare_games: Vec::new(),
            trail: Vec::new(),
        })
    }

    #[inline]
    pub(crate) fn spend(&mut self) -> Result<(), Abort> {
        if self.budget.try_spend() { Ok(()) } else { Err(Abort::Limit) }
    }

    /// Counts a node and says what kind it is, with its value if it is a leaf.
    #[inline(always)]
    pub(crate) fn visit(&mut self, game: &G, depth: Depth) -> Result<NodeType, Abort> {
        self.spend()?;
        match self.repetition_draw(game, depth, CycleRule::Counted) {
            Some(draw) => Ok(NodeType::Leaf(draw)),
            None => self.kind_of(game, depth),
        }
    }

    /// Makes `game` the open node, and values it if it is drawn by repetition. Every unfinished
    /// position of a line must be asked about.
    #[inline(always)]
    pub(crate) fn repetition_draw(
        &mut self,
        game: &G,
        depth: Depth,
        cycles: CycleRule,
    ) -> Option<Value> {
        // For most games the test is a constant, and the compiler drops the rest.
        if game.repetition_draws() { self.enter_line(game, depth, cycles) } else { None }
    }

    #[inline(never)]
    fn enter_line(&mut self, game: &G, depth: Depth, cycles: CycleRule) -> Option<Value> {
        let rule = self.repetition.as_mut().filter(|_| !matches!(game.turn(), Turn::Over(_)))?;
        let inexact = rule.enter(game, depth.height(), cycles)?;
        self.deepest = self.deepest.max(depth.ply());
        Some(Value { score: Score::DRAW, inexact })
    }

    /// Identifies the positions that are draws for having been played.
    pub(crate) fn drawn_digest(&self) -> u64 {
        self.repetition.as_ref().map_or(0, |rule| rule.drawn_digest(true))
    }

    /// Remembers that an unfinished position is worth at least `win` to the root's side.
    #[inline(never)]
    pub(crate) fn note_won(&mut self, game: &G, depth: Depth, win: Score) {
        self.past.wins.note(game.key(), win, depth.ply());
    }

    #[inline(always)]
    pub(crate) fn kind_of(&mut self, game: &G, depth: Depth) -> Result<NodeType, Abort> {
        let turn = game.turn();
        if let Some(value) = self.exact_value(game, turn, depth) {
            return Ok(NodeType::Leaf(value));
        }
        Ok(match turn {
            Turn::Over(outcome) => {
                NodeType::Leaf(Value::exact(self.outcome(game, outcome, depth)?))
            }
            _ if depth.remaining() == 0 => NodeType::Leaf(self.horizon_value(game)?),
            Turn::Chance => NodeType::Chance,
            Turn::Player(mover) if self.is_ally(game, mover) => NodeType::Max,
            Turn::Player(_) => NodeType::Min,
        })
    }

    #[inline]
    pub(crate) fn is_ally(&self, game: &G, mover: Player) -> bool {
        game.team(mover) == self.team
    }

    #[inline]
    pub(crate) fn side(&self, game: &G, mover: Player) -> Side {
        if self.is_ally(game, mover) { Side::Root } else { Side::Others }
    }

    #[inline]
    pub(crate) fn outcome(
        &mut self,
        game: &G,
        outcome: Outcome,
        depth: Depth,
    ) -> Result<Score, Abort> {
        self.deepest = self.deepest.max(depth.ply());
        Ok(self.scale.outcome(self.evaluator, game, outcome, self.player, depth.ply())?)
    }

    /// What the evaluator knows an unfinished position to be worth to the root's side. For most
    /// evaluators that is nothing, and the compiler drops the test.
    #[inline(always)]
    pub(crate) fn exact_value(&mut self, game: &G, turn: Turn, depth: Depth) -> Option<Value> {
        if matches!(turn, Turn::Over(_)) {
            return None;
        }
        let score = self.scale.exact_value(self.evaluator, game, self.player, depth.ply())?;
        self.deepest = self.deepest.max(depth.ply());
        Some(Value::exact(score))
    }

    #[inline(always)]
    pub(crate) fn horizon_value(&mut self, game: &G) -> Result<Value, Abort> {
        Ok(Value { score: self.estimate(game)?, inexact: Inexact::HORIZON })
    }

    #[inline(always)]
    pub(crate) fn estimate(&mut self, game: &G) -> Result<Score, Abort> {
        Ok(self.scale.score(self.evaluator.evaluate(game, self.player))?)
    }

    /// The legal moves, in a buffer to hand back to [`recycle`](Self::recycle).
    ///
    /// Only a lone player may have none. That is a loss on the spot, which is worse than any move,
    /// so a search gets it right by starting from [`Depth::loss`].
    #[inline(always)]
    pub(crate) fn moves(&mut self, game: &G, depth: Depth) -> Result<Box<Moves<G::Move>>, Abort> {
        if self.stack_guard.is_spent(depth) {
            return Err(Abort::TooDeep);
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
    pub(crate) fn clear_line(&mut self, depth: Depth) {
        if let Some(line) = self.lines.get_mut(depth.height()) {
            line.clear();
        }
    }

    /// Makes this node's line `mv`, then the line of the child just searched.
    #[inline]
    pub(crate) fn extend_line(&mut self, depth: Depth, mv: &G::Move) {
        let height = depth.height();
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

    pub(crate) fn with_statistics(
        &self,
        report: Report<G::Move>,
        stop_reason: StopReason,
    ) -> Report<G::Move> {
        report
            .with_nodes(self.budget.nodes())
            .with_table_hits(self.table_hits)
            .with_cutoffs(self.cutoffs)
            .with_stop_reason(stop_reason)
    }

    pub(crate) fn error(&mut self, abort: Abort) -> Error {
        self.trail.reverse();
        match abort {
            Abort::Limit => Error::LimitReached,
            Abort::TooDeep => Error::TooDeep { cap: self.stack_guard.cap },
            Abort::Fault(fault) => fault.after(&self.trail),
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn unwind(&mut self, abort: Abort, mv: &G::Move) {
        if matches!(abort, Abort::Fault(_)) {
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
pub(crate) fn check_moves<G: Game>(game: &G, moves: &[G::Move]) -> Result<(), Fault> {
    let is_stuck = moves.is_empty() && (game.players() != 1 || game.turn() == Turn::Chance);
    if is_stuck { Err(Fault::NoMoves) } else { Ok(()) }
}

#[cold]
#[inline(never)]
fn new_buffer<M>() -> Box<Moves<M>> {
    Box::new(Moves::on_heap())
}
