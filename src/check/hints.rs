//! Hints, as far as one position and its children can show them wrong.

use super::Rule;
use super::probe::{Probe, after, possible_moves, require};
use super::symmetry::{SymmetryInfo, differ};
use super::violation::Breach;
use crate::core::chance;
use crate::core::scale::{Mean, Scale};
use crate::{Evaluator, Game, Moves, Player, Score, Turn};

/// A look-ahead over more positions, or more chance moves in a row, is taken on trust.
const LOOK_AHEAD_NODES: u32 = 10_000;
const LOOK_AHEAD_ROLLS: u32 = 4;

impl<G: Game> Probe<'_, G> {
    /// `None` where no search would ask for a hint.
    pub(super) fn hints(&mut self, game: &G, turn: Turn) -> Result<Option<SymmetryInfo>, Breach> {
        let Some(evaluator) = &mut self.estimators.evaluator else { return Ok(None) };
        if let Turn::Over(_) = turn {
            return Ok(None);
        }
        let key = evaluator.symmetric_key(game);
        let estimates = (0..game.players()).map(|player| evaluator.evaluate(game, player));
        let symmetry = SymmetryInfo { key, estimates: estimates.collect() };
        self.has_solver_hints |= key != game.key();
        if turn != Turn::Chance {
            self.useful_moves(game)?;
            self.bounds(game)?;
        }
        (0..game.players()).try_for_each(|player| self.look_ahead(game, player))?;
        Ok(Some(symmetry))
    }

    /// `child` follows `parent` by `mv`.
    pub(super) fn onward_moves(
        &mut self,
        parent: &G,
        mv: &G::Move,
        child: &G,
    ) -> Result<(), Breach> {
        let Some(heuristic) = &mut self.estimators.heuristic else { return Ok(()) };
        let mut onward = Moves::new();
        if matches!(child.turn(), Turn::Over(_)) || !heuristic.onward_moves(child, mv, &mut onward)
        {
            require!(
                self,
                onward.is_empty(),
                BadOnwardMoves,
                "{mv:?} is given onward moves, but `false`"
            );
            return Ok(());
        }
        let mut listed = onward.iter().peekable();
        for next in &child.legal_moves() {
            let is_sound =
                listed.next_if_eq(&next).is_some() || after(child, next).key() == parent.key();
            require!(
                self,
                is_sound,
                BadOnwardMoves,
                "the moves onward from {mv:?} pass over {next:?}"
            );
        }
        if let Some(extra) = listed.next() {
            require!(
                self,
                false,
                BadOnwardMoves,
                "{extra:?} has no place in the moves onward from {mv:?}"
            );
        }
        Ok(())
    }

    fn useful_moves(&mut self, game: &G) -> Result<(), Breach> {
        let Some(evaluator) = &mut self.estimators.evaluator else { return Ok(()) };
        let (legal, mut useful) = (game.legal_moves(), Moves::new());
        evaluator.useful_moves(game, &mut useful);
        if useful == legal {
            return Ok(());
        }
        self.has_solver_hints = true;
        require!(self, !useful.is_empty(), NoBestMove, "no move is called useful");
        for mv in &useful {
            require!(self, legal.contains(mv), IllegalHint, "the useful move {mv:?} is not legal");
        }
        Ok(())
    }

    fn bounds(&mut self, game: &G) -> Result<(), Breach> {
        for player in 0..game.players() {
            let evaluator = self.estimators.evaluator.as_mut();
            let Some(bounds) = evaluator.and_then(|it| it.bounds(game, player)) else { continue };
            self.has_solver_hints = true;
            let (least, most) = bounds.into_inner();
            require!(
                self,
                least <= most,
                BadBounds,
                "player {player}'s bounds run down, from {least} to {most}"
            );
        }
        Ok(())
    }

    fn look_ahead(&mut self, game: &G, player: Player) -> Result<(), Breach> {
        let Some(evaluator) = &mut self.estimators.evaluator else { return Ok(()) };
        let (Some(claim), Ok(scale)) = (evaluator.look_ahead(game, player), Scale::of(evaluator))
        else {
            return Ok(());
        };
        let mut plain =
            OnePlySearch { evaluator, scale, player, nodes_left: LOOK_AHEAD_NODES, largest: 0.0 };
        let Some(truth) = plain.value(game, LOOK_AHEAD_ROLLS) else { return Ok(()) };
        let is_near = |claim: Score| !differ(claim.value(), truth.value(), plain.largest);
        require!(
            self,
            !truth.is_forced() && scale.score(claim).is_ok_and(is_near),
            BadLookAhead,
            "looking ahead tells player {player} {claim}, but one move of search finds {truth}"
        );
        Ok(())
    }
}

/// Minimax at depth 1.
struct OnePlySearch<'e, G: Game> {
    evaluator: &'e mut dyn Evaluator<G>,
    scale: Scale,
    player: Player,
    nodes_left: u32,
    /// The size of the largest value that went into a mean.
    largest: f32,
}

impl<G: Game> OnePlySearch<'_, G> {
    /// `None` if it is too large, or meets a fault that another rule reports.
    fn value(&mut self, game: &G, rolls_left: u32) -> Option<Score> {
        let moves = possible_moves(game);
        self.nodes_left = self.nodes_left.checked_sub(moves.len().try_into().ok()?)?;
        let mover = match game.turn() {
            Turn::Over(_) => return self.leaf(game, 0),
            Turn::Player(mover) => mover,
            Turn::Chance => {
                let (total, mut mean) = (chance::total_weight(game, &moves).ok()?, Mean::new());
                for mv in &moves {
                    let score = self.value(&after(game, mv), rolls_left.checked_sub(1)?)?;
                    if !score.is_forced() {
                        self.largest = self.largest.max(score.value().abs());
                    }
                    mean.add(game.weight(mv), score, self.scale);
                }
                return mean.finish(total, self.scale).ok();
            }
        };
        let is_ally = game.team(mover) == game.team(self.player);
        let scores = moves.iter().map(|mv| self.leaf(&after(game, mv), 1));
        scores.reduce(|a, b| Some(if is_ally { a?.max(b?) } else { a?.min(b?) }))?
    }

    fn leaf(&mut self, game: &G, ply: u32) -> Option<Score> {
        match game.turn() {
            Turn::Over(end) => {
                self.scale.outcome(&mut self.evaluator, game, end, self.player, ply).ok()
            }
            _ => self.scale.score(self.evaluator.evaluate(game, self.player)).ok(),
        }
    }
}
