//! One thread's self-play.

use super::Model;
use super::reward::Reward;
use super::store::each;
use super::trajectory::{Afterstate, Trajectory, UpdateRule};
use crate::runtime::game_loop::{GameEnd, GameLoop, Mover, Ply};
use crate::{Error, Game, Outcome, Player, Rng, Turn};

/// Moves between two looks at the clock.
const CHECK_PERIOD: u32 = 256;
/// A game of fewer moves than this is not replayed from its middle.
const SHORTEST_REPLAY: usize = 16;

type MoveOf<M> = <<M as Model>::Game as Game>::Move;

/// How training games are played.
#[derive(Clone, Copy, Debug)]
pub(super) struct SelfPlayOptions {
    pub seed: u64,
    pub exploration: f32,
    pub move_cap: u32,
    pub replays: bool,
}

pub(super) struct Learner<'a, M: Model> {
    rule: &'a UpdateRule<'a, M>,
    reward: Reward,
    options: SelfPlayOptions,
    is_out_of_time: &'a dyn Fn() -> bool,
    /// The game's number, from 0.
    number: u64,
    /// Where each legal move leads, and how the mover sees that position.
    children: Vec<M::Game>,
    afterstates: Vec<Afterstate<M::Input>>,
    /// One for each player, since a search asks for its root player's view after anyone's move.
    trajectories: Vec<Trajectory<M::Input>>,
    /// With replays, the positions in which a player moved.
    history: Vec<M::Game>,
    pub moves_played: u64,
}

impl<'a, M: Model> Learner<'a, M> {
    pub(super) fn new(
        rule: &'a UpdateRule<'a, M>,
        reward: Reward,
        options: SelfPlayOptions,
        is_out_of_time: &'a dyn Fn() -> bool,
    ) -> Self {
        Self {
            rule,
            reward,
            options,
            is_out_of_time,
            number: 0,
            children: Vec::new(),
            afterstates: Vec::new(),
            trajectories: Vec::new(),
            history: Vec::new(),
            moves_played: 0,
        }
    }

    /// Plays and learns game `number`. Gives the first player's result, unless time ran out.
    pub(super) fn play(&mut self, start: &M::Game, number: u64) -> Result<Option<f32>, Error> {
        self.number = number;
        // The dice depend on the number alone, so a resumed run plays the games that were due.
        let dice = Rng::new(Rng::new(self.options.seed).next_u64() ^ number);
        let mut game_loop =
            GameLoop { move_cap: self.options.move_cap, rolls_directly: true, dice };
        self.trajectories.resize_with(start.players(), || Trajectory::new(self.rule.lambda));
        let result = self.play_from(start.clone(), &mut game_loop)?;

        let mut allowance = self.options.move_cap as usize;
        while self.history.len() >= SHORTEST_REPLAY && self.history.len() <= allowance {
            allowance -= self.history.len();
            let middle = self.history.swap_remove(self.history.len() / 2);
            if self.play_from(middle, &mut game_loop)?.is_none() {
                break;
            }
        }
        Ok(result)
    }

    fn play_from(
        &mut self,
        mut game: M::Game,
        game_loop: &mut GameLoop,
    ) -> Result<Option<f32>, Error> {
        self.history.clear();
        self.trajectories.iter_mut().for_each(Trajectory::forget);
        // An error of `None` means that time has run out.
        let end = game_loop.play(&mut game, |game, ply| {
            if ply.number % CHECK_PERIOD == 0 && (self.is_out_of_time)() {
                return Err(None);
            }
            match ply.mover {
                Mover::Chance(rolled) => game.play(&ply.legal[rolled]),
                Mover::Player(mover) => *game = self.step(game, mover, ply).map_err(Some)?,
            }
            Ok(())
        });
        let outcome = match end {
            Ok(GameEnd::Rules(outcome)) => outcome,
            Ok(GameEnd::Repetition | GameEnd::MoveCap) => Outcome::Draw,
            Ok(GameEnd::Broken(fault)) => {
                return Err(fault.at(format!("in training game {}", self.number + 1)));
            }
            Err(Some(error)) => return Err(error),
            Err(None) => return Ok(None),
        };
        self.finish(&game, outcome).map(Some)
    }

    /// Makes one of the legal moves, and learns from it.
    #[inline]
    fn step(
        &mut self,
        game: &M::Game,
        mover: Player,
        ply: Ply<'_, MoveOf<M>>,
    ) -> Result<M::Game, Error> {
        if self.options.replays {
            self.history.push(game.clone());
        }
        let mut chosen = self.value_moves(game, mover, ply.legal)?;
        let exploration = f64::from(self.options.exploration);
        if exploration > 0.0 && ply.dice.fraction() < exploration {
            // As in Watkins's Q(λ), earlier positions learn from the best move, not the random one.
            self.cut_trajectories(chosen)?;
            chosen = ply.dice.below(ply.legal.len());
        }
        self.moves_played += 1;
        if !matches!(self.children[chosen].turn(), Turn::Over(_)) {
            self.trajectories[mover].push(&mut self.afterstates[chosen], self.rule);
            for player in (0..self.trajectories.len()).filter(|&player| player != mover) {
                self.read(chosen, player);
                self.value(chosen, player)?;
                self.trajectories[player].push(&mut self.afterstates[chosen], self.rule);
            }
        }
        Ok(self.children.swap_remove(chosen))
    }

    /// Fills `children` and `afterstates`, and gives the index of the best move.
    #[inline]
    fn value_moves(
        &mut self,
        game: &M::Game,
        mover: Player,
        legal: &[MoveOf<M>],
    ) -> Result<usize, Error> {
        let count = legal.len();
        if self.afterstates.len() < count {
            self.afterstates.resize_with(count, Afterstate::default);
        }
        self.children.clear();
        self.children.resize(count, game.clone());
        for (child, mv) in self.children.iter_mut().zip(legal) {
            child.play(mv);
        }
        // Reading prefetches the children's weights, and the pending update runs while they load.
        (0..count).for_each(|index| self.read(index, mover));
        self.trajectories.iter_mut().for_each(|trajectory| trajectory.catch_up(self.rule));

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
        let (child, afterstate) = (&self.children[index], &mut self.afterstates[index]);
        if !matches!(child.turn(), Turn::Over(_)) {
            let UpdateRule { model, weights, .. } = *self.rule;
            model.read(child, player, &mut afterstate.input);
            if let Some(indices) = model.summed(&afterstate.input) {
                each(indices, |index| weights.prefetch(index));
            }
        }
    }

    /// Values a child that has been [read](Self::read) for `player`.
    #[inline(always)]
    fn value(&mut self, index: usize, player: Player) -> Result<f32, Error> {
        let (child, afterstate) = (&self.children[index], &mut self.afterstates[index]);
        let value = if let Turn::Over(outcome) = child.turn() {
            self.reward.result(child, outcome, player)
        } else {
            afterstate.secured = self.reward.secured(child, player);
            afterstate.secured + self.rule.model.value(&afterstate.input, self.rule.weights)
        };
        afterstate.value = value;
        self.finite(value)
    }

    /// Ends each player's trajectory with the value of the child `best`. The mover's afterstate
    /// for that child is kept.
    fn cut_trajectories(&mut self, best: usize) -> Result<(), Error> {
        let movers = std::mem::take(&mut self.afterstates[best]);
        for player in 0..self.trajectories.len() {
            self.read(best, player);
            let value = self.value(best, player)?;
            self.trajectories[player].finish(value, self.rule);
        }
        self.afterstates[best] = movers;
        Ok(())
    }

    fn finish(&mut self, game: &M::Game, outcome: Outcome) -> Result<f32, Error> {
        for player in 0..self.trajectories.len() {
            let result = self.finite(self.reward.result(game, outcome, player))?;
            self.trajectories[player].finish(result, self.rule);
        }
        Ok(self.reward.result(game, outcome, 0))
    }

    #[inline]
    fn finite(&self, value: f32) -> Result<f32, Error> {
        if value.is_finite() { Ok(value) } else { Err(Error::Diverged { game: self.number + 1 }) }
    }
}
