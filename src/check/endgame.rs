//! Solves small positions with no hint, and compares the hints for `Solver` with their true values.

use std::collections::HashMap;

use super::probe::{Probe, after, require};
use super::symmetry::differ;
use super::violation::Breach;
use super::{Rule, Violation};
use crate::core::scale::Scale;
use crate::runtime::game_loop::outcome;
use crate::{Game, Moves, Player, Score, Turn};

/// A longer line is given up, and with it any cycle.
const DEEPEST: usize = 100;

/// What a position is worth to each player, with distances counted from it.
type Values = Vec<Score>;

pub(super) struct Endgames<M> {
    by_key: HashMap<u64, Values>,
    /// The first position solved with each symmetric key, and the moves to it.
    by_symmetric_key: HashMap<u64, (Values, Vec<M>)>,
    /// The moves to the open position. A breach leaves them standing.
    line: Vec<M>,
    twin: Option<Vec<M>>,
    nodes_left: u64,
    pub(super) spent: u64,
}

impl<M: Clone + Eq + std::fmt::Debug> Endgames<M> {
    pub(super) fn new() -> Self {
        let (by_key, by_symmetric_key) = Default::default();
        Self { by_key, by_symmetric_key, line: Vec::new(), twin: None, nodes_left: 0, spent: 0 }
    }

    /// Checks whatever it solves of `game`, the end of `line`. Says whether `nodes` were enough.
    pub(super) fn solve<G: Game<Move = M>>(
        &mut self,
        probe: &mut Probe<'_, G>,
        game: &G,
        line: &[M],
        nodes: u64,
    ) -> Result<bool, Violation<M>> {
        (self.line, self.nodes_left) = (line.to_vec(), nodes);
        let values = probe.guard(|probe| self.values(probe, game, DEEPEST));
        self.spent += nodes - self.nodes_left;
        let blame = |breach| Violation::new(breach, self.line.clone(), self.twin.take());
        Ok(values.map_err(blame)?.is_some())
    }

    /// `None` where `Solver` would not search either: at chance, or at a fault of the game's.
    fn values<G: Game<Move = M>>(
        &mut self,
        probe: &mut Probe<'_, G>,
        game: &G,
        depth: usize,
    ) -> Result<Option<Values>, Breach> {
        if self.nodes_left == 0 || depth == 0 {
            return Ok(None);
        }
        self.nodes_left -= 1;
        let mover = match outcome(game).map_or(game.turn(), Turn::Over) {
            Turn::Player(mover) => mover,
            Turn::Chance => return Ok(None),
            Turn::Over(outcome) => {
                let Some(evaluator) = &mut probe.estimators.evaluator else { return Ok(None) };
                let Ok(scale) = Scale::of(evaluator) else { return Ok(None) };
                let value = |player| scale.outcome(evaluator, game, outcome, player, 0).ok();
                return Ok((0..game.players()).map(value).collect());
            }
        };
        if let Some(known) = self.by_key.get(&game.key()) {
            return Ok(Some(known.clone()));
        }
        let mut options = Vec::new();
        for mv in game.legal_moves().to_vec() {
            self.line.push(mv.clone());
            let values = self.values(probe, &boxed_after(game, &mv), depth - 1)?;
            self.line.pop();
            let Some(values) = values else { return Ok(None) };
            options.push((mv, values.into_iter().map(|score| score.delayed(1)).collect()));
        }
        let values = (0..game.players()).map(|player| best(game, mover, player, options.iter()));
        let Some(values) = values.collect::<Option<Values>>() else { return Ok(None) };
        self.check_position(probe, game, mover, &values, &options)?;
        self.by_key.insert(game.key(), values.clone());
        Ok(Some(values))
    }

    #[inline(never)]
    fn check_position<G: Game<Move = M>>(
        &mut self,
        probe: &mut Probe<'_, G>,
        game: &G,
        mover: Player,
        values: &Values,
        options: &[(M, Values)],
    ) -> Result<(), Breach> {
        let Some(evaluator) = &mut probe.estimators.evaluator else { return Ok(()) };
        let mut useful = Moves::new();
        evaluator.useful_moves(game, &mut useful);
        let key = evaluator.symmetric_key(game);
        let bounds: Vec<_> = (0..values.len()).map(|it| evaluator.bounds(game, it)).collect();
        let first = || (values.clone(), self.line.clone());
        let (twin_values, twin) = self.by_symmetric_key.entry(key).or_insert_with(first);

        for (player, (&value, bounds)) in values.iter().zip(bounds).enumerate() {
            let worth = || format!("the position is worth {value} to player {player}");
            if let Some((least, most)) = bounds.map(|bounds| bounds.into_inner()) {
                let holds = (least..=most).contains(&value);
                require!(
                    probe,
                    holds,
                    BadBounds,
                    "{}, outside the bounds {least} to {most}",
                    worth()
                );
            }
            let kept = options.iter().filter(|(mv, _)| useful.contains(mv));
            let holds = best(game, mover, player, kept) == Some(value);
            require!(probe, holds, NoBestMove, "{}, but not by any of {:?}", worth(), &useful[..]);

            let other = twin_values.get(player).copied().unwrap_or(value);
            let is_rounding = !value.is_forced() && !differ(value.value(), other.value(), 0.0);
            if value != other && !is_rounding && probe.enforces(Rule::BadSymmetricKey) {
                self.twin = Some(twin.clone());
                let what = format!("{}, but has the symmetric key of one worth {other}", worth());
                return Err(Breach { rule: Rule::BadSymmetricKey, what });
            }
        }
        Ok(())
    }
}

/// The value to `player` of the option that `mover` picks, if every other team plays against them.
fn best<'o, G: Game<Move: 'o>>(
    game: &G,
    mover: Player,
    player: Player,
    options: impl Iterator<Item = &'o (G::Move, Values)>,
) -> Option<Score> {
    let scores = options.filter_map(|(_, values)| values.get(player).copied());
    if game.team(mover) == game.team(player) { scores.max() } else { scores.min() }
}

/// Not inlined, so that a large position passes through no recursive frame.
#[inline(never)]
fn boxed_after<G: Game>(game: &G, mv: &G::Move) -> Box<G> {
    Box::new(after(game, mv))
}
