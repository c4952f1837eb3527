//! The rules that can be checked in one position by itself.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Rule;
use super::fingerprint::{Estimators, Fingerprint, MOVE_ORDER, independent_hash};
use super::symmetry::SymmetryInfo;
use super::violation::Breach;
use crate::core::error::panic_message;
use crate::core::{chance, key};
use crate::runtime::game_loop::outcome;
use crate::{Game, Moves, Outcome, Turn};

/// What is kept of a position that passed.
pub(super) struct Examined<M> {
    pub(super) key: u64,
    /// Only where a player is to move, in a game that repetition draws.
    pub(super) repetition_key: Option<u64>,
    pub(super) turn: Turn,
    /// `None` while the game goes on.
    pub(super) outcome: Option<Outcome>,
    pub(super) fingerprint: Fingerprint,
    pub(super) estimate: Option<u32>,
    pub(super) symmetry: Option<SymmetryInfo>,
    pub(super) edges: Vec<Edge<M>>,
}

impl<M> Examined<M> {
    pub(super) fn is_solved(&self) -> bool {
        self.turn == Turn::Over(Outcome::Win(0))
    }
}

/// A move that can happen, and the position that follows.
#[derive(Clone)]
pub(super) struct Edge<M> {
    pub(super) mv: M,
    pub(super) cost: u32,
    pub(super) key: u64,
    pub(super) turn: Turn,
}

pub(super) struct Probe<'a, G: Game> {
    start: &'a G,
    pub(super) estimators: Estimators<'a, G>,
    /// Whether the evaluator has given a hint that only a search to the end can check.
    pub(super) has_solver_hints: bool,
    allowed: &'a [Rule],
    /// The move being tried, to name after a panic.
    trying: Option<G::Move>,
}

/// Returns a breach of `$rule`, in these words, unless `$holds` or the rule is allowed.
macro_rules! require {
    ($probe:ident, $holds:expr, $rule:ident, $($what:tt)*) => {
        let holds: bool = $holds;
        if !holds && $probe.enforces(Rule::$rule) {
            return Err(Breach { rule: Rule::$rule, what: format!($($what)*) });
        }
    };
}
pub(super) use require;

impl<'a, G: Game> Probe<'a, G> {
    pub(super) fn new(start: &'a G, estimators: Estimators<'a, G>, allowed: &'a [Rule]) -> Self {
        Self { start, estimators, has_solver_hints: false, allowed, trying: None }
    }

    pub(super) fn enforces(&self, rule: Rule) -> bool {
        !self.allowed.contains(&rule)
    }

    pub(super) fn has_heuristic(&self) -> bool {
        self.estimators.heuristic.is_some()
    }

    /// The first difference between fingerprints that `rule` says are equal, and the rule to blame.
    pub(super) fn mismatch(
        &self,
        one: &Fingerprint,
        other: &Fingerprint,
        rule: Rule,
    ) -> Option<(Rule, &'static str)> {
        match one.difference(other).filter(|_| self.enforces(rule))? {
            MOVE_ORDER if !self.enforces(Rule::UnstableOrder) => None,
            MOVE_ORDER if rule != Rule::Unrepeatable => Some((Rule::UnstableOrder, MOVE_ORDER)),
            name => Some((rule, name)),
        }
    }

    /// `line` leads to `game`. Only a game with undo needs it.
    pub(super) fn examine(
        &mut self,
        game: &G,
        line: &[G::Move],
    ) -> Result<Examined<G::Move>, Breach> {
        self.guard(|probe| probe.apply_rules(game, line))
    }

    /// Turns a panic in `work` into a breach.
    pub(super) fn guard<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Breach>,
    ) -> Result<T, Breach> {
        if !self.enforces(Rule::Panic) {
            return work(self);
        }
        self.trying = None;
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|panic| {
            let text = panic_message(&*panic);
            let what = match &self.trying {
                Some(mv) => format!("trying {mv:?} panics ({text})"),
                None => format!("looking at the position panics ({text})"),
            };
            Err(Breach { rule: Rule::Panic, what })
        })
    }

    fn apply_rules(&mut self, game: &G, line: &[G::Move]) -> Result<Examined<G::Move>, Breach> {
        let turn = game.turn();
        self.players(game, turn)?;
        self.moves(game, turn)?;
        let repetition_key = self.repetition(game, turn)?;
        // It may say anything, since positions may share memory, but must not panic.
        game.heap_bytes();
        let fingerprint = Fingerprint::of(game, &mut self.estimators);
        self.unchanged(game, fingerprint, Rule::Unrepeatable, || "asking again".to_owned())?;
        self.evaluations(game, turn)?;
        let estimate = self.estimators.estimate(game);
        let mut edges = Vec::new();
        for mv in &possible_moves(game) {
            self.trying = Some(mv.clone());
            edges.push(self.try_move(game, mv, estimate)?);
        }
        self.unchanged(game, fingerprint, Rule::Unrepeatable, || "playing on a clone".to_owned())?;
        if self.enforces(Rule::BadUndo) {
            self.undo(game, fingerprint, &edges)?;
            self.unwind(line)?;
        }
        self.trying = None;
        let symmetry = self.hints(game, turn)?;
        let children = edges.iter().map(|edge| (&edge.mv, edge.key, edge.turn));
        let fingerprint = fingerprint.with_children(children);
        let (key, outcome) = (game.key(), outcome(game));
        Ok(Examined { key, repetition_key, turn, outcome, fingerprint, estimate, symmetry, edges })
    }

    /// Returns the repetition key, if it would be asked for.
    fn repetition(&self, game: &G, turn: Turn) -> Result<Option<u64>, Breach> {
        if !game.repetition_draws() {
            return Ok(None);
        }
        let count = game.repetition_count();
        require!(self, count >= 2, BadRepetition, "the repetition count is {count}");
        Ok(matches!(turn, Turn::Player(_)).then(|| game.repetition_key()))
    }

    fn players(&self, game: &G, turn: Turn) -> Result<(), Breach> {
        let (count, first) = (game.players(), self.start.players());
        require!(self, count > 0, BadPlayer, "there are no players");
        require!(self, count == first, BadPlayer, "the {first} players have become {count}");
        if let Turn::Player(named) | Turn::Over(Outcome::Win(named) | Outcome::Loss(named)) = turn {
            require!(self, named < count, BadPlayer, "the turn is {turn:?}, with {count} players");
        }
        for player in 0..count {
            let team = game.team(player);
            let is_member = team < count && game.team(team) == team;
            require!(
                self,
                is_member,
                BadPlayer,
                "player {player} is in team {team}, but that team has no player {team}"
            );
            let points = game.points(player);
            require!(self, !points.is_nan(), NanPoints, "player {player}'s points are NaN");
        }
        Ok(())
    }

    fn moves(&self, game: &G, turn: Turn) -> Result<(), Breach> {
        let moves = game.legal_moves();
        if moves.is_empty() {
            let is_dead_end = self.has_heuristic() && turn != Turn::Chance;
            let may_be_empty = is_dead_end || outcome(game).is_some();
            require!(self, may_be_empty, NoMoves, "the turn is {turn:?}, but there is no move");
            return Ok(());
        }
        let mut listed = HashSet::with_capacity(moves.len());
        for mv in &moves {
            require!(self, listed.insert(mv), DuplicateMove, "{mv:?} is listed twice");
        }
        if turn == Turn::Chance {
            for mv in &moves {
                let weight = game.weight(mv);
                let is_sound = (0.0..f32::INFINITY).contains(&weight);
                require!(self, is_sound, BadWeights, "the weight of {mv:?} is {weight}");
            }
            let total = chance::total_weight(game, &moves);
            require!(self, total.is_ok(), BadWeights, "every weight is 0");
            let (Ok(total), mut passed) = (total, 0.0) else { return Ok(()) };
            for mv in moves.iter().filter(|mv| game.weight(mv) > 0.0) {
                let share = f64::from(game.weight(mv)) / total;
                let middle = passed + share / 2.0;
                passed += share;
                // Rounding may hide a very rare move.
                if share > 1e-6
                    && let Some(drawn) = game.chance_move(middle)
                {
                    require!(
                        self,
                        drawn == *mv,
                        BadChanceMove,
                        "{middle} draws {drawn:?}, not {mv:?}"
                    );
                }
            }
        }
        Ok(())
    }

    fn evaluations(&mut self, game: &G, turn: Turn) -> Result<(), Breach> {
        let Some(evaluator) = &mut self.estimators.evaluator else { return Ok(()) };
        let range = evaluator.range().unwrap_or(f32::NEG_INFINITY..=f32::INFINITY);
        let mut noisy = Moves::new();
        if let Turn::Player(_) = turn {
            evaluator.noisy_moves(game, &mut noisy);
            // These may say anything, but must not panic.
            evaluator.is_forcing(game);
            for mv in &game.legal_moves() {
                evaluator.priority(game, mv);
            }
        }
        require!(self, !range.is_empty(), OutOfRange, "the range {range:?} is empty");
        for mv in &noisy {
            let is_legal = game.legal_moves().contains(mv);
            require!(self, is_legal, IllegalHint, "the noisy move {mv:?} is not legal");
        }
        for player in 0..game.players() {
            let Some(value) = self.estimators.evaluate(game, turn, player) else { break };
            let says = "the evaluator tells player";
            require!(self, !value.is_nan(), NanEstimate, "{says} {player} NaN");
            let fits = value.is_nan() || range.contains(&value);
            require!(
                self,
                fits,
                OutOfRange,
                "{says} {player} that it has {value}, outside {range:?}"
            );
        }
        Ok(())
    }

    fn try_move(
        &mut self,
        game: &G,
        mv: &G::Move,
        before: Option<u32>,
    ) -> Result<Edge<G::Move>, Breach> {
        let (child, again) = (after(game, mv), after(game, mv));
        let is_same =
            child.key() == again.key() && independent_hash(&child) == independent_hash(&again);
        require!(self, is_same, Unrepeatable, "{mv:?} does not always lead to the same position");
        let mut cost = 0;
        if let (Some(heuristic), Some(before)) = (&mut self.estimators.heuristic, before) {
            let (updated, fresh) = (heuristic.after(game, mv, before), heuristic.estimate(&child));
            require!(
                self,
                updated == fresh,
                Drift,
                "{mv:?} updates the estimate from {before} to {updated}, but afresh it is {fresh}"
            );
            cost = game.cost(mv);
            self.onward_moves(game, mv, &child)?;
        }
        Ok(Edge { mv: mv.clone(), cost, key: child.key(), turn: child.turn() })
    }

    fn undo(
        &mut self,
        game: &G,
        fingerprint: Fingerprint,
        edges: &[Edge<G::Move>],
    ) -> Result<(), Breach> {
        let Some(undo) = G::undo() else { return Ok(()) };
        for Edge { mv, .. } in edges {
            self.trying = Some(mv.clone());
            let mut scratch = after(game, mv);
            undo(&mut scratch, mv);
            self.unchanged(&scratch, fingerprint, Rule::BadUndo, || {
                format!("playing and undoing {mv:?}")
            })?;
        }
        self.trying = None;
        Ok(())
    }

    /// One saved field is enough to take back one move, but not a whole line.
    fn unwind(&self, line: &[G::Move]) -> Result<(), Breach> {
        let Some(undo) = G::undo() else { return Ok(()) };
        let identity = |game: &G| (game.key(), key::hash(game));
        let mut game = self.start.clone();
        let mut earlier = Vec::with_capacity(line.len());
        for mv in line {
            earlier.push(identity(&game));
            game.play(mv);
        }
        for (count, (mv, expected)) in (1..).zip(line.iter().zip(earlier).rev()) {
            undo(&mut game, mv);
            let is_back = identity(&game) == expected;
            require!(self, is_back, BadUndo, "undoing the last {count} gives another position");
        }
        Ok(())
    }

    fn unchanged(
        &mut self,
        game: &G,
        before: Fingerprint,
        rule: Rule,
        action: impl FnOnce() -> String,
    ) -> Result<(), Breach> {
        let now = Fingerprint::of(game, &mut self.estimators);
        let Some((rule, name)) = self.mismatch(&now, &before, rule) else { return Ok(()) };
        self.check_repeatable(game)?;
        Err(Breach { rule, what: format!("{} changes {name}", action()) })
    }

    /// Answers that vary only now and then must not be blamed on the undo or the key.
    pub(super) fn check_repeatable(&mut self, game: &G) -> Result<(), Breach> {
        let first = Fingerprint::of(game, &mut self.estimators);
        for _ in 0..32 {
            let again = Fingerprint::of(game, &mut self.estimators);
            if let Some((rule, name)) = self.mismatch(&again, &first, Rule::Unrepeatable) {
                return Err(Breach { rule, what: format!("asking again changes {name}") });
            }
        }
        Ok(())
    }
}

/// The legal moves, less the chance moves that never happen.
pub(super) fn possible_moves<G: Game>(game: &G) -> Moves<G::Move> {
    let mut moves = game.legal_moves();
    if game.turn() == Turn::Chance {
        moves.retain(|mv| game.weight(mv) > 0.0);
    }
    moves
}

pub(super) fn after<G: Game>(game: &G, mv: &G::Move) -> G {
    let mut child = game.clone();
    child.play(mv);
    child
}
