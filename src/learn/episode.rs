//! One thread's self-play.

use super::Model;
use super::learned::Goal;
use super::store::each;
use super::trail::{Rule, Seen, Trail};
use crate::arena::is_dead_end;
use crate::core::chance;
use crate::core::error::Fault;
use crate::play::Repetitions;
use crate::{Error, Game, Moves, Outcome, Player, Rng, Turn};

/// Moves between two looks at the clock.
const CHECK_PERIOD: u32 = 256;
/// A stretch of fewer moves than this is not played again.
const SHORTEST_REPLAY: usize = 16;

/// How training games are played.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub seed: u64,
    pub exploration: f32,
    pub move_cap: u32,
    pub replays: bool,
}

pub(super) struct Learner<'a, M: Model> {
    rule: &'a Rule<'a, M>,
    goal: Goal,
    style: Style,
    is_out_of_time: &'a dyn Fn() -> bool,
    /// The game's number, from 0.
    number: u64,
    rng: Rng,
    moves: Moves<<M::Game as Game>::Move>,
    /// For each of `moves`, where it leads; and how the mover sees that.
    children: Vec<M::Game>,
    views: Vec<Seen<M::Input>>,
    /// One for each player, since a search asks for its root player's view after anyone's move.
    trails: Vec<Trail<M::Input>>,
    /// With replays, the positions in which a player moved.
    history: Vec<M::Game>,
    pub moves_played: u64,
}

impl<'a, M: Model> Learner<'a, M> {
    pub(super) fn new(
        rule: &'a Rule<'a, M>,
        goal: Goal,
        style: Style,
        is_out_of_time: &'a dyn Fn() -> bool,
    ) -> Self {
        Self {
            rule,
            goal,
            style,
            is_out_of_time,
            number: 0,
            rng: Rng::new(0),
            moves: Moves::new(),
            children: Vec::new(),
            views: Vec::new(),
            trails: Vec::new(),
            history: Vec::new(),
            moves_played: 0,
        }
    }

    /// Plays and learns game `number`. Gives the first player's result, unless time ran out.
    pub(super) fn play(&mut self, start: &M::Game, number: u64) -> Result<Option<f32>, Error> {
        // The dice depend on the number alone, so a resumed run plays the games that were due.
        self.number = number;
        self.rng = Rng::new(Rng::new(self.style.seed).next_u64() ^ number);
        self.trails.resize_with(start.players(), || Trail::new(self.rule.lambda));
        let result = self.play_from(start.clone())?;

        let mut allowance = self.style.move_cap as usize;
        while self.history.len() >= SHORTEST_REPLAY && self.history.len() <= allowance {
            allowance -= self.history.len();
            let middle = self.history.swap_remove(self.history.len() / 2);
            if self.play_from(middle)?.is_none() {
                break;
            }
        }
        Ok(result)
    }

    fn play_from(&mut self, mut game: M::Game) -> Result<Option<f32>, Error> {
        self.history.clear();
        self.trails.iter_mut().for_each(Trail::forget);
        let mut repetitions = Repetitions::default();
        for ply in 0..self.style.move_cap {
            if ply % CHECK_PERIOD == 0 && (self.is_out_of_time)() {
                return Ok(None);
            }
            match game.turn() {
                Turn::Over(outcome) => return self.finish(&game, outcome).map(Some),
                Turn::Chance => self.roll(&mut game)?,
                Turn::Player(_) if repetitions.is_drawn_by(&game) => break,
                Turn::Player(mover) if mover >= self.trails.len() => {
                    return Err(self.broken(Fault::NoSuchPlayer));
                }
                Turn::Player(mover) => {
                    match self.list_moves(&game) {
                        Err(_) if is_dead_end(&game) => break,
                        listed => listed?,
                    }
                    if self.style.replays {
                        self.history.push(game.clone());
                    }
                    game = self.step(&game, mover)?;
                }
            }
        }
        let outcome = match game.turn() {
            Turn::Over(outcome) => outcome,
            _ if is_dead_end(&game) => Outcome::Loss(0),
            _ => Outcome::Draw,
        };
        self.finish(&game, outcome).map(Some)
    }

    #[inline]
    fn roll(&mut self, game: &mut M::Game) -> Result<(), Error> {
        let fraction = self.rng.fraction();
        if let Some(mv) = game.chance_move(fraction) {
            game.play(&mv);
            return Ok(());
        }
        self.list_moves(game)?;
        let index = chance::pick(game, &self.moves, fraction);
        game.play(&self.moves[index.map_err(|fault| self.broken(fault))?]);
        Ok(())
    }

    /// Makes one of the listed moves, and learns from it.
    #[inline]
    fn step(&mut self, game: &M::Game, mover: Player) -> Result<M::Game, Error> {
        let mut chosen = self.value_moves(game, mover)?;
        let exploration = f64::from(self.style.exploration);
        if exploration > 0.0 && self.rng.fraction() < exploration {
            // What came before is worth the best move, not the one that is only being tried.
            self.close_trails(chosen)?;
            chosen = self.rng.below(self.moves.len());
        }
        self.moves_played += 1;
        if !matches!(self.children[chosen].turn(), Turn::Over(_)) {
            self.trails[mover].push(&mut self.views[chosen], self.rule);
            for player in (0..self.trails.len()).filter(|&player| player != mover) {
                self.read(chosen, player);
                self.value(chosen, player)?;
                self.trails[player].push(&mut self.views[chosen], self.rule);
            }
        }
        Ok(self.children.swap_remove(chosen))
    }

    /// Fills `children` and `views`, and gives the index of the best move.
    #[inline]
    fn value_moves(&mut self, game: &M::Game, mover: Player) -> Result<usize, Error> {
        let count = self.moves.len();
        if self.views.len() < count {
            self.views.resize_with(count, Seen::default);
        }
        self.children.clear();
        self.children.resize(count, game.clone());
        for (child, mv) in self.children.iter_mut().zip(&self.moves) {
            child.play(mv);
        }
        // The children's weights come from memory together, while the last move's lesson is learned.
        (0..count).for_each(|index| self.read(index, mover));
        self.trails.iter_mut().for_each(|trail| trail.catch_up(self.rule));

        let (mut best, mut best_value) = (0, f32::NEG_INFINITY);
        for index in 0..count {
            let value = self.value(index, mover)?;
            if value > best_value {
                (best, best_value) = (index, value);
            }
        }
        Ok(best)
    }

    #[inline(always)]
    fn read(&mut self, index: usize, player: Player) {
        let (child, view) = (&self.children[index], &mut self.views[index]);
        if !matches!(child.turn(), Turn::Over(_)) {
            let Rule { model, weights, .. } = *self.rule;
            model.read(child, player, &mut view.input);
            if let Some(indices) = model.summed(&view.input) {
                each(indices, |index| weights.prefetch(index));
            }
        }
    }

    /// Values a child that has been [read](Self::read) for `player`.
    #[inline(always)]
    fn value(&mut self, index: usize, player: Player) -> Result<f32, Error> {
        let (child, view) = (&self.children[index], &mut self.views[index]);
        let value = if let Turn::Over(outcome) = child.turn() {
            self.goal.result(child, outcome, player)
        } else {
            view.secured = self.goal.secured(child, player);
            view.secured + self.rule.model.value(&view.input, self.rule.weights)
        };
        view.value = value;
        self.finite(value)
    }

    /// Ends every trail at the child `best`, and leaves the views as the mover sees them.
    fn close_trails(&mut self, best: usize) -> Result<(), Error> {
        let movers_view = std::mem::take(&mut self.views[best]);
        for player in 0..self.trails.len() {
            self.read(best, player);
            let value = self.value(best, player)?;
            self.trails[player].finish(value, self.rule);
        }
        self.views[best] = movers_view;
        Ok(())
    }

    fn finish(&mut self, game: &M::Game, outcome: Outcome) -> Result<f32, Error> {
        for player in 0..self.trails.len() {
            let result = self.finite(self.goal.result(game, outcome, player))?;
            self.trails[player].finish(result, self.rule);
        }
        Ok(self.goal.result(game, outcome, 0))
    }

    #[inline]
    fn list_moves(&mut self, game: &M::Game) -> Result<(), Error> {
        self.moves.clear();
        game.moves(&mut self.moves);
        if self.moves.is_empty() { Err(self.broken(Fault::NoMoves)) } else { Ok(()) }
    }

    #[inline]
    fn finite(&self, value: f32) -> Result<f32, Error> {
        if value.is_finite() { Ok(value) } else { Err(Error::Diverged { game: self.number + 1 }) }
    }

    #[cold]
    fn broken(&self, fault: Fault) -> Error {
        fault.at(format!("in training game {}", self.number + 1))
    }
}
